package odds

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// field is Field with soundness. A row's entries are read only if their cell is sound.
func (p *Pool) field(e *Entry, c *schema.Column) (schema.Value, bool) {
	if e.Index < 0 || c == nil {
		return p.cells.at(e.Row, c)
	}
	return p.Field(e, c), true
}

// listed reads a row that is a whole pool.
func (b *poolBuilder) listed(d *Draw) {
	spec := b.Spec
	list, sound := b.cells.at(d.Row, spec.Entries)
	if sound {
		for i := range list.Len() {
			b.add(d.Row, i)
		}
	} else {
		d.Faults |= UnknownWeight | UnknownPrize
	}

	if rolls, sound := b.cells.at(d.Row, spec.Rolls); !sound {
		d.Faults |= UnknownCount
	} else if rolls.IsSet() {
		var fits bool
		if d.Rolls, fits = spec.Rolls.Type.Exact(rolls).Int64(); !fits {
			d.Faults |= HugeRolls
		} else if d.Rolls < 0 {
			d.Faults |= BadRolls
		}
	}

	if miss, sound := b.cells.at(d.Row, spec.Miss); !sound {
		d.Faults |= UnknownWeight
	} else if miss.IsSet() {
		if d.Miss = spec.Miss.Type.Exact(miss); d.Miss.Sign() < 0 {
			d.Faults |= BadMiss
		}
	}
}

func (b *poolBuilder) add(row, index int) {
	b.entries = append(b.entries, Entry{Row: row, Index: index, Min: 1, Max: 1, serial: int32(len(b.entries))})
	e := &b.entries[len(b.entries)-1]
	e.Faults = b.readWeight(e) | b.readCount(e) | b.readPrize(e)
}

func (b *poolBuilder) readWeight(e *Entry) Fault {
	spec := b.Spec
	if b.plain.weights != nil {
		e.Weight = exact.Int(b.plain.weights.IntAt(e.Row))
	} else if weight, sound := b.field(e, spec.Weight); sound {
		e.Weight = spec.Weight.Type.Exact(weight)
	} else {
		return UnknownWeight
	}
	if e.Weight.Sign() < 0 || spec.Independent && e.Weight.Cmp(*spec.Total) > 0 {
		return BadWeight
	}
	return 0
}

func (b *poolBuilder) readCount(e *Entry) Fault {
	spec := b.Spec
	if spec.CountMin == nil {
		return 0
	}
	if b.plain.least != nil && b.plain.most != nil {
		e.Min, e.Max = b.plain.least.IntAt(e.Row), b.plain.most.IntAt(e.Row)
	} else if fault := b.readWideCount(e); fault != 0 {
		return fault
	}
	if e.Min < 0 || e.Min > e.Max {
		return BadCount
	}
	return 0
}

func (b *poolBuilder) readWideCount(e *Entry) Fault {
	least, leastSound := b.field(e, b.Spec.CountMin)
	most, mostSound := b.field(e, b.Spec.CountMax)
	if !leastSound || !mostSound {
		return UnknownCount
	}
	// A null count is the default, and a null top makes the range one number.
	leastFits, mostFits := true, true
	if least.IsSet() {
		e.Min, leastFits = b.Spec.CountMin.Type.Exact(least).Int64()
	}
	if e.Max = e.Min; most.IsSet() {
		e.Max, mostFits = b.Spec.CountMax.Type.Exact(most).Int64()
	}
	if !leastFits || !mostFits {
		return HugeCount
	}
	return 0
}
