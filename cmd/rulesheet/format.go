package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/words"
)

// formatFlag gives a command --format, which takes one of the names. The first is the default.
func formatFlag(cmd *cobra.Command, names ...string) *string {
	format := &choice{names: names, value: names[0]}
	cmd.Flags().Var(format, "format", "what to print: "+words.Or(names))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return &format.value
}

// choice is the value of a flag that takes one of a few words.
type choice struct {
	names []string
	value string
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return "NAME" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.names, value) {
		return choiceError{value, c.names}
	}
	c.value = value
	return nil
}

type choiceError struct {
	value string
	names []string
}

func (e choiceError) Error() string {
	return strings.TrimSpace("takes " + words.Or(e.names) + ", not " + words.Quote(e.value) + ". " + words.DidYouMean(e.value, e.names))
}
