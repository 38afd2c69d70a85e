package diffprint

import (
	"fmt"
	"iter"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/command/diff"
)

const (
	// maxMarkdown leaves room, under the 65,536 characters of a GitHub comment, for the closing lines and for escapes added later.
	maxMarkdown = 56_000
	// maxSectionLines is about as many as a reviewer reads of one table.
	maxSectionLines  = 100
	maxMarkdownWidth = 80
	maxNotes         = 20
)

// section is a heading and a table of which only the first lines may fit.
type section struct {
	head string
	// items yields the lines of each of count things, which are named by noun.
	items iter.Seq[string]
	count int
	noun  string
}

func markdown(list []*diff.Changes) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## Rule tables\n\n%s\n", summary(list))
	var sections []section
	var notes []string
	for _, changes := range list {
		notes = append(notes, changes.Notes...)
		for _, table := range changes.Tables {
			sections = append(sections, tableSections(table, changes.Edition)...)
		}
		sections = append(sections, oddsSections(changes)...)
	}
	if len(notes) > 0 {
		section{"\n", each(notes, func(note string) string { return "- " + span(note, 4*maxMarkdownWidth) + "\n" }), len(notes), "note"}.
			write(&out, maxMarkdown/8, maxNotes)
	}
	for i, s := range sections {
		// An even share of what is left, so that one table's flood does not hide the next.
		room := max((maxMarkdown-out.Len())/(len(sections)-i), 600)
		if out.Len()+len(s.head)+room > maxMarkdown {
			if room = maxMarkdown - out.Len() - len(s.head); room < 600 {
				fmt.Fprintf(&out, "\n%s did not fit. `rulesheet diff` lists everything.\n", words.Count(len(sections)-i, "more section"))
				break
			}
		}
		s.write(&out, room, maxSectionLines)
	}
	return out.String()
}

func (s section) write(out *strings.Builder, room, most int) {
	out.WriteString(s.head)
	written := 0
	for item := range s.items {
		item = termtext.ForLog(item)
		if room -= len(item); room < 0 || written == most {
			break
		}
		out.WriteString(item)
		written++
	}
	if written < s.count {
		fmt.Fprintf(out, "\nAnd %s, which `rulesheet diff` lists.\n", words.Count(s.count-written, "more "+s.noun))
	}
}

func tableSections(t *diff.Table, edition string) []section {
	head := heading("Table", t.Name, edition)
	if t.Change != diff.Changed {
		return []section{{head: head + "The table is " + wholeTable(t) + ".\n", items: func(func(string) bool) {}}}
	}
	var sections []section
	if len(t.Columns) > 0 {
		sections = append(sections, section{head + "| | Column | Old type | New type |\n|---|---|---|---|\n", each(t.Columns, func(c diff.Column) string {
			return tableRow(string(c.Change), cell(c.Name), cell(c.Old), cell(c.New))
		}), len(t.Columns), "column"})
		head = "\n"
	}
	if len(t.Rows) > 0 {
		sections = append(sections, section{head + "| | Row | Column | Old | New | Cell |\n|---|---|---|---|---|---|\n", each(t.Rows, func(row diff.Row) string {
			return rowLines(t, row)
		}), len(t.Rows), "row"})
	}
	return sections
}

func rowLines(t *diff.Table, row diff.Row) string {
	key := cell(t.Key(row))
	switch row.Change {
	case diff.Added:
		return tableRow("added", key, "", "", inTable(content(t, row), 2*maxMarkdownWidth), "")
	case diff.Removed:
		return tableRow("removed", key, "", inTable(content(t, row), 2*maxMarkdownWidth), "", "")
	default:
	}
	var lines strings.Builder
	for _, c := range t.Cells(row) {
		old, new := excerpts(c.Old.Text(), c.New.Text(), maxMarkdownWidth)
		lines.WriteString(tableRow("changed", key, cell(c.Column), cell(old), cell(new), cell(c.Place.String())))
	}
	return lines.String()
}

func oddsSections(changes *diff.Changes) []section {
	var sections []section
	for moves := changes.Odds; len(moves) > 0; {
		name, count := moves[0].Line().Table.Name, 1
		for count < len(moves) && moves[count].Line().Table.Name == name {
			count++
		}
		head := heading("Odds of", name, changes.Edition) + "| Group | Outcome | Chance | Mean |\n|---|---|---|---|\n"
		sections = append(sections, section{head, each(moves[:count], moveLine), count, "line"})
		moves = moves[count:]
	}
	return sections
}

func moveLine(move diff.Move) string {
	line, mean := move.Line(), ""
	if !move.MeanIsChance() {
		mean = fromTo(move.Means())
	}
	return tableRow(cell(labelled(line.Group, line.GroupLabel)), cell(labelled(line.Outcome.Name, line.Outcome.Label)), fromTo(move.Chances()), mean)
}

func each[T any](list []T, write func(T) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range list {
			if !yield(write(item)) {
				return
			}
		}
	}
}

func heading(what, name, edition string) string {
	text := "\n### " + what + " " + span(name, maxMarkdownWidth)
	if edition != "" {
		text += ", edition " + span(edition, maxMarkdownWidth)
	}
	return text + "\n\n"
}
