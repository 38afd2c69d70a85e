package odds

import (
	"math"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// Pity is a table of banners, whose chance rises with each miss.
type Pity struct {
	Grouping
	Spec *schema.Pity
	// Banners is in sheet order.
	Banners []Banner
}

// Banner is one row of a pity table. Pulls count from 1, since the last hit.
type Banner struct {
	Row            int
	Base, SoftStep exact.Rat
	// SoftFrom is 0 where there is no soft pity.
	SoftFrom, Hard int64
	// Featured is the share of hits that are the featured prize.
	Featured exact.Rat
	// Guarantee is how many hits are sure to include the featured prize, or 0 if none are.
	Guarantee int64
	// Known is false if one of the cells is unsound.
	Known bool

	stepless, shareless, guaranteed bool
}

// NewPity models the rows of a table that declares a pity.
func NewPity(rows *schema.Rows, sound Sound) *Pity {
	spec := rows.Table.Pity
	p := &Pity{Grouping: Grouping{Rows: rows, By: rows.Table.Key, cells: cells{rows, sound}}, Spec: spec}
	_, p.Strays = p.cells.singles(p.By)
	columns := []*schema.Column{spec.Base, spec.SoftFrom, spec.SoftStep, spec.Hard, spec.Featured, spec.Guarantee}
	for row := range rows.Len() {
		base, _ := p.cells.number(row, spec.Base)
		step, _ := p.cells.number(row, spec.SoftStep)
		share, _ := p.cells.number(row, spec.Featured)
		blank := func(c *schema.Column) bool { return c == nil || rows.At(row, c).IsNull() }
		p.Banners = append(p.Banners, Banner{
			Row: row, Base: base, SoftStep: step, SoftFrom: p.pull(row, spec.SoftFrom), Hard: p.pull(row, spec.Hard),
			Featured: share, Guarantee: p.pull(row, spec.Guarantee), Known: p.cells.allSound(row, columns),
			stepless: blank(spec.SoftStep), shareless: blank(spec.Featured), guaranteed: !blank(spec.Guarantee),
		})
	}
	return p
}

// pull reads a pull's number. One past 63 bits is negative, so that no banner is valid with it.
func (p *Pity) pull(row int, c *schema.Column) int64 {
	number, _ := p.cells.number(row, c)
	if n, fits := number.Int64(); fits {
		return n
	}
	return math.MinInt64
}

// Valid reports whether the banner's odds are defined.
func (b *Banner) Valid() bool {
	return b.HitsValid() && (!b.guaranteed || b.Guarantee >= 1 && !b.shareless)
}

// features reports whether the banner ever gives a featured prize.
func (b *Banner) features() bool { return b.Featured.Sign() > 0 || b.Guarantee > 0 }

// HitsValid is Valid for all but the featured prize.
func (b *Banner) HitsValid() bool {
	if b.SoftFrom == 0 {
		return b.Known && b.Hard >= 1 && b.SoftStep.Sign() == 0
	}
	return b.Known && b.SoftFrom >= 1 && b.SoftFrom <= b.Hard && !b.stepless
}

// Chance returns the chance that a pull hits, once those before it have missed.
func (b *Banner) Chance(pull int64) exact.Rat {
	chance := b.Base
	if b.SoftFrom > 0 && pull >= b.SoftFrom {
		chance = chance.Add(b.SoftStep.Mul(exact.Int(pull - b.SoftFrom + 1)))
	}
	if pull >= b.Hard || chance.Cmp(one) > 0 {
		return one
	}
	return chance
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
