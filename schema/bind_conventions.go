package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/internal/jsoncell"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
	"github.com/rulesheet/rulesheet/schema/internal/times"
)

// enoughVotes is how many unambiguous cells are asked for a convention. Those that differ from most are errors.
const enoughVotes = 200

// tally holds a vote for each cell that can be read only one way. Yes is for a decimal point, or for the day first.
type tally struct {
	yes, no    int
	firstIsYes bool
}

func (t *tally) add(yes bool) {
	if t.isEmpty() {
		t.firstIsYes = yes
	}
	if yes {
		t.yes++
	} else {
		t.no++
	}
}

func (t *tally) isEmpty() bool { return t.yes+t.no == 0 }

// isSettled reports whether enough have voted, or one side has more than half of that many.
func (t *tally) isSettled() bool {
	return t.yes+t.no >= enoughVotes || max(t.yes, t.no) > enoughVotes/2
}

// majority goes by the first vote where there is a tie.
func (t *tally) majority() bool { return t.yes > t.no || t.yes == t.no && t.firstIsYes }

// decimalMark returns the mark that a sheet's cells show, or else a point in a comma file, or else 0.
func (g *Grid) decimalMark(reading Reading) byte {
	if reading.Decimal != 0 {
		return reading.Decimal
	}
	numeric := lists.Filter(g.Table.Columns, func(c *Column) bool {
		return c.Type.Holds(func(t *Type) bool { return t.IsMeasurable() && !isMoment(t) })
	})
	seen := &tally{}
	g.poll(numeric, ".,．，", &parser{numbers: numeral.Reader{Vote: seen.add}}, seen)
	switch {
	case g.Sheet.Delimiter == ',' && seen.yes >= seen.no:
		return '.'
	case seen.isEmpty():
		return 0
	case seen.majority():
		return '.'
	}
	return ','
}

// dateOrder returns the order that the columns' cells show, or else "".
func (g *Grid) dateOrder(columns ...*Column) string {
	columns = lists.Filter(columns, func(c *Column) bool { return c.Type.Holds(isMoment) })
	seen := &tally{}
	if len(columns) > 0 {
		g.poll(columns, "/.- ／．－", &parser{dates: times.Reader{Vote: seen.add}}, seen)
	}
	switch {
	case seen.isEmpty():
		return ""
	case seen.majority():
		return "dmy"
	}
	return "mdy"
}

func isMoment(t *Type) bool { return t.plainBehaviour().isMoment }

// poll reads the columns with no convention assumed, until enough cells have
// told theirs. Only a text with one of the marks in it can tell.
func (g *Grid) poll(columns []*Column, marks string, asking *parser, seen *tally) {
	var marked [256]bool
	for _, mark := range marks {
		marked[string(mark)[0]] = true
	}
	isMarked := func(cell ingest.Cell) bool { return hasMarkedText(cell, &marked) }
	// JSON's own commas and bare numbers tell nothing.
	isMarkedInQuotes := func(cell ingest.Cell) bool { return cell.Kind == ingest.Text && jsoncell.Quotes(cell.Text, &marked) }
	readers := lists.Map(columns, func(c *Column) *columnReader { return g.readerWith(c, asking) })
	for _, record := range g.records {
		if seen.isSettled() {
			break
		}
		for _, reader := range readers {
			test := isMarked
			if reader.column.Type.JSON && reader.layout != nil && reader.layout.Parts == nil {
				test = isMarkedInQuotes
			}
			if !g.repeatsLabel(record, reader.layout) && g.someCell(record, g.endOf(record), reader.layout, test) {
				reader.try(record)
			}
		}
	}
}

// hasMarkedText reports whether a cell is a text with one of the marked bytes.
func hasMarkedText(cell ingest.Cell, marked *[256]bool) bool {
	return cell.Kind == ingest.Text && slices.ContainsFunc([]byte(cell.Text), func(c byte) bool { return marked[c] })
}
