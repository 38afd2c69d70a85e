package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// draw reports the faults of a draw's weights taken together.
func (p *poolPass) draw(group int, draw *odds.Draw) {
	if draw.Faults.Has(odds.Empty) {
		p.empty(draw)
	}
	if draw.Faults.Has(odds.WrongTotal) && !p.explainedByStrays(draw) {
		faulty := len(p.faulty)
		p.total(draw)
		if len(p.faulty) > faulty {
			p.wrongTotal[group] = true
			return
		}
	}
	if draw.Faults.Has(odds.HugeWeights) {
		p.reportDraw(draw, problem.Problem{
			Code: diag.Limit, Essential: true, Value: "63 bits",
			Message: message.New(
				"The weights{? of {draw}}, as whole numbers, add up to more than 63 bits can hold, so they cannot be drawn exactly.",
				p.drawName(draw)),
			Hint: message.New("Use smaller weights, or fewer decimal places and different denominators."),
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

// explainedByStrays reports whether rows that were left out for a fault could hold the weight that a draw lacks.
func (p *poolPass) explainedByStrays(draw *odds.Draw) bool {
	short := p.spec.Total.Sub(draw.Sum)
	if short.Sign() < 0 {
		return false
	}
	strays, unbounded := p.strays(draw)
	for _, row := range strays {
		if !p.Sound(p.Rows, row, p.spec.Weight) {
			return true
		}
		short = short.Sub(p.spec.Weight.Type.Exact(p.Rows.At(row, p.spec.Weight)).Abs())
	}
	return unbounded || short.Sign() <= 0
}

// drawName is what a message calls a draw: `slot 2 in "chest"`, or as much of that as the pool has.
func (p *poolPass) drawName(draw *odds.Draw) message.Text {
	if slot := p.slotOf(draw); slot != "" {
		return message.New("slot {slot}{? in {group}}", slot, p.groupName(draw.Row))
	}
	return p.groupName(draw.Row)
}

func (p *poolPass) slotOf(draw *odds.Draw) string {
	if p.spec.Slot == nil || len(draw.Entries) == 0 {
		return ""
	}
	return p.spec.Slot.Type.Text(p.pool.Field(&draw.Entries[0], p.spec.Slot))
}

// weightPlaces returns the cells of a draw's weights, the first entry's first.
func (p *poolPass) weightPlaces(draw *odds.Draw) []diag.Place {
	entries := draw.Entries[:min(len(draw.Entries), maxRelated)]
	places := lists.Map(entries, func(e odds.Entry) diag.Place { return p.place(&e, p.spec.Weight) })
	if p.spec.Miss != nil {
		places = append(places, p.Rows.Place(draw.Row, p.spec.Miss))
	}
	return slices.Compact(places)
}

// reportDraw reports a draw's first weight, with the others as related.
func (p *poolPass) reportDraw(draw *odds.Draw, found problem.Problem) {
	if len(draw.Entries) == 0 {
		p.reportGroup(draw.Row, p.spec.Entries, found)
		return
	}
	if slot := p.slotOf(draw); slot != "" {
		found.Value = "slot " + slot + ": " + found.Value
	}
	for _, place := range p.weightPlaces(draw)[1:] {
		found.Related = append(found.Related, problem.Related{Message: message.New("in the same draw"), Place: place})
	}
	p.reportEntry(&draw.Entries[0], p.spec.Weight, found)
}

func (p *poolPass) empty(draw *odds.Draw) {
	if strays, unbounded := p.strays(draw); unbounded || len(strays) > 0 {
		return
	}
	text := message.New("The entries{? of {draw}} are all blank, so there is nothing to draw.", p.drawName(draw))
	hint := message.New("Add an entry with a weight above 0, or delete the row.")
	if len(draw.Entries) > 0 {
		var short fmt.Stringer
		if total := p.spec.Total; total != nil && !draw.InOrder && !p.spec.Remainder && !p.spec.Independent {
			short = p.notation(draw).write(*total)
		}
		text = message.New("The weights{? of {draw}} add up to 0{?, which is {amount} short}, so nothing can be drawn.",
			p.drawName(draw), short)
		hint = message.New("Put a weight above 0 in {cells:or}.", cellNames(p.weightPlaces(draw)))
	}
	p.reportDraw(draw, problem.Problem{Code: diag.PoolEmpty, Value: "0", Message: text, Hint: hint})
}

func (p *poolPass) notation(draw *odds.Draw) notation {
	sample := draw.Entries[:min(len(draw.Entries), 20)]
	written := lists.Map(sample, func(e odds.Entry) string { return p.written(&e, p.spec.Weight).digits })
	return notationOf(p.spec.Weight.Type, written...)
}

func (p *poolPass) total(draw *odds.Draw) {
	n, total := p.notation(draw), *p.spec.Total
	difference, cells := n.write(draw.Sum.Sub(total).Abs()), cellNames(p.weightPlaces(draw))
	text := message.New("The weights{? of {draw}} add up to {sum}, which is {difference} more than {total}.",
		p.drawName(draw), n.write(draw.Sum), difference, n.write(total))
	hint := message.New("Take {difference} off {cells:or}.", difference, cells)
	if draw.Sum.Cmp(total) < 0 {
		text = message.New("The weights{? of {draw}} add up to {sum}, which is {difference} less than {total}.",
			p.drawName(draw), n.write(draw.Sum), difference, n.write(total))
		hint = message.New("Add {difference} to {cells:or}, or set `remainder: true` at {setting} if the rest is no drop.",
			difference, cells, p.setting(p.spec.Line))
	} else if p.spec.Weight.Type.Kind != schema.KindChance {
		hint = message.New("Take {difference} off {cells:or}, or change `total` at {setting}.",
			difference, cells, p.setting(p.spec.TotalLine))
	}
	if p.hasRoundedShares(draw) {
		hint = message.Join(hint, message.New("For {count:grouped} equal shares, type 1/{count} in each.", len(draw.Entries)))
	}
	p.reportDraw(draw, problem.Problem{Code: diag.PoolTotal, Value: draw.Sum.Text(), Message: text, Hint: hint})
}

// hasRoundedShares spots equal chances that miss 100% only by rounding, such as 33.33% three times.
func (p *poolPass) hasRoundedShares(draw *odds.Draw) bool {
	total := *p.spec.Total
	unequal := slices.ContainsFunc(draw.Entries, func(e odds.Entry) bool { return e.Weight.Cmp(draw.Entries[0].Weight) != 0 })
	return len(draw.Entries) >= 3 && !unequal && p.spec.Weight.Type.Kind == schema.KindChance &&
		total.Cmp(exact.Int(1)) == 0 && draw.Sum.Sub(total).Abs().Cmp(exact.New(1, 50)) <= 0
}

// cellNames names some cells for a reader who is at the first: as one range, "D14:D16", if they make one.
// If they are in several sheets, each name says which.
func cellNames(places []diag.Place) (names []string) {
	first, isRange, isOneSheet := places[0], true, true
	for i, place := range places {
		isOneSheet = isOneSheet && place.File == first.File && place.Sheet == first.Sheet
		isRange = isRange && isOneSheet && place.Col == first.Col && place.Row == first.Row+i
	}
	if isRange && len(places) > 1 && first.Col > 0 {
		return []string{first.Cell() + ":" + places[len(places)-1].Cell()}
	}
	for _, place := range places {
		name := place.From(place)
		if !isOneSheet {
			name = message.String("{cell} in {?sheet {sheet} of }{file}", name, place.Sheet, place.File)
		}
		names = append(names, name)
	}
	return names
}
