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
	// sheetFaults concern no one row, or every edition.
	sheetFaults []diag.Diagnostic
	rowFaults   []rowFault
}

// bindAll returns the binders of the sheets that have a header.
func (l *library) bindAll(table *Table, sources []Source, patched *Rows) (binders []*binder, faults []diag.Diagnostic, incomplete bool) {
	sheets, faults := l.sheets(table, sources)
	incomplete = len(faults) > 0
	for _, b := range parallel.Map(sheets, func(sheet foundSheet) *binder { return l.bindBest(table, sheet, patched) }) {
		if b.grid == nil {
			faults, incomplete = append(faults, b.found...), true
		} else {
			binders, incomplete = append(binders, b), incomplete || b.lostRows
		}
	}
	return binders, faults, incomplete
}

func (l *library) readTable(table *Table) *sheetRows {
	binders, faults, incomplete := l.bindAll(table, table.Sources, nil)
	read := &sheetRows{sheetFaults: faults}
	if table.Constants && len(binders) > 0 {
		read.Rows, read.rowFaults = joinConstants(table, binders, incomplete)
	} else {
		read.Rows, read.rowFaults = joinRecords(table, binders)
	}
	read.Incomplete, read.keys = incomplete, &keyIndex{}
	for _, b := range binders {
		read.parsers = append(read.parsers, b.parsers)
		read.sheetFaults = append(read.sheetFaults, b.found...)
	}
	if table.Tags != "" && !table.Constants {
		read.tags = &Vector{}
		for _, from := range read.origins {
			tags, faults := readTags(l.spec, read.grids[from.grid], from.record, read.tags)
			read.tags.append(tags)
			read.sheetFaults = append(read.sheetFaults, faults...)
		}
	}
	for i := range read.rowFaults {
		read.rowFaults[i].Subject = read.Subject(read.rowFaults[i].row)
	}
	return read
}

// joinRecords reads the records of all the sheets, one after another.
func joinRecords(table *Table, binders []*binder) (*Rows, []rowFault) {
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
	var faults []rowFault
	for _, batch := range batches(table.Columns, rows.Len()) {
		found := parallel.Map(batch, func(columns []*Column) []rowFault { return readColumns(rows, binders, columns) })
		faults = append(faults, slices.Concat(found...)...)
	}
	return rows, faults
}

// cellsWorthACore is the size from which a table's columns are shared among the cores.
const cellsWorthACore = 20_000

// batches deals the columns into hands that can be read at once: first those that stand alone, then the unions.
func batches(columns []*Column, rows int) [2][][]*Column {
	hands := max(1, min(runtime.GOMAXPROCS(0), len(columns), rows*len(columns)/cellsWorthACore))
	dealt := [2][][]*Column{make([][]*Column, hands), {nil}}
	for i, column := range columns {
		if column.Type.Kind == KindUnion {
			dealt[1][0] = append(dealt[1][0], column)
		} else {
			dealt[0][i%hands] = append(dealt[0][i%hands], column)
		}
	}
	return dealt
}

// blockRows is how many rows are read in each column before the next: few enough to stay in the cache.
const blockRows = 256

func readColumns(rows *Rows, binders []*binder, columns []*Column) (faults []rowFault) {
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
			faults = append(faults, reader.faults...)
		}
	}
	return faults
}
