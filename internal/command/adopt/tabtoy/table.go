package tabtoy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// draft is a table on its way into the project.
type draft struct {
	*migration
	*table
	key     *field
	indexes []string
	// read holds the headers that a column takes.
	read map[string]bool
}

func (m *migration) add(t *table) {
	if t.parts == nil {
		return
	}
	d := &draft{migration: m, table: t, read: map[string]bool{}}
	sheets := lists.Map(t.parts, func(p *part) *carry.Sheet { return p.Sheet })
	comment := d.findComments(sheets)
	if t.constants == nil {
		d.dropNotes()
	}
	skipRows, canSkip := carry.SkipUnused(sheets, 1)
	fields := lists.Filter(t.fields, d.canCarry)
	for _, s := range sheets {
		switch {
		case !canSkip:
			m.Leave(s.Whole,
				"tabtoy passes over rows of {table} that no cell tells from the others, such as those below a blank row. Delete them, and run init again.",
				t.name)
		case fields == nil:
			m.Leave(s.Whole, "No field of {table} is declared with a type that can be carried over.", t.name)
		default:
			m.leaveUnused(s)
		}
	}
	if !canSkip || fields == nil {
		return
	}
	planned, taken := &plan.Table{Name: t.name, Settings: carry.Sources(sheets)}, map[string]bool{}
	d.key = lists.Find(fields, func(f *field) bool { return f.isIndex && d.canIndex(f) && d.isDistinct(f) })
	d.narrow(fields)
	var key string
	for _, f := range fields {
		name := plan.UniqueName(carry.Name(f.name), taken)
		planned.Columns = append(planned.Columns, plan.Entry{Name: name, Value: d.column(f, name)})
		if f == d.key {
			key = name
		}
	}
	settings := &planned.Settings
	if t.constants != nil {
		settings.Add(true, "layout", "constants")
		settings.Add(true, "from", plan.Map{"name: " + plan.Quote(t.constants[0]), "value: " + plan.Quote(t.constants[1])}.InBraces())
	}
	settings.Add(true, "headerRow", "1")
	settings.Add(t.firstRow > 0, "firstRow", strconv.Itoa(t.firstRow))
	settings.Add(comment != "", "comment", comment)
	settings.Add(skipRows != nil, "skipRows", skipRows.InBraces())
	settings.Add(len(fields) < len(t.fields) || d.hasUnreadHeader(), "extraColumns", "ignore")
	settings.Add(key != "", "key", plan.Quote(key))
	settings.Add(d.indexes != nil, "index", plan.Sequence(d.indexes))
	settings.Add(t.only != nil, "only", plan.Sequence(t.only))
	m.Tables = append(m.Tables, planned)
	if skipRows != nil {
		m.Doubt(t.name, "",
			"`skipRows` keeps out the rows that tabtoy passes over, and would keep out a new row with the same value too. Delete those rows, and then the setting.")
	}
	carry.DoubtMerges(m.Project, t.name, sheets)
}

// findComments takes the comments out of the data, and returns the setting `comment`.
// To tabtoy a row is one by its first column, and not by its first filled cell, which may be a colour.
func (d *draft) findComments(sheets []*carry.Sheet) string {
	comments := map[*carry.Sheet][]ingest.Row{}
	for _, s := range sheets {
		if d.hasComments && !strings.HasPrefix(s.Texts(1)[0], "#") {
			isComment := func(row ingest.Row) bool { return strings.HasPrefix(carry.Text(row, 1), "#") }
			comments[s] = lists.Filter(s.Data, isComment)
			s.Data, s.Unused = slices.DeleteFunc(s.Data, isComment), slices.DeleteFunc(s.Unused, isComment)
		}
	}
	switch {
	case d.hasComments && !carry.HasRowMarked(sheets, "#"):
		return `"#"`
	case !d.hasComments && !carry.HasRowMarked(sheets, header.CommentMark):
		return ""
	}
	for _, s := range sheets {
		s.Unused = append(comments[s], s.Unused...)
	}
	return "[]"
}

func (m *migration) leaveUnused(s *carry.Sheet) {
	below := lists.Filter(s.Unused, func(row ingest.Row) bool { return !strings.HasPrefix(carry.Text(row, 1), "#") })
	if below != nil {
		m.Leave(s.Area(below[0].Number(), 0, below[len(below)-1].Number(), 0), "tabtoy reads nothing below a blank row.")
	}
}

func (d *draft) hasUnreadHeader() bool {
	return d.constants != nil || slices.ContainsFunc(d.parts, func(p *part) bool {
		return slices.ContainsFunc(p.Texts(1), func(text string) bool { return text != "" && text[0] != '#' && !d.read[text] })
	})
}

// cells yields a field's cells. A sheet that lacks the field gives a blank for each row.
func (t *table) cells(f *field) carry.Cells {
	return func(yield func(plan.Area, ingest.Cell) bool) {
		for _, p := range t.parts {
			rows, cols := p.Data, p.cols[f]
			switch {
			case t.constants != nil:
				rows = []ingest.Row{p.row[f]}
			case cols == nil:
				cols = []int{0}
			}
			for _, col := range cols {
				for _, row := range rows {
					if !yield(p.At(row.Number(), col), carry.Cell(row, col)) {
						return
					}
				}
			}
		}
	}
}

// find returns the first of a field's cells that passes a test.
func (t *table) find(f *field, test func(string) bool) (at plan.Area, found bool) {
	for at, cell := range t.cells(f) {
		if test(strings.TrimSpace(cell.Plain())) {
			return at, true
		}
	}
	return at, false
}

func isBlank(text string) bool { return text == "" }

func (t *table) hasBlank(f *field) bool {
	_, found := t.find(f, isBlank)
	return found
}

// isDistinct reports whether every row has a value, and one of its own where tabtoy does not insist on that.
func (t *table) isDistinct(f *field) bool {
	seen := map[string]bool{"": true}
	_, repeats := t.find(f, func(text string) bool {
		before := seen[text]
		seen[text] = !f.isUnique || before
		return before
	})
	return !repeats && !t.isAbsent(f)
}

func (t *table) isAbsent(f *field) bool {
	return t.constants == nil && slices.ContainsFunc(t.parts, func(p *part) bool { return p.cols[f] == nil && p.Data != nil })
}

func (t *table) canIndex(f *field) bool {
	return t.constants == nil && !f.isList && f.scalar != nil && f.scalar.CanBeKey()
}

// headers returns the spellings that a field's header has in the sheets.
func (t *table) headers(f *field) (spellings []string) {
	for _, p := range t.parts {
		for _, col := range p.cols[f] {
			if t.constants == nil {
				spellings = append(spellings, p.Texts(1)[col-1])
			}
		}
	}
	return lists.Distinct(spellings)
}

// isSpread reports whether each entry of a list has a cell of its own.
func (t *table) isSpread(f *field) bool {
	return f.isList && (f.sep == "" || slices.ContainsFunc(t.parts, func(p *part) bool { return len(p.cols[f]) > 1 }))
}
