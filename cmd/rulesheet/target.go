package main

import (
	"errors"

	"github.com/spf13/cobra"
)

// targetFlag gives a command --target.
func targetFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().Var((*buildName)(name), "target", "leave out the tables and columns that are not for this target")
}

// buildName is the value of --target or --edition.
type buildName string

func (b *buildName) String() string { return string(*b) }

func (b *buildName) Type() string { return "NAME" }

// Set refuses what an unset shell variable gives, which would ship every table to a client, or the plain build to a region.
func (b *buildName) Set(name string) error {
	if name == "" {
		return errors.New("it needs a name")
	}
	*b = buildName(name)
	return nil
}

// outputPath is the value of a flag that says where to write.
type outputPath string

func (o *outputPath) String() string { return string(*o) }

func (o *outputPath) Type() string { return "PATH" }

// Set refuses what an unset shell variable gives, which would write somewhere else, or nothing, and still succeed.
func (o *outputPath) Set(path string) error {
	if path == "" {
		return errors.New("it needs a path")
	}
	*o = outputPath(path)
	return nil
}
