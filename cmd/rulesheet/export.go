package main

import (
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/output"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: message.String("Check the sheets, then write the data as JSON or a snapshot"),
		Long: message.String(`Check the sheets, then write their data: as JSON, as a snapshot that generated
code loads, or as the JSON Schema of that JSON. With errors, nothing is written.`),
		Example: message.String(`  rulesheet export > tables.json
  rulesheet export --target client --out data/   # a file for each table
  rulesheet export --format snapshot --out tables.snapshot
  rulesheet export --format snapshot --out tables.snapshot --watch`),
	}
	source := projectFlags(cmd)
	format := formatFlag(cmd, output.JSON, output.Snapshot, output.JSONSchema)
	var opts output.ExportOptions
	targetFlag(cmd, &opts.Target)
	source.languageFlag(cmd)
	pathFlag(cmd, &opts.Out, "out", "write to this `PATH`; to a folder, if it ends in a slash")
	watching := cmd.Flags().Bool("watch", false, message.String("stay running, and do it again whenever a sheet is saved"))
	falseClaims := cmd.Flags().Bool("allow-false-claims", false,
		message.String("export even if published odds are false, as for a playtest"))
	export := func(loading project.Options) error {
		p, err := source.load(cmd, loading)
		if err != nil {
			return err
		}
		if *falseClaims {
			allowFalseClaims(cmd, p)
		}
		if err := refuseBlockers(cmd, p); err != nil {
			return err
		}
		replaces := opts.Replaces()
		err = output.Export(p, opts, cmd.OutOrStdout())
		if err == nil && replaces {
			source.sayLanguage(cmd)
		}
		if err == nil && *watching {
			cmd.Println(termtext.Safe(message.String("Wrote {path}.", opts.Out)))
		}
		return err
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		opts.Format = *format
		switch {
		case *watching && opts.Out == "":
			return message.Error("--watch keeps a file up to date, so it needs one. Add --out FILE")
		case *watching:
			return source.watch(cmd, opts.Target, export)
		case opts.Format == output.Snapshot && opts.Out == "" && term.IsTerminal(int(os.Stdout.Fd())):
			return message.Error("a snapshot is not text, so it is not printed on a terminal. Add --out FILE")
		}
		return export(project.Options{})
	}
	return cmd
}

// allowFalseClaims takes them out of a project's errors, and says how many there were.
func allowFalseClaims(cmd *cobra.Command, p *project.Project) {
	before := len(p.Diagnostics)
	p.Diagnostics = slices.DeleteFunc(p.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == diag.Claim && d.Severity == diag.Error
	})
	if allowed := before - len(p.Diagnostics); allowed > 0 {
		cmd.PrintErrln(message.New("The published odds have {count:# error|# errors}. `rulesheet check` has the details, and fails until they are corrected.",
			allowed))
	}
}
