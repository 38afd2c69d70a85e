package main

import (
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/output"
	"github.com/rulesheet/rulesheet/schema/project"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Check the sheets, then write the data as JSON or a snapshot",
		Long: `Check the sheets, then write their data: as JSON, as a snapshot that a generated
package loads, or as the JSON Schema of that JSON. With errors, nothing is written.`,
		Example: `  rulesheet export > tables.json
  rulesheet export --target client --out data/   # a file for each table
  rulesheet export --format snapshot --out tables.snapshot`,
	}
	source := projectFlags(cmd)
	format := formatFlag(cmd, output.JSON, output.Snapshot, output.JSONSchema)
	var opts output.ExportOptions
	targetFlag(cmd, &opts.Target)
	pathFlag(cmd, &opts.Out, "out", "write to this `PATH`; to a folder, if it ends in a slash")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		opts.Format = *format
		if opts.Format == output.Snapshot && opts.Out == "" && term.IsTerminal(int(os.Stdout.Fd())) {
			return message.Error("a snapshot is not text, so it is not printed on a terminal. Add --out FILE")
		}
		p, err := source.loadValid(cmd, project.Options{})
		if err != nil {
			return err
		}
		return output.Export(p, opts, cmd.OutOrStdout())
	}
	return cmd
}
