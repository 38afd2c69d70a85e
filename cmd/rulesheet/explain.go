package main

import (
	"io"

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
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var text string
			if len(args) == 0 {
				text = explain.List()
			} else if text, err = explain.Text(args[0]); err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
}
