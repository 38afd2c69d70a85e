package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
	"github.com/rulesheet/rulesheet/schema/internal/times"
)

// enoughVotes is how many telling cells settle a convention. Later ones that differ are errors.
const enoughVotes = 200

// tally counts the cells that can be read only one way. Yes is for a decimal point, or for the day first.
type tally struct {
	yes, no int
	first   bool
}

func (t *tally) add(yes bool) {
	if t.total() == 0 {
		t.first = yes
	}
	if yes {
		t.yes++
	} else {
		t.no++
	}
}

func (t *tally) total() int { return t.yes + t.no }

// majority goes by the first vote where there is a tie.
func (t *tally) majority() bool { return t.yes > t.no || t.yes == t.no && t.first }

// decimalMark returns the mark that a sheet's cells show, or else a point in a comma file, or else 0.
func (g *Grid) decimalMark(reading Reading) byte {
	if reading.Decimal != 0 {
		return reading.Decimal
	}
	numeric := slices.DeleteFunc(slices.Clone(g.Table.Columns), func(c *Column) bool {
		return !c.Type.Holds(func(t *Type) bool { return t.IsMeasurable() && !isMoment(t) })
	})
	seen := &tally{}
	g.poll(numeric, ".,．，", &parser{numbers: numeral.Reader{Vote: seen.add}}, seen)
	switch {
	case g.Sheet.Delimiter == ',' && seen.yes >= seen.no:
		return '.'
	case seen.total() == 0:
		return 0
	case seen.majority():
		return '.'
	}
	return ','
}

// dateOrder returns the order that the columns' cells show, or else "".
func (g *Grid) dateOrder(columns ...*Column) string {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c *Column) bool { return !c.Type.Holds(isMoment) })
	seen := &tally{}
	if len(columns) > 0 {
		g.poll(columns, "/.- ／．－", &parser{dates: times.Reader{Vote: seen.add}}, seen)
	}
	switch {
	case seen.total() == 0:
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
	readers := make([]*columnReader, len(columns))
	for i, column := range columns {
		readers[i] = g.reader(column, asking)
	}
	for _, record := range g.records {
		if seen.total() >= enoughVotes {
			break
		}
		for _, reader := range readers {
			if g.hasMarkedText(record, reader.layout, &marked) {
				reader.try(record)
			}
		}
	}
}

// hasMarkedText reports whether a text cell of the record has one of the marked bytes.
func (g *Grid) hasMarkedText(record int32, l *Layout, marked *[256]bool) bool {
	if l == nil {
		return false
	}
	if cell := g.cell(record, l.Slot); cell.Kind == ingest.Text {
		for i := range len(cell.Text) {
			if marked[cell.Text[i]] {
				return true
			}
		}
	}
	for _, part := range l.Parts {
		if g.hasMarkedText(record, part, marked) {
			return true
		}
	}
	return false
}
