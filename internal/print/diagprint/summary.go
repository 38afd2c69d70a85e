package diagprint

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// maxStale is how many of a baseline's stale entries are listed, unless the report is unfolded.
const maxStale = 20

// summary closes a report: stale entries, then the verdict.
func (r *Report) summary(palette terminal.Palette) string {
	var out strings.Builder
	excused := 0
	for _, part := range r.Parts {
		excused += part.Excused
		r.writeStale(&out, &part)
	}
	style := terminal.Green
	if r.Failed() {
		style = terminal.Red
	}
	out.WriteString(palette.Paint(style, r.verdict()))
	if excused > 0 {
		fmt.Fprintf(&out, " The baseline excuses %s.", words.Count(excused, "known fault"))
	}
	if r.Failed() && r.Count(diag.Error) == 0 {
		out.WriteString(" With --strict, warnings fail the check.")
	}
	return out.String() + "\n"
}

func (r *Report) verdict() string {
	errors, warnings := r.Count(diag.Error), r.Count(diag.Warning)
	text := "No errors"
	if errors > 0 {
		text = words.Count(errors, "error")
	}
	if warnings > 0 {
		text += " and " + words.Count(warnings, "warning")
	}
	projects, tables, rows := 0, 0, 0
	for _, part := range r.Parts {
		if part.File != "" {
			projects++
		}
		for _, table := range part.tables() {
			tables, rows = tables+1, rows+table.Len()
		}
	}
	switch {
	case projects == 0:
		return text + ". No project reads these files, so nothing was checked."
	case tables == 0:
		return text + "."
	}
	text += fmt.Sprintf(". Checked %s in %s", words.Count(rows, "row"), words.Count(tables, "table"))
	if projects > 1 {
		text += " of " + words.Count(projects, "project")
	}
	return text + "."
}

func (r *Report) writeStale(out *strings.Builder, part *Part) {
	if len(part.Stale) == 0 {
		return
	}
	of := ""
	if label := r.label(part); label != "" {
		of = " of " + termtext.Safe(label)
	}
	fmt.Fprintf(out, "The baseline%s lists faults that no longer occur:\n", of)
	for i, entry := range part.Stale {
		if i == maxStale && !r.Unfolded {
			fmt.Fprintf(out, "  … and %s more\n", words.Number(len(part.Stale)-i))
			break
		}
		fmt.Fprintf(out, "  %s\n", termtext.Safe(entry.String()))
	}
	out.WriteString("Write it again with `rulesheet check --write-baseline FILE`, so that they cannot come back.\n\n")
}
