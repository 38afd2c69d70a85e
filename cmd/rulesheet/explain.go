package main

import (
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/command/explain"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [CODE]",
		Short: "Say what an error's code means, with an example and its fix",
		Example: `  rulesheet explain pool-total
  rulesheet explain             # list every code`,
		Args:      cobra.MaximumNArgs(1),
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
