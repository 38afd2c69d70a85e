// Package diffprint prints what differs between two versions of a project.
package diffprint

import (
	"io"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/jsonprint"
)

// Formats lists the names that Print takes.
var Formats = []string{"text", "json", "markdown"}

// Print writes the changes in one of Formats. Text is coloured if w is a terminal.
func Print(w io.Writer, format string, list []*diff.Changes) (err error) {
	var printed string
	switch format {
	case "markdown":
		printed = termtext.ForLog(markdown(list))
	case "json":
		printed, err = jsonprint.Encode(newJSONDiff(list))
	default:
		printed = termtext.ForLog(text(list, terminal.PaletteFor(w)))
	}
	if err == nil {
		_, err = io.WriteString(w, printed)
	}
	return err
}

// summary counts everything in one sentence.
func summary(list []*diff.Changes) message.Text {
	tables, columns, rows := map[diff.Change]int{}, map[diff.Change]int{}, map[diff.Change]int{}
	members, moves := map[diff.Change]int{}, 0
	for _, changes := range list {
		moves += len(changes.Odds)
		for _, e := range changes.Enums {
			for _, member := range e.Members {
				members[member.Change]++
			}
		}
		for _, table := range changes.Tables {
			tables[table.Change]++
			if table.Was != "" {
				tables[diff.Renamed]++
			}
			for _, column := range table.Columns {
				columns[column.Change]++
			}
			for _, row := range table.Rows {
				rows[row.Change]++
			}
		}
	}
	var parts []message.Text
	add := func(count int, part message.Text) {
		if count > 0 {
			parts = append(parts, part.With("count", count))
		}
	}
	add(members[diff.Added], message.New("{@count:# enum member|# enum members} added"))
	add(members[diff.Removed], message.New("{@count:# enum member|# enum members} removed"))
	add(members[diff.Changed], message.New("{@count:# enum member|# enum members} renumbered"))
	add(tables[diff.Added], message.New("{@count:# table|# tables} added"))
	add(tables[diff.Removed], message.New("{@count:# table|# tables} removed"))
	add(tables[diff.Renamed], message.New("{@count:# table|# tables} renamed"))
	add(columns[diff.Added], message.New("{@count:# column|# columns} added"))
	add(columns[diff.Removed], message.New("{@count:# column|# columns} removed"))
	add(columns[diff.Renamed], message.New("{@count:# column|# columns} renamed"))
	add(columns[diff.Changed], message.New("{@count:# column|# columns} changed"))
	add(rows[diff.Added], message.New("{@count:# row|# rows} added"))
	add(rows[diff.Removed], message.New("{@count:# row|# rows} removed"))
	add(rows[diff.Changed], message.New("{@count:# row|# rows} changed"))
	add(moves, message.New("{@count:# line|# lines} of odds moved"))
	switch {
	case len(parts) > 0:
		return message.New("{counts:commas}.", parts)
	case len(Notes(list...)) > 0:
		return message.New("No changes in what was compared.")
	}
	return message.New("No changes.")
}

// breaks returns nil if they were not asked for.
func breaks(list []*diff.Changes) []diff.Break {
	if len(list) == 0 {
		return nil
	}
	return list[0].Breaks
}

// Notes words what could not be compared.
func Notes(list ...*diff.Changes) []string {
	all := []string{}
	for _, changes := range list {
		for _, note := range changes.Notes {
			all = append(all, note.String())
		}
	}
	return all
}

// movesByTable parts moves into each table's.
func movesByTable(moves []diff.Move) (tables [][]diff.Move) {
	for i, move := range moves {
		if i == 0 || move.Line().Table.Name != moves[i-1].Line().Table.Name {
			tables = append(tables, nil)
		}
		tables[len(tables)-1] = append(tables[len(tables)-1], move)
	}
	return tables
}

// labelled adds what players call a thing to its name: "1001 (Iron sword)".
func labelled(name, label string) string {
	if label == "" || label == name {
		return name
	}
	return name + " (" + label + ")"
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

// fromDifference shortens two long texts to where they start to differ.
func fromDifference(old, new string, width int) (string, string) {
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
