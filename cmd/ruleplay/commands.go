package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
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
			"  ruleplay play tiles --load game.json --save game.json\n" +
			"  ruleplay play cards --opponent 2 --skip-passes",
		ValidArgs: games.Names(),
		RunE: func(command *cobra.Command, args []string) error {
			if c.options.Load != "" && command.Flags().Changed("seed") {
				return errors.New("--seed cannot go with --load, since a save has its own random state")
			}
			return c.withGame(args, play.Program.Play)
		},
	}
	c.addSeed(command)
	flags := command.Flags()
	flags.Func("record", "write a trace of the play to this `file`", setFile(&c.options.Record))
	flags.Func("save", "write the state to this `file` after every action", setFile(&c.options.Save))
	flags.Func("load", "continue from the save in this `file`", setFile(&c.options.Load))
	flags.Var(whole[int]{&c.options.Opponent, 1, 2}, "opponent", "in cards, let a policy play this `seat`, with its hand hidden")
	flags.BoolVar(&c.options.SkipPasses, "skip-passes", false, "in cards, pass without asking when nothing else is legal")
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
	command.Flags().Var(whole[int]{&until, 0, math.MaxInt32}, "until", "stop after the first `N` actions")
	return command
}

func (c *call) simulate() *cobra.Command {
	command := &cobra.Command{
		Use:       "simulate GAME",
		Short:     "Play many games on all cores and compare policies",
		Example:   "  ruleplay simulate tiles --runs 1000000",
		ValidArgs: games.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			return c.withGame(args, play.Program.Simulate)
		},
	}
	command.Flags().Var(whole[int]{&c.options.Runs, 1, maxRuns}, "runs",
		"play each policy `N` times (by default, as suits the game)")
	c.addSeed(command)
	return command
}

func (c *call) addSeed(command *cobra.Command) {
	c.options.Seed = 1
	command.Flags().Var(whole[uint64]{&c.options.Seed, 0, math.MaxUint64}, "seed", "the `number` that decides every roll")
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

// whole is a flag's number within bounds. It is always decimal, where pflag's
// own would read the 010 of a padded counter as 8.
type whole[N int | uint64] struct {
	into        *N
	least, most N
}

func (w whole[N]) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n < uint64(w.least) || n > uint64(w.most) {
		return fmt.Errorf("it must be from %d to %d, in digits", w.least, w.most)
	}
	*w.into = N(n)
	return nil
}

func (w whole[N]) String() string { return fmt.Sprint(*w.into) }
func (whole[N]) Type() string     { return "number" }

// setFile refuses an empty path, as from an unset shell variable, which must not
// pass for no flag: the game would start anew, or go unsaved.
func setFile(into *string) func(string) error {
	return func(path string) error {
		if path == "" {
			return errors.New("name a file, or leave the flag out")
		}
		*into = path
		return nil
	}
}
