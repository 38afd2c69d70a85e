package schema

import "slices"

// Subset returns a build in which a table has only some of its rows, given in sheet order.
func (b *Build) Subset(t *Table, rows []int) *Build {
	all := b.Rows(t)
	some := &Rows{Table: t, grids: all.grids, origins: gather(all.origins, rows), moved: map[cellID]origin{}, keys: &keyIndex{}}
	for _, vector := range all.columns {
		some.columns = append(some.columns, vector.pick(rows))
	}
	for cell, from := range all.moved {
		if row, kept := slices.BinarySearch(rows, cell.row); kept {
			some.moved[cellID{row, cell.column}] = from
		}
	}
	subset := *b
	subset.Tables = slices.Clone(b.Tables)
	subset.Tables[t.Index] = some
	return &subset
}
