package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/annotate"
	"github.com/rulesheet/rulesheet/internal/command/readers"
	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/schema/project"
)

type checkFlags struct {
	source                  *projectSource
	format                  *string
	strict, all             bool
	baseline, writeBaseline string
	annotate                string
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: message.String("Find every error in the sheets, each at its cell"),
		Long: message.String(`Find every error in the sheets, each at its cell.

Without --edition, the plain build and every edition are checked. Given files or
folders, it checks the whole of each project that reads them.`),
		Example: message.String(`  rulesheet check
  rulesheet check sheets/drops.csv                  # every project that reads this file
  rulesheet check --strict --format github          # in GitHub Actions
  rulesheet check --write-baseline baseline.json    # excuse the faults that exist today`),
		Args: cobra.ArbitraryArgs,
	}
	f := &checkFlags{source: projectFlags(cmd), format: formatFlag(cmd, diagprint.Formats...)}
	cmd.Flags().BoolVar(&f.strict, "strict", false, message.String("fail on warnings too"))
	cmd.Flags().BoolVar(&f.all, "all", false, message.String("in text, show every diagnostic of a long run of one kind"))
	cmd.Flags().StringVar(&f.baseline, "baseline", "",
		message.String("excuse the faults listed in `FILE`, in place of the project's baseline"))
	pathFlag(cmd, &f.writeBaseline, "write-baseline", "list all of today's faults in `FILE`")
	pathFlag(cmd, &f.annotate, "annotate", "write a copy of each faulty sheet to `DIR`, with its problems marked")
	cmd.RunE = f.run
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, args []string) error {
	found, err := f.projects(args)
	if err != nil {
		return err
	}
	if err := f.refuseClashes(len(found.Projects)); err != nil {
		return err
	}
	if len(args) > 0 && len(found.Projects) > 0 {
		followProject(cmd, found.Projects[0])
	}
	report := &diagprint.Report{Strict: f.strict, Unfolded: f.all}
	failure := errSheets
	if len(found.Unread) > 0 {
		report.Parts = []diagprint.Part{{Dir: found.Dir, Diagnostics: found.Unread}}
	}
	for _, file := range found.Projects {
		p, err := loadFile(cmd, file, project.Options{
			Edition: f.source.edition, AllEditions: true, Baseline: f.baseline, Unmasked: f.writeBaseline != "",
		})
		if broken, ok := errors.AsType[*project.Error](err); ok {
			report.Parts = append(report.Parts, brokenPart(file, broken))
			failure = errCall
			continue
		}
		if err == nil && f.writeBaseline != "" {
			err = writeBaseline(cmd, p, f.writeBaseline)
		}
		if err != nil {
			return err
		}
		report.Parts = append(report.Parts, diagprint.Checked(p))
	}
	verdict := printReport(cmd.OutOrStdout(), *f.format, report, failure)
	if f.annotate == "" {
		return verdict
	}
	return cmp.Or(annotateSheets(cmd, f.annotate, report), verdict)
}

func (f *checkFlags) projects(files []string) (*readers.Found, error) {
	if len(files) > 0 {
		return readers.Find(files, f.source.path)
	}
	file, err := project.Find(f.source.path)
	return &readers.Found{Projects: []string{file}}, err
}

func (f *checkFlags) refuseClashes(projects int) error {
	writes := f.writeBaseline != ""
	switch {
	case writes && f.baseline != "":
		return message.Error("--write-baseline lists every fault afresh, so it takes no --baseline")
	case writes && f.source.edition != "":
		return message.Error("one baseline serves every edition, so --write-baseline takes no --edition")
	case writes && projects != 1, f.baseline != "" && projects > 1:
		return message.Error("a baseline belongs to one project; choose it with -p, or give each its own `baseline:` setting")
	}
	return nil
}

// writeBaseline stores a project's faults, marks them as excused, and says what still stands in the way.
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

// annotateSheets serves check --annotate. It prints on standard error, so the output stays in its --format.
func annotateSheets(cmd *cobra.Command, dir string, report *diagprint.Report) error {
	loaded := lists.Filter(report.Parts, func(part diagprint.Part) bool { return part.Project != nil })
	projects := lists.Map(loaded, func(part diagprint.Part) *project.Project { return part.Project })
	summary, err := annotate.Write(dir, projects...)
	cmd.PrintErr(summary)
	return err
}
