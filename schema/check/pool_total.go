package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// maxWeightsListed is how many of a draw's weights a diagnostic points at.
const maxWeightsListed = 1000

// draw reports the faults of a draw's weights taken together.
func (p *poolPass) draw(draw *odds.Draw) {
	if draw.Faults.Has(odds.Empty) {
		p.empty(draw)
	}
	if draw.Faults.Has(odds.WrongTotal) && !p.madeUpByStrays(draw) {
		faulty := len(p.faulty)
		p.total(draw)
		p.mistotalled[draw] = len(p.faulty) > faulty
	}
	if draw.Faults.Has(odds.HugeWeights) && !p.mistotalled[draw] {
		p.reportDraw(draw, diag.Diagnostic{
			Code: diag.Limit, Essential: true, Value: "63 bits",
			Message: fmt.Sprintf("The weights%s, as whole numbers, add up to more than 63 bits can hold, so they cannot be drawn exactly.", p.drawName(draw)),
			Hint:    "Use smaller weights, or fewer decimal places and different denominators.",
		})
	}
}

// strays returns the rows that an unsound cell may be keeping out of a draw.
func (p *poolPass) strays(draw *odds.Draw) (rows []int, unbounded bool) {
	if p.spec.Entries != nil {
		return nil, false
	}
	if p.spec.Slot == nil {
		return p.pool.Lacking(draw.Row, p.pool.By)
	}
	return p.pool.Lacking(draw.Row, append(slices.Clone(p.pool.By), p.spec.Slot))
}

// madeUpByStrays reports whether rows that are missing or astray could be what a draw is short of.
func (p *poolPass) madeUpByStrays(draw *odds.Draw) bool {
	short := p.spec.Total.Sub(draw.Sum)
	if short.Sign() < 0 {
		return false
	}
	strays, unbounded := p.strays(draw)
	for _, row := range strays {
		weight := p.Rows.At(row, p.spec.Weight)
		if !p.Sound(p.Rows, row, p.spec.Weight) {
			return true
		}
		short = short.Sub(p.spec.Weight.Type.Exact(weight).Abs())
	}
	return unbounded || short.Sign() <= 0
}

// drawName returns ` of slot 2 in "chest"`, or as much of that as the pool has.
func (p *poolPass) drawName(draw *odds.Draw) string {
	if slot := p.slotOf(draw); slot != "" {
		return " of slot " + slot + groupPhrase("in", &p.pool.Grouping, draw.Row)
	}
	return groupPhrase("of", &p.pool.Grouping, draw.Row)
}

func (p *poolPass) slotOf(draw *odds.Draw) string {
	if p.spec.Slot == nil || len(draw.Entries) == 0 {
		return ""
	}
	return p.spec.Slot.Type.Text(p.pool.Field(&draw.Entries[0], p.spec.Slot))
}

// weightPlaces returns the cells of a draw's weights, the first entry's first.
func (p *poolPass) weightPlaces(draw *odds.Draw) []diag.Place {
	var places []diag.Place
	for i := range draw.Entries[:min(len(draw.Entries), maxWeightsListed)] {
		places = append(places, p.place(&draw.Entries[i], p.spec.Weight))
	}
	if p.spec.Miss != nil {
		places = append(places, p.Rows.Place(draw.Row, p.spec.Miss))
	}
	return slices.Compact(places)
}

// reportDraw places a diagnostic at a draw's first weight, with the others as related.
func (p *poolPass) reportDraw(draw *odds.Draw, d diag.Diagnostic) {
	if slot := p.slotOf(draw); slot != "" {
		d.Value = "slot " + slot + ": " + d.Value
	}
	if len(draw.Entries) == 0 {
		d.Subject = groupSubject(&p.pool.Grouping, draw.Row)
		p.Report(draw.Row, p.spec.Entries, d)
		return
	}
	for _, place := range p.weightPlaces(draw)[1:] {
		d.Related = append(d.Related, diag.Related{Message: "in the same draw", Place: place})
	}
	p.report(&draw.Entries[0], p.spec.Weight, d)
}

func (p *poolPass) empty(draw *odds.Draw) {
	if strays, unbounded := p.strays(draw); unbounded || len(strays) > 0 {
		return
	}
	d := diag.Diagnostic{Code: diag.PoolEmpty, Value: "0"}
	if len(draw.Entries) == 0 {
		d.Message = fmt.Sprintf("The entries%s are all blank, so there is nothing to draw.", p.drawName(draw))
		d.Hint = "Add an entry with a weight above 0, or delete the row."
	} else {
		d.Message = fmt.Sprintf("The weights%s add up to 0, so nothing can be drawn.", p.drawName(draw))
		if total := p.spec.Total; total != nil && !p.spec.Remainder && !p.spec.Independent {
			d.Message = fmt.Sprintf("The weights%s add up to 0, which is %s short, so nothing can be drawn.", p.drawName(draw), p.notation(draw).write(*total))
		}
		d.Hint = fmt.Sprintf("Put a weight above 0 in %s.", cellRange(p.weightPlaces(draw)))
	}
	p.reportDraw(draw, d)
}

func (p *poolPass) notation(draw *odds.Draw) notation {
	var written []string
	for i := range draw.Entries[:min(len(draw.Entries), 20)] {
		written = append(written, p.written(&draw.Entries[i], p.spec.Weight))
	}
	return notationOf(p.spec.Weight.Type, written...)
}

func (p *poolPass) total(draw *odds.Draw) {
	n, total := p.notation(draw), *p.spec.Total
	difference, cells := n.write(draw.Sum.Sub(total).Abs()), cellRange(p.weightPlaces(draw))
	direction, hint := "more", fmt.Sprintf("Take %s off %s", difference, cells)
	if draw.Sum.Cmp(total) < 0 {
		direction = "less"
		hint = fmt.Sprintf("Add %s to %s, or set `remainder: true` at %s if the rest is no drop", difference, cells, p.Build.Spec.Place(p.spec.Line))
	} else if !p.weighsChances() {
		hint += fmt.Sprintf(", or change `total` at %s", p.Build.Spec.Place(p.spec.TotalLine))
	}
	p.reportDraw(draw, diag.Diagnostic{
		Code: diag.PoolTotal, Value: draw.Sum.Text(), Hint: hint + "." + p.roundingHint(draw, total),
		Message: fmt.Sprintf("The weights%s add up to %s, which is %s %s than %s.", p.drawName(draw), n.write(draw.Sum), difference, direction, n.write(total)),
	})
}

func (p *poolPass) weighsChances() bool { return p.spec.Weight.Type.Kind == schema.KindChance }

// roundingHint spots equal shares that were rounded, such as 33.33% three times.
func (p *poolPass) roundingHint(draw *odds.Draw, total exact.Rat) string {
	count := len(draw.Entries)
	unequal := slices.ContainsFunc(draw.Entries, func(e odds.Entry) bool { return e.Weight.Cmp(draw.Entries[0].Weight) != 0 })
	if count < 3 || unequal || !p.weighsChances() || total.Cmp(exact.Int(1)) != 0 || draw.Sum.Sub(total).Abs().Cmp(exact.New(1, 50)) > 0 {
		return ""
	}
	return fmt.Sprintf(" For %s equal shares, type 1/%d in each.", words.Number(count), count)
}
