package main

import (
	"errors"

	"github.com/spf13/cobra"
)

// targetFlag gives a command --target.
func targetFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().Var((*targetName)(name), "target", "leave out the tables and columns that are not for this target")
}

type targetName string

func (t *targetName) String() string { return string(*t) }

func (t *targetName) Type() string { return "NAME" }

// Set refuses what an unset shell variable gives, which would ship every table to a client.
func (t *targetName) Set(name string) error {
	if name == "" {
		return errors.New("a target needs a name")
	}
	*t = targetName(name)
	return nil
}
