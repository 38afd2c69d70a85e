package table

import (
	"errors"
	"math"
	"slices"
)

// Plan says how one pool is opened: by each of its draws in turn. There is a
// draw for each slot, or for each row that is rolled alone. The generator works
// it out from the model that also gives the checks and the odds.
type Plan []Draw

// Draw is one weighted choice.
type Draw struct {
	// Rolls is how many times it is made.
	Rolls int64
	// Miss is the weight of winning nothing.
	Miss   int64
	Prizes []Prize
	// Distinct says that the rolls never pick a prize twice. A prize's Max may then be 0, for an entry that wins nothing.
	Distinct bool
}

// Prize is one result of a [Draw].
type Prize struct {
	// Row is the position of its row in the table, and Entry that of its entry in the row.
	Row, Entry int
	Weight     int64
	// The count is drawn evenly from Min to Max.
	Min, Max int64
	// Opens is the number of the plan to open in its place, from 1; or 0.
	Opens int
}

// ReadPlan reads a plan from a snapshot.
func ReadPlan(d *Decoder) Plan {
	return ReadList(d, readDraw)
}

// readDraw takes negative rolls for distinct ones.
func readDraw(d *Decoder) Draw {
	rolls := d.Int()
	return Draw{Rolls: max(rolls, -rolls), Distinct: rolls < 0, Miss: d.Int(), Prizes: ReadList(d, readPrize)}
}

func readPrize(d *Decoder) Prize {
	return Prize{int(d.Int32()), int(d.Int32()), d.Int(), d.Int(), d.Int(), int(d.Int32())}
}

var errPlan = errors.New("a pool does not fit its rows")

// weights returns those of the prizes and then the miss, if there is one.
func (d Draw) weights(plans int) ([]uint64, error) {
	weights := make([]uint64, 0, len(d.Prizes)+1)
	total := d.Miss
	for _, p := range d.Prizes {
		if total < 0 || p.Weight <= 0 || p.Weight > math.MaxInt64-total ||
			p.Min < 0 || p.Max < p.Min || p.Max == 0 && !d.Distinct || p.Opens < 0 || p.Opens > plans {
			return nil, errPlan
		}
		weights = append(weights, uint64(p.Weight))
		total += p.Weight
	}
	if total <= 0 || d.Rolls <= 0 || d.Distinct && d.Rolls > int64(len(d.Prizes)) {
		return nil, errPlan
	}
	if d.Miss > 0 {
		weights = append(weights, uint64(d.Miss))
	}
	return weights, nil
}

// opening says that an opening of one pool opens another, so many times on average.
type opening struct {
	from, to int
	mean     float64
}

// picks returns how often the rolls pick a prize with that share of the weight, on average; at least, if they are distinct.
func (d Draw) picks(share float64) float64 {
	switch {
	case !d.Distinct:
		return float64(d.Rolls) * share
	case d.Miss == 0 && d.Rolls == int64(len(d.Prizes)):
		return 1
	}
	return 1 - math.Pow(1-share, float64(d.Rolls))
}

func openings(plans []Plan) (all []opening) {
	for from, plan := range plans {
		for _, draw := range plan {
			total := float64(draw.Miss)
			for _, p := range draw.Prizes {
				total += float64(p.Weight)
			}
			for _, p := range draw.Prizes {
				if p.Opens > 0 {
					count := (float64(p.Min) + float64(p.Max)) / 2
					all = append(all, opening{from, p.Opens - 1, draw.picks(float64(p.Weight)/total) * count})
				}
			}
		}
	}
	return all
}

// endless looks for proof that openings can multiply without end: a set of
// pools, each with a share, in which every pool opens at least its own share.
// Shares start at 1 and shrink to what each pool does open; one that is still
// shrinking halfway through is given up. The checks have decided this exactly.
// This bounded search in floats guards against a snapshot that was tampered with.
func endless(plans []Plan) bool {
	const rounds, rounding, least = 200, 1e-14, 1e-100
	nested := openings(plans)
	shares, opened := slices.Repeat([]float64{1}, len(plans)), make([]float64, len(plans))
	for round := range rounds {
		clear(opened)
		for _, o := range nested {
			opened[o.from] += o.mean * shares[o.to]
		}
		shrunk := false
		for i, share := range shares {
			if opened[i] < share*(1-rounding) {
				shares[i], shrunk = opened[i], true
				if opened[i] < least || round > rounds/2 {
					shares[i] = 0
				}
			}
		}
		if !shrunk {
			return slices.ContainsFunc(shares, func(share float64) bool { return share > 0 })
		}
	}
	return false
}
