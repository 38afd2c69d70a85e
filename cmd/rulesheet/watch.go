package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/output"
	"github.com/rulesheet/rulesheet/internal/command/watch"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// watchedFile finds the project file for a command that keeps running, and refuses an unknown
// target, edition or language. The file's own mistakes are reported by each run, since a save may mend them.
func (s *projectSource) watchedFile(target string) (string, error) {
	file, err := project.Find(s.path)
	if err != nil {
		return "", err
	}
	spec, mistakes := projectfile.Load(file, schema.Disk{})
	if len(mistakes) > 0 {
		return file, nil
	}
	_, err = output.FindTarget(spec, target)
	if err == nil && (s.edition != "" && spec.Edition(s.edition) == nil || s.language != "") {
		_, err = project.Load(file, project.Options{Edition: s.edition, Language: s.language})
	}
	return file, err
}

// untilInterrupted lets the first Ctrl+C finish the current work, and a second end the process.
func untilInterrupted(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// watch does a command's work after each save, and keeps running if that fails.
func (s *projectSource) watch(cmd *cobra.Command, target string, work func(project.Options) error) (err error) {
	s.path, err = s.watchedFile(target)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted(cmd)
	defer stop()
	watch.Run(ctx, func(files schema.Files) {
		err := work(project.Options{Files: files})
		s.hasRun = s.hasRun || err == nil
		if _, isReported := errors.AsType[status](err); err != nil && !isReported {
			cmd.PrintErrln("rulesheet:", termtext.SafeLines(err.Error()))
		}
		// The project file is watched even if it has gone.
		_, _ = files.ReadFile(s.path)
		cmd.PrintErrln(message.New("{time}  Waiting for a save. Ctrl+C stops.", time.Now().Format(time.TimeOnly)))
	})
	return nil
}
