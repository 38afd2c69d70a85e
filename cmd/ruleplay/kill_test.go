package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// The process does little but save, so most kills land in the middle of a write.
func TestAKillLeavesAWholeSaveWithEveryActionThatWasShown(t *testing.T) {
	save := filepath.Join(t.TempDir(), "game.json")
	args := []string{"play", "tiles", "--format", "json", "--save", save}
	for round := range 40 {
		shown := playUntilKilled(t, args, time.Duration(round)*150*time.Microsecond)
		data, err := os.ReadFile(save)
		if err != nil {
			t.Fatal(err)
		}
		match, err := tiles.Rules.Resume(tiledata.Embedded(), data)
		if err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
		if n := match.N(); n < shown || n > shown+1 || match.Game.State().Loop != int64(n) {
			t.Fatalf("round %d: %d actions were shown, and the save has %d", round, shown, n)
		}
		if round == 0 {
			args = append(args, "--load", save)
		}
	}
}

// playUntilKilled returns the count in the last line that the process printed.
func playUntilKilled(t *testing.T, args []string, delay time.Duration) int {
	t.Helper()
	command := exec.Command("ruleplay", args...)
	command.Stdin = strings.NewReader(strings.Repeat("next loop\n", 100_000))
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var line struct{ N int }
	lines := 0
	for scanner := bufio.NewScanner(stdout); scanner.Scan(); lines++ {
		if lines == 1 {
			time.AfterFunc(delay, func() { _ = command.Process.Kill() })
		}
		if err := json.Unmarshal(scanner.Bytes(), &line); err != nil {
			t.Errorf("a torn line: %s", scanner.Text())
		}
	}
	if err := command.Wait(); err == nil || lines < 2 {
		t.Fatalf("the process ended by itself after %d lines: %v", lines, err)
	}
	return line.N
}

// A host writes an action and waits for its line before it writes the next.
func TestEachLineIsAnsweredAtOnce(t *testing.T) {
	command := exec.CommandContext(t.Context(), "ruleplay", "play", "tiles", "--format", "json")
	stdin, _ := command.StdinPipe()
	stdout, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	answers := json.NewDecoder(stdout)
	for turn := range 50 {
		var line struct {
			N     int
			Legal []string
		}
		if err := answers.Decode(&line); err != nil || line.N != turn {
			t.Fatalf("turn %d: %+v, %v", turn, line, err)
		}
		if _, err := stdin.Write([]byte(line.Legal[turn%len(line.Legal)] + "\r\n")); err != nil {
			t.Fatal(err)
		}
	}
	_ = stdin.Close()
	if err := command.Wait(); err != nil {
		t.Error(err)
	}
}
