package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

// Series is a table whose groups each put their rows in order: a ladder, bands or a chain.
type Series struct {
	Grouping
	// Groups lists each group's rows in rising order, ties in sheet order. The
	// groups are in order of first appearance, and none is empty.
	Groups [][]int
}

// NewLadder orders the rows of a table that declares a ladder by their steps.
func NewLadder(rows *schema.Rows, sound Sound) *Series {
	return newSeries(cells{rows, sound}, rows.Table.Ladder.Group, rows.Table.Ladder.Step)
}

// NewBands orders the rows of a table that declares bands by their starts, an open one first.
func NewBands(rows *schema.Rows, sound Sound) *Series {
	return newSeries(cells{rows, sound}, rows.Table.Bands.Group, rows.Table.Bands.From)
}

func newSeries(c cells, by []*schema.Column, order *schema.Column) *Series {
	s := &Series{Grouping: Grouping{Rows: c.rows, By: by, cells: c}}
	s.Groups, s.Strays = c.groups(by, order)
	values := c.rows.Column(order)
	for _, group := range s.Groups {
		slices.SortStableFunc(group, func(a, b int) int { return order.Type.Compare(values.At(a), values.At(b)) })
	}
	return s
}
