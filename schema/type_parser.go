package schema

import (
	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
	"github.com/rulesheet/rulesheet/schema/internal/times"
)

// parser holds the conventions under which one column's cells are read.
type parser struct {
	numbers numeral.Reader
	dates   times.Reader
	suggester
	// none is what [parser.noneValue] last gave, for the type noneOf.
	noneOf *Type
	none   Value
}

func newParser(reading Reading) *parser {
	return &parser{numbers: numeral.Reader{Mark: reading.Decimal}, dates: times.Reader{Order: reading.DateOrder, Zone: reading.Zone}}
}

// Parse reads a cell as one of this column or field, blank or not. The decimal
// mark is a point unless reading says otherwise. The error is a *diag.Diagnostic with no place.
func (c *Column) Parse(cell ingest.Cell, reading Reading) (Value, error) {
	if reading.Decimal == 0 {
		reading.Decimal = '.'
	}
	value, bad := newParser(reading).cell(c.Type, c.Default, cell, &Vector{})
	if bad != nil {
		text := celltext.Written(cell)
		return badValue(text), badcell.Complete(*bad, text, message.Text{}).Err()
	}
	return value, nil
}

// ParseText reads a text as [Column.Parse] reads a cell.
func (t *Type) ParseText(text string, reading Reading) (Value, error) {
	return (&Column{Type: t}).Parse(celltext.Of(text), reading)
}

// cell reads a cell, or a part of one.
func (p *parser) cell(t *Type, fallback *Value, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	switch cell.Kind {
	case ingest.Blank:
		return blank(t, fallback, owner)
	case ingest.Error:
		if cell.IsPicture() {
			return Value{}, badcell.Picture(cell.Text)
		}
		return Value{}, badcell.Error(cell.Text)
	case ingest.Formula:
		return Value{}, badcell.Formula(cell.Text)
	case ingest.Text:
		text := celltext.Trim(cell.Text)
		if celltext.IsConflict(text) {
			return Value{}, badcell.Conflict(text)
		}
		if celltext.IsError(text) {
			return Value{}, badcell.Error(text)
		}
		if celltext.IsOverflow(text) && t.IsMeasurable() {
			return Value{}, badcell.Overflow(text)
		}
		if !t.keepsSpaces() {
			cell.Text = text
		}
		if cell.Text == "" {
			return blank(t, fallback, owner)
		}
		if cell.Shown() != cell.Text && !t.IsScalar() && t.Holds(isText) {
			return Value{}, badcell.FormatOverParts(cell)
		}
	default:
	}
	switch {
	case t.Luban:
		return p.luban(t, cell, owner)
	case t.None != "":
		return parseOrNone(p, t, cell, owner)
	case t.JSON && t.unionBy() == nil:
		return p.json(t, cell, owner)
	}
	value, bad := behaviours[t.Kind].parse(p, t, cell, owner)
	if bad != nil {
		suggestJSON(t, cell, bad)
	}
	return value, bad
}

// blank returns what a blank cell means.
func blank(t *Type, fallback *Value, owner *Vector) (Value, *problem.Problem) {
	switch {
	case fallback != nil:
		return *fallback, nil
	case t.Optional:
		return Null(), nil
	case behaviours[t.Kind].blank != nil:
		if value, ok := behaviours[t.Kind].blank(t, owner); ok {
			return value, nil
		}
	}
	return Value{}, badcell.Blank(t.wanted())
}

func (t *Type) keepsSpaces() bool {
	return t.KeepSpaces || t.Kind == KindList && t.Elem.KeepSpaces
}

// suggester looks for near matches until it has made maxCompared comparisons, so that a sheet full of typos stays quick.
type suggester struct{ compared int }

const maxCompared = 100_000

func (s *suggester) affords(candidates int) bool {
	if s.compared > maxCompared {
		return false
	}
	s.compared += candidates
	return true
}

func (s *suggester) didYouMean(word string, candidates []string) message.Text {
	if !s.affords(len(candidates)) {
		return message.Text{}
	}
	return message.DidYouMean(word, candidates)
}
