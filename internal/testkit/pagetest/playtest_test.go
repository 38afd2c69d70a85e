package pagetest_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// commandsFolder holds rulesheet and ruleplay, once a test has needed them.
var commandsFolder string

var buildCommands = sync.OnceValue(func() (err error) {
	commandsFolder, err = os.MkdirTemp("", "commands")
	if err != nil {
		return err
	}
	out, err := exec.Command("go", "build", "-o", commandsFolder, "../../../cmd/rulesheet", "../../../cmd/ruleplay").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
})

// startCommand runs a command until the test ends, and returns the first of its output to match.
func startCommand(tb testing.TB, pattern, name string, args ...string) string {
	tb.Helper()
	testenv.Check(tb, buildCommands())
	command := exec.Command(filepath.Join(commandsFolder, name), args...)
	output, err := command.StdoutPipe()
	testenv.Check(tb, err)
	command.Stderr = command.Stdout
	testenv.Check(tb, command.Start())
	var reading sync.WaitGroup
	tb.Cleanup(func() {
		_ = command.Process.Kill()
		reading.Wait()
		_ = command.Wait()
	})
	lines, wanted := bufio.NewScanner(output), regexp.MustCompile(pattern)
	for lines.Scan() {
		if found := wanted.FindString(lines.Text()); found != "" {
			reading.Go(func() {
				for lines.Scan() {
					tb.Logf("%s: %s", name, lines.Text())
				}
			})
			return found
		}
		tb.Logf("%s: %s", name, lines.Text())
	}
	tb.Fatalf("%s has stopped", name)
	return ""
}

// followSheets copies a project under rules/, and keeps a snapshot of the copy with 'rulesheet export --watch'.
// It returns the copy's folder, and the flag that has 'ruleplay serve' follow it.
func followSheets(tb testing.TB, game string) (dir, flag string) {
	tb.Helper()
	dir = testenv.Copy(tb, filepath.Join(testenv.Root(tb), "rules", game))
	snapshot := filepath.Join(tb.TempDir(), game+".snapshot")
	startCommand(tb, "Waiting for a save",
		"rulesheet", "export", "-p", dir, "--format", "snapshot", "--out", snapshot, "--watch", "--allow-false-claims",
		"--lang", "en")
	return dir, "--tables=" + game + "=" + snapshot
}

// openGame starts 'ruleplay serve' with some flags, and opens a game's page, or with "" the first page.
func openGame(tb testing.TB, game string, flags ...string) *tab {
	tb.Helper()
	url := startCommand(tb, `http://\S+/`, "ruleplay", append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	if game != "" {
		game += "/"
	}
	return openWithin(tb, url, game)
}

func TestTheFirstPageLeadsToEachGame(t *testing.T) {
	page := openGame(t, "")
	page.awaitText("h1", "Play the sheets")
	if games, links := page.count(".games a"), page.count("nav a:not(.brand)"); games != links {
		t.Errorf("%d games are listed, and the bar has %d", games, links)
	}
}
