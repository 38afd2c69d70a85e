package rule

import "github.com/rulesheet/rulesheet/schema"

// This file keeps a loop from redoing, for each entry, what does not depend on that entry.

// version tells one value of an expression from the next, without working either out.
type version struct{ row, stamp int }

// set gives a slot a value, and so a new version to all that depends on it.
func (e *env) set(slot int, v value) {
	e.clock++
	e.slots[slot], e.stamps[slot] = v, e.clock
}

func (e *env) versionOf(x *expr) (v version) {
	if x.columns != nil || e.explaining {
		v.row = e.row + 1
	}
	for slot, rest := 0, x.slots; rest != 0; slot, rest = slot+1, rest>>1 {
		if rest&1 != 0 {
			v.stamp = max(v.stamp, e.stamps[slot])
		}
	}
	return v
}

// latest is an expression's last value.
type latest struct {
	version
	value value
	facts uint64
}

// hoisted makes a call within a loop run once, if it does not depend on the loop's entry.
func (c *compiler) hoisted(x *expr) *expr {
	loop := c.bound("#")
	if x == nil || loop == nil || x.literal != nil || x.slots>>loop.slot != 0 {
		return x
	}
	eval := x.eval
	x.eval = func(e *env) value {
		now := e.versionOf(x)
		if kept := e.latest[x]; kept != nil && kept.version == now {
			e.facts += kept.facts
			return kept.value
		}
		facts := e.facts
		v := eval(e)
		if e.stop == nil {
			e.latest[x] = &latest{now, v, e.facts - facts}
		}
		return v
	}
	return x
}

// appendCells appends a key of the present row's cells in some columns, if all are sound.
func (e *env) appendCells(key []byte, table *schema.Table, columns []*schema.Column) (_ []byte, ok bool) {
	rows := e.build.Rows(table)
	for _, column := range columns {
		if !e.sound(rows, e.row, column) {
			return key, false
		}
		key = rows.At(e.row, column).AppendKey(key)
	}
	return key, true
}
