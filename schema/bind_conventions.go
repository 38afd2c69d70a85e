package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/internal/jsoncell"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
	"github.com/rulesheet/rulesheet/schema/internal/times"
)

// enoughVotes is how many unambiguous cells settle a convention. Later ones that differ are errors.
const enoughVotes = 200

// tally holds a vote for each cell that can be read only one way. Yes is for a decimal point, or for the day first.
type tally []bool

func (t *tally) add(yes bool) { *t = append(*t, yes) }

// lead returns by how many votes yes is ahead.
func (t *tally) lead() int { return 2*lists.Count(*t, func(yes bool) bool { return yes }) - len(*t) }

// majority goes by the first vote where there is a tie.
func (t *tally) majority() bool { return t.lead() > 0 || t.lead() == 0 && (*t)[0] }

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
	case g.Sheet.Delimiter == ',' && seen.lead() >= 0:
		return '.'
	case len(*seen) == 0:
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
	case len(*seen) == 0:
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
		if len(*seen) >= enoughVotes {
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
