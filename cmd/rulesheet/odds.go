package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/internal/print/oddsprint"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

func oddsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "odds [TABLE [GROUP]]",
		Short: "Print the exact odds of pools, chains and pities",
		Long: `Check the project, then print its exact odds: all of them, a table's, or a group's.
For one group it also gives the openings needed for a 50%, 90% and 99% chance.

The CSV is a sheet of claims. Markdown and HTML are for players.`,
		Example: `  rulesheet odds drops gold_box
  rulesheet odds --format html > odds.html`,
		Args: cobra.MaximumNArgs(2),
	}
	source, format := projectFlags(cmd), formatFlag(cmd, oddsprint.Formats...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := source.loadValid(cmd, project.Options{})
		if err != nil {
			return err
		}
		report, err := oddsprint.Select(p.Build, args...)
		if limit, ok := errors.AsType[*diag.Diagnostic](err); ok {
			part := diagprint.Blockers(p)
			part.Diagnostics = []diag.Diagnostic{*limit}
			return refuse(cmd, part, errSheets)
		} else if err != nil {
			return err
		}
		return report.Print(cmd.OutOrStdout(), *format)
	}
	return cmd
}
