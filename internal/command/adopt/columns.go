package adopt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
)

func (t *table) readColumns() {
	t.readMarks()
	headers := t.headers()
	rows := t.dataRows(headers)
	t.rows = lists.Map(rows, ingest.Row.Number)
	for _, c := range headers {
		t.collect(c, rows)
	}
	t.columns = t.joinRepeated(headers)
	t.columns = slices.DeleteFunc(t.columns, t.isNoData)
	nameColumns(t.columns)
	for i := 0; i < t.sheet.Len() && t.sheet.Row(i).Number() < t.First; i++ {
		if number := t.sheet.Row(i).Number(); !slices.Contains(t.Unknown, number) {
			t.explain(number, 0)
		}
	}
	t.doubtHeader()
	t.doubtMarks()
}

func firstColumn(row ingest.Row) int {
	for col, cell := range row.Cells() {
		if strings.TrimSpace(cell.Text) != "" {
			return col
		}
	}
	return 0
}

// readMarks finds who gets the whole table, and the unnamed columns that are marked as notes.
func (t *table) readMarks() {
	_, t.audience = t.splitFileName()
	if t.Names.Cell(1).Kind == ingest.Blank && t.MarkAt(1) != preamble.Nobody {
		t.audience = cmp.Or(t.MarkAt(1), t.audience)
	}
	for _, row := range t.Marks {
		for col, cell := range row.Cells() {
			if preamble.MarkOf(cell.Text) == preamble.Nobody && t.Names.Cell(col).Kind == ingest.Blank {
				t.explain(0, col)
			}
		}
	}
}

// headers returns a column for each of the sheet's that has a name, or is under one that is merged across.
func (t *table) headers() (columns []*column) {
	names := t.namesByColumn()
	isNumbered := t.Numbering.Number() > 0 && len(names) < len(header.Filled(t.Numbering))
	if isNumbered {
		// Only the numbers tell all the columns apart, so they are the header, and the names only name them.
		t.Names = t.Numbering
	}
	for col, text := range sortedByColumn(t.namesByColumn()) {
		c := &column{header: text, col: col, declared: parseDeclaration(t.Types.Cell(col).Text)}
		c.audience = cmp.Or(t.MarkAt(col), c.declared.audience)
		if isNumbered {
			text = cmp.Or(names[col], "column_"+text)
			c.name = text
		}
		if len(columns) == 0 && t.holdsIDs(col, text) {
			c.name = cmp.Or(strings.TrimLeft(text, "# "), "id")
		} else if header.Normal(text) == "" || strings.HasPrefix(text, "#") {
			t.explain(0, col)
			continue
		}
		c.declared.readOptions(text)
		c.declared.fallback = cmp.Or(c.declared.fallback, t.defaultAt(col))
		if doc := strings.Join(strings.Fields(t.Docs.Cell(col).Plain()), " "); !strings.EqualFold(doc, text) {
			c.doc = doc
		}
		columns = append(columns, c)
	}
	return columns
}

func (t *table) defaultAt(col int) string {
	if col == firstColumn(t.Defaults) { // the row's label
		return ""
	}
	return strings.TrimSpace(t.Defaults.Cell(col).Plain())
}

// holdsIDs reports whether a column headed "#" or "#id" has a different value in every row, unlike a column of notes or marks.
func (t *table) holdsIDs(col int, text string) bool {
	if !strings.HasPrefix(text, "#") || t.tool == luban || text != "#" && !isIDName(text) {
		return false
	}
	seen := map[string]bool{}
	for i := range t.sheet.Len() {
		row := t.sheet.Row(i)
		cell := row.Cell(col)
		if row.Number() < t.First || header.IsComment(row, "#") || firstColumn(row) == 0 {
			continue
		}
		if cell.Text == "" || seen[cell.Text] || text == "#" && header.IsWords(cell) {
			return false
		}
		seen[cell.Text] = true
	}
	return len(seen) > 0 || t.Types.Cell(col).Kind != ingest.Blank && t.Types.Cell(col).Text != "#"
}

// joinRepeated makes one list of neighbours with one header, and numbers other equal headers.
func (t *table) joinRepeated(columns []*column) (joined []*column) {
	same := map[string][]*column{}
	for _, c := range columns {
		same[header.Normal(c.header)] = append(same[header.Normal(c.header)], c)
	}
	for _, c := range columns {
		alike := same[header.Normal(c.header)]
		run := lists.Filter(alike, func(other *column) bool { return other.header == c.header })
		c.needsExactHeader = len(run) < len(alike)
		at := slices.Index(run, c)
		isList := run[len(run)-1].col-run[0].col == len(run)-1
		switch {
		case len(run) == 1:
		case !isList:
			c.nth = at + 1
		case at > 0:
			continue
		default:
			t.doubtMixed(run)
			c.absorb(spread, run[1:])
		}
		joined = append(joined, c)
	}
	return joined
}

// doubtMixed tells of a run of columns that is more likely a struct than a list.
func (t *table) doubtMixed(run []*column) {
	filled := lists.Filter(run, func(c *column) bool { return len(c.distinct) > 0 })
	worded := lists.Count(filled, func(c *column) bool { return c.has(header.IsWords) })
	if run[0].declared.named != "" || worded > 0 && worded < len(filled) {
		run[0].isDoubted = true
		t.doubt(nameOf(run[0].header), "The columns under {cell} are read as a list, and blanks among them are left out. If they are the fields of a struct, declare it and keep `spread`.",
			t.place(t.Names.Number(), run[0].col).Cell())
	}
}

// isNoData recognises a label in the margin, a column that is marked to be ignored, and one that cannot be declared.
func (t *table) isNoData(c *column) bool {
	isLabel := t.isLabel(c)
	switch {
	case c.audience == preamble.Nobody || c.isSwitch:
		t.explain(0, c.col)
	case strings.Contains(header.Normal(c.header), header.NumberMark), strings.Contains(header.Normal(c.header), header.KeyMark):
		t.notes.Leave(t.area(0, c.col), "In a header, {{n}} and {{key}} stand for a number and a key, so {header:quoted} cannot be read. Rename it.",
			c.header)
	case !isLabel:
		return false
	case !c.has(preamble.IsMark):
		t.explain(0, c.col)
		t.doubtEnd(c)
	}
	t.undeclared = t.undeclared || !c.isSwitch
	return true
}

// isLabel reports whether a column is in the margin of a sheet with types, where it only says what each row is.
func (t *table) isLabel(c *column) bool {
	if t.Types.Number() == 0 || c.declared.scalar != nil || c.declared.isOther || len(t.rows) == 0 {
		return false
	}
	// Under the name of an enum, Start and End are its members.
	isEnum := c.declared.named != "" && !strings.EqualFold(c.declared.named, "type")
	isRowLabel := func(cell sample) bool {
		return preamble.IsMark(cell.Cell) || !isEnum && lists.OneOf(strings.ToLower(cell.Text), "value data start begin end")
	}
	isSideNote := len(c.distinct) == 0 && header.IsSentence(t.Types.Cell(c.col))
	return isSideNote || c.col <= firstColumn(t.Types) && t.tool == noTool && lists.All(c.distinct, isRowLabel)
}

func (t *table) column(name string) *column {
	return lists.Find(t.columns, func(c *column) bool { return c.name == name })
}
