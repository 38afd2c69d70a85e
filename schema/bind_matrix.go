package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// maxMatrixCells is as many as a sheet may store. A matrix's blank cells are rows too, so a small file could ask for more.
const maxMatrixCells = 50_000_000

// locateMatrix finds the two kinds of label, and makes a record of each cell where they meet.
func (b *binder) locateMatrix() bool {
	g, table := b.grid, b.grid.Table
	top, found := b.topLabels()
	if !found {
		b.report(problem.Problem{
			Code: diag.Read, Place: diag.Place{File: g.File, Sheet: g.Sheet.Name},
			Message: message.New("The sheet has no row of labels, but {table} is a matrix.", table.described()),
			Hint: message.New("Put each {top} in the first row and each {left} in the first column, or correct `headerRow`.",
				table.Columns[1].Name, table.Columns[0].Name),
		})
		return false
	}
	g.setHeader(top)
	b.skipMergedComments()
	b.skipCopiedPreamble()
	view := &matrixView{corner: address{top, b.leftmostFrom(b.firstDataIndex())}}
	others := b.claimMatrixNames(view)
	b.applySkipRules()
	b.findInnerCells(view, others)
	if len(view.lines)*len(view.cols) > maxMatrixCells {
		b.report(problem.Problem{
			Code: diag.Limit, Place: g.HeaderPlace(),
			Message: message.New("The matrix has more than the limit of {limit:grouped} cells.", maxMatrixCells),
			Hint:    message.New("List only the cells that matter, in a table with a row for each."),
		})
		return false
	}
	if b.reportCommentedLabels(view) {
		return false
	}
	view.findMerges(g)
	g.view, g.takesFrom = view, nil
	for i, column := range table.Columns {
		g.layouts[column.Name] = &Layout{Slot: leftSlot + i}
	}
	g.records = make([]int32, 0, len(view.lines)*len(view.cols))
	for record := range int32(cap(g.records)) {
		// In a patch a blank means "as it was".
		if !b.isPatch || isFilled(g.cell(record, innerSlot)) {
			g.records = append(g.records, record)
		}
	}
	return true
}

// topLabels returns the first row that is neither a comment nor a title, unless the table names one.
func (b *binder) topLabels() (index int, found bool) {
	g := b.grid
	given, stored := g.find(g.Table.HeaderRow)
	if g.Table.HeaderRow != 0 && !b.isPatch {
		return given, stored
	}
	for i := range g.upright.Len() {
		// Labels saved as ######## start beside the corner, where a comment or a dividing line does not.
		if !b.isData(i) && !b.isAtGivenLabels(i) && (b.overflowAt(i) == 0 || b.overflowAt(i) <= b.leftmostFrom(i+1)) {
			continue
		}
		cells := g.headerCells(i)
		// A lone cell is a title if it is over the left labels, or merged across; or a patch's, if `headerRow` passes it over.
		isTitle := len(cells) == 1 && (cells[0].span > 0 || cells[0].at.col <= b.leftmostFrom(i+1))
		if !isTitle && !b.isAboveGivenLabels(i) {
			return i, true
		}
	}
	return 0, false
}

// isAtGivenLabels reports whether a patch's row has the number and the corner of the labels that `headerRow` gives.
func (b *binder) isAtGivenLabels(index int) bool {
	row := b.grid.upright.Row(index)
	_, corner := firstFilled(row, 1)
	return row.Number() == b.grid.Table.HeaderRow && slices.ContainsFunc(b.original, func(g *Grid) bool {
		_, given := firstFilled(g.upright.Row(g.header), 1)
		return given.Text == corner.Text
	})
}

// reportCommentedLabels reports labels that start with a comment mark, since the first row of data would take their place.
func (b *binder) reportCommentedLabels(view *matrixView) (reported bool) {
	g, table := b.grid, b.grid.Table
	p := newParser(table.Reading)
	reads := func(c *Column, cell ingest.Cell) bool {
		_, bad := p.cell(c.Type, c.Default, cell, &Vector{})
		return bad == nil && isFilled(cell)
	}
	found := g.upright.Row(g.header)
	if found.Number() == table.HeaderRow || !reads(table.Columns[0], found.Cell(view.corner.col)) {
		return false
	}
	for i := g.header - 1; i >= 0 && len(view.cols) > 0; i-- {
		above := g.upright.Row(i)
		isLabel := func(col int) bool { return reads(table.Columns[1], above.Cell(col)) || b.isComment(above.Cell(col)) }
		if col, first := firstFilled(above, 1); b.isComment(first) && lists.All(view.cols, isLabel) {
			b.report(problem.Problem{
				Code: diag.Read, Place: g.placeAt(address{i, col}), Value: celltext.Written(first),
				Message: message.New("{text:quoted} makes {labels} a comment, so {data} would be taken for the labels, though it reads as data.",
					celltext.Written(first), g.lineName(above.Number()), g.lineName(found.Number())),
				Hint: message.New("Take out the mark, or say with `headerRow` at {place} which of the two has the labels.",
					b.spec.Place(table.Line)),
			})
			return true
		}
	}
	return false
}

// isAboveGivenLabels reports whether a patch's row is a copy of one that the table's own sheet has above its labels.
func (b *binder) isAboveGivenLabels(index int) bool {
	row := b.grid.upright.Row(index)
	return slices.ContainsFunc(b.original, func(g *Grid) bool {
		above, stored := g.UprightRow(row.Number())
		sameText := func(a, b ingest.Cell) bool { return a.Text == b.Text }
		return stored && row.Number() < g.HeaderRow && slices.EqualFunc(header.Filled(above), header.Filled(row), sameText)
	})
}

// leftmostFrom returns the first column that the data rows fill, from one on; or 1.
func (b *binder) leftmostFrom(start int) int {
	leftmost := 0
	for i := start; i < b.grid.upright.Len() && leftmost != 1; i++ {
		if col, _ := firstFilled(b.grid.upright.Row(i), 1); b.isData(i) && (leftmost == 0 || col < leftmost) {
			leftmost = col
		}
	}
	return max(1, leftmost)
}

// claimMatrixNames returns the columns that hold no inner cells: the left labels', and those of notes, tags and `skipRows`.
func (b *binder) claimMatrixNames(view *matrixView) map[int]bool {
	g, table := b.grid, b.grid.Table
	names := newMatcher(nil)
	names.Add(table.Columns[0].Header(), view.corner.col)
	for _, cell := range g.headerCells(g.header) {
		if cell.at.col > view.corner.col {
			names.Add(cell.text, cell.at.col)
		}
	}
	b.claimSkipRules(names)
	others := map[int]bool{}
	for _, rule := range b.skipRules {
		others[rule.slot] = true
	}
	if table.Tags != "" {
		view.tagsCol = names.match(tagsColumn(table)).first()
		others[view.tagsCol] = true
	}
	if view.tagsCol != 0 {
		g.layouts[tagsName] = &Layout{Slot: matrixTagsSlot}
	}
	for _, name := range names.All {
		others[name.Slot] = others[name.Slot] || name.IsNote() && !celltext.IsError(name.Text) && !celltext.IsOverflow(name.Text)
	}
	for _, missing := range names.missing {
		if !b.isPatch {
			b.reportMissing(missing, nil)
		}
	}
	for _, repeat := range names.repeats {
		b.report(g.repeated(repeat.column, repeat.later.Text, g.headerPlace(repeat.first.Slot), g.headerPlace(repeat.later.Slot)))
	}
	return others
}

// findInnerCells takes each row and column that has a label or a value. A label that is blank is reported when it is read.
func (b *binder) findInnerCells(view *matrixView, others map[int]bool) {
	g := b.grid
	var isUsed []bool
	scan := func(index int) (hasSome bool) {
		row := g.upright.Row(index)
		isUsed = lists.Padded(isUsed, row.Width()+1)
		hasSome = isFilled(row.Cell(view.corner.col))
		for col := view.corner.col + 1; col <= row.Width(); col++ {
			if (!hasSome || !isUsed[col]) && isFilled(row.Cell(col)) && !others[col] {
				hasSome, isUsed[col] = true, true
			}
		}
		return hasSome
	}
	scan(g.header)
	for i := b.firstDataIndex(); i < g.upright.Len(); i++ {
		if b.isData(i) && scan(i) {
			view.lines = append(view.lines, i)
		}
	}
	read := map[int]bool{view.corner.col: true}
	for col, used := range isUsed {
		if used {
			view.cols = append(view.cols, col)
			read[col] = true
		}
	}
	if view.tagsCol != 0 {
		read[view.tagsCol] = true
	}
	g.setRead(read)
	for i := b.firstDataIndex(); i < g.upright.Len(); i++ {
		if !b.isData(i) && b.reportOverflow(i) {
			b.lostRows = true
		}
	}
}

// findMerges gives an inner cell that is merged to each that it covers.
func (v *matrixView) findMerges(g *Grid) {
	between := func(sorted []int, low, high int) []int {
		from, _ := slices.BinarySearch(sorted, low)
		to, _ := slices.BinarySearch(sorted, high)
		return sorted[from:to]
	}
	for _, merge := range g.upright.Merges {
		anchor, stored := g.find(merge.Top)
		if !stored || merge.Top <= g.HeaderRow || merge.Left <= v.corner.col {
			continue
		}
		if v.merged == nil {
			v.merged = map[address]address{}
		}
		for _, index := range between(v.lines, anchor, g.indexOf(merge.Bottom+1)) {
			for _, col := range between(v.cols, merge.Left, merge.Right+1) {
				v.merged[address{index, col}] = address{anchor, merge.Left}
			}
		}
	}
}

// checkRepeatedLabels reports a label that is there twice, once for all its cells, and leaves those out.
// Rows that have tags may share a label, so the check of the key is left to tell.
func (b *binder) checkRepeatedLabels() {
	g := b.grid
	view, _ := g.view.(*matrixView)
	if len(g.records) == 0 {
		return
	}
	width := int32(len(view.cols))
	cols := b.repeatedLabels(g.Table.Columns[1], len(view.cols), 1)
	lines := b.repeatedLabels(g.Table.Columns[0], len(view.lines), width)
	if len(cols)+len(lines) > 0 {
		g.records = lists.Filter(g.records, func(record int32) bool { return !cols[record%width] && !lines[record/width] })
	}
}

// repeatedLabels returns the positions of the labels that repeat an earlier one. Step is how many records lie between two.
func (b *binder) repeatedLabels(label *Column, count int, step int32) map[int32]bool {
	g := b.grid
	reader, slot := g.reader(label), g.Layout(label).Slot
	repeated, firstWith := map[int32]bool{}, map[Value]int32{}
	for at := range int32(count) {
		record := at * step
		value := reader.try(record)
		if !value.IsSet() || slot == leftSlot && g.isFilled(record, g.layouts[tagsName]) {
			continue
		}
		earlier, isRepeated := firstWith[value.Bare()]
		if !isRepeated {
			firstWith[value.Bare()] = record
			continue
		}
		repeated[at] = true
		text, place, first := label.Type.Text(value), g.place(record, slot), g.place(earlier, slot)
		b.report(problem.Problem{
			Code: diag.DuplicateKey, Place: place, Column: label.Name, Subject: text, Value: text,
			Message: message.New("The label {label:quoted} is already at {first}.",
				label.Type.TextIn(value, g.Table.Reading.Zone), first.From(place)),
			Hint:    message.New("Give one of the two another {column}, or delete the one that is a copy.", label.Name),
			Related: []problem.Related{{Message: message.New("first here"), Place: first}},
		})
	}
	return repeated
}
