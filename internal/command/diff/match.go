package diff

import (
	"math/bits"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/parallel"
)

// matchRows pairs equal rows wherever they stand, then the others by key. What is left came or went.
func (t *Table) matchRows() {
	old, new := upTo(t.Old.Len()), upTo(t.New.Len())
	old, new = t.match(t.shared, old, new, func(int, int) {})
	partners := map[int]int{}
	if key := t.sharedKey(); (len(key) > 0 || t.New.Table.Constants) && len(old) > 0 && len(new) > 0 {
		old, _ = t.match(key, old, new, func(old, new int) { partners[new] = old })
	}
	for _, row := range new {
		if partner, ok := partners[row]; ok {
			t.Rows = append(t.Rows, Row{Changed, partner, row})
		} else {
			t.Rows = append(t.Rows, Row{Added, -1, row})
		}
	}
	for _, row := range old {
		t.Rows = append(t.Rows, Row{Removed, row, -1})
	}
}

func upTo(count int) []int {
	rows := make([]int, count)
	for row := range rows {
		rows[row] = row
	}
	return rows
}

// sharedKey returns the columns that name a row, or none if a side lacks one of them.
func (t *Table) sharedKey() []sharedColumn {
	var key []sharedColumn
	for _, column := range namingColumns(t.New.Table) {
		at := slices.IndexFunc(t.shared, func(c sharedColumn) bool { return c.columns[1] == column })
		if at < 0 {
			return nil
		}
		key = append(key, t.shared[at])
	}
	return key
}

// match pairs rows that agree in the columns, repeats in sheet order, and returns the others.
// It goes by 64-bit hashes alone: among a million changed rows, the odds of one false pair are under 1 in 10 million.
func (t *Table) match(columns []sharedColumn, old, new []int, paired func(old, new int)) (oldLeft, newLeft []int) {
	hashes := parallel.Map([]int{0, 1}, func(side int) []uint64 {
		hashes := make([]uint64, [2]int{t.Old.Len(), t.New.Len()}[side])
		for i := range columns {
			columns[i].mixInto(hashes, side)
		}
		return hashes
	})
	waiting := newQueues(hashes[0], old)
	taken := make([]bool, t.Old.Len())
	for _, row := range new {
		if partner, ok := waiting.take(hashes[1][row]); ok {
			taken[partner] = true
			paired(partner, row)
		} else {
			newLeft = append(newLeft, row)
		}
	}
	return slices.DeleteFunc(old, func(row int) bool { return taken[row] }), newLeft
}

// queues holds rows by their hash, in an open-addressed table, which is several times as fast as a map here.
type queues struct {
	hashes []uint64
	// A slot holds the first row of its queue, plus one: 0 if it was never used,
	// and negative once its last row is taken. next is the same for each row's follower.
	slots, next []int32
}

func newQueues(hashes []uint64, rows []int) *queues {
	q := &queues{hashes, make([]int32, 2<<bits.Len(uint(len(rows)))), make([]int32, len(hashes))}
	for _, row := range slices.Backward(rows) {
		slot := q.slot(hashes[row])
		q.next[row], *slot = *slot, int32(row+1)
	}
	return q
}

func (q *queues) slot(hash uint64) *int32 {
	for at := hash; ; at++ {
		slot := &q.slots[at&uint64(len(q.slots)-1)]
		if *slot == 0 || *slot > 0 && q.hashes[*slot-1] == hash {
			return slot
		}
	}
}

func (q *queues) take(hash uint64) (row int, ok bool) {
	slot := q.slot(hash)
	if *slot == 0 {
		return 0, false
	}
	row = int(*slot - 1)
	if *slot = q.next[row]; *slot == 0 {
		*slot = -1
	}
	return row, true
}
