package main

import (
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/schema/projectfile"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the project file's JSON Schema, for editors",
		Long: `Print the project file's JSON Schema. An editor with the YAML language server
completes and checks a project file whose first line is:

  # yaml-language-server: $schema=rulesheet.schema.json`,
		Example: "  rulesheet schema > rulesheet.schema.json",
		Run:     func(cmd *cobra.Command, _ []string) { cmd.Print(string(projectfile.Schema())) },
	}
}
