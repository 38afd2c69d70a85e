package schema

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// collection is a list, a map or flags, whose entries are being read from cells of their own.
type collection struct {
	t     *Type
	parts *Vector
	start int
	isBad bool
	// seen holds a map's keys, once there are too many to search.
	seen map[Value]bool
}

// entries reads a value whose entries lie across columns, leaving out the blank ones; or down a record's rows.
func (r *columnReader) entries(t *Type, l *Layout, owner *Vector) Value {
	parts := owner.arena()
	c := collection{t: t, parts: parts, start: parts.length}
	switch {
	case l.nests:
		r.addNestedRows(&c, l)
	case l.goesDown():
		r.addRows(&c, l)
	default:
		for _, entry := range l.Parts {
			r.add(&c, entry)
		}
	}
	if c.isBad || l.goesDown() && r.isDoubtful() {
		return parts.since(c.start).markedBad()
	}
	value, bad := finishList(t, parts, c.start, "")
	if bad != nil {
		return r.fail(bad, &r.top, l.first())
	}
	// A list within a record's later rows is known by its own first cell, not by the column's.
	if r.top.record != r.top.first {
		value.col = r.top.spot(l.first())
	}
	return value
}

// add reads an entry, unless it is blank.
func (r *columnReader) add(c *collection, entry *Layout) {
	switch {
	case entry.key != nil:
		r.addKeyed(c, entry)
	case c.t.Kind != KindMap && r.appendUsual(c.t.Elem, entry, c.parts):
	case !r.isFilled(entry):
		if r.column.BlankEntry != nil && c.t == r.column.Type {
			c.parts.append(r.value(c.t.Elem, r.column.BlankEntry, entry, c.parts))
		}
	case c.t.Kind == KindMap:
		r.addPair(c, entry)
	default:
		value := r.value(c.t.Elem, nil, entry, c.parts)
		c.isBad = c.isBad || value.IsBad()
		appendElement(c.t, c.parts, value)
	}
}

func (r *columnReader) addPart(c *collection, t *Type, l *Layout) {
	if !r.appendUsual(t, l, c.parts) {
		value := r.value(t, nil, l, c.parts)
		c.isBad = c.isBad || value.IsBad()
		c.parts.append(value)
	}
}

func (r *columnReader) addKeyed(c *collection, entry *Layout) {
	l := entry.Parts[0]
	if !r.isFilled(l) {
		return
	}
	key := *entry.key
	key.col |= r.top.mark
	if c.t.Kind == KindMap {
		c.isBad = c.isBad || key.IsBad()
		c.parts.append(key)
		r.addPart(c, c.t.Elem, l)
		return
	}
	isSet := r.value(boolType, nil, l, c.parts)
	c.isBad = c.isBad || isSet.IsBad() || isSet.Bool() && key.IsBad()
	if isSet.Bool() {
		key.col = isSet.col
		c.parts.append(key)
	}
}

func (r *columnReader) addPair(c *collection, entry *Layout) {
	at, slot := c.parts.length, entry.first()
	switch {
	case entry.isStream:
		pair := r.stream(entryOf(c.t), nil, entry, &Vector{})
		if pair.IsBad() {
			c.isBad = true
			return
		}
		c.parts.append(pair.Part(0))
		c.parts.append(pair.Part(1))
	case entry.Parts != nil:
		r.addPart(c, c.t.Key, entry.Parts[0])
		r.addPart(c, c.t.Elem, entry.Parts[1])
	case !r.addPairInCell(c, slot):
		c.isBad = true
		return
	}
	switch key := c.parts.At(at).Bare(); {
	case key.IsNull():
		text := celltext.Written(r.top.grid.cell(r.top.record, slot))
		r.fail(nullKey(text), &r.top, slot)
		c.isBad = true
	case key.IsSet() && c.repeats(key, at):
		text := celltext.Written(r.top.grid.cell(r.top.record, slot))
		r.fail(repeatedKey(text, c.t.Key.TextIn(key, r.top.parser.dates.Zone)), &r.top, slot)
		c.isBad = true
	}
}

func (r *columnReader) addPairInCell(c *collection, slot int) (ok bool) {
	cell := r.top.grid.cell(r.top.record, slot)
	var key, value Value
	bad := notInParts(c.t, cell)
	if bad == nil {
		key, value, bad = r.top.parser.pair(c.t, celltext.Written(cell), c.parts)
	}
	if bad != nil {
		r.fail(orConverted(bad, c.t, cell), &r.top, slot)
		return false
	}
	c.parts.append(key)
	c.parts.append(value)
	c.parts.stamp(c.parts.length-2, c.parts.length, r.top.spot(slot))
	return true
}

// repeats reports whether the key at an index is among those before it.
func (c *collection) repeats(key Value, at int) bool {
	const fewKeys = 12
	if at-c.start < 2*fewKeys {
		for i := c.start; i < at; i += 2 {
			if c.parts.IntAt(i) == key.num && c.parts.At(i).Bare() == key {
				return true
			}
		}
		return false
	}
	if c.seen == nil {
		c.seen = map[Value]bool{}
		for i := c.start; i < at; i += 2 {
			c.seen[c.parts.At(i).Bare()] = true
		}
	}
	isRepeated := c.seen[key]
	c.seen[key] = true
	return isRepeated
}

func (r *columnReader) isDoubtful() bool {
	down := r.top.grid.down
	return down != nil && down.doubtful[r.top.first]
}

// gap counts the blank rows since the last entry. Rows that a sheet does not store are blank too.
type gap struct {
	// next is the number of the row after the last that was seen, and first that of the first blank one.
	next, first, rows int
}

// reach moves on to a row, over those that are not stored.
func (g *gap) reach(number int) {
	if g.next != 0 {
		g.widen(g.next, number-g.next)
	}
	g.next = number + 1
}

func (g *gap) widen(number, rows int) {
	if g.rows == 0 {
		g.first = number
	}
	g.rows += rows
}

// addRows reads an entry from each row.
func (r *columnReader) addRows(c *collection, l *Layout) {
	from, entry := &r.top, l.Parts[0]
	g, start, end := from.grid, from.record, from.end
	var blanks gap
	// last is where the last entry is, or -1.
	last := -1
	for row := start; row < end; row++ {
		from.record, from.end = row, row+1
		number := g.upright.Row(int(row)).Number()
		blanks.reach(number)
		switch {
		case g.down.passes(row):
		case blanks.rows == 0 && c.t.Kind == KindList && r.appendUsual(c.t.Elem, entry, c.parts):
			last = c.parts.length - 1
		case !from.isFilled(entry):
			blanks.widen(number, 1)
		default:
			if blanks.rows > 0 {
				r.bridge(c, l, blanks, last)
				blanks.rows = 0
			}
			last = c.parts.length
			r.add(c, entry)
		}
	}
	from.record, from.end = start, end
}

// addNestedRows reads entries that go on for several rows themselves. Each starts where one of its other fields is filled.
func (r *columnReader) addNestedRows(c *collection, l *Layout) {
	from, entry := &r.top, l.Parts[0]
	g, start, end := from.grid, from.record, from.end
	isStart := func(row int32) bool { return !g.down.passes(row) && g.firstOwn(row, l.starts) != 0 }
	var blanks gap
	row := start
	for ; row < end; row++ {
		number := g.upright.Row(int(row)).Number()
		blanks.reach(number)
		if g.down.passes(row) {
			continue
		}
		if g.someCell(row, row+1, entry, isFilled) {
			break
		}
		blanks.widen(number, 1)
	}
	if row < end && blanks.rows > 0 {
		r.bridge(c, l, blanks, -1)
	}
	for row < end {
		from.record = row
		for row++; row < end && !isStart(row); {
			row++
		}
		from.end = row
		if len(l.starts) > 0 && !r.hasAny(l.starts) {
			r.failStart(c, l)
		} else {
			r.add(c, entry)
		}
	}
	from.record, from.end = start, end
}

func (r *columnReader) hasAny(slots []int) bool {
	for _, slot := range slots {
		if isFilled(r.top.grid.cell(r.top.record, slot)) {
			return true
		}
	}
	return false
}

// failStart reports the inner entries that come before the first entry that could hold them.
func (r *columnReader) failStart(c *collection, l *Layout) {
	g := r.top.grid
	slot := cmp.Or(g.firstOwn(r.top.record, l.slots()), l.first())
	r.fail(badcell.Coded(diag.Read, celltext.Written(g.cell(r.top.record, slot)),
		message.New("{@cell} continues an entry of {column}, but none has started.", l.down.Name),
		message.New("Start one by filling in {headers:or}.", lists.Map(l.starts, g.slotHeader))), &r.top, slot)
	c.isBad = true
}

// bridge deals with the blank rows above an entry, which would otherwise shift it. Last is where the entry before them is, or -1.
func (r *columnReader) bridge(c *collection, l *Layout, blanks gap, last int) {
	g, slot := r.top.grid, l.first()
	switch {
	case l.down.SkipBlanks, r.isDoubtful():
	case l.down.Fill && last >= 0:
		// An entry that says "none" is not kept, and so neither are its copies.
		for i := 0; i < blanks.rows && last < c.parts.length; i++ {
			c.parts.append(c.parts.At(last))
		}
	case c.t.Kind == KindList && c.t.Elem.Optional:
		for range blanks.rows {
			c.parts.append(Null())
		}
	default:
		hint := message.New("Fill it in, or move the later entries up. To allow it, set `fill: true` to repeat the entry above, or `skipBlanks: true` to leave it out.")
		if l.down.Fill || c.t.Kind == KindMap {
			hint = message.New("Fill it in, or move the later entries up.")
		}
		bad := badcell.Coded(diag.Required, "",
			message.New("{@cell} is blank, but a later entry follows, which would take its place."), hint)
		r.failAt(bad, g.placeOf(blanks.first, slot), "", g.slotName(slot, r.column))
		c.isBad = true
	}
}
