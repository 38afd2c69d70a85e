// Package diffprint prints what differs between two versions of a project.
package diffprint

import (
	"fmt"
	"io"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// Formats lists the names that Print takes.
var Formats = []string{"text", "json", "markdown"}

// Print writes the changes in one of Formats. Text is coloured if w is a terminal.
func Print(w io.Writer, format string, list []*diff.Changes) (err error) {
	var printed string
	switch format {
	case "text":
		printed = termtext.ForLog(text(list, terminal.PaletteFor(w)))
	case "markdown":
		printed = termtext.ForLog(markdown(list))
	case "json":
		printed, err = jsonText(list)
	default:
		err = fmt.Errorf("a diff has no format %q", format)
	}
	if err == nil {
		_, err = io.WriteString(w, printed)
	}
	return err
}

// summary counts everything in one sentence.
func summary(list []*diff.Changes) string {
	counts := map[string]int{}
	moves, notes := 0, 0
	for _, changes := range list {
		moves, notes = moves+len(changes.Odds), notes+len(changes.Notes)
		for _, table := range changes.Tables {
			if table.Change != diff.Changed {
				counts["table "+string(table.Change)]++
			}
			for _, column := range table.Columns {
				counts["column "+string(column.Change)]++
			}
			for _, change := range allChanges {
				counts["row "+string(change)] += table.Count(change)
			}
		}
	}
	var parts []string
	for _, noun := range []string{"table", "column", "row"} {
		for _, change := range allChanges {
			if count := counts[noun+" "+string(change)]; count > 0 {
				parts = append(parts, words.Count(count, noun)+" "+string(change))
			}
		}
	}
	switch {
	case moves > 0:
		parts = append(parts, words.Count(moves, "line")+" of odds moved")
	case len(parts) == 0 && notes > 0:
		return "No changes in what was compared."
	case len(parts) == 0:
		return "No changes."
	}
	return strings.Join(parts, ", ") + "."
}

var allChanges = []diff.Change{diff.Added, diff.Removed, diff.Changed}

// wholeTable describes a table that came or went, whose rows are not listed.
func wholeTable(t *diff.Table) string {
	return fmt.Sprintf("%s, with %s", t.Change, words.Count(len(t.Rows), "row"))
}

// labelled adds what players call a thing to its name: "1001 (Iron sword)".
func labelled(name, label string) string {
	if label == "" || label == name {
		return name
	}
	return name + " (" + label + ")"
}

// meanOf says what a line's expected figure counts.
func meanOf(line *odds.Line) string {
	return [...]string{odds.OfPool: "mean amount", odds.OfChain: "mean tries", odds.OfPity: "mean pulls"}[line.Meaning]
}

// content writes an added or removed row's cells that are not blank.
func content(t *diff.Table, row diff.Row) string {
	var parts []string
	for _, cell := range t.Cells(row) {
		if text := cell.Old.Text() + cell.New.Text(); text != "" {
			parts = append(parts, cell.Column+" "+termtext.Truncate(text, 40))
		}
	}
	return strings.Join(parts, ", ")
}

// excerpts shortens two long texts to where they start to differ.
func excerpts(old, new string, width int) (string, string) {
	if termtext.Width(old) > width || termtext.Width(new) > width {
		a, b := []rune(old), []rune(new)
		same := 0
		for same < min(len(a), len(b)) && a[same] == b[same] {
			same++
		}
		if skip := same - width/4; skip > 0 {
			old, new = "…"+string(a[skip:]), "…"+string(b[skip:])
		}
	}
	return termtext.Truncate(old, width), termtext.Truncate(new, width)
}
