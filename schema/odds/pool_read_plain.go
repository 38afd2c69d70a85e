package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

// plain returns a column's values if every one is a sound, set scalar of one of the kinds; else nil.
func (c cells) plain(column *schema.Column, kinds ...schema.Kind) *schema.Vector {
	if column == nil || c.sound != nil || !slices.Contains(kinds, column.Type.Plain().Kind) || !c.rows.Column(column).Plain() {
		return nil
	}
	return c.rows.Column(column)
}

var signedKinds = []schema.Kind{schema.KindInt, schema.KindInt32, schema.KindUint32}

// allColumnsSound reports whether every cell of the columns, and of their tags, is sound.
func (c cells) allColumnsSound(columns ...*schema.Column) bool {
	return c.sound == nil && !slices.ContainsFunc(columns, func(column *schema.Column) bool {
		return column != nil && (c.rows.Column(column).HasBad() || !c.allColumnsSound(tagOf(column)))
	})
}

// groupFinder finds the group that a row's value names, in a column of the same type as the group's.
type groupFinder func(values *schema.Vector, row int) (group int, ok bool)

// plainGroups is groups for one plain column of strings or ints.
func (c cells) plainGroups(column *schema.Column) (groups [][]int, find groupFinder) {
	if values := c.plain(column, schema.KindString); values != nil {
		return groupsBy(values, (*schema.Vector).StrAt)
	}
	if values := c.plain(column, schema.KindInt, schema.KindInt32, schema.KindUint32, schema.KindEnum); values != nil {
		return groupsBy(values, (*schema.Vector).IntAt)
	}
	return nil, nil
}

// groupsBy looks up only the first row of each run, as a group's rows mostly lie together.
func groupsBy[K comparable](values *schema.Vector, at func(*schema.Vector, int) K) ([][]int, groupFinder) {
	rows := make([]int, values.Len())
	var runs [][]int
	for start, row := 0, 0; row < len(rows); row++ {
		rows[row] = row
		if row+1 == len(rows) || at(values, row+1) != at(values, row) {
			runs = append(runs, rows[start:row+1:row+1])
			start = row + 1
		}
	}
	numbers, groups := make(map[K]int32, len(runs)), runs[:0]
	for _, run := range runs {
		if group, known := numbers[at(values, run[0])]; known {
			groups[group] = append(groups[group], run...)
		} else {
			numbers[at(values, run[0])] = int32(len(groups))
			groups = append(groups, run)
		}
	}
	return groups, func(other *schema.Vector, row int) (int, bool) {
		group, found := numbers[at(other, row)]
		return int(group), found
	}
}

// plainPool holds those of a pool's columns that need no test of each cell. The rest are nil.
type plainPool struct {
	weights, least, most *schema.Vector
	// nests holds values that findGroup takes, none of them null or tagged.
	nests     *schema.Vector
	findGroup groupFinder
	// allWin says that an entry which opens no group is sure to win its outcome.
	allWin bool
}

func (p *Pool) plainColumns(findGroup groupFinder) plainPool {
	spec, c := p.Spec, p.cells
	if spec.Entries != nil {
		return plainPool{}
	}
	plain := plainPool{
		weights: c.plain(spec.Weight, signedKinds...), findGroup: findGroup,
		least: c.plain(spec.CountMin, signedKinds...), most: c.plain(spec.CountMax, signedKinds...),
	}
	if findGroup != nil && spec.Nest != nil && tagOf(spec.Nest) == nil && sameValues(spec.Nest.Type.Plain(), p.By[0].Type.Plain()) {
		plain.nests = c.plain(spec.Nest, p.By[0].Type.Plain().Kind)
	}
	plain.allWin = c.allColumnsSound(spec.Outcome...) &&
		(spec.Nest == nil || plain.nests != nil && slices.Contains(spec.Outcome, spec.Nest)) &&
		slices.ContainsFunc(spec.Outcome, func(column *schema.Column) bool { return p.Rows.Column(column).Plain() })
	return plain
}
