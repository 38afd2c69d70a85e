package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// targetFlag gives a command --target.
func targetFlag(cmd *cobra.Command, name *string) {
	nameFlag(cmd, name, "target", "leave out the tables and columns that are not for the target with this `NAME`")
}

// nameFlag adds a flag that names a target or an edition.
func nameFlag(cmd *cobra.Command, into *string, flag string, usage message.Template) {
	cmd.Flags().Func(flag, usage.Text().String(), nonEmpty(into, message.Error("it needs a name")))
}

// pathFlag adds a flag that says where to write.
func pathFlag(cmd *cobra.Command, into *string, flag string, usage message.Template) {
	cmd.Flags().Func(flag, usage.Text().String(), nonEmpty(into, message.Error("it needs a path")))
}

// nonEmpty refuses what an unset shell variable gives. Taken for no flag, it
// would ship every table to a client, or write somewhere else, and still succeed.
func nonEmpty(into *string, refusal error) func(string) error {
	return func(value string) error {
		if value == "" {
			return refusal
		}
		*into = value
		return nil
	}
}

// excludeFlags refuses a flag together with any of the others.
func excludeFlags(cmd *cobra.Command, flag string, others ...string) {
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if at := slices.IndexFunc(others, cmd.Flags().Changed); at >= 0 && cmd.Flags().Changed(flag) {
			return message.Error("--{flag} and --{other} cannot be given together", flag, others[at])
		}
		return nil
	}
}

// formatFlag gives a command --format, which takes one of the names. The first is the default.
func formatFlag(cmd *cobra.Command, names ...string) *string {
	format := &choiceValue{flag: "--format", names: names, value: names[0]}
	cmd.Flags().Var(format, "format", message.String("what to print: {formats:or}", names))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return &format.value
}

// choiceValue is a flag that takes one of some names.
type choiceValue struct {
	flag  string
	names []string
	value string
}

func (f *choiceValue) String() string { return f.value }

func (f *choiceValue) Type() string { return "NAME" }

func (f *choiceValue) Set(value string) error {
	if !slices.Contains(f.names, value) {
		return message.Error("{flag} takes {formats:or}, not {value:quoted}.{? {suggestion}}",
			f.flag, f.names, value, message.DidYouMean(value, f.names))
	}
	f.value = value
	return nil
}
