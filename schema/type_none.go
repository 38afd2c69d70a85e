package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// noneText returns the text that means null in a ref or another scalar, or "".
func (t *Type) noneText() string {
	if t.Kind == KindRef {
		return t.Ref.None
	}
	return t.None
}

// parseOrNone reads a scalar as its plain type does, unless the cell says what its `none` does.
func parseOrNone(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	plain, none := t.Plain(), t.noneText()
	if none != "" && cell.Text == none && (cell.Kind == ingest.Text || cell.Kind == ingest.Number) {
		return Null(), nil
	}
	parse := behaviours[plain.Kind].parse
	value, bad := parse(p, plain, cell, owner)
	if none == "" {
		return value, bad
	}
	if bad != nil {
		if strings.EqualFold(celltext.Narrow(cell.Text), none) {
			return Null(), nil
		}
		return value, bad
	}
	// "0.0" and "０" say the same as "0".
	if value.Equal(p.noneValue(t)) {
		return Null(), nil
	}
	return value, nil
}

// noneValue returns what the type's `none` would be as a value of it, or null.
func (p *parser) noneValue(t *Type) Value {
	if p.noneOf != t {
		plain, asDeclared := t.Plain(), newParser(Reading{Decimal: '.', Zone: p.dates.Zone})
		value, bad := behaviours[plain.Kind].parse(asDeclared, plain, celltext.Of(t.noneText()), &Vector{})
		if bad != nil {
			value = Null()
		}
		p.noneOf, p.none = t, value
	}
	return p.none
}

// unlessNone leaves the cells that say `none` to the parser.
func (p *parser) unlessNone(t *Type, quick quickReader) quickReader {
	text, none := t.noneText(), p.noneValue(t)
	return func(cell ingest.Cell) (num, den int64, ok bool) {
		num, den, ok = quick(cell)
		return num, den, ok && (num != none.num || den != none.den || none.IsNull()) && cell.Text != text
	}
}

// canSelectNothing reports whether a `by` column of this type makes what it selects nullable.
func (t *Type) canSelectNothing() bool { return t.Optional || t.None != "" }
