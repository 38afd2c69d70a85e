// Command ruleplay plays, replays, simulates and serves the rule sets under rules/.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/internal/play/cardplay"
	"github.com/rulesheet/rulesheet/internal/play/heroplay"
	"github.com/rulesheet/rulesheet/internal/play/tileplay"
)

var games = play.Programs{tileplay.Program, heroplay.Program, cardplay.Program}

const (
	exitRefused   = 1 // a save, trace, snapshot or database is missing, damaged or false
	exitWrongCall = 2 // or output cannot be written
)

func main() {
	call := &call{console: play.Console{
		In: os.Stdin, Out: os.Stdout, Err: os.Stderr,
		Typed:   term.IsTerminal(int(os.Stdin.Fd())),
		Watched: term.IsTerminal(int(os.Stderr.Fd())),
	}}
	command, err := call.root().ExecuteC()
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "ruleplay:", termtext.SafeLines(err.Error()))
	if !call.understood {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		os.Exit(exitWrongCall)
	}
	if errors.As(err, new(play.CallError)) {
		os.Exit(exitWrongCall)
	}
	os.Exit(exitRefused)
}

// call is one run of the command.
type call struct {
	console    play.Console
	options    play.Options
	understood bool // the arguments were valid, and the work has begun
}

func (c *call) root() *cobra.Command {
	list := termtext.Table{Indent: "  "}
	for _, game := range games {
		list.Row(game.Name(), game.Summary())
	}
	var format string
	root := &cobra.Command{
		Use:           "ruleplay",
		Long:          "ruleplay plays, replays, simulates and serves games whose rules are in sheets.\n\nGames:\n" + list.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			c.options.JSON = format == "json"
			if format != "json" && format != "text" {
				return fmt.Errorf("--format is %q; it must be text or json", format)
			}
			return nil
		},
	}
	root.PersistentFlags().StringVar(&format, "format", "text", "the output's `form`: text or json")
	root.PersistentFlags().Func("tables",
		"use the tables in this `snapshot`, from 'rulesheet export --format snapshot'", setFile(&c.options.Tables))
	root.AddCommand(c.play(), c.replay(), c.simulate(), c.serve())
	return root
}
