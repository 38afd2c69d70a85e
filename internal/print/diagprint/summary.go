package diagprint

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// maxStale is how many of a baseline's stale entries are listed, unless the report is unfolded.
const maxStale = 20

// summary closes a report: stale entries, then the verdict.
func (r *Report) summary(palette terminal.Palette, width int) string {
	var out strings.Builder
	excused := 0
	for _, part := range r.Parts {
		excused += part.Excused
		r.writeStale(&out, &part)
		if note := part.unchecked(); !note.IsZero() {
			fmt.Fprintf(&out, "%s\n\n", note)
		}
	}
	style := terminal.Green
	if r.Failed() {
		style = terminal.Red
	}
	verdict := message.Join(r.counts(), r.scope())
	closing := verdict
	if excused > 0 {
		closing = message.Join(closing, message.New("The baseline excuses {faults:# known fault|# known faults}.", excused))
	}
	if r.Failed() && r.Count(diag.Error) == 0 {
		closing = message.Join(closing, message.New("With --strict, warnings fail the check."))
	}
	// Lines are broken before they are painted, since a colour's code takes no room.
	painted := termtext.Fill(verdict.String(), width)
	plain := strings.TrimPrefix(termtext.Fill(closing.String(), width), painted)
	return termtext.Fill(out.String(), width) + palette.Paint(style, painted) + plain + "\n"
}

func (r *Report) counts() message.Text {
	errors, warnings := r.Count(diag.Error), r.Count(diag.Warning)
	if errors == 0 {
		return message.New("No errors{? and {warnings:# warning|# warnings}}.", warnings)
	}
	return message.New("{errors:# error|# errors}{? and {warnings:# warning|# warnings}}.", errors, warnings)
}

// scope says how much was checked.
func (r *Report) scope() message.Text {
	var projects, tables, rows int
	for _, part := range r.Parts {
		if part.File != "" {
			projects++
		}
		tables += len(part.tables())
		for _, table := range part.tables() {
			rows += table.Len()
		}
	}
	switch {
	case projects == 0:
		return message.New("No project reads these files, so nothing was checked.")
	case tables == 0:
		return message.Text{}
	case projects == 1:
		return message.New("Checked {rows:# row|# rows} in {tables:# table|# tables}.", rows, tables)
	}
	return message.New("Checked {rows:# row|# rows} in {tables:# table|# tables} of {projects:grouped} projects.",
		rows, tables, projects)
}

func (r *Report) writeStale(out *strings.Builder, part *Part) {
	if len(part.Stale) == 0 {
		return
	}
	heading := message.New("The baseline{? of {project}} lists faults that no longer occur:", termtext.Safe(r.label(part)))
	fmt.Fprintln(out, heading)
	for i, entry := range part.Stale {
		if i == maxStale && !r.Unfolded {
			fmt.Fprintf(out, "  %s\n", message.New("… and {count:grouped} more", len(part.Stale)-i))
			break
		}
		fmt.Fprintf(out, "  %s\n", termtext.Safe(entry.String()))
	}
	advice := message.New("Write it again with `rulesheet check --write-baseline FILE`, so that they cannot come back.")
	fmt.Fprintf(out, "%s\n\n", advice)
}
