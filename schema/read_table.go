package schema

import (
	"runtime"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// sheetRows is a table as its sheets have it, before any edition picks rows or patches them.
type sheetRows struct {
	*Rows
	// parsers holds the conventions of each grid's columns.
	parsers [][]*parser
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
	return binders, found, incomplete
}

func (l *library) readTable(table *Table) *sheetRows {
	binders, found, incomplete := l.bindAll(table, table.Sources, nil)
	read := &sheetRows{general: found}
	var problems []rowProblem
	if table.Constants && len(binders) > 0 {
		read.Rows, problems = joinConstants(table, binders, incomplete)
	} else {
		read.Rows, problems = joinRecords(table, binders)
	}
	read.Incomplete = incomplete
	read.keys = &keyIndex{}
	for _, b := range binders {
		read.parsers = append(read.parsers, b.parsers)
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

// joinRecords reads the records of all the sheets, one after another.
func joinRecords(table *Table, binders []*binder) (*Rows, []rowProblem) {
	rows := &Rows{Table: table}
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
	if table.Constants {
		// No sheet could be read, but others count on the one record.
		rows.origins = []origin{{}}
		for _, vector := range rows.columns {
			vector.append(badValue(""))
		}
	}
	var problems []rowProblem
	for _, batch := range batches(table.Columns, rows.Len()) {
		found := parallel.Map(batch, func(columns []*Column) []rowProblem { return readColumns(rows, binders, columns) })
		problems = append(problems, slices.Concat(found...)...)
	}
	return rows, problems
}

// cellsWorthACore is the size from which a table's columns are shared among the cores.
const cellsWorthACore = 20_000

// batches parts the columns into sets that can be read in parallel: first those that stand alone, then the unions.
func batches(columns []*Column, rows int) [2][][]*Column {
	cores := max(1, min(runtime.GOMAXPROCS(0), len(columns), rows*len(columns)/cellsWorthACore))
	sets := [2][][]*Column{make([][]*Column, cores), {nil}}
	for i, column := range columns {
		if column.Type.Kind == KindUnion {
			sets[1][0] = append(sets[1][0], column)
		} else {
			sets[0][i%cores] = append(sets[0][i%cores], column)
		}
	}
	return sets
}

// blockRows is how many rows are read in each column before the next: few enough to stay in the cache.
const blockRows = 256

func readColumns(rows *Rows, binders []*binder, columns []*Column) (problems []rowProblem) {
	for _, b := range binders {
		readers := make([]blockReader, len(columns))
		for i, column := range columns {
			readers[i] = newBlockReader(b.grid.reader(column, b.parsers[column.Index]))
		}
		for block := range slices.Chunk(b.grid.records, blockRows) {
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
