package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/print/diagprint"
	"github.com/rulesheet/rulesheet/schema/project"
)

// projectSource is the flags that choose a project and one of its editions.
type projectSource struct {
	path, edition, language string
	// hasRun says that a watch has done its work once.
	hasRun bool
}

// projectFlags gives a command -p and --edition.
func projectFlags(cmd *cobra.Command) *projectSource {
	source := projectFlag(cmd)
	nameFlag(cmd, &source.edition, "edition", "use the edition with this `NAME`")
	return source
}

// projectFlag gives a command -p.
func projectFlag(cmd *cobra.Command) *projectSource {
	source := &projectSource{}
	cmd.Flags().StringVarP(&source.path, "project", "p", "",
		message.String("the project file or its folder, at `PATH` (default: the nearest from here upward)"))
	return source
}

// languageFlag gives a command --language. A second would take the first one's place unseen, so it is refused.
func (s *projectSource) languageFlag(cmd *cobra.Command) {
	cmd.Flags().Func("language", message.String("translate the texts into the language with this `NAME`"), func(name string) error {
		if s.language != "" {
			return message.Error("one run writes one language. Run it again for each, with an --out of its own")
		}
		return nonEmpty(&s.language, message.Error("it needs a name"))(name)
	})
}

// sayLanguage follows output that replaced what was there, which may have been in another language.
// After its first run, a watch replaces only its own.
func (s *projectSource) sayLanguage(cmd *cobra.Command) {
	if s.language != "" && !s.hasRun {
		cmd.PrintErrln(message.New("What was there is replaced, and its texts are now in {language}. To keep several languages, give each its own --out.",
			s.language))
	}
}

// load reads and checks the project, whose sheets may have errors. It reports a bad project file.
func (s *projectSource) load(cmd *cobra.Command, options project.Options) (*project.Project, error) {
	file, err := project.Find(s.path)
	if err != nil {
		return nil, err
	}
	options.Edition, options.Language = s.edition, s.language
	p, err := loadFile(cmd, file, options)
	if broken, ok := errors.AsType[*project.Error](err); ok {
		return nil, refuse(cmd, brokenPart(file, broken), errCall)
	}
	if err == nil && !s.hasRun {
		doubtLang(cmd, p.Spec.Languages)
	}
	return p, err
}

// loadValid is load for a command that needs tables it can rely on. It reports what stands in the way.
func (s *projectSource) loadValid(cmd *cobra.Command, options project.Options) (*project.Project, error) {
	p, err := s.load(cmd, options)
	if err != nil {
		return nil, err
	}
	return p, refuseBlockers(cmd, p)
}

// refuseBlockers reports the errors that keep a project's tables from being used, if it has any.
func refuseBlockers(cmd *cobra.Command, p *project.Project) error {
	if part := diagprint.Blockers(p); len(part.Diagnostics) > 0 {
		return refuse(cmd, part, errSheets)
	}
	return nil
}

// refuse prints diagnostics on standard error: as JSON if the command line asks for that format, else as text.
func refuse(cmd *cobra.Command, part diagprint.Part, exit status) error {
	format := "text"
	if flag := cmd.Flag("format"); flag != nil && flag.Changed && flag.Value.String() == "json" {
		format = "json"
	}
	return printReport(cmd.ErrOrStderr(), format, &diagprint.Report{Parts: []diagprint.Part{part}}, exit)
}

// printReport returns exit if the report is a failure.
func printReport(w io.Writer, format string, report *diagprint.Report, exit status) error {
	report.Version = version()
	if err := report.Print(w, format); err != nil || !report.Failed() {
		return err
	}
	return exit
}

// loadFile loads a project, with progress on a terminal.
func loadFile(cmd *cobra.Command, file string, options project.Options) (*project.Project, error) {
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	options.Progress = progress.Set
	return project.Load(file, options)
}

func brokenPart(file string, err *project.Error) diagprint.Part {
	text, _ := os.ReadFile(file) // only to show its lines
	return diagprint.Broken(file, text, err)
}
