package main

import (
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/translate"
	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/schema/project"
)

func textsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "texts",
		Short: message.String("Write or update each language's PO file"),
		Long: message.String(`Write or update each language's gettext PO file, with the texts of every edition and target.
What translators wrote is kept. With errors in the sheets, or a broken PO file, nothing is written.`),
		Example: message.String(`  rulesheet texts
  rulesheet texts --check    # in CI: fail if a file is stale`),
	}
	source := projectFlag(cmd)
	check := cmd.Flags().Bool("check", false, message.String("write nothing, and fail if a file is stale"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := source.load(cmd, project.Options{AllEditions: true})
		if err != nil {
			return err
		}
		if p.Spec.Languages == nil {
			return message.Error("{file} has no `languages`. Add `languages: {{source: en, others: [de]}}`, and `translate: true` to each column that players read",
				p.Spec.File)
		}
		part := diagprint.Blockers(p)
		part.Diagnostics = translate.Blockers(p)
		if len(part.Diagnostics) > 0 {
			return refuse(cmd, part, errSheets)
		}
		results, err := translate.Write(p, *check)
		for _, result := range results {
			cmd.Println(termtext.Safe(result.Summary(*check).String()))
			if *check && result.Stale {
				err = errSheets
			}
		}
		if results != nil && err != nil {
			cmd.PrintErrln(message.New("Run `rulesheet texts`, and commit what it writes."))
		}
		return err
	}
	return cmd
}
