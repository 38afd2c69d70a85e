package main

import (
	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/command/annotate"
	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/schema/project"
)

// annotateSheets serves check --annotate. It speaks on standard error, which leaves the output to --format.
func annotateSheets(cmd *cobra.Command, dir string, report *diagprint.Report) error {
	var projects []*project.Project
	for _, part := range report.Parts {
		if part.Project != nil {
			projects = append(projects, part.Project)
		}
	}
	summary, err := annotate.Write(dir, projects...)
	cmd.PrintErr(summary)
	return err
}
