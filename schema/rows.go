package schema

import "github.com/rulesheet/rulesheet/schema/diag"

// Rows is a table's typed data. Rows count from 0, in sheet order. It is not
// changed once built, so any number of goroutines may read it.
type Rows struct {
	Table *Table
	// Incomplete says that a sheet could not be read, so rows may be missing.
	// That has been reported. (A missing column's cells are all bad.)
	Incomplete bool

	columns []*Vector
	origins []origin
	// moved holds the cells that were typed elsewhere than in their row.
	moved map[cellID]cellOrigin
}

type origin struct{}
type cellID struct{}
type cellOrigin struct{}

// Len returns the number of rows. A constants table has one.
func (r *Rows) Len() int { return len(r.origins) }

// Column returns the values of one of the table's columns.
func (r *Rows) Column(c *Column) *Vector { return r.columns[c.Index] }

// At returns one cell's value.
func (r *Rows) At(row int, c *Column) Value { return r.columns[c.Index].At(row) }

// AppendJSON appends a row as a JSON object.
func (r *Rows) AppendJSON(out []byte, row int) []byte {
	out = append(out, '{')
	for i, column := range r.Table.Columns {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(AppendJSONString(out, column.Name), ':')
		out = column.Type.AppendJSON(out, r.At(row, column))
	}
	return append(out, '}')
}

// View returns the same rows as another table, whose columns are these of ours, in order.
func (r *Rows) View(t *Table, columns []*Column) *Rows {
	view := &Rows{Table: t, Incomplete: r.Incomplete, origins: r.origins}
	for _, column := range columns {
		view.columns = append(view.columns, r.Column(column))
	}
	return view
}

var _ diag.Place
