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

// reportOverflow reports a row that is a comment only because its first value was saved as ########.
// Hashes alone in a row are a dividing line, and under a comment mark or no header they are a mark.
func (b *binder) reportOverflow(index int) (reported bool) {
	g := b.grid
	row := g.upright.Row(index)
	col, cell := firstFilled(row, 1)
	text := celltext.Written(cell)
	if !celltext.IsOverflow(text) || slices.Contains(b.comments, text) || b.skipped[index] {
		return false
	}
	name := g.slotHeader(col)
	if !g.read[col] && (name == "" || b.commentMark(name) != "") {
		return false
	}
	isLine := len(g.read) > 1
	for other, cell := range row.Cells() {
		isLine = isLine && (other == col || celltext.IsBlank(cell) || len(g.read) > 2 && celltext.IsOverflow(cell.Text))
	}
	if isLine {
		return false
	}
	p := badcell.Complete(*badcell.Overflow(text), text, message.New("column {header}", name))
	p.Place = g.placeAt(address{index, col})
	p.Hint = message.Join(p.Hint, message.New("If the row is a comment, start it with just {mark}.", b.commentMark(text)))
	b.report(p)
	g.broken[index] = true
	return true
}

// checkFillPastComments warns where the row that began a run of blanks has been commented out,
// so that the rest of the run takes the value of the run above. It is called before they are filled.
func (b *binder) checkFillPastComments(column *Column) {
	g := b.grid
	l := g.layouts[column.Name]
	if l == nil {
		return
	}
	above, next := "", b.firstDataIndex()
	for _, record := range g.records {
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
			if own != above && (above != "" || !g.readerWith(column, newParser(Reading{})).try(record).IsBad()) {
				b.reportFillPastComment(column, record, i, own, above)
			}
			break
		}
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
	text := message.New("The blank cell in {column} takes {above:quoted} from further up, because the row with {own:quoted} is commented out.",
		g.slotName(slot, column), above, own)
	if above == "" {
		text = message.New("The cell in {column} stays blank, because the row with {own:quoted} is commented out.",
			g.slotName(slot, column), own)
	}
	b.add(problem.Problem{
		Code: diag.Read, Severity: diag.Warning, Place: g.placeAt(g.own(record, slot)), Column: column.Name, Subject: own, Value: above,
		Message: text,
		Hint:    message.New("Type the value that this row should have, or comment out the rest of its group too."),
		Related: []problem.Related{{Message: message.New("commented out"), Place: commented}},
	})
}
