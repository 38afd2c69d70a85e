package main

import (
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/project"
)

// writeBaseline stores a project's faults, leaves them excused, and says what that does not cure.
func writeBaseline(cmd *cobra.Command, p *project.Project, path string) error {
	if err := baseline.New(p.Diagnostics).Write(path); err != nil {
		return err
	}
	p.Diagnostics, p.Excused = nil, p.Diagnostics
	say := func(template message.Template, args ...any) {
		cmd.PrintErrln(termtext.ForLog(termtext.Safe(message.String(template, args...))))
	}
	say("Wrote {faults:# fault|# faults} to {file}.", len(p.Excused), path)
	if p.Spec.Baseline == "" {
		say("To apply it, pass it to --baseline, or name it in a `baseline:` line of {file}.", p.Spec.File)
	}
	if blockers := len(p.Blockers()); blockers > 0 {
		say("gen, export and odds still refuse {count:grouped} of them.", blockers)
	}
	for _, rows := range p.Build.Tables {
		if rows.Incomplete {
			say("Table {table} cannot be read in full, so new faults in it may go unseen.", rows.Table.Name)
		}
	}
	return nil
}
