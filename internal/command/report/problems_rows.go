package report

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// rowsOfProblems returns the row of its table that each problem is in, or -1.
func rowsOfProblems(p *project.Project, found []diag.Diagnostic) []int {
	rows := slices.Repeat([]int{-1}, len(found))
	// unplaced holds, for each table, the problems at each row of its sheets.
	unplaced := map[*schema.Table]map[diag.Place][]int{}
	for i := range found {
		d := &found[i]
		table := p.Spec.Table(d.Table)
		if table == nil || !isOfShownRows(p, d) {
			continue
		}
		if unplaced[table] == nil {
			unplaced[table] = map[diag.Place][]int{}
		}
		place := d.Place
		// A translation in a PO file belongs to the row of its source.
		if len(d.Related) > 0 && p.Build.Catalogue(d.File) != nil {
			place = d.Related[0].Place
		}
		row := rowOf(p.Build.Rows(table).RecordPlace(place))
		unplaced[table][row] = append(unplaced[table][row], i)
	}
	for table, at := range unplaced {
		findRows(p.Build, p.Build.Rows(table), at, rows)
	}
	return rows
}

// isOfShownRows is false for a fault that only another edition has.
func isOfShownRows(p *project.Project, d *diag.Diagnostic) bool {
	return d.Edition == "" || p.Build.Edition != nil
}

func rowOf(place diag.Place) diag.Place {
	return diag.Place{File: place.File, Sheet: place.Sheet, Row: place.Row, Col: place.Col}
}

// findRows gives problems the table's rows that their places are part of.
func findRows(build *schema.Build, rows *schema.Rows, at map[diag.Place][]int, found []int) {
	// A constant, or a patched cell, is typed elsewhere than in its row.
	var scattered []*schema.Column
	if rows.Table.Constants || build.Edition != nil {
		scattered = rows.Table.Columns
	}
	for row := 0; row < rows.Len() && len(at) > 0; row++ {
		claim := func(place diag.Place) {
			if here, ok := at[rowOf(place)]; ok {
				for _, i := range here {
					found[i] = row
				}
				delete(at, rowOf(place))
			}
		}
		claim(rows.RowPlace(row))
		for _, column := range scattered {
			claim(rows.RecordPlace(rows.Place(row, column)))
		}
	}
}
