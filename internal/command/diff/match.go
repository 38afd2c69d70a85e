package diff

import (
	"math/bits"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema"
)

// matchRows pairs equal rows wherever they stand, then the others by key. What is left came or went.
func (t *Table) matchRows() {
	old, new := lists.UpTo(t.Old.Len()), lists.UpTo(t.New.Len())
	_, old, new = t.match(t.shared, old, new)
	edited := map[int]int{}
	if key := t.sharedKey(); (len(key) > 0 || t.New.Table.Constants) && len(old) > 0 && len(new) > 0 {
		var pairs rowPairs
		pairs, old, _ = t.match(key, old, new)
		for i, row := range pairs.new {
			edited[row] = pairs.old[i]
		}
	}
	t.listRows(old, new, edited)
}

// listRows records the rows that have no equal. edited gives the old row of each new one that has the same key.
func (t *Table) listRows(old, new []int, edited map[int]int) {
	for _, row := range new {
		if partner, ok := edited[row]; ok {
			t.Rows = append(t.Rows, Row{Changed, partner, row})
		} else {
			t.Rows = append(t.Rows, Row{Added, -1, row})
		}
	}
	for _, row := range old {
		t.Rows = append(t.Rows, Row{Removed, row, -1})
	}
}

// namingColumns returns a table's key. For a table with none, it returns the
// columns that tell rows apart in its first meaning that has any, though they need not be unique.
func namingColumns(t *schema.Table) []*schema.Column {
	if len(t.Key) > 0 {
		return t.Key
	}
	if isClaims := t.Index < 0; isClaims {
		return []*schema.Column{t.Column("table"), t.Column("group"), t.Column("outcome")}
	}
	for _, meaning := range t.Meanings() {
		meaning.Roles = slices.DeleteFunc(meaning.Roles, func(r schema.Role) bool { return !r.Pairs })
		if len(meaning.Roles) == 0 {
			continue
		}
		var columns []*schema.Column
		for _, column := range meaning.Columns() {
			// A column may have two roles, and a role may be a struct's field.
			if !slices.Contains(columns, column) && slices.Contains(t.Columns, column) {
				columns = append(columns, column)
			}
		}
		return columns
	}
	return nil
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

// rowPairs holds the two rows of each pair at one index.
type rowPairs struct{ old, new []int }

func onePair(old, new int) rowPairs { return rowPairs{[]int{old}, []int{new}} }

// match pairs rows that agree in the columns, repeats in sheet order, and returns the others.
func (t *Table) match(columns []sharedColumn, old, new []int) (pairs rowPairs, oldLeft, newLeft []int) {
	hashes := parallel.Map([]int{0, 1}, func(side int) []uint64 {
		hashes := make([]uint64, [2]int{t.Old.Len(), t.New.Len()}[side])
		for i := range columns {
			columns[i].mixInto(hashes, side)
		}
		return hashes
	})
	// Rows that differ can share a hash. Confirming all pairs a column at a time is several times
	// as fast as confirming each when it is found, so that is done only once some pair proves false.
	pairs, newLeft = newRowSet(hashes[0], old).pair(hashes[1], new, func(_, _ int) bool { return true })
	if slices.Contains(parallel.Map(columns, func(c sharedColumn) bool { return c.differs(pairs) }), true) {
		pairs, newLeft = newRowSet(hashes[0], old).pair(hashes[1], new, func(old, new int) bool {
			return !slices.ContainsFunc(columns, func(c sharedColumn) bool { return c.differs(onePair(old, new)) })
		})
	}
	taken := make([]bool, t.Old.Len())
	for _, row := range pairs.old {
		taken[row] = true
	}
	return pairs, slices.DeleteFunc(old, func(row int) bool { return taken[row] }), newLeft
}

// rowSet holds rows in a chained hash table, which is several times as fast as a map here.
type rowSet struct {
	hashes []uint64
	// A bucket holds its first row plus one, or 0. next is the same for each row's follower.
	buckets, next []int32
}

func newRowSet(hashes []uint64, rows []int) *rowSet {
	s := &rowSet{hashes, make([]int32, 2<<bits.Len(uint(len(rows)))), make([]int32, len(hashes))}
	for _, row := range slices.Backward(rows) {
		bucket := s.bucket(hashes[row])
		s.next[row] = *bucket
		*bucket = int32(row + 1)
	}
	return s
}

func (s *rowSet) bucket(hash uint64) *int32 { return &s.buckets[hash&uint64(len(s.buckets)-1)] }

// pair takes out of the set, for each new row, the first one that has its hash and is accepted.
func (s *rowSet) pair(hashes []uint64, rows []int, accept func(_, _ int) bool) (pairs rowPairs, left []int) {
	pairs = rowPairs{make([]int, 0, len(rows)), make([]int, 0, len(rows))}
	for _, row := range rows {
		link := s.bucket(hashes[row])
		for *link != 0 && (s.hashes[*link-1] != hashes[row] || !accept(int(*link-1), row)) {
			link = &s.next[*link-1]
		}
		if *link == 0 {
			left = append(left, row)
			continue
		}
		pairs.old = append(pairs.old, int(*link-1))
		pairs.new = append(pairs.new, row)
		*link = s.next[*link-1]
	}
	return pairs, left
}
