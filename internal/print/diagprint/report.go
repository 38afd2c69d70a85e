// Package diagprint prints diagnostics, for people and for CI services.
package diagprint

import (
	"io"
	"path/filepath"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/print/jsonprint"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// Formats lists the names that Print takes.
var Formats = []string{"text", "json", "sarif", "github", "gitlab", "junit"}

// Report is what one run found.
type Report struct {
	Parts []Part
	// Strict makes warnings fail the run.
	Strict bool
	// Unfolded shows every diagnostic of a flood, in text.
	Unfolded bool
	// Version is the tool's.
	Version string
}

// Part is what was found in one project.
type Part struct {
	// Dir is the absolute folder that the diagnostics' files are relative to.
	// File is the project file's name there, or empty for files of no project.
	Dir, File   string
	Diagnostics []diag.Diagnostic
	// Excused counts the faults that a baseline hides, and Stale is what else it lists.
	Excused int
	Stale   []baseline.Entry
	// Project gives the sheets to show. It is nil if none were read.
	Project *project.Project
	// Source is the text of a project file that has mistakes.
	Source []byte
}

// Checked returns all that a check found in a project.
func Checked(p *project.Project) Part {
	return Part{Dir: p.Spec.Dir, File: p.Spec.File, Diagnostics: p.Diagnostics, Excused: len(p.Excused), Stale: p.Stale, Project: p}
}

// Blockers returns what keeps a project's tables from being used.
func Blockers(p *project.Project) Part {
	return Part{Dir: p.Spec.Dir, File: p.Spec.File, Diagnostics: p.Blockers(), Project: p}
}

// Broken returns the mistakes in the project file at an absolute path, whose text is source.
func Broken(file string, source []byte, err *project.Error) Part {
	return Part{Dir: filepath.Dir(file), File: filepath.Base(file), Diagnostics: err.Diagnostics, Source: source}
}

// Count returns how many diagnostics have the severity.
func (r *Report) Count(severity diag.Severity) int {
	count := 0
	for _, part := range r.Parts {
		count += diag.Count(part.Diagnostics, severity)
	}
	return count
}

// Failed reports whether the run must not pass.
func (r *Report) Failed() bool {
	return r.Count(diag.Error) > 0 || r.Strict && r.Count(diag.Warning) > 0
}

// Print writes the report in one of Formats. Text is coloured if w is a terminal.
func (r *Report) Print(w io.Writer, format string) (err error) {
	var text string
	switch format {
	case "json":
		text, err = jsonprint.Encode(r.json())
	case "sarif":
		text, err = jsonprint.Encode(r.sarif())
	case "github":
		text = r.github()
	case "gitlab":
		text, err = jsonprint.Encode(r.gitlab())
	case "junit":
		text, err = r.junit()
	default:
		text = r.text(terminal.PaletteFor(w), terminal.FillWidth(w))
	}
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}

// tables returns the project's tables, or none if it could not be loaded.
func (p *Part) tables() []*schema.Rows {
	if p.Project == nil {
		return nil
	}
	return p.Project.Build.Tables
}
