package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// findRecords recognises rows that go on with the record above them: their first column is blank, and elsewhere it is a key.
func (t *table) findRecords() {
	if t.transposed && len(t.rows) == 1 {
		t.layout = "record"
	}
	key := t.columns[0]
	if t.layout != "" || len(t.rows) == 0 || key.gathered != oneCell || key.byRow[0] == blank || !key.hasBlanks() {
		return
	}
	var heads, more []int
	for row, index := range key.byRow {
		if index == blank {
			more = append(more, row)
		} else {
			heads = append(heads, row)
		}
	}
	goesOn := lists.Filter(t.columns, func(c *column) bool {
		return slices.ContainsFunc(more, func(row int) bool { return c.byRow[row] != blank })
	})
	stays := lists.Count(t.columns[1:], func(c *column) bool { return !slices.Contains(goesOn, c) && len(c.distinct) > 0 })
	isMarked := slices.ContainsFunc(goesOn, func(c *column) bool { return strings.HasPrefix(c.header, "*") })
	// A row that lacks only its id has more likely lost it.
	isFew := len(more) < 2 || 5*len(more) < len(t.rows)
	switch {
	case len(key.distinct) < len(heads) || slices.ContainsFunc(goesOn, func(c *column) bool { return c.gathered != oneCell }):
	case !isMarked && isFew && (stays == 0 || 3*stays < len(goesOn)):
	case stays == 0 && !isMarked && len(goesOn) > 1 && t.Types.Number() == 0:
		t.fillDown(key)
	default:
		t.joinRows(heads, goesOn)
	}
}

// fillDown reads a first column that names a group once, for all its rows.
func (t *table) fillDown(c *column) {
	c.fill = true
	first := slices.Index(c.byRow, blank)
	t.doubt(c.name, "{cell} is blank, and takes the value above it. If it was only forgotten, fill it in and take out `fill`.",
		t.place(t.rows[first], c.col).Cell())
	for row, index := range c.byRow {
		if index == blank {
			c.byRow[row] = c.byRow[row-1]
		}
	}
}

// joinRows makes a list of each column that goes on, and leaves one row for each record.
func (t *table) joinRows(heads []int, goesOn []*column) {
	key := t.columns[0]
	for _, c := range goesOn {
		c.gathered = down
		for row := 1; row < len(t.rows) && !c.skipBlanks; row++ {
			isBelowBlank := c.byRow[row-1] == blank || t.rows[row-1]+1 < t.rows[row] && t.isBlankRow(t.rows[row]-1)
			if key.byRow[row] == blank && c.byRow[row] != blank && isBelowBlank {
				c.skipBlanks = true
				t.doubt(c.name, "{cell} is under a blank, which `skipBlanks` leaves out, so that the entry moves up. If a blank repeats the entry above, write `fill: true` instead.",
					t.place(t.rows[row], c.col).Cell())
			}
		}
	}
	for _, c := range t.columns {
		c.byRow = lists.Map(heads, func(row int) int { return c.byRow[row] })
	}
	t.rows = lists.Map(heads, func(row int) int { return t.rows[row] })
	t.key = []*column{key}
}

func (t *table) isBlankRow(number int) bool {
	row := rowOf(t.sheet, number)
	return row.Number() != number || firstColumn(row) == 0
}
