package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/header"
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
	comments []string
	// headerIsGiven says that the header is where `headerRow` puts it.
	headerIsGiven bool
	// namesNothing says that the search for a header found none of the table's columns.
	namesNothing bool
	// skipped holds the indexes of the rows that are no data, though their own cells do not show it.
	skipped map[int]bool

	// parsers holds each column's conventions in this sheet.
	parsers []*parser
	found   []diag.Diagnostic
	suggester
	// lostRows says that rows were found where they cannot be read.
	lostRows bool

	// absent and unclaimed are the constants that the sheet lacks, and the names that it has besides.
	absent    []missingHeader
	unclaimed []*header.Name
}

// bind returns a binder whose grid is nil if the sheet has no header.
// Patched is nil unless the sheet is a patch.
func bind(spec *Spec, table *Table, sheet foundSheet, patched *Rows) *binder {
	b := &binder{spec: spec, comments: table.Reading.Comment, skipped: map[int]bool{}}
	if patched != nil {
		b.isPatch, b.original = true, patched.grids
	}
	b.grid = &Grid{File: sheet.file, Sheet: sheet.Sheet, Table: table, layouts: map[string]*Layout{}}
	if b.comments == nil {
		b.comments = []string{header.CommentMark}
	}
	locate := b.locateColumns
	if table.Constants {
		locate = b.locateConstants
	}
	if !locate() {
		b.grid = nil
		return b
	}
	reading := table.Reading
	reading.Decimal = b.grid.decimalMark(reading)
	if table.Constants && reading.DateOrder == "" {
		// All the constants are in one column of the sheet.
		reading.DateOrder = b.grid.dateOrder(table.Columns...)
	}
	for _, column := range table.Columns {
		p := newParser(reading)
		if p.dateOrder == "" {
			p.dateOrder = b.grid.dateOrder(column)
		}
		b.parsers = append(b.parsers, p)
	}
	if !table.Constants {
		b.checkAboveHeader()
		b.checkRepeatedHeader()
	}
	return b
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
	names := b.headersIn(g.header, columns)
	read := map[int]bool{}
	for _, column := range columns {
		g.layouts[column.Name] = names.match(column)
		for _, slot := range g.layouts[column.Name].slots() {
			read[slot] = true
		}
	}
	g.tagSlot = g.layouts[tagsName].first()
	b.namesNothing = len(read) == 0 && !b.headerIsGiven
	b.reportHeaders(names, func(c *Column) bool { return !c.Omissible && (!b.isPatch || slices.Contains(table.Key, c)) })
	if len(read) == 0 {
		// This may well not be the header, so nothing can be said of the rows.
		b.lostRows = true
		return true
	}
	b.findRecords(names)
	b.checkMergedHeaders(read)
	b.checkUnreadTags(names)
	g.spreadMerges(func(col int) bool { return read[col] })
	for _, column := range table.Columns {
		// In a patch a blank means "as it was", except in the key.
		if column.Fill && (!b.isPatch || slices.Contains(table.Key, column)) {
			g.fillDown(g.layouts[column.Name])
		}
	}
	return true
}

// tagsName is the name of the column of tags, which no declared column can have.
const tagsName = ""

func tagsColumn(table *Table) *Column {
	return &Column{Name: tagsName, From: table.Tags, Line: table.Line, Type: &Type{Kind: KindList, Elem: &Type{Kind: KindString}}}
}

func (b *binder) slotNoun() string {
	if b.grid.valueCol != 0 {
		return "constant"
	}
	return "column"
}

func (b *binder) tableName() string { return describe(b.grid.Table) }

func describe(table *Table) string {
	if table.Name == "" {
		return "the claims"
	}
	return "table " + table.Name
}

// report adds an error that leaves the table unfit to build from.
func (b *binder) report(d diag.Diagnostic) {
	d.Severity, d.Essential, d.Table = diag.Error, true, b.grid.Table.Name
	b.found = append(b.found, d)
}

func (b *binder) reportSheet(row int, message, hint string) {
	b.report(diag.Diagnostic{Code: diag.Read, Place: diag.Place{File: b.grid.File, Sheet: b.grid.Sheet.Name, Row: row}, Message: message, Hint: hint})
}
