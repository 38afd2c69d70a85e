package main

import (
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/explain"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [CODE]",
		Short: message.String("Say what an error's code means, with an example and its fix"),
		Example: message.String(`  rulesheet explain pool-total
  rulesheet explain             # list every code`),
		Args:      atMostArgs(1),
		ValidArgs: explain.Codes(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				cmd.Print(explain.List())
				return nil
			}
			text, err := explain.Text(args[0])
			cmd.Print(text)
			return err
		},
	}
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: message.String("Print the project file's JSON Schema, for editors"),
		Long: message.String(`Print the project file's JSON Schema. An editor with the YAML language server
completes and checks a project file whose first line is:

  # yaml-language-server: $schema=rulesheet.schema.json`),
		Example: "  rulesheet schema > rulesheet.schema.json",
		Run:     func(cmd *cobra.Command, _ []string) { cmd.Print(string(projectfile.Schema())) },
	}
}
