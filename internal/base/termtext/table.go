package termtext

import (
	"slices"
	"strings"
)

// Table lays rows out in aligned columns, two spaces apart. A header is a row
// like any other. The zero value is ready to use.
type Table struct {
	Indent string // starts every line
	Right  []int  // the columns, from 0, that align to the right

	rows   [][]string
	widths []int
}

// Row adds a row, making each cell Safe. Rows may differ in length.
func (t *Table) Row(cells ...string) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = Safe(cell)
		if i == len(t.widths) {
			t.widths = append(t.widths, 0)
		}
		t.widths[i] = max(t.widths[i], Width(row[i]))
	}
	t.rows = append(t.rows, row)
}

// Lines returns one line a row, with no trailing spaces, for a caller that
// colours some of them.
func (t *Table) Lines() []string {
	lines := make([]string, len(t.rows))
	for n, row := range t.rows {
		padded := make([]string, len(row))
		for i, cell := range row {
			if slices.Contains(t.Right, i) {
				padded[i] = cells.FillLeft(cell, t.widths[i])
			} else {
				padded[i] = PadRight(cell, t.widths[i])
			}
		}
		lines[n] = strings.TrimRight(t.Indent+strings.Join(padded, "  "), " ")
	}
	return lines
}

// String returns the table with a line feed after each row.
func (t *Table) String() string {
	if len(t.rows) == 0 {
		return ""
	}
	return strings.Join(t.Lines(), "\n") + "\n"
}
