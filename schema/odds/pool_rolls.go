package odds

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// readRolls sets how often a draw is made, from its first row. It leaves a sequence's negative.
func (b *poolBuilder) readRolls(d *Draw) {
	d.Rolls = cmp.Or(b.Spec.FixedRolls, 1)
	if b.Spec.Rolls == nil {
		return
	}
	rolls, fault := b.rollsAt(d.Row)
	for i := range d.Entries {
		if other, otherFault := b.rollsAt(d.Entries[i].Row); otherFault == UnknownCount {
			fault |= UnknownCount
		} else if (other != rolls || otherFault == HugeRolls) && !fault.Has(UnknownCount|HugeRolls|BadRolls) {
			d.Entries[i].Faults |= UnevenRolls
		}
	}
	d.Rolls = rolls
	d.Faults |= fault
}

func (b *poolBuilder) rollsAt(row int) (int64, Fault) {
	value, sound := b.cells.at(row, b.Spec.Rolls)
	if !sound {
		return 1, UnknownCount
	}
	if value.IsNull() {
		return 1, 0
	}
	switch rolls, fits := b.Spec.Rolls.Type.Exact(value).Int64(); {
	case !fits || rolls == math.MinInt64:
		return 1, HugeRolls
	case rolls < 0 && !b.Spec.Sequence:
		return rolls, BadRolls
	default:
		return rolls, 0
	}
}

// addDraw finishes a draw that has its entries.
func (b *poolBuilder) addDraw(d Draw) {
	b.readRolls(&d)
	if d.Rolls < 0 && b.Spec.Sequence {
		b.addSequence(d)
		return
	}
	b.draws = append(b.draws, d)
	added := &b.draws[len(b.draws)-1]
	b.sumWeights(added)
	if b.Spec.Distinct && d.Rolls > 1 {
		added.distinct = &distinctOdds{picked: map[uint64]exact.Rat{}}
		known := !added.Faults.Has(UnknownWeight | BadWeight | BadMiss | UnknownCount | UnevenRolls | Empty)
		if known && d.Rolls > int64(added.Pickable()) {
			added.Faults |= FewEntries
		}
	}
}

// addSequence makes a sure draw of each entry, which is rolled as often as the entry is taken.
// A sequence with a fault stays one draw, so that the fault is reported once.
func (b *poolBuilder) addSequence(d Draw) {
	left := -d.Rolls
	d.Rolls, d.InOrder, d.Miss = left, true, exact.Rat{}
	for i := range d.Entries {
		d.Faults |= d.Entries[i].Faults
	}
	if d.Pickable() == 0 && !d.Faults.Has(UnknownWeight|BadWeight) {
		d.Faults |= Empty
	}
	if d.Faults != 0 {
		b.draws = append(b.draws, d)
		return
	}
	for i := range d.Entries {
		e := &d.Entries[i]
		taken, fits := e.Weight.Int64()
		if !fits || taken > left {
			taken = left
		}
		left -= taken
		e.Whole = 1
		b.draws = append(b.draws, Draw{
			Row: e.Row, Rolls: taken, InOrder: true, Entries: slices.Clip(d.Entries[i : i+1]), Sum: e.Weight, WholeTotal: 1,
		})
	}
}
