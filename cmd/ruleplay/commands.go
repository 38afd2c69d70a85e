package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/play"
)

const maxRuns = 1_000_000_000

func (c *call) play() *cobra.Command {
	command := &cobra.Command{
		Use:   "play GAME",
		Short: "Play in the terminal, one action a line",
		Example: "  ruleplay play tiles --seed 7 --record run.json\n" +
			"  ruleplay play tiles --load game.json --save game.json",
		ValidArgs: games.Names(),
		Args:      cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if c.options.Load != "" && command.Flags().Changed("seed") {
				return errors.New("--seed cannot go with --load, since a save has its own random state")
			}
			return c.withGame(args, play.Program.Play)
		},
	}
	flags := command.Flags()
	flags.Uint64Var(&c.options.Seed, "seed", 1, "the `number` that decides every roll")
	flags.StringVar(&c.options.Record, "record", "", "write a trace of the play to this `file`")
	flags.StringVar(&c.options.Save, "save", "", "write the state to this `file` after every action")
	flags.StringVar(&c.options.Load, "load", "", "continue from the save in this `file`")
	return command
}

func (c *call) replay() *cobra.Command {
	var until int
	command := &cobra.Command{
		Use:     "replay TRACE",
		Short:   "Verify a trace and tell its story",
		Example: "  ruleplay replay run.json --until 12",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one trace, as written by 'ruleplay play GAME --record TRACE'")
			}
			if command.Flags().Changed("until") {
				c.options.Until = &until
			}
			c.understood = true
			return games.Replay(c.console, c.options, args[0])
		},
	}
	command.Flags().IntVar(&until, "until", 0, "stop after the first `N` actions")
	return command
}

func (c *call) simulate() *cobra.Command {
	command := &cobra.Command{
		Use:       "simulate GAME",
		Short:     "Play many games on all cores and compare policies",
		Example:   "  ruleplay simulate tiles --runs 1000000",
		ValidArgs: games.Names(),
		Args:      cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if runs := c.options.Runs; command.Flags().Changed("runs") && (runs < 1 || runs > maxRuns) {
				return fmt.Errorf("--runs is %d; it must be from 1 to %d", runs, maxRuns)
			}
			return c.withGame(args, play.Program.Simulate)
		},
	}
	command.Flags().IntVar(&c.options.Runs, "runs", 0, "play each policy `N` times (by default, as suits the game)")
	command.Flags().Uint64Var(&c.options.Seed, "seed", 1, "the `number` that decides every roll")
	return command
}

func (c *call) withGame(args []string, do func(play.Program, play.Console, play.Options) error) error {
	if len(args) != 1 {
		return fmt.Errorf("name one game: %s", strings.Join(games.Names(), ", "))
	}
	game, err := games.Find(args[0])
	if err != nil {
		return err
	}
	c.understood = true
	return do(game, c.console, c.options)
}
