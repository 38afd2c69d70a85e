package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// markName is what a hint tells the designer to start a comment with.
func (b *binder) markName() message.Text {
	if len(b.comments) == 0 {
		return message.New("a comment mark")
	}
	return message.Verbatim(b.comments[0])
}

// overflowAt returns the column of a ######## that makes a row look like a comment, or 0.
func (b *binder) overflowAt(index int) int {
	col, cell := firstFilled(b.grid.upright.Row(index), 1)
	if text := celltext.Written(cell); !celltext.IsOverflow(text) || slices.Contains(b.comments, text) || b.skipped[index] {
		return 0
	}
	return col
}

// isDividingLine reports whether a row that starts with hashes has nothing else, and the table has more to it than that.
func (b *binder) isDividingLine(index int) bool {
	count := 0
	for _, cell := range b.grid.upright.Row(index).Cells() {
		if isFilled(cell) && !celltext.IsOverflow(celltext.Written(cell)) {
			return false
		} else if isFilled(cell) {
			count++
		}
	}
	return len(b.grid.read) > min(count, 2)
}

// reportOverflow reports a row that is a comment only because its first value was saved as ########.
// Under a comment mark or no header, hashes are a mark; and a dividing line starts at the table's edge.
func (b *binder) reportOverflow(index int) (reported bool) {
	g := b.grid
	col := b.overflowAt(index)
	if col == 0 {
		return false
	}
	name := g.slotHeader(col)
	if !g.read[col] && (name == "" || b.commentMark(name) != "") {
		return false
	}
	text, place := celltext.Written(g.upright.Row(index).Cell(col)), g.placeAt(address{index, col})
	// An entry of a list that goes down may well be alone in its row.
	if col <= g.leftmost && b.isDividingLine(index) && !slices.Contains(g.downSlots(), col) {
		if b.mayBeDated(int32(index), col) {
			b.add(problem.Problem{
				Code: diag.CellError, Severity: diag.Warning, Place: place, Value: text,
				Message: message.New("{text:quoted} is taken for a dividing line, but a spreadsheet also saves it for a date too wide to show.",
					text),
				Hint: message.New("If it is a date, type it again. If it is a line, start it with {mark} and a space.",
					b.commentMark(text)),
			})
		}
		return false
	}
	where := message.New("{noun} {header}", g.slotNoun(), name)
	if g.Table.Matrix {
		where = message.New("the matrix")
	}
	p := badcell.Complete(*badcell.Overflow(text), text, where)
	p.Place = place
	p.Hint = message.Join(p.Hint,
		message.New("If the {row} is a comment, start it with just {mark}.", g.lineNoun(), b.commentMark(text)))
	b.report(p)
	return true
}

// mayBeDated reports whether a row of hashes starts under a date or a time, and would do as data.
func (b *binder) mayBeDated(row int32, col int) (isDated bool) {
	g := b.grid
	for _, c := range g.Table.Columns {
		l := g.layouts[c.Name]
		switch {
		case l == nil:
		case !g.isFilled(row, l) && !c.Fill && g.readerWith(c, newParser(Reading{})).try(row).IsBad():
			return false
		case g.isFilled(row, l) && !c.Type.IsMeasurable():
			return false
		case l.Slot == col:
			isDated = c.Type.Kind == KindDate || c.Type.Kind == KindDateTime
		}
	}
	return isDated
}

// checkFillPastComments warns where the row that began a run of blanks has been commented out,
// so that the rest of the run takes the value of the run above. It is called before they are filled.
func (b *binder) checkFillPastComments(column *Column, l *Layout, rows []int32, start int) {
	g := b.grid
	above, next := "", start
	for _, record := range rows {
		skippedFrom := next
		next = int(record) + 1
		if g.isFilled(record, l) {
			above = b.uncommented(record, l)
			continue
		}
		for i := record - 1; int(i) >= skippedFrom; i-- {
			own := b.uncommented(i, l)
			if own == "" || !b.wasData(int(i)) {
				continue
			}
			// With nothing above, the cell is reported as blank, unless it may be.
			if own != above && (above != "" || !column.Down && !g.readerWith(column, newParser(Reading{})).try(record).IsBad()) {
				b.reportFillPastComment(column, record, i, own, above)
			}
			break
		}
	}
}

// checkEntriesPastComments does the same within each record, down to its last entry: blanks after that are left out.
func (b *binder) checkEntriesPastComments(column *Column, entry *Layout) {
	g := b.grid
	var rows []int32
	for _, record := range g.records {
		rows = rows[:0]
		filled := 0
		for row := record; row < g.endOf(record); row++ {
			if g.down.passes(row) {
				continue
			}
			rows = append(rows, row)
			if g.isFilled(row, entry) {
				filled = len(rows)
			}
		}
		b.checkFillPastComments(column, entry, rows[:filled], int(record))
	}
}

// uncommented returns a row's cells in a layout, without a comment mark.
func (b *binder) uncommented(record int32, l *Layout) string {
	textOf := func(slot int) string {
		text := celltext.Written(b.grid.cell(record, slot))
		return celltext.Trim(text[len(b.commentMark(text)):])
	}
	if l.Parts == nil {
		return textOf(l.Slot)
	}
	var texts []string
	for _, slot := range l.slots() {
		texts = append(texts, textOf(slot))
	}
	return strings.TrimSpace(strings.Join(texts, " "))
}

// wasData tells a row that has been commented out from a remark, which is some words in one cell.
func (b *binder) wasData(index int) bool {
	row := b.grid.upright.Row(index)
	col, first := firstFilled(row, 1)
	next, _ := firstFilled(row, col+1)
	return next != 0 || !strings.Contains(celltext.Written(first), " ")
}

func (b *binder) reportFillPastComment(column *Column, record, comment int32, own, above string) {
	g := b.grid
	slot := g.layouts[column.Name].first()
	commented := g.place(comment, slot)
	text := message.New("The blank cell in {column} takes {above:quoted} from further up, because the row with {own:quoted} is commented out or skipped.",
		g.slotName(slot, column), above, own)
	if above == "" {
		text = message.New("The cell in {column} stays blank, because the row with {own:quoted} is commented out or skipped.",
			g.slotName(slot, column), own)
	}
	b.add(problem.Problem{
		Code: diag.Read, Severity: diag.Warning, Place: g.placeAt(g.own(record, slot)), Column: column.Name, Subject: own, Value: above,
		Message: text,
		Hint:    message.New("Type the value that this row should have, or comment out the rest of its group too."),
		Related: []problem.Related{{Message: message.New("commented out"), Place: commented}},
	})
}
