package odds

import "github.com/rulesheet/rulesheet/internal/base/exact"

// opening gathers a group's tallies, draw by draw.
type opening struct {
	a       *arith
	tallies []tally
	at      map[int]int
	// rolls holds, by tally, what the draw in hand has shown; touched lists those that it has reached.
	rolls   []roll
	touched []int
}

// roll is the chance that one roll wins an outcome.
type roll struct {
	hit              exact.Rat
	touched, tooLong bool
}

func (o *opening) add(outcome int, expected, hit exact.Rat, known bool) {
	at, present := o.at[outcome]
	if !present {
		at = len(o.tallies)
		o.at[outcome] = at
		o.tallies, o.rolls = append(o.tallies, tally{outcome: outcome, miss: one}), append(o.rolls, roll{})
	}
	o.tallies[at].expected = o.a.add(o.tallies[at].expected, expected)
	r := &o.rolls[at]
	if !r.touched {
		r.touched, o.touched = true, append(o.touched, at)
	}
	if r.tooLong = r.tooLong || !known; !r.tooLong {
		r.hit = o.a.add(r.hit, hit)
		r.tooLong = length(r.hit) > maxChanceBits
	}
}

func (o *opening) win(draw *Draw, e *Entry, outcome int) {
	hit := draw.Chance(e)
	if e.Min == 0 {
		hit = hit.Mul(exact.Int(e.Max).Quo(exact.Int(e.Max).Add(one)))
	}
	o.add(outcome, draw.Mean(e), hit, true)
}

// nest adds what an entry wins by opening a group. It misses an outcome only if each of its openings does.
func (o *opening) nest(draw *Draw, e *Entry, inner []tally, loops bool) {
	mean, chance, counts := draw.Mean(e), draw.Chance(e), exact.Uint(uint64(e.Max-e.Min)+1)
	for _, t := range inner {
		if o.a.spent() {
			return
		}
		var misses exact.Rat
		known := !t.tooLong && !loops
		if known {
			misses, known = o.a.powers(t.miss, uint64(e.Min), uint64(e.Max), maxChanceBits)
		}
		o.add(t.outcome, o.a.mul(mean, t.expected), o.a.mul(chance, o.a.rest(o.a.quo(misses, counts))), known)
	}
}

// endDraw folds the draw's rolls into the tallies. A sure win makes the other draws' long chances moot.
func (o *opening) endDraw(draw *Draw) {
	for _, at := range o.touched {
		r, t := o.rolls[at], &o.tallies[at]
		o.rolls[at] = roll{}
		var miss exact.Rat
		known := !r.tooLong
		if known {
			miss, known = o.a.pow(o.a.rest(r.hit), uint64(draw.Rolls), maxChanceBits)
		}
		switch {
		case known && miss.Sign() == 0:
			t.miss, t.tooLong = miss, false
		case t.tooLong || t.miss.Sign() == 0:
		case known:
			t.miss = o.a.mul(t.miss, miss)
			t.tooLong = length(t.miss) > maxChanceBits
		default:
			t.tooLong = true
		}
	}
	o.touched = o.touched[:0]
}
