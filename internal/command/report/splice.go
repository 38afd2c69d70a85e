package report

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

// Changes is Part for a page that holds the same part of an earlier report,
// whose unchanged cells are then left out. So a small edit to a large table is a small answer.
func (r *Report) Changes(name string, since *Report) ([]byte, error) {
	rows, earlier := r.part(name).rows, since.part(name).rows
	if rows == nil || earlier == nil {
		return r.Part(name)
	}
	return tabulate(r.Project.Build, rows, earlier)
}

// rowRange is a column's rows from first up to end. Those before and after them are as they were.
type rowRange struct {
	rows       *schema.Rows
	column     *schema.Column
	first, end int
}

// changedIn returns the range of a column that differs from the one at its index in earlier rows, which may be nil.
func changedIn(rows *schema.Rows, c *schema.Column, earlier *schema.Rows) rowRange {
	s := rowRange{rows, c, 0, rows.Len()}
	if earlier == nil || c.Index >= len(earlier.Table.Columns) || !showAlike(c.Type, earlier.Table.Columns[c.Index].Type) {
		return s
	}
	now, before := rows.Column(c), earlier.Column(earlier.Table.Columns[c.Index])
	for s.first < min(s.end, before.Len()) && now.At(s.first).Equal(before.At(s.first)) {
		s.first++
	}
	for end := before.Len(); min(s.end, end) > s.first && now.At(s.end-1).Equal(before.At(end-1)); end-- {
		s.end--
	}
	return s
}

// showAlike reports whether equal values of two types are sure to make equal cells.
func showAlike(a, b *schema.Type) bool {
	if !a.IsScalar() || isInPieces(a) || isInPieces(b) || a.Plain().Kind != b.Plain().Kind {
		return false
	}
	sameMember := func(x, y schema.EnumValue) bool { return x.Name == y.Name && x.Number == y.Number }
	return a.Plain().Kind != schema.KindEnum || slices.EqualFunc(a.Plain().Enum.Values, b.Plain().Enum.Values, sameMember)
}
