package odds

import "github.com/rulesheet/rulesheet/internal/base/exact"

// pityOdds answers for a table's pity.
type pityOdds struct {
	*Pity
	// hit is the name of a banner's one outcome.
	hit string
}

func (p *pityOdds) grouping() *Grouping       { return &p.Grouping }
func (p *pityOdds) groupCount() int           { return len(p.Banners) }
func (p *pityOdds) row(group int) int         { return p.Banners[group].Row }
func (p *pityOdds) meaning() Meaning          { return OfPity }
func (p *pityOdds) sound(group int) bool      { return p.Banners[group].Valid() }
func (p *pityOdds) outcomeNames(int) []string { return []string{p.hit} }

func (p *pityOdds) lines(group int) ([]Line, *limit) {
	line, passed := p.line(group, p.hit)
	if passed != nil {
		return nil, passed
	}
	return []Line{*line}, nil
}

func (p *pityOdds) line(group int, name string) (*Line, *limit) {
	if name != p.hit {
		return nil, nil
	}
	a := &arith{}
	pulls := p.Banners[group].meanPulls(a)
	rate := a.quo(one, pulls)
	if a.spent() {
		return nil, &limit{tooLong: a.tooLong}
	}
	outcome := Outcome{Name: p.hit, Table: p.Rows.Table, Row: p.row(group)}
	return &Line{Outcome: outcome, Chance: shown(rate), Expected: pulls}, nil
}

// Last returns the first pull that is sure to hit. The banner must be Valid.
func (b *Banner) Last() int64 {
	low, high := int64(1), b.Hard
	for low < high {
		if middle := low + (high-low)/2; b.Chance(middle).Cmp(one) == 0 {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// meanPulls works back from the last pull: from each one on, the mean is 1
// plus the chance of a miss times the mean from the next.
func (b *Banner) meanPulls(a *arith) exact.Rat {
	mean, pull := one, b.Last()-1
	for ; pull >= b.SoftFrom && b.SoftFrom > 0 && b.SoftStep.Sign() > 0 && !a.spent(); pull-- {
		mean = a.add(one, a.mul(a.rest(b.Chance(pull)), mean))
	}
	if pull == 0 || a.spent() {
		return mean
	}
	// The pulls that are left all have the base chance.
	miss := a.rest(b.Base)
	allMiss, fits := a.pow(miss, uint64(pull), maxBits)
	if !fits {
		a.tooLong = true
		return mean
	}
	before, _ := a.powers(miss, 0, uint64(pull-1), maxBits)
	return a.add(before, a.mul(allMiss, mean))
}
