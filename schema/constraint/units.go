package constraint

import (
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/times"
)

// checkUnit warns of a bare number that seems to be in the unit of the cells, which keywords do not use.
// A schema in a file of its own is written for the exported JSON, and has no other way to say seconds.
func (s site) checkUnit(keyword string, t *schema.Type, n *node) {
	number, isBare := n.Exact()
	if !isBare || number.Sign() == 0 || s.Warn == nil || s.document.path != "" {
		return
	}
	p := problem.Problem{Code: diag.Project, Place: diag.Place{Line: n.Line}, Value: keyword + ": " + n.Text}
	switch {
	case t.Kind == schema.KindDuration && t.Unit != 0 && t.Unit != time.Second:
		unit := times.UnitName(t.Unit)
		p.Message = message.New("`{keyword}: {number}` is in seconds, though the cells of {name} have `unit: {unit}`.",
			keyword, n.Text, s.name, unit)
		p.Hint = message.New("Write its unit: {number}{unit} or {number}s.", n.Text, unit)
	case t.Kind == schema.KindChance && t.Scale > 1 && number.Cmp(exact.Int(1)) == 0:
		p.Message = message.New("`{keyword}: 1` is 100%, though the cells of {name} have `scale: {scale}`.", keyword, s.name, t.Scale)
		p.Hint = message.New("Write it as a percentage: {meant}% or 100%.", exact.New(100, t.Scale).Text())
	default:
		return
	}
	s.Warn(p)
}
