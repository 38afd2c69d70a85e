package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// binder finds a table's header, rows and columns in one sheet.
type binder struct {
	spec *Spec
	grid *Grid
	// isPatch allows the sheet to lack all but the key, and no column that is unknown.
	isPatch bool
	// original holds the sheets that a patch is for.
	original []*Grid
	// originalIsLost says that none of them could be read.
	originalIsLost bool
	comments       []string
	// headerIsGiven says that the header is where `headerRow` puts it.
	headerIsGiven bool
	// namesNothing says that the search for a header found none of the table's columns.
	namesNothing bool
	// skipped holds the indexes of the rows that are no data, though their own cells do not show it.
	skipped   map[int]bool
	skipRules []boundSkipRule

	found []diag.Diagnostic
	suggester
	// lostRows says that rows were found where they cannot be read.
	lostRows bool

	// absent and unclaimed are the constants that the sheet lacks, and the names that it has besides.
	absent    []*Column
	unclaimed []*header.Name
}

// bind returns a binder whose grid is nil if the sheet has no header.
// Patched is nil unless the sheet is a patch.
func bind(spec *Spec, table *Table, sheet foundSheet, patched *Rows) *binder {
	b := &binder{spec: spec, comments: table.Reading.Comment, skipped: map[int]bool{}}
	if patched != nil {
		b.isPatch = true
		b.original = patched.grids
		b.originalIsLost = patched.Incomplete && patched.Len() == 0
	}
	b.grid = &Grid{File: sheet.file, Sheet: sheet.Sheet, Table: table, layouts: map[string]*Layout{}, broken: map[int]bool{}}
	if b.comments == nil {
		b.comments = []string{header.CommentMark}
	}
	b.checkConflicts()
	locate := b.locateColumns
	switch {
	case table.hasNamedRows():
		locate = b.locateConstants
	case table.Matrix:
		locate = b.locateMatrix
	}
	if !b.setUpright() || !locate() {
		b.grid = nil
		return b
	}
	b.checkStale()
	reading := table.Reading
	reading.Decimal = b.grid.decimalMark(reading)
	if table.hasNamedRows() && reading.DateOrder == "" {
		// All the constants are in one column of the sheet.
		reading.DateOrder = b.grid.dateOrder(table.Columns...)
	}
	for _, column := range table.Columns {
		p := newParser(reading)
		if p.dates.Order == "" {
			p.dates.Order = b.grid.dateOrder(column)
		}
		b.grid.parsers = append(b.grid.parsers, p)
	}
	switch {
	case table.Matrix:
		b.checkMatrixTotals()
		b.checkRepeatedLabels()
	case !table.hasNamedRows():
		b.checkAboveHeader()
		b.checkRepeatedHeader()
		b.checkTotals()
	}
	return b
}

// hasNamedRows reports whether the table is a sheet of names and values.
func (t *Table) hasNamedRows() bool { return t.Constants && !t.Record }

func (b *binder) setUpright() bool {
	g := b.grid
	g.upright = g.Sheet
	if g.Table.Transpose {
		g.upright = g.Sheet.Transposed()
	}
	if g.upright == nil {
		b.report(problem.Problem{
			Code: diag.Limit, Place: diag.Place{File: g.File, Sheet: g.Sheet.Name},
			Message: message.New("The sheet goes past row 65,535, the limit of a transposed table."),
			Hint:    message.New("If each row is a record, take out `transpose` at {place}.", b.spec.Place(g.Table.Line)),
		})
	}
	if g.upright != nil && g.Table.goesDown() {
		// A row that has nothing but a merged entry still counts.
		g.upright = g.upright.WithMergedRows()
	}
	return g.upright != nil
}

func (b *binder) locateColumns() bool {
	g, table := b.grid, b.grid.Table
	columns := table.Columns
	if table.Tags != "" {
		columns = append(slices.Clone(columns), tagsColumn(table))
	}
	if !b.findHeader(columns) {
		return false
	}
	names := b.readHeader(columns)
	// A header of `skipRows` may be one of a map's too, unless the map would take any header at all.
	takesAny := slices.ContainsFunc(columns, func(c *Column) bool { return c.From == header.KeyMark })
	if takesAny {
		b.claimSkipRules(names)
	}
	names.matchAll(columns, g.layouts)
	if !takesAny {
		b.claimSkipRules(names)
	}
	named := g.slots()
	b.namesNothing = len(named) == 0 && !b.headerIsGiven
	b.reportHeaders(names, func(c *Column) bool { return !c.Omissible && (!b.isPatch || slices.Contains(table.Key, c)) })
	g.setRead(g.slots())
	if len(named) == 0 {
		// This may well not be the header, so nothing can be said of the rows.
		b.lostRows = true
		return true
	}
	g.spreadMerges(named)
	b.applySkipRules()
	b.findRecords(names)
	b.checkTransposedWidths(names)
	b.checkMergedHeaders(names, named)
	b.checkBesideSpread(names)
	b.checkMergedAcrossKeys(names)
	b.checkUnreadTags(names)
	b.checkMisspeltTags(names)
	if table.goesDown() {
		b.joinRows()
	}
	for _, column := range table.Columns {
		// In a patch a blank means "as it was", except in the key.
		switch l := g.layouts[column.Name]; {
		case !column.Fill || l == nil:
		case l.goesDown():
			b.checkEntriesPastComments(column, l.Parts[0])
		case !column.Down && (!b.isPatch || slices.Contains(table.Key, column)):
			b.checkFillPastComments(column, l, g.records, b.firstDataIndex())
			g.fillDown(l)
		}
	}
	return true
}

// slots returns those of all the layouts.
func (g *Grid) slots() map[int]bool {
	slots := map[int]bool{}
	for _, l := range g.layouts {
		for _, slot := range l.slots() {
			slots[slot] = true
		}
	}
	return slots
}

// tagsName is the name of the column of tags, which no declared column can have.
const tagsName = ""

func tagsColumn(table *Table) *Column {
	list := &Type{Kind: KindList, Elem: &Type{Kind: KindString}}
	return &Column{Name: tagsName, From: table.Tags, Line: table.Line, Type: list}
}

// described is what messages call the table.
func (t *Table) described() message.Text {
	if t.Name == "" {
		return message.New("the claims")
	}
	return message.New("table {name}", t.Name)
}

// report adds an error that leaves the table unfit to build from.
func (b *binder) report(p problem.Problem) {
	p.Essential = true
	b.add(p)
}

func (b *binder) add(p problem.Problem) {
	p.Table = b.grid.Table.Name
	b.found = append(b.found, p.Diagnostic())
}

// bindBest binds a sheet. A text file's delimiter is detected without knowing the
// table, so where the result makes no sense the other delimiters get their turn.
func (l *library) bindBest(table *Table, sheet foundSheet, patched *Rows) *binder {
	first := bind(l.spec, table, sheet, patched)
	for _, delimiter := range first.otherDelimiters(sheet.Delimiter, table.Reading) {
		book, err := l.book(sheet.file, ingest.Options{Encoding: table.Reading.Encoding, Delimiter: delimiter})
		if err != nil || delimiter == sheet.Delimiter {
			continue
		}
		other, err := book.Sheet("")
		if err != nil {
			continue
		}
		b := bind(l.spec, table, foundSheet{file: sheet.file, Sheet: other}, patched)
		if b.grid != nil && !b.namesNothing && (first.namesNothing || len(b.grid.broken) == 0) {
			return b
		}
	}
	return first
}

func (b *binder) otherDelimiters(used rune, reading Reading) string {
	switch {
	case used == 0, reading.Delimiter != 0 && !b.isPatch:
		return ""
	case b.namesNothing:
		return ",;\t"
	// A header of one field shows no delimiter.
	case b.grid == nil, len(b.grid.broken) == 0, b.grid.Table.Transpose, b.grid.upright.Row(b.grid.header).Width() > 1:
		return ""
	case reading.Decimal == ',':
		return ";"
	}
	return ","
}
