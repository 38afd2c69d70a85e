package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// Sound reports whether a cell can be relied on. A model leaves out what
// depends on one that cannot. Nil trusts every cell that could be read, which
// suits a build that has passed its checks.
type Sound func(rows *schema.Rows, row int, c *schema.Column) bool

// cells reads a table's cells together with their soundness.
type cells struct {
	rows  *schema.Rows
	sound Sound
}

// at returns a cell's value, and whether it is sound. An undeclared column is null.
func (c cells) at(row int, column *schema.Column) (schema.Value, bool) {
	if column == nil {
		return schema.Null(), true
	}
	value := c.rows.At(row, column)
	return value, !value.IsBad() && (c.sound == nil || c.sound(c.rows, row, column))
}

// number is at for a number. A null or unsound one is 0.
func (c cells) number(row int, column *schema.Column) (number exact.Rat, sound bool) {
	value, sound := c.at(row, column)
	if sound && value.IsSet() {
		number = column.Type.Exact(value)
	}
	return number, sound
}

func (c cells) allSound(row int, columns []*schema.Column) bool {
	for _, column := range columns {
		if _, sound := c.at(row, column); !sound {
			return false
		}
	}
	return true
}

// singles makes a group of each row whose cells in the columns are sound.
func (c cells) singles(columns []*schema.Column) (groups [][]int, strays []int) {
	numbers := make([]int, c.rows.Len())
	groups = make([][]int, 0, len(numbers))
	for row := range numbers {
		numbers[row] = row
		if c.allSound(row, columns) {
			groups = append(groups, numbers[row:row+1])
		} else {
			strays = append(strays, row)
		}
	}
	return groups, strays
}

// groups parts the rows by the columns, in order of first appearance. A row
// with an unsound cell in one of those or of the others is a stray.
func (c cells) groups(columns []*schema.Column, others ...*schema.Column) (groups [][]int, strays []int) {
	all, strays := c.rows.Groups(columns)
	groups = make([][]int, 0, len(all))
	for _, group := range all {
		kept := group.Rows[:0]
		for _, row := range group.Rows {
			if c.allSound(row, columns) && c.allSound(row, others) {
				kept = append(kept, row)
			} else {
				strays = append(strays, row)
			}
		}
		if len(kept) > 0 {
			groups = append(groups, kept)
		}
	}
	return groups, strays
}

// maxStrays is how many strays are compared with a group before it is taken to lack one.
const maxStrays = 200

// Grouping says how a table's rows were parted into groups.
type Grouping struct {
	Rows *schema.Rows
	// By lists the columns whose values name a group.
	By []*schema.Column
	// Strays lists the rows that an unsound cell keeps out of every group.
	Strays []int

	cells cells
}

// Name returns the name of a row's group: its values, joined with "/".
func (g *Grouping) Name(row int) string { return g.Rows.Name(row, g.By) }

// Lacking returns the strays that may belong with a row: those whose sound cells in
// the columns equal the row's. If unbounded, too much is unknown, and any row may be missing.
func (g *Grouping) Lacking(row int, columns []*schema.Column) (strays []int, unbounded bool) {
	if g.Rows.Incomplete || len(g.Strays) > maxStrays {
		return nil, true
	}
	mayBelong := func(stray int) bool {
		return lists.All(columns, func(column *schema.Column) bool {
			value, sound := g.cells.at(stray, column)
			return !sound || value.Equal(g.Rows.At(row, column))
		})
	}
	return lists.Filter(g.Strays, mayBelong), false
}

// Whole reports whether the group of a row is known to have all of its rows.
func (g *Grouping) Whole(row int) bool {
	strays, unbounded := g.Lacking(row, g.By)
	return !unbounded && len(strays) == 0
}

// MayLack reports whether a group of that name may be among the strays, or the rows that could not be read.
func (g *Grouping) MayLack(name string) bool {
	if g.Rows.Incomplete || len(g.Strays) > maxStrays {
		return true
	}
	return slices.ContainsFunc(g.Strays, func(row int) bool {
		return !g.cells.allSound(row, g.By) || g.Name(row) == name || g.Rows.LocalName(row, g.By) == name
	})
}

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
