package diffprint

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/diff"
)

const maxTextWidth = 100

type textWriter struct {
	strings.Builder
	palette terminal.Palette
	edition string
}

func text(list []*diff.Changes, palette terminal.Palette) string {
	w := &textWriter{palette: palette}
	for _, changes := range list {
		if changes.Edition != "" {
			w.edition = ", edition " + changes.Edition
		}
		for _, table := range changes.Tables {
			w.table(table)
		}
		w.odds(changes.Odds)
	}
	for _, changes := range list {
		for _, note := range changes.Notes {
			w.line(terminal.Yellow, note)
		}
	}
	w.line("", summary(list))
	return w.String()
}

func (w *textWriter) line(style terminal.Style, text string) {
	w.WriteString(w.palette.Paint(style, termtext.Safe(text)) + "\n")
}

func (w *textWriter) change(change diff.Change, text string) {
	switch change {
	case diff.Added:
		w.line(terminal.Green, "  + "+text)
	case diff.Removed:
		w.line(terminal.Red, "  - "+text)
	case diff.Changed:
		w.line("", "  ~ "+text)
	}
}

func (w *textWriter) table(t *diff.Table) {
	defer w.WriteString("\n")
	if t.Change != diff.Changed {
		w.line(terminal.Bold, "Table "+t.Name+w.edition+": "+wholeTable(t))
		return
	}
	w.line(terminal.Bold, "Table "+t.Name+w.edition)
	for _, column := range t.Columns {
		types := column.Old + column.New
		if column.Change == diff.Changed {
			types = column.Old + " to " + column.New
		}
		w.change(column.Change, fmt.Sprintf("column %s: %s", column.Name, types))
	}
	for _, row := range t.Rows {
		if row.Change != diff.Changed {
			w.change(row.Change, content(t, row))
			continue
		}
		key := termtext.Truncate(t.Key(row), maxTextWidth)
		for _, cell := range t.Cells(row) {
			old, new := excerpts(cell.Old.Text(), cell.New.Text(), maxTextWidth)
			w.change(row.Change, fmt.Sprintf("%s: %s to %s  (%s)", joined(key, cell.Column), cmp.Or(old, "(blank)"), cmp.Or(new, "(blank)"), cell.Place))
		}
	}
}

func (w *textWriter) odds(moves []diff.Move) {
	for i, move := range moves {
		line := move.Line()
		if i == 0 || line.Table.Name != moves[i-1].Line().Table.Name {
			w.line(terminal.Bold, "Odds of "+line.Table.Name+w.edition)
		}
		text := joined(labelled(line.Group, line.GroupLabel), labelled(line.Outcome.Name, line.Outcome.Label)) + ": " + fromTo(move.Chances())
		if !move.MeanIsChance() {
			text += "; " + meanOf(line) + " " + fromTo(move.Means())
		}
		w.line("", "  "+text)
		if i+1 == len(moves) || line.Table.Name != moves[i+1].Line().Table.Name {
			w.WriteString("\n")
		}
	}
}

func fromTo(old, new string) string {
	if old == new {
		return "still " + new
	}
	return old + " to " + new
}

func joined(scope, name string) string {
	if scope == "" {
		return name
	}
	return scope + ", " + name
}
