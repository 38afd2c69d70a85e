package check

import (
	"fmt"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// first returns the `from` of a band that starts at an edge.
func (p *bandsPass) first(e edge) string {
	from := p.spec.From
	switch {
	case from.Type.IsInteger():
		return e.at.String()
	case from.Type.IsExact() && p.Rows.Len() > 0:
		return notationOf(from.Type, p.Rows.Written(p.Rows.Len()-1, from)).write(e.at)
	}
	return from.Type.Text(e.value)
}

// last returns the `to` of a band that ends at an edge.
func (p *bandsPass) last(e edge) string {
	if p.spec.Exclusive {
		return p.first(e)
	}
	return e.at.Sub(exact.Int(1)).String()
}

// span puts the values between two edges into words.
func (p *bandsPass) span(start, end edge) string {
	switch {
	case start.open != 0 && end.open != 0:
		return "any value"
	case start.open != 0:
		return "the values below " + p.first(end)
	case end.open != 0:
		return "the values from " + p.first(start) + " up"
	case p.spec.From.Type.IsInteger() && end.at.Sub(start.at).Cmp(exact.Int(1)) == 0:
		return p.first(start)
	case p.spec.Exclusive:
		return fmt.Sprintf("the values from %s to just before %s", p.first(start), p.last(end))
	}
	return fmt.Sprintf("%s to %s", p.first(start), p.last(end))
}
