package diffprint

import (
	"cmp"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/oddsprint"
)

const maxTextWidth = 100

type textWriter struct {
	strings.Builder
	palette terminal.Palette
}

func text(list []*diff.Changes, palette terminal.Palette) string {
	w := &textWriter{palette: palette}
	for _, changes := range list {
		for _, e := range changes.Enums {
			w.enum(e)
			w.WriteString("\n")
		}
		for _, table := range changes.Tables {
			w.table(table, changes.Edition)
			w.WriteString("\n")
		}
		for _, moves := range movesByTable(changes.Odds) {
			w.odds(moves, changes.Edition)
			w.WriteString("\n")
		}
	}
	for _, note := range Notes(list...) {
		w.line(terminal.Yellow, note)
	}
	w.line("", summary(list).String())
	if found := breaks(list); found != nil {
		w.breaks(found)
	}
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
	case diff.Changed, diff.Renamed:
		w.line("", "  ~ "+text)
	}
}

func (w *textWriter) table(t *diff.Table, edition string) {
	heading := tableHeading(t.Name, edition)
	switch t.Change {
	case diff.Added:
		w.line(terminal.Bold, message.String("{heading}: added, with {rows:# row|# rows}", heading, len(t.Rows)))
		return
	case diff.Removed:
		w.line(terminal.Bold, message.String("{heading}: removed, with {rows:# row|# rows}", heading, len(t.Rows)))
		return
	default:
		w.line(terminal.Bold, message.String("{heading}{?: renamed from {old}}", heading, t.Was))
	}
	for _, c := range t.Columns {
		switch c.Change {
		case diff.Renamed:
			w.change(c.Change, message.String("column {column}: renamed from {old}", c.Name, c.Old))
		case diff.Changed:
			w.change(c.Change, message.String("column {column}: {old} to {new}", c.Name, c.Old, c.New))
		default:
			w.change(c.Change, message.String("column {column}: {type}", c.Name, cmp.Or(c.Old, c.New)))
		}
	}
	blank := message.String("(blank)")
	for _, row := range t.Rows {
		if row.Change != diff.Changed {
			w.change(row.Change, content(t, row))
			continue
		}
		key := termtext.Truncate(t.LocalKey(row), maxTextWidth)
		for _, cell := range t.Cells(row) {
			old, new := fromDifference(cell.Old.Text(), cell.New.Text(), maxTextWidth)
			w.change(row.Change, message.String("{?{key}, }{column}: {old} to {new}  ({place})",
				key, cell.Column, cmp.Or(old, blank), cmp.Or(new, blank), cell.Place))
		}
	}
}

func (w *textWriter) odds(moves []diff.Move, edition string) {
	w.line(terminal.Bold, oddsHeading(moves[0].Line().Table.Name, edition))
	for _, move := range moves {
		line := move.Line()
		text := message.New("{?{group}, }{outcome}: {chances}",
			labelled(line.LocalGroup, line.GroupLabel), labelled(line.Outcome.Name, line.Outcome.Label), Chances(move))
		if means, wanted := Means(move); line.Worth {
			text = message.New("{?{group}, }mean worth: {figures}", labelled(line.LocalGroup, line.GroupLabel), means)
		} else if wanted {
			text = message.New("{chances}; {mean} {figures}", text, oddsprint.MeanNoun(line), means)
		}
		w.line("", "  "+text.String())
	}
}

func tableHeading(table, edition string) string {
	return message.String("Table {table}{?, edition {edition}}", table, edition)
}

func oddsHeading(table, edition string) string {
	return message.String("Odds of {table}{?, edition {edition}}", table, edition)
}
