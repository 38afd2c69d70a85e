package schema

import (
	"math/bits"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// headSlots lists the slots that start a record: the key's, or else all that do not go down.
func (b *binder) headSlots() []int {
	if slots := b.keySlots(); slots != nil {
		return slots
	}
	return b.grid.ownSlots()
}

// keySlots is nil unless the sheet has the whole key.
func (b *binder) keySlots() (slots []int) {
	for _, column := range b.grid.Table.Key {
		if b.grid.Layout(column) == nil {
			return nil
		}
		slots = append(slots, b.grid.Layout(column).slots()...)
	}
	return slots
}

// joiner makes records of the rows that continue one another.
type joiner struct {
	*binder
	// heads are the slots that start a record, others those that only its first row may fill too, and downs the rest.
	heads, others, downs []int
	records              []int32
	// isOpen says that the last record has not yet ended.
	isOpen bool
	// lost is the first row of a record that is no data, if the rows now continue that; or -1.
	lost int32
	// isReported says that the rows up to the next record are accounted for.
	isReported bool
	// nests are the lists whose entries go on for several rows.
	// lostEntry gives the first row of one's last entry, if that is no data.
	nests     []*Layout
	lostEntry map[*Layout]int32
}

// joinRows leaves only the first row of each record in the grid's list.
func (b *binder) joinRows() {
	g := b.grid
	j := &joiner{binder: b, heads: b.headSlots(), downs: g.downSlots(), lost: -1, nests: g.nests(), lostEntry: map[*Layout]int32{}}
	j.others = lists.Filter(g.ownSlots(), func(slot int) bool { return !slices.Contains(j.heads, slot) })
	g.down = &downRows{
		ends: make([]int32, g.upright.Len()), passed: make([]bool, g.upright.Len()), doubtful: map[int32]bool{},
		shift: bits.Len(uint(slices.Max(slices.Concat(j.heads, j.others, j.downs, []int{0})))),
	}
	data := g.records
	for row := int32(b.firstDataIndex()); int(row) < g.upright.Len(); row++ {
		if len(data) == 0 || data[0] != row {
			j.passOver(row)
			continue
		}
		data = data[1:]
		// Where nothing could start a record, or there is just the one, the first row does.
		if g.firstOwn(row, j.heads) != 0 || j.records == nil && (len(j.heads) == 0 || g.Table.Record) {
			j.end(row)
			j.records = append(j.records, row)
			j.isOpen, j.lost, j.isReported = true, -1, false
			clear(j.lostEntry)
		} else {
			j.goOn(row)
		}
	}
	j.end(int32(g.upright.Len()))
	g.records = j.records
}

func (j *joiner) end(before int32) {
	if !j.isOpen {
		return
	}
	g, record := j.grid, j.records[len(j.records)-1]
	j.isOpen = false
	if j.isOneTallRow(record, before) {
		before = record + 1
	}
	most := int32(inHeader >> g.down.shift)
	g.down.ends[record] = record + min(before-record, most)
	if before-record > most {
		g.down.doubtful[record] = true
		j.report(problem.Problem{
			Code: diag.Limit, Place: g.place(record, 0),
			Message: message.New("The record goes on for more than {limit:grouped} rows, the limit in a sheet this wide.", most),
			Hint:    message.New("Split the record, or move its columns to the left."),
		})
	}
}

// isOneTallRow reports whether a record's key is merged down over rows that have no entry of their own.
// Such a record looks like one row, so a merged entry is not repeated.
func (j *joiner) isOneTallRow(record, before int32) bool {
	g := j.grid
	if before == record+1 || len(j.heads) == 0 || g.locate(record+1, j.heads[0]).index > int(record) {
		return false
	}
	for row := record + 1; row < before; row++ {
		if g.firstOwn(row, j.downs) != 0 {
			return false
		}
	}
	return true
}

// passOver takes note of a row that is no data. If it began a record, the rows that follow are not the last record's.
func (j *joiner) passOver(row int32) {
	g := j.grid
	if col, _ := firstFilled(g.upright.Row(int(row)), 1); !j.skipped[int(row)] && (col == 0 || j.isData(int(row))) {
		return
	}
	if j.beganRecord(row) {
		j.end(row)
		j.lost, j.isReported = row, false
	}
	for _, nest := range j.nests {
		if slices.ContainsFunc(nest.starts, func(slot int) bool { return j.hasUnmarked(row, slot) }) && j.wasData(int(row)) {
			j.lostEntry[nest] = row
		}
	}
	g.down.passed[row] = true
}

// beganRecord tells the first row of a record from a remark, and from an entry that is commented out.
// Only its key need be sound, since a record is often commented out because it is unfinished.
func (j *joiner) beganRecord(row int32) bool {
	g := j.grid
	at := slices.IndexFunc(j.heads, func(slot int) bool { return j.hasUnmarked(row, slot) })
	if _, isRuledOut := g.ruledOut[int(row)]; at < 0 || isRuledOut {
		return at >= 0
	}
	head := lists.Find(g.Table.Columns, func(c *Column) bool { return g.Layout(c) != nil && g.Layout(c).Slot == j.heads[at] })
	if head == nil || head.Type.Plain().Kind == KindString || isUnion(head) {
		return j.wasData(int(row))
	}
	_, bad := newParser(g.Table.Reading).cell(head.Type, nil, celltext.Of(j.uncommented(row, g.Layout(head))), &Vector{})
	return bad == nil
}

func (j *joiner) hasUnmarked(row int32, slot int) bool {
	return j.grid.hasOwn(row, slot) && j.uncommented(row, &Layout{Slot: slot}) != ""
}

// goOn checks a row that continues a record.
func (j *joiner) goOn(row int32) {
	g := j.grid
	switch stray := g.firstOwn(row, j.others); {
	case len(g.broken) > 0 && g.broken[int(row)]:
		g.down.passed[row] = true
		j.doubt()
	case stray != 0:
		j.reportStray(row, stray)
	case !j.isOpen && !j.isReported:
		j.reportOrphan(row)
	case j.isOpen && len(j.lostEntry) > 0:
		j.checkLostEntries(row)
	}
}

// checkLostEntries reports a row that continues an entry which is no data, and so would join the entry above that.
func (j *joiner) checkLostEntries(row int32) {
	g := j.grid
	for _, nest := range j.nests {
		lost, isLost := j.lostEntry[nest]
		slot := g.firstOwn(row, nest.slots())
		if !isLost || slot == 0 {
			continue
		}
		delete(j.lostEntry, nest)
		if g.firstOwn(row, nest.starts) == 0 {
			j.reportRow(row, slot,
				message.New("The {row} continues the entry in {first}, which is commented out or skipped.",
					g.lineNoun(), g.lineName(g.upright.Row(int(lost)).Number())),
				message.New("Leave out all the rows of that entry, or none."))
			j.doubt()
			clear(j.lostEntry)
		}
	}
}

// reportOrphan reports the entries of a row that has no record to continue.
func (j *joiner) reportOrphan(row int32) {
	g := j.grid
	switch entry := g.firstOwn(row, j.downs); {
	case entry == 0:
	case j.lost < 0:
		j.reportRow(row, entry, message.New("The {row} has no key, and there is no record before it to continue.", g.lineNoun()),
			message.New("Fill in {headers:and}.", lists.Map(j.heads, g.slotHeader)))
	case !j.goesWithItsRecord(row):
		j.reportRow(row, entry,
			message.New("The {row} continues the record in {first}, which is commented out or skipped.",
				g.lineNoun(), g.lineName(g.upright.Row(int(j.lost)).Number())),
			message.New("Leave out all the rows of that record, or none. If that is a remark, make it one cell that starts with {mark} and a space.",
				j.markName()))
	}
}

// goesWithItsRecord reports whether `skipRows` has plainly switched off the whole of the record that a row continues.
// A row of one cell may as well be a heading in the middle of another record.
func (j *joiner) goesWithItsRecord(row int32) bool {
	g := j.grid
	slot, isRuledOut := g.ruledOut[int(j.lost)]
	return isRuledOut && !g.isHeading(int(j.lost)) && !slices.Contains(j.downs, slot) && !g.hasOwn(row, slot)
}

func (j *joiner) reportStray(row int32, slot int) {
	g := j.grid
	text := celltext.Written(g.cell(row, slot))
	j.reportRow(row, slot,
		message.New("{text:quoted} would be lost: {name} has one value for a whole record, and with no {key:or} this is not the start of one.",
			text, g.slotName(slot, &Column{}), lists.Map(j.heads, g.slotHeader)),
		message.New("If a new record starts here, give it its key. If not, clear the cell, or merge it with the record's first."))
	j.doubt()
}

func (j *joiner) reportRow(row int32, slot int, text, hint message.Text) {
	g := j.grid
	j.report(problem.Problem{
		Code: diag.Read, Place: g.place(row, slot), Value: celltext.Written(g.cell(row, slot)), Message: text, Hint: hint,
	})
	j.lostRows, j.isReported = true, true
}

func (j *joiner) doubt() {
	if j.isOpen {
		j.grid.down.doubtful[j.records[len(j.records)-1]] = true
	}
}

// suggestDown adds to the hint for a blank key under a filled one, as a record of several rows has.
func suggestDown(rows *Rows, problems []rowProblem) {
	key := rows.Table.Key
	if len(problems) == 0 || len(key) == 0 || rows.Table.Matrix || rows.Table.goesDown() {
		return
	}
	for i := range problems {
		p := &problems[i]
		if p.Code != diag.Required || p.Column != key[len(key)-1].Name {
			continue
		}
		g, record := rows.source(p.row, key[0])
		isBlank := func(c *Column) bool { return g.firstOwn(record, g.Layout(c).slots()) == 0 }
		if record != g.records[0] && lists.All(key, isBlank) {
			p.Hint = message.Join(p.Hint,
				message.New("If a record goes on for several rows, make the columns that do so lists, with `down: true`."))
		}
	}
}
