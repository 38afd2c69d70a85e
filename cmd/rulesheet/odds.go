package main

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/output"
	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/internal/print/oddsprint"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

func oddsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "odds [TABLE [GROUP]]",
		Short: message.String("Print the exact odds of pools, chains and pities"),
		Long: message.String(`Check the project, then print its exact odds: all of them, a table's, or a group's.
For one group it also gives the openings needed for a 50%, 90% and 99% chance.

The CSV is a sheet of claims. Markdown and HTML are for players.`),
		Example: `  rulesheet odds drops gold_box
  rulesheet odds --outcome items/ruby --confidence 95%
  rulesheet odds --out odds.html`,
		Args: atMostArgs(2),
	}
	source, format := projectFlags(cmd), formatFlag(cmd, oddsprint.Formats...)
	var query oddsprint.Query
	var out string
	nameFlag(cmd, &query.Outcome, "outcome", "give the odds of the outcome with this `NAME` alone")
	pathFlag(cmd, &out, "out", "write to this `FILE`, in the format that its name ends in unless --format says")
	cmd.Flags().Func("confidence", message.String("give the openings needed for this `CHANCE` of a win, such as 95%"),
		func(text string) (err error) {
			query.Confidence, err = parseConfidence(text)
			return err
		})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		query.Path = args
		if named := formatByExtension[strings.ToLower(filepath.Ext(out))]; named != "" && !cmd.Flags().Changed("format") {
			*format = named
		}
		if query.Confidence != nil && *format == "csv" {
			return message.Error(
				"a sheet of claims has no column for the openings needed. Leave out --confidence, or choose another format")
		}
		p, err := source.loadValid(cmd, project.Options{})
		if err != nil {
			return err
		}
		report, err := oddsprint.Select(p.Build, query)
		if limit, ok := errors.AsType[*diag.Diagnostic](err); ok {
			part := diagprint.Blockers(p)
			part.Diagnostics = []diag.Diagnostic{*limit}
			return refuse(cmd, part, errSheets)
		} else if err != nil {
			return err
		}
		if out == "" {
			return report.Print(cmd.OutOrStdout(), *format)
		}
		var printed bytes.Buffer
		if err := report.Print(&printed, *format); err != nil {
			return err
		}
		return output.WriteOdds(p, out, printed.Bytes())
	}
	return cmd
}

var formatByExtension = map[string]string{".json": "json", ".csv": "csv", ".md": "markdown", ".html": "html", ".htm": "html"}

func parseConfidence(text string) (*exact.Rat, error) {
	digits, isPercent := strings.CutSuffix(text, "%")
	chance, ok := exact.Parse(digits)
	if isPercent {
		chance = chance.Quo(exact.Int(100))
	}
	// Beyond this the tries needed could not be counted exactly.
	most := exact.New(999_999_999, 1_000_000_000)
	if !ok || chance.Sign() <= 0 || chance.Cmp(most) > 0 {
		return nil, message.Error("it needs a chance above 0 and at most 99.9999999%, such as 95% or 0.95")
	}
	return &chance, nil
}
