package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// pityOdds answers for a table's pity.
type pityOdds struct {
	*Pity
	// hit and featured are the names that claims use for a banner's outcomes.
	hit, featured string
}

func pitySection(o *Odds, rows *schema.Rows, earlier sections) *section {
	name := func(word string) string {
		if earlier.poolHasOutcome(word) {
			return "pity " + word
		}
		return word
	}
	p := &pityOdds{Pity: NewPity(rows, o.sound), hit: name("hit"), featured: name("featured")}
	return o.newSection(p, &p.Grouping, len(p.Banners))
}

func (p *pityOdds) row(group int) int    { return p.Banners[group].Row }
func (p *pityOdds) sound(group int) bool { return p.Banners[group].Valid() }

func (p *pityOdds) outcomeNames(group int) []string {
	if p.Banners[group].features() {
		return []string{p.hit, p.featured}
	}
	return []string{p.hit}
}

func (p *pityOdds) line(group int, name string) ([]Line, limit) {
	if !slices.Contains(p.outcomeNames(group), name) {
		return nil, noLimit
	}
	return p.linesOf(group, name)
}

func (p *pityOdds) lines(group int) ([]Line, limit) {
	return p.linesOf(group, p.outcomeNames(group)...)
}

func (p *pityOdds) linesOf(group int, names ...string) (lines []Line, passed limit) {
	a, banner := &arith{}, &p.Banners[group]
	perHit := banner.meanPulls(a)
	for _, name := range names {
		pulls, outcome := perHit, Outcome{Name: name, Table: p.Rows.Table, Row: banner.Row, Featured: name == p.featured}
		if outcome.Featured {
			// What a hit turns out to be does not depend on how long it took.
			pulls = a.mul(perHit, banner.meanHits(a))
		}
		rate := a.quo(one, pulls)
		if a.spent() {
			return nil, a.limit()
		}
		lines = append(lines, Line{Outcome: outcome, Chance: lineChance(rate), Expected: pulls})
	}
	return lines, noLimit
}

// meanPulls works back from the last pull: from each one on, the mean is 1
// plus the chance of a miss times the mean from the next.
func (b *Banner) meanPulls(a *arith) exact.Rat {
	mean, pull := one, b.Last()-1
	for ; pull >= b.SoftFrom && b.SoftFrom > 0 && b.SoftStep.Sign() > 0 && !a.spent(); pull-- {
		mean = a.add(one, a.mul(a.complement(b.Chance(pull)), mean))
	}
	if pull == 0 || a.spent() {
		return mean
	}
	// The pulls that are left all have the base chance.
	miss := a.complement(b.Base)
	allMiss, fits := a.pow(miss, uint64(pull), maxBits)
	if !fits {
		a.passed = digitLimit
		return mean
	}
	before, _ := a.powerSum(miss, 0, uint64(pull-1), maxBits)
	return a.add(before, a.mul(allMiss, mean))
}

// Needed returns the fewest pulls that hit with the chance sure, which is
// below 1. The banner's odds must be within the limits.
func (b *Banner) Needed(sure exact.Rat) int64 {
	pull := int64(1)
	if b.Base.Sign() == 0 && b.SoftStep.Sign() > 0 {
		pull = b.SoftFrom
	} else if b.Base.Sign() == 0 {
		pull = b.Hard
	}
	allowed := missAllowed(sure)
	for miss := floatOf(one); ; pull++ {
		miss = product(miss, floatOf(one.Sub(b.Chance(pull))))
		if miss.Cmp(allowed) <= 0 {
			return pull
		}
	}
}
