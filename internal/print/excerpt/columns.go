package excerpt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const maxCols = 7

// chooseCols takes the faulty and related columns, then those that help most to recognise the row.
func chooseCols(grid *schema.Grid, d *diag.Diagnostic, near []diag.Related) (cols []int) {
	add := func(col int) {
		if col > 0 && len(cols) < maxCols && !slices.Contains(cols, col) {
			cols = append(cols, col)
		}
	}
	add(d.Col)
	for _, related := range near {
		add(related.Col)
	}
	marked := len(cols)
	wholeRow := d.Code == diag.Read || d.Col == 0 && d.Row == grid.HeaderRow
	if t := grid.Table; t != nil && (!t.Constants || t.Record) && !wholeRow {
		for _, column := range slices.Concat(t.Key, ruleColumns(t, d), meaningColumns(t, d.Code)) {
			// That leaves out a struct's fields, which have no column of the sheet.
			if slices.Contains(t.Columns, column) {
				add(grid.Col(column))
			}
		}
	}
	// With nothing else to know the row by, show one more cell, or all that fit if no one cell is at fault.
	if row, ok := grid.UprightRow(d.Row); ok && len(cols) == marked {
		for col := range row.Cells() {
			add(col)
			if !wholeRow && d.Col != 0 && len(cols) > marked {
				break
			}
		}
	}
	for _, col := range headingCols(grid, d.Col) {
		add(col)
	}
	slices.Sort(cols)
	return cols
}

// headingCols returns where the header of a column that is read was typed, which for a merged or tall one is further left.
func headingCols(grid *schema.Grid, col int) (cols []int) {
	if !grid.Reads(col) || grid.Table.Matrix {
		return nil
	}
	leftmost := 0
	for _, number := range grid.HeaderRows() {
		row, _ := grid.UprightRow(number)
		nearest := 0
		for at := range row.Cells() {
			if at <= col {
				nearest = at
			}
		}
		if nearest > leftmost {
			leftmost = nearest
			cols = append(cols, nearest)
		}
	}
	return cols
}

// meaningColumns returns the columns that give a row its part in a pool, ladder or the like.
func meaningColumns(t *schema.Table, code diag.Code) (columns []*schema.Column) {
	if code == diag.Claim {
		return t.Columns
	}
	for _, meaning := range t.Meanings() {
		columns = append(columns, meaning.Group.Columns...)
		for _, role := range meaning.Roles {
			if role.Identifies || slices.Contains(role.Explains, code) {
				columns = append(columns, role.Columns...)
			}
		}
	}
	return columns
}

// ruleColumns returns the columns that a broken assert names, or that the faulty cell depends on. Some are nil.
func ruleColumns(t *schema.Table, d *diag.Diagnostic) (columns []*schema.Column) {
	for _, assert := range t.Asserts {
		// A baseline knows an assert by its source, which the row's values follow.
		if d.Code == diag.Assert && strings.HasPrefix(d.Value, assert.That+": ") {
			columns = append(columns, assert.Rule.Columns()...)
		}
	}
	for _, column := range t.Columns {
		// Likewise the condition of a wonFrom, by its column.
		if d.Code == diag.Assert && d.Value == "when: "+column.Name {
			columns = append(columns, column)
		}
	}
	if column := t.Column(d.Column); column != nil {
		if ref := column.Type.Ref; ref != nil {
			columns = append(columns, ref.By)
		}
		if union := column.Type.Union; union != nil {
			columns = append(columns, union.By)
		}
	}
	return columns
}
