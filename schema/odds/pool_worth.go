package odds

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// A solver whose focus is worthOnly has these two outcomes. The second is listed if some worth is not known.
const worthOutcome, unknownWorth = 0, 1

// appraisal is what one unit of an entry's prize is worth. It is 0 for an entry that has none.
type appraisal struct {
	worth   exact.Rat
	unknown bool
}

// appraise evaluates `worth` for each entry that can win a prize, and for which isKept holds.
func (p *NamedPool) appraise(isKept func(*Entry) bool, visit func(*Entry, appraisal, error)) {
	if p.Spec.Worth == nil {
		return
	}
	sound := func(rows *schema.Rows, row int, c *schema.Column) bool {
		_, sound := cells{rows, p.odds.sound}.at(row, c)
		return sound
	}
	evaluate := p.Spec.Worth.Bind(p.odds.build, sound)
	for i := range p.Groups {
		for draw, e := range p.Groups[i].All() {
			if e.hasOutcome() && draw.Live(e) && isKept(e) {
				worth, known, err := evaluate(e.Row, e.Index)
				visit(e, appraisal{worth, !known}, err)
			}
		}
	}
}

func anyEntry(*Entry) bool { return true }

// isKept reports whether some of an entry's prize is not opened in another table.
func (p *graphPool) isKept(e *Entry) bool { return len(p.prizeOf(e).things) > 0 }

func (p *NamedPool) ownWorths() []appraisal {
	worths := make([]appraisal, len(p.outcomes.numbers))
	p.appraise(anyEntry, func(e *Entry, found appraisal, _ error) { worths[e.serial] = found })
	return worths
}

func (g *graph) allWorths() []appraisal {
	worths := make([]appraisal, len(g.numbers))
	for _, p := range g.pools {
		p.appraise(p.isKept, func(e *Entry, found appraisal, _ error) { worths[p.serial+e.serial] = found })
	}
	return worths
}

// WorthFault is an entry on which the pool's `worth` cannot be evaluated.
type WorthFault struct {
	Entry *Entry
	Cause error
}

// WorthFaults returns them in the order of the groups.
func (p *NamedPool) WorthFaults() (faults []WorthFault) {
	defer p.odds.lock()()
	isKept := anyEntry
	if p.Spec.Through {
		_, linked := p.odds.graphOf(p.Rows.Table, false)
		isKept = linked.isKept
	}
	p.appraise(isKept, func(e *Entry, _ appraisal, err error) {
		if err != nil {
			faults = append(faults, WorthFault{e, err})
		}
	})
	return faults
}

// MeanWorth returns the line of what one opening of a group is worth on average, by the `worth` that the table's pool
// must have. It fails with ErrNoGroup, ErrUnsound or a limit.
func (o *Odds) MeanWorth(t *schema.Table, groupName string) (Line, error) {
	defer o.lock()()
	p := o.table(t).pool()
	group, found := p.GroupNamed(groupName)
	switch {
	case !found && !p.MayLack(groupName):
		return Line{}, ErrNoGroup
	case !found || !p.sound(group):
		return Line{}, ErrUnsound
	}
	results, passed := p.net.solve(p.first+group, worthOnly)
	if passed != noLimit {
		return Line{}, passed.errorAt(p.Rows, p.row(group), groupName)
	}
	var mean exact.Rat
	for _, r := range results {
		if r.outcome == unknownWorth {
			return Line{}, ErrUnsound
		}
		mean = r.expected
	}
	return o.table(t)[0].named(group, []Line{{Worth: true, Expected: mean}})[0], nil
}

// addWorth adds what an entry's own prize is worth, which leaves out the groups that it opens.
func (o *opening) addWorth(draw *Draw, e *Entry, found appraisal) {
	if found.unknown {
		o.add(unknownWorth, exact.Rat{})
	} else if found.worth.Sign() != 0 {
		o.add(worthOutcome, o.a.mul(draw.mean(o.a, e), found.worth))
	}
}
