package ingest

import (
	"cmp"
	"slices"
)

// WithMergedRows returns the sheet with an empty row for each that stores nothing, but that a filled cell is merged down into.
func (s *Sheet) WithMergedRows() *Sheet {
	byNumber := func(row rowEntry, number int) int { return cmp.Compare(int(row.number), number) }
	var added []rowEntry
	next := 0
	for _, merge := range slices.SortedFunc(slices.Values(s.Merges), func(a, b Merge) int { return cmp.Compare(a.Top, b.Top) }) {
		top, isStored := slices.BinarySearchFunc(s.rows, merge.Top, byNumber)
		if !isStored || s.Row(top).Cell(merge.Left).Kind == Blank {
			continue
		}
		for next = max(next, merge.Top+1); next <= merge.Bottom; next++ {
			if _, isStored := slices.BinarySearchFunc(s.rows, next, byNumber); !isStored {
				added = append(added, rowEntry{number: uint32(next)})
			}
		}
	}
	if added == nil {
		return s
	}
	padded := *s
	padded.rows = slices.Concat(s.rows, added)
	slices.SortFunc(padded.rows, func(a, b rowEntry) int { return cmp.Compare(a.number, b.number) })
	return &padded
}
