package diffprint

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/diff"
)

const (
	// maxMarkdown leaves room, under the 65,536 characters of a GitHub comment,
	// for the closing lines and for escapes added later.
	maxMarkdown = 56_000
	// maxSectionLines is about as many as a reviewer reads of one table.
	maxSectionLines  = 100
	maxMarkdownWidth = 80
	maxNotes         = 20
	// leastRoom is the fewest bytes that a section is worth printing in.
	leastRoom = 600
)

// section is a heading and a table of which only the first lines may fit.
type section struct {
	head string
	// item writes the lines of one of count things.
	count int
	item  func(i int) string
	// more tells of the {@count} things that did not fit.
	more message.Text
}

func markdown(list []*diff.Changes) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## %s\n\n%s\n", message.New("Rule tables"), summary(list))
	if found := breaks(list); found != nil {
		breaksSection(found).write(&out, maxMarkdown/4, maxSectionLines)
	}
	if notes := Notes(list...); len(notes) > 0 {
		section{
			head: "\n", count: len(notes),
			item: func(i int) string { return "- " + span(notes[i], 4*maxMarkdownWidth) + "\n" },
			more: message.New("And {@count:# more note|# more notes}, which `rulesheet diff` lists."),
		}.write(&out, maxMarkdown/8, maxNotes)
	}
	var sections []section
	for _, changes := range list {
		edition := span(changes.Edition, maxMarkdownWidth)
		for _, e := range changes.Enums {
			sections = append(sections, enumSection(e))
		}
		for _, table := range changes.Tables {
			sections = append(sections, tableSections(table, edition)...)
		}
		for _, moves := range movesByTable(changes.Odds) {
			sections = append(sections, oddsSection(moves, edition))
		}
	}
	for i, s := range sections {
		left := maxMarkdown - out.Len()
		// An even share of what is left, so that one table's flood does not hide the next.
		room := min(max(left/(len(sections)-i), leastRoom), left-len(s.head))
		if room < leastRoom {
			more := message.New("{count:# more section|# more sections} did not fit. `rulesheet diff` lists everything.",
				len(sections)-i)
			fmt.Fprintf(&out, "\n%s\n", more)
			break
		}
		s.write(&out, room, maxSectionLines)
	}
	return out.String()
}

func (s section) write(out *strings.Builder, room, most int) {
	out.WriteString(s.head)
	for i := range s.count {
		item := termtext.ForLog(s.item(i))
		room -= len(item)
		if room < 0 || i == most {
			fmt.Fprintf(out, "\n%s\n", s.more.With("count", s.count-i))
			return
		}
		out.WriteString(item)
	}
}

var changeLabels = map[diff.Change]message.Text{
	diff.Added: message.New("added"), diff.Removed: message.New("removed"), diff.Changed: message.New("changed"),
	diff.Renamed: message.New("renamed"),
}

func tableSections(t *diff.Table, edition string) (sections []section) {
	head := "\n### " + tableHeading(span(t.Name, maxMarkdownWidth), edition) + "\n\n"
	switch t.Change {
	case diff.Added:
		return []section{{head: head + message.String("The table is added, with {rows:# row|# rows}.", len(t.Rows)) + "\n"}}
	case diff.Removed:
		return []section{{head: head + message.String("The table is removed, with {rows:# row|# rows}.", len(t.Rows)) + "\n"}}
	}
	if t.Was != "" {
		renamed := message.String("The table is renamed from {old}.", span(t.Was, maxMarkdownWidth))
		sections, head = []section{{head: head + renamed + "\n"}}, "\n"
	}
	if len(t.Columns) > 0 {
		sections = append(sections, section{
			head: head + tableHead(message.New("| | Column | Old type | New type |"), 4), count: len(t.Columns),
			item: func(i int) string {
				c := t.Columns[i]
				if c.Change == diff.Renamed {
					return tableRow(changeLabels[c.Change].String(), message.String("{old} to {new}", cell(c.Old), cell(c.New)), "", "")
				}
				return tableRow(changeLabels[c.Change].String(), cell(c.Name), cell(c.Old), cell(c.New))
			},
			more: message.New("And {@count:# more column|# more columns}, which `rulesheet diff` lists."),
		})
		head = "\n"
	}
	if len(t.Rows) > 0 {
		sections = append(sections, section{
			head: head + tableHead(message.New("| | Row | Column | Old | New | Cell |"), 6), count: len(t.Rows),
			item: func(i int) string { return rowLines(t, t.Rows[i]) },
			more: message.New("And {@count:# more row|# more rows}, which `rulesheet diff` lists."),
		})
	}
	return sections
}

func rowLines(t *diff.Table, row diff.Row) (lines string) {
	label := changeLabels[row.Change].String()
	key := cell(t.LocalKey(row))
	switch row.Change {
	case diff.Added:
		return tableRow(label, key, "", "", inTable(content(t, row), 2*maxMarkdownWidth), "")
	case diff.Removed:
		return tableRow(label, key, "", inTable(content(t, row), 2*maxMarkdownWidth), "", "")
	}
	for _, c := range t.Cells(row) {
		old, new := fromDifference(c.Old.Text(), c.New.Text(), maxMarkdownWidth)
		lines += tableRow(label, key, cell(c.Column), cell(old), cell(new), cell(c.Place.String()))
	}
	return lines
}

func oddsSection(moves []diff.Move, edition string) section {
	head := "\n### " + oddsHeading(span(moves[0].Line().Table.Name, maxMarkdownWidth), edition) + "\n\n"
	return section{
		head: head + tableHead(message.New("| Group | Outcome | Chance | Mean |"), 4), count: len(moves),
		item: func(i int) string { return moveLine(moves[i]) },
		more: message.New("And {@count:# more line|# more lines}, which `rulesheet diff` lists."),
	}
}

func moveLine(move diff.Move) string {
	mean := ""
	if means, wanted := Means(move); wanted {
		mean = means.String()
	}
	line := move.Line()
	group, outcome := labelled(line.LocalGroup, line.GroupLabel), labelled(line.Outcome.Name, line.Outcome.Label)
	if line.Worth {
		return tableRow(cell(group), message.String("mean worth"), "", mean)
	}
	return tableRow(cell(group), cell(outcome), Chances(move).String(), mean)
}

// span shows a user's text as Markdown code, the one place where links, mentions and HTML all stay text.
func span(text string, width int) string {
	if text == "" {
		return ""
	}
	text = termtext.ForLog(termtext.Truncate(termtext.Safe(text), width))
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 || strings.HasPrefix(text, " ") && strings.TrimSpace(text) != "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// A table is split at its pipes before code is read. Renderers disagree on a backslash before one.
var pipes = strings.NewReplacer(`\|`, `\x5c\|`, `|`, `\|`)

func inTable(text string, width int) string { return pipes.Replace(span(text, width)) }

func cell(text string) string { return inTable(text, maxMarkdownWidth) }

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func tableHead(names message.Text, columns int) string {
	return names.String() + "\n" + strings.Repeat("|---", columns) + "|\n"
}
