package schema

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// isData reports whether a row is neither blank nor a comment.
func (b *binder) isData(row ingest.Row) bool {
	first := row.Cell(1)
	if isBlank(first) {
		for _, first = range row.Cells() {
			if !isBlank(first) {
				break
			}
		}
	}
	return !isBlank(first) && (first.Kind != ingest.Text || b.commentMark(trim(first.Text)) == "")
}

func (g *Grid) firstDataIndex() int { return max(g.header+1, g.indexOf(g.Table.FirstRow)) }

// hasValues reports whether a row has more than notes.
func hasValues(row ingest.Row, valueCols []int) bool {
	return slices.ContainsFunc(valueCols, func(col int) bool { return !isBlank(row.Cell(col)) })
}

// findRecords lists the data rows, and reports those with values beyond the header.
func (b *binder) findRecords(names *headers) {
	g, valueCols := b.grid, names.valueSlots()
	start := g.firstDataIndex()
	width := g.Sheet.Row(g.header).Width()
	g.records = make([]int32, 0, max(0, g.Sheet.Len()-start))
	for i := start; i < g.Sheet.Len(); i++ {
		row := g.Sheet.Row(i)
		if !b.isData(row) {
			continue
		}
		if g.Sheet.Delimiter != 0 && row.Width() > width {
			b.checkWidth(i, width)
		}
		if hasValues(row, valueCols) || g.broken[int32(i)] {
			g.records = append(g.records, int32(i))
		}
	}
}

func (b *binder) checkWidth(index, width int) {
	g := b.grid
	for col, cell := range g.Sheet.Row(index).Cells() {
		if col <= width || isBlank(cell) {
			continue
		}
		delimiter := words.Quote(string(g.Sheet.Delimiter))
		b.report(diag.Diagnostic{
			Code: diag.Read, Place: g.placeAt(index, col), Value: written(cell),
			Message: "The row has " + words.Quote(written(cell)) + " in field " + words.Number(col) + ", but the header has only " + words.Count(width, "field") + ".",
			Hint: "A stray " + delimiter + " has probably pushed the values along. Take it out, or put double quotes around a value that contains one. " +
				"For a note, add a column whose header starts with #.",
		})
		if g.broken == nil {
			g.broken = map[int32]bool{}
		}
		g.broken[int32(index)] = true
		return
	}
}

// checkAboveHeader reports the rows above the header that read as data, which would be lost in silence.
func (b *binder) checkAboveHeader() {
	g := b.grid
	for i := range g.header {
		if g.Table.HeaderRow == 0 && b.isData(g.Sheet.Row(i)) && b.readsAsData(int32(i)) {
			b.lostRows = true
			b.report(diag.Diagnostic{
				Code: diag.Read, Place: g.placeAt(i, 0),
				Message: "The row reads as data, but it is above the header in row " + words.Number(g.HeaderRow) + ", so it would be left out.",
				Hint: "Move it under the header (sorting a sheet with its header can cause this). If it is a title, start it with " +
					cmp.Or(append(slices.Clone(b.comments), "a comment mark")...) + ", or set `headerRow: " + words.Number(g.HeaderRow) + "` on the table.",
			})
		}
	}
}

func (b *binder) readsAsData(record int32) bool {
	g, filled := b.grid, false
	for _, column := range g.Table.Columns {
		l := g.layouts[column.Name]
		isFilled := g.isFilled(record, l)
		if l == nil || column.Type.Kind == KindUnion || !isFilled && (column.Fill || b.isPatch) {
			continue
		}
		if g.reader(column, b.parsers[column.Index]).try(record).IsBad() {
			return false
		}
		filled = filled || isFilled && !g.namesColumn(record, l.first())
	}
	return filled
}

// namesColumn reports whether a cell above the header is a name merged down into it.
func (g *Grid) namesColumn(record int32, slot int) bool {
	number := g.Sheet.Row(int(record)).Number()
	return slices.ContainsFunc(g.Sheet.Merges, func(m ingest.Merge) bool {
		return m.Left == slot && m.Top == number && m.Bottom >= g.HeaderRow
	})
}
