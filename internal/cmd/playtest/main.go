// Command playtest serves the games on their sheets as they are saved. Run it from the repository's root.
//
// It builds rulesheet and ruleplay, runs 'rulesheet export --watch' for each project under rules/, and has
// 'ruleplay serve --gm' follow the snapshots. Its own arguments go to that server.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Stdout, os.Args[1:])
	isInterrupted := ctx.Err() != nil
	stop()
	if err != nil && !isInterrupted {
		fmt.Fprintln(os.Stderr, "playtest:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, args []string) error {
	projects, _ := filepath.Glob(filepath.Join("rules", "*", "rulesheet.yaml"))
	if len(projects) == 0 {
		return errors.New("there is no project under rules/; run this from the repository's root")
	}
	work, err := os.MkdirTemp("", "playtest")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	if err := command(ctx, "go", "build", "-o", work, "./cmd/rulesheet", "./cmd/ruleplay").Run(); err != nil {
		return fmt.Errorf("the commands cannot be built: %w", err)
	}

	ctx, stop := context.WithCancel(ctx)
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer stop()
	serve := []string{"serve", "--gm"}
	for _, project := range projects {
		game := filepath.Base(filepath.Dir(project))
		snapshot := filepath.Join(work, game+".snapshot")
		// Nearly every weight has published odds, which are corrected once the designer has settled on it.
		watcher := command(ctx, filepath.Join(work, "rulesheet"),
			"export", "-p", project, "--format", "snapshot", "--out", snapshot, "--watch", "--allow-false-claims")
		watchers.Go(func() {
			defer stop()
			_ = watcher.Run() // it says why itself
		})
		// If the sheets have errors, the watcher prints them, and this waits for the save that mends them.
		if !awaitFile(ctx, snapshot) {
			return fmt.Errorf("the sheets of %s cannot be watched", game)
		}
		serve = append(serve, "--tables", game+"="+snapshot)
	}
	server := command(ctx, filepath.Join(work, "ruleplay"), append(serve, args...)...)
	server.Stdout = out
	return server.Run()
}

// command shares this terminal. When the context ends it is interrupted, and killed if that fails.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 3 * time.Second
	return cmd
}

func awaitFile(ctx context.Context, path string) bool {
	for ctx.Err() == nil {
		if _, err := os.Stat(path); err == nil {
			return true
		}
		time.Sleep(20 * time.Millisecond)
	}
	return false
}
