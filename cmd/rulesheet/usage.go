package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// printUsage replaces cobra's, whose words cannot be translated.
func printUsage(cmd *cobra.Command) error {
	var sections []string
	add := func(heading message.Template, body string) {
		if body != "" {
			sections = append(sections, heading.Text().String()+"\n"+strings.TrimRight(body, " \n")+"\n")
		}
	}
	calls, commands := "  "+cmd.UseLine(), ""
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			commands += "  " + termtext.PadRight(sub.Name(), sub.NamePadding()) + " " + sub.Short + "\n"
		}
	}
	if commands != "" {
		calls += "\n  " + cmd.CommandPath() + " [command]"
	}
	add("Usage:", calls)
	add("Examples:", cmd.Example)
	add("Available Commands:", commands)
	add("Flags:", flagUsages(cmd, cmd.LocalFlags()))
	add("Global Flags:", flagUsages(cmd, cmd.InheritedFlags()))
	if commands != "" {
		more := message.String(`Use "{command} [command] --help" for more information about a command.`, cmd.CommandPath())
		sections = append(sections, more+"\n")
	}
	cmd.Print(strings.Join(sections, "\n"))
	return nil
}

// flagUsages lists flags, with our words in place of those that cobra and pflag add.
func flagUsages(cmd *cobra.Command, flags *pflag.FlagSet) string {
	shown := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.VisitAll(func(flag *pflag.Flag) {
		own := *flag
		switch flag.Name {
		case "help":
			own.Usage = message.String("help for {command}", cmd.Name())
		case "version":
			own.Usage = message.String("version for {command}", cmd.Name())
		case "format":
			own.Usage, own.DefValue = message.String("{usage} (default {value})", flag.Usage, flag.DefValue), ""
			// pflag adds a default of its own unless the value is empty.
			own.Value = &choiceValue{}
		}
		shown.AddFlag(&own)
	})
	return shown.FlagUsages()
}
