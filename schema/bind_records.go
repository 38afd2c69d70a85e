package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// isData reports whether a row is neither blank nor a comment.
func (b *binder) isData(index int) bool {
	col, first := firstFilled(b.grid.upright.Row(index), 1)
	return col != 0 && !b.isComment(first) && !b.skipped[index]
}

// firstFilled returns a row's first cell that is not blank, from a column on. If there is none, col is 0.
func firstFilled(row ingest.Row, from int) (col int, cell ingest.Cell) {
	if cell := row.Cell(from); !celltext.IsBlank(cell) {
		return from, cell
	}
	// The next column is worth a look before a walk: a row that continues a record has only its key blank.
	if cell := row.Cell(from + 1); !celltext.IsBlank(cell) {
		return from + 1, cell
	}
	for col, cell := range row.Cells() {
		if col > from && !celltext.IsBlank(cell) {
			return col, cell
		}
	}
	return 0, cell
}

func (b *binder) isComment(cell ingest.Cell) bool {
	return cell.Kind == ingest.Text && b.commentMark(strings.TrimPrefix(celltext.Trim(cell.Text), celltext.ConflictStart)) != ""
}

func (b *binder) firstDataIndex() int {
	if b.isPatch {
		return b.grid.header + 1
	}
	return b.grid.firstDataIndex()
}

func (g *Grid) firstDataIndex() int { return max(g.header+1, g.indexOf(g.Table.FirstRow)) }

// findRecords lists the data rows, and reports those with values beyond the header.
func (b *binder) findRecords(names *matcher) {
	g := b.grid
	var notNotes []int
	for _, name := range names.All {
		for slot := name.Slot; slot <= name.Slot+name.Span; slot++ {
			if slot == name.Slot && !name.IsNote() || g.read[slot] {
				notNotes = append(notNotes, slot)
			}
		}
	}
	b.skipMergedComments()
	b.skipCopiedPreamble()
	start := b.firstDataIndex()
	width := slices.Max(lists.Map(g.headerRows, func(index int) int { return g.upright.Row(index).Width() }))
	g.records = make([]int32, 0, max(0, g.upright.Len()-start))
	for i := start; i < g.upright.Len(); i++ {
		row := g.upright.Row(i)
		if !b.isData(i) {
			if !b.reportOverflow(i) {
				continue
			}
			g.broken[i] = true
		}
		if row.Line() != 0 && row.Width() > width {
			b.checkWidth(i, width)
		}
		hasValue := func(slot int) bool { return isFilled(row.Cell(slot)) }
		if slices.ContainsFunc(notNotes, hasValue) || g.broken[i] {
			g.records = append(g.records, int32(i))
		}
	}
}

func (b *binder) checkWidth(index, width int) {
	g := b.grid
	if col, cell := firstFilled(g.upright.Row(index), width+1); col != 0 {
		text := celltext.Written(cell)
		b.report(problem.Problem{
			Code: diag.Read, Place: g.placeAt(address{index, col}), Value: text,
			Message: message.New("The row has {text:quoted} in field {field:grouped}, but the header has only {width:# field|# fields}.",
				text, col, width),
			Hint: message.New("A stray {delimiter:quoted} has probably pushed the values along. Take it out, or put double quotes around a value that contains one. For a note, add a column whose header starts with #.",
				string(g.Sheet.Delimiter)),
		})
		g.broken[index] = true
	}
}

// checkTransposedWidths reports a line of a transposed text sheet that goes on beyond all the others.
func (b *binder) checkTransposedWidths(names *matcher) {
	g := b.grid
	if !g.Table.Transpose || g.Sheet.Delimiter == 0 || len(names.All) < 2 {
		return
	}
	widthOf := func(name *header.Name) int {
		line, _ := g.RowAt(name.Slot)
		return line.Width()
	}
	lines := slices.Clone(names.All)
	slices.SortStableFunc(lines, func(a, b *header.Name) int { return widthOf(b) - widthOf(a) })
	slot, width := lines[0].Slot, widthOf(lines[1])
	line, _ := g.RowAt(slot)
	col, cell := firstFilled(line, width+1)
	column := lists.Find(g.Table.Columns, func(c *Column) bool { return slices.Contains(g.Layout(c).ownSlots(), slot) })
	// The first line stands for the header of a sheet that is not transposed, and others may be shorter.
	if col == 0 || column == nil || slot == g.leftmost || width <= g.headerEnd() || !b.isData(g.indexOf(col)) {
		return
	}
	text := celltext.Written(cell)
	b.report(problem.Problem{
		Code: diag.Read, Place: g.placeOf(col, slot), Value: text,
		Message: message.New("The row has {text:quoted} in field {field:grouped}, but the other rows have only {width:# field|# fields}.",
			text, col, width),
		Hint: message.New("A stray {delimiter:quoted} has probably pushed the values along. Take it out, or put double quotes around a value that contains one.",
			string(g.Sheet.Delimiter)),
	})
	g.layouts[column.Name] = nil
	g.records = slices.DeleteFunc(g.records, func(record int32) bool { return int(record) >= g.indexOf(col) })
}

// skipMergedComments skips the rows that start with a comment which is merged down into them.
func (b *binder) skipMergedComments() {
	g := b.grid
	for _, merge := range g.upright.Merges {
		anchor, stored := g.UprightRow(merge.Top)
		if !stored || merge.Top <= g.headerEnd() || !b.isComment(anchor.Cell(merge.Left)) {
			continue
		}
		for i, end := g.indexOf(merge.Top+1), g.indexOf(merge.Bottom+1); i < end; i++ {
			first, _ := firstFilled(g.upright.Row(i), 1)
			b.skipped[i] = b.skipped[i] || first == 0 || first >= merge.Left
		}
	}
}

// skipCopiedPreamble skips a patch's rows above `firstRow` only if the table's own
// sheets have their texts there. Going by the number would lose a plain patch's first rows.
func (b *binder) skipCopiedPreamble() {
	preamble := map[string]bool{"": true}
	for _, original := range b.original {
		for i := original.header + 1; i < original.firstDataIndex(); i++ {
			for _, cell := range original.upright.Row(i).Cells() {
				preamble[celltext.Written(cell)] = true
			}
		}
	}
	g := b.grid
	for i := b.firstDataIndex(); i < g.firstDataIndex(); i++ {
		if b.originalIsLost {
			// There is no telling, and the table cannot be built anyway.
			b.skipped[i] = true
		}
		copied := true
		for _, cell := range g.upright.Row(i).Cells() {
			copied = copied && preamble[celltext.Written(cell)]
		}
		b.skipped[i] = b.skipped[i] || copied
	}
}
