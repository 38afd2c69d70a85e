package tableau

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// deepestLevel bounds the lists inside a struct that holds itself.
const deepestLevel = 16

// table is a sheet, with those that are merged into it.
type table struct {
	*migration
	entry  *entry
	name   string
	sheets []*carry.Sheet
	// names holds each sheet's, by column.
	names [][]string
	// levels are the vertical lists and maps that hold one another, from the outside in. A record has one with no list.
	levels []*level
	// gap is the first row that has no values.
	gap plan.Area

	columns []*column
	asserts []string
	// read holds the names that a column takes.
	read map[string]bool
}

type level struct {
	list   *field
	prefix string
	fields []*field
}

type note struct {
	at plan.Area
	id string
}

// column is one of the project's.
type column struct {
	*field
	name, header, typeName string
	settings               plan.Map
}

// readTables adds a sheet's table, and one for each sheet that it scatters to.
func (m *migration) readTables(e *entry) {
	merged, _ := m.others(e, "merger")
	scattered, books := m.others(e, "scatter")
	main := m.openTable(e, e.name, append([]*tab{e.tab}, merged...))
	if main == nil {
		return
	}
	fields := m.parseHeadings(main.headings(), e.isSet("nested"))
	if fields == nil {
		m.Leave(e.tab.Area, "No column has both a name in row {names} and a type in row {types}.",
			e.number("namerow"), e.number("typerow"))
		return
	}
	tables := []*table{main}
	for i, other := range scattered {
		stem := plan.Stem(books[i].path)
		if e.options["patch"] != "" {
			m.open(other, false)
			m.Leave(other.Area,
				"Tableau lays it over {table} as a patch, by rules that editions do not share. If they fit, name it in an edition's `patch`.",
				e.name)
		} else if t := m.openTable(e, stem+"_"+other.name, []*tab{other}); t != nil {
			tables = append(tables, t)
		}
	}
	for _, t := range tables {
		t.name, t.levels = m.TableName(carry.Name(t.name)), levelsOf(fields)
		t.findData(fields)
		m.tables = append(m.tables, t)
	}
	for _, option := range []string{"Labels", "Validate"} {
		if e.options[strings.ToLower(option)] != "" {
			m.Leave(e.at, "The option {option} of {table} is not carried over.", option, e.name)
		}
	}
}

func (m *migration) openTable(e *entry, name string, tabs []*tab) *table {
	t := &table{migration: m, entry: e, name: name, read: map[string]bool{}}
	for _, one := range tabs {
		s := m.open(one, e.isSet("transpose"))
		if s == nil {
			continue
		}
		names := lists.Map(s.Texts(e.number("namerow")), func(text string) string { return lineOf(text, e.number("nameline")) })
		t.sheets, t.names = append(t.sheets, s), append(t.names, names)
		m.Explained = append(m.Explained, s.At(e.number("typerow"), 0), s.At(e.number("noterow"), 0))
	}
	if t.sheets == nil {
		return nil
	}
	return t
}

func (t *table) headerRow() int { return max(1, t.entry.number("namerow")) }
func (t *table) firstRow() int  { return max(t.headerRow()+1, t.entry.number("datarow")) }

func (t *table) headings() (headings []heading) {
	e, s := t.entry, t.sheets[0]
	types, notes := s.Texts(e.number("typerow")), s.Texts(e.number("noterow"))
	for i, name := range t.names[0] {
		if name == ignoreHeader {
			name = ""
		}
		headings = append(headings, heading{
			name, lineOf(carry.Nth(types, i+1), e.number("typeline")), lineOf(carry.Nth(notes, i+1), e.number("noteline")),
			s.At(e.number("typerow"), i+1),
		})
	}
	return headings
}

// levelsOf lays a sheet that is one vertical list or map out flat, with each such list that its entries have in their turn.
func levelsOf(fields []*field) (levels []*level) {
	if len(fields) > 1 || fields[0].layout != vertical {
		return []*level{{fields: fields}}
	}
	for list, prefix := fields[0], ""; list != nil && len(levels) < deepestLevel; {
		prefix += list.name
		l := &level{list, prefix, list.of.fields}
		if list.of.cases != nil {
			l.fields = []*field{{layout: across, of: list.of, at: list.at}}
		}
		levels, list = append(levels, l), lists.Find(l.fields, func(f *field) bool { return f.layout == vertical })
		l.fields = lists.Filter(l.fields, func(f *field) bool { return f != list })
	}
	return levels
}

// cells yields the texts under a name, row by row. A sheet that lacks it gives blanks.
func (t *table) cells(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, s := range t.sheets {
			col := slices.Index(t.names[i], name) + 1
			for _, row := range s.Data {
				if !yield(carry.Text(row, col)) {
					return
				}
			}
		}
	}
}

// cellsUnder yields the cells under a name that may have {n} in it.
func (t *table) cellsUnder(pattern string) carry.Cells {
	return t.cellsWhere(pattern, func(ingest.Row, []string, string) bool { return true })
}

// cellsWhere is cellsUnder for the rows that pass a test, which is given their sheet's names and the cell's own.
func (t *table) cellsWhere(pattern string, test func(row ingest.Row, names []string, own string) bool) carry.Cells {
	return func(yield func(plan.Area, ingest.Cell) bool) {
		for _, name := range lists.Distinct(slices.Concat(t.names...)) {
			if name == "" || !isNamed(name, pattern) {
				continue
			}
			for i, s := range t.sheets {
				col := slices.Index(t.names[i], name) + 1
				for _, row := range s.Data {
					if test(row, t.names[i], name) && !yield(s.At(row.Number(), col), carry.Cell(row, col)) {
						return
					}
				}
			}
		}
	}
}

// findCell returns the first text under a name that passes a test.
func (t *table) findCell(pattern string, test func(string) bool) (text string, found bool) {
	for _, cell := range t.cellsUnder(pattern) {
		if text := strings.TrimSpace(cell.Plain()); test(text) {
			return text, true
		}
	}
	return "", false
}

func (t *table) hasBlank(name string) bool {
	_, found := t.findCell(name, func(text string) bool { return text == "" })
	return found
}

// note lists, once, a rule or a shape that is not carried over although the cells are read.
func (t *table) note(at plan.Area, reason message.Template, args ...any) {
	text := message.New(reason, args...)
	if said := (note{at, text.ID()}); !t.noted[said] {
		t.noted[said] = true
		t.LeftOut = append(t.LeftOut, plan.LeftOut{Area: at, Reason: text})
	}
}

func (m *migration) add(t *table) {
	skipRows, canSkip := t.skipRows()
	key, indexes, unique := t.addLevels()
	for _, s := range t.sheets {
		switch {
		case !canSkip:
			m.Leave(s.Whole,
				"Tableau passes over rows of {table} that no cell tells from the others. Give every sheet the column {header}, set it in those rows, and run init again.",
				t.name, ignoreHeader)
		case t.columns == nil:
			m.Leave(s.Whole, "No column of {table} can be carried over.", t.name)
		}
	}
	if !canSkip || t.columns == nil {
		return
	}
	planned := &plan.Table{Name: t.name, Settings: carry.Sources(t.sheets)}
	for _, c := range t.columns {
		planned.Columns = append(planned.Columns, plan.Entry{Name: c.name, Value: plan.Column(c.typeName, c.settings)})
	}
	isUnread := func(name string) bool { return name != "" && name[0] != '#' && !t.read[name] }
	settings := &planned.Settings
	settings.Add(t.isRecord(), "layout", "record")
	settings.Add(t.entry.isSet("transpose"), "transpose", "true")
	settings.Add(true, "headerRow", strconv.Itoa(t.headerRow()))
	settings.Add(true, "firstRow", strconv.Itoa(t.firstRow()))
	settings.Add(carry.HasRowMarked(t.sheets, header.CommentMark), "comment", "[]")
	settings.Add(skipRows != nil, "skipRows", skipRows.InBraces())
	settings.Add(slices.ContainsFunc(slices.Concat(t.names...), isUnread), "extraColumns", "ignore")
	settings.Add(key != nil, "key", plan.OneOrMore(key))
	indexes = append(indexes, t.indexes()...)
	settings.Add(indexes != nil, "index", "["+strings.Join(lists.Distinct(lists.Map(indexes, plan.OneOrMore)), ", ")+"]")
	settings.Add(unique != nil, "unique", "["+strings.Join(lists.Map(unique, plan.Sequence), ", ")+"]")
	settings.Add(t.asserts != nil, "assert", plan.Sequence(t.asserts))
	m.Tables = append(m.Tables, planned)
	if !t.followsIgnore() && slices.Contains(slices.Concat(t.names...), ignoreHeader) {
		m.Doubt(t.name, "",
			"Only some of the sheets have the column {header}, so `skipRows` names today's ignored rows and no others. Add the column to every sheet, and skip rows by it.",
			ignoreHeader)
	}
	t.doubtShape()
	carry.DoubtMerges(m.Project, t.name, t.sheets)
}

// headerText returns the whole cell that has a name, or "" if no sheet has it.
func (t *table) headerText(name string) string {
	for i, s := range t.sheets {
		if col := slices.Index(t.names[i], name) + 1; col > 0 {
			return cmp.Or(carry.Nth(s.Texts(t.headerRow()), col), name)
		}
	}
	return ""
}

// isRecord reports whether the sheet is one struct: it has one row, or its later rows only lengthen its lists.
func (t *table) isRecord() bool {
	top := t.levels[0]
	hasVertical := slices.ContainsFunc(top.fields, func(f *field) bool { return f.layout == vertical })
	return top.list == nil && len(t.sheets) == 1 && (len(t.sheets[0].Data) == 1 || hasVertical && t.sheets[0].Data != nil)
}

var indexForm = lazy.Regexp(`(\([^)]*\)|[^\s,(<@]+)(?:<[^>]*>)?(?:@\w+)?`)

// indexes reads the options Index and OrderedIndex: "ID, (Kind,Level)@Step".
func (t *table) indexes() (indexes [][]string) {
	for _, found := range indexForm().FindAllStringSubmatch(t.entry.options["index"]+","+t.entry.options["orderedindex"], -1) {
		var names []string
		for name := range strings.SplitSeq(strings.Trim(found[1], "()"), ",") {
			c := lists.Find(t.columns, func(c *column) bool { return c.header == strings.TrimSpace(name) })
			if c == nil || !c.isScalar() || !c.of.scalar.CanBeKey() || t.isRecord() || slices.Contains(names, c.name) {
				t.note(t.entry.at, "The index {index} is not carried over, since it is not on columns of single values.", found[0])
				names = nil
				break
			}
			names = append(names, c.name)
		}
		if names != nil {
			indexes = append(indexes, names)
		}
	}
	return indexes
}
