package schema

import (
	"runtime"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// sheetRows is a table as its sheets have it, before any edition picks rows or patches them.
type sheetRows struct {
	*Rows
	// tags holds each row's edition tags, or is nil.
	tags *Vector
	// general holds what concerns no one row, or every edition.
	general []diag.Diagnostic
	// badCells holds the rest, and badRows the row of each.
	badCells []diag.Diagnostic
	badRows  []int
}

// bindAll returns the binders of the sheets that have a header.
func (l *library) bindAll(table *Table, sources []Source, patched *Rows) (_ []*binder, _ []diag.Diagnostic, incomplete bool) {
	var binders []*binder
	sheets, found := l.sheets(table, sources)
	incomplete = len(found) > 0
	for _, b := range parallel.Map(sheets, func(sheet foundSheet) *binder { return l.bindBest(table, sheet, patched) }) {
		incomplete = incomplete || b.grid == nil || b.lostRows
		if b.grid == nil {
			found = append(found, b.found...)
		} else {
			binders = append(binders, b)
		}
	}
	if table.Record {
		keepOneRecord(binders)
	}
	return binders, found, incomplete
}

func (l *library) readTable(table *Table) *sheetRows {
	binders, found, incomplete := l.bindAll(table, table.Sources, nil)
	read := &sheetRows{Rows: emptyRows(table, binders), general: found}
	read.Incomplete = incomplete
	var problems []rowProblem
	switch {
	case table.Record:
		problems = readOneRecord(read.Rows, binders)
	case table.Constants:
		problems = readConstants(read.Rows, binders)
	default:
		problems = readRecords(read.Rows)
		suggestDown(read.Rows, problems)
	}
	for _, b := range binders {
		read.general = append(read.general, b.found...)
	}
	if table.Tags != "" && !table.Constants {
		read.tags = &Vector{}
		for _, from := range read.origins {
			tags, unknown := readTags(l.spec, read.grids[from.grid], from.record, read.tags)
			read.tags.append(tags)
			read.general = append(read.general, unknown...)
		}
	}
	for _, p := range problems {
		p.Subject = read.Subject(p.row)
		read.badCells = append(read.badCells, p.Diagnostic())
		read.badRows = append(read.badRows, p.row)
	}
	return read
}

// emptyRows has a row for each record of the sheets, one sheet after another, and no values yet.
func emptyRows(table *Table, binders []*binder) *Rows {
	rows := &Rows{Table: table, keys: &keyIndex{}}
	for at, b := range binders {
		rows.grids = append(rows.grids, b.grid)
		rows.origins = slices.Grow(rows.origins, len(b.grid.records))
		for _, record := range b.grid.records {
			rows.origins = append(rows.origins, origin{int32(at), record})
		}
	}
	for range table.Columns {
		rows.columns = append(rows.columns, &Vector{capacity: rows.Len()})
	}
	return rows
}

// cellsWorthACore is the size from which a table's columns are shared among the cores.
const cellsWorthACore = 20_000

// readRecords reads the unions last, since they need their tags, and the other columns in parallel.
func readRecords(rows *Rows) []rowProblem {
	columns := rows.Table.Columns
	cores := max(1, min(runtime.GOMAXPROCS(0), len(columns), rows.Len()*len(columns)/cellsWorthACore))
	shares := make([][]*Column, cores)
	for i, column := range columns {
		if !isUnion(column) {
			shares[i%cores] = append(shares[i%cores], column)
		}
	}
	found := parallel.Map(shares, func(share []*Column) []rowProblem { return readColumns(rows, share) })
	return append(slices.Concat(found...), readColumns(rows, lists.Filter(columns, isUnion))...)
}

// blockRows is how many rows are read in each column before the next: few enough to stay in the cache.
const blockRows = 256

func readColumns(rows *Rows, columns []*Column) (problems []rowProblem) {
	for _, g := range rows.grids {
		readers := lists.Map(columns, g.reader)
		for _, column := range columns {
			g.reserve(rows.Column(column), g.Layout(column), rows.Len())
		}
		for block := range slices.Chunk(g.records, blockRows) {
			for _, reader := range readers {
				reader.appendBlock(rows, block)
			}
		}
		for _, reader := range readers {
			problems = append(problems, reader.problems...)
		}
	}
	return problems
}
