package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// noteColumn is a sheet's column of notes, with a text for each of the table's rows but the first Head and the last Tail.
type noteColumn struct {
	Name  string   `json:"name"`
	Head  int      `json:"head"`
	Tail  int      `json:"tail"`
	Cells []string `json:"cells"`
}

// changedNotes leaves out what the column at the same index had in earlier rows, which may be nil.
func changedNotes(rows, earlier *schema.Rows) []noteColumn {
	notes := notesOf(rows)
	if len(notes) == 0 || earlier == nil {
		return notes
	}
	before := notesOf(earlier)
	for i := range min(len(notes), len(before)) {
		n, old := &notes[i], before[i].Cells
		n.Head, n.Tail = sameEnds(len(n.Cells), len(old), func(row, oldRow int) bool { return n.Cells[row] == old[oldRow] })
		n.Cells = n.Cells[n.Head : len(n.Cells)-n.Tail]
	}
	return notes
}

// notesOf gathers the columns whose header is empty or starts with "#", and that say something of a row.
func notesOf(rows *schema.Rows) (notes []noteColumn) {
	if rows.Table.Constants || rows.Table.Matrix {
		return nil
	}
	var rowAt map[diag.Place]int
	for _, grid := range rows.Grids() {
		headers := grid.Headers()
		for place, isBesideValues := range grid.Unread() {
			col := place.Col
			if rows.Table.Transpose {
				col = place.Row
			}
			if !isBesideValues || headers[col] != "" && !strings.HasPrefix(headers[col], "#") {
				continue
			}
			if rowAt == nil {
				rowAt = rowsByPlace(rows)
			}
			row, isShown := rowAt[rowOf(grid.RecordPlace(place))]
			if !isShown {
				continue
			}
			name := headers[col]
			if name == "" {
				name = message.String("#notes")
			}
			at := slices.IndexFunc(notes, func(n noteColumn) bool { return n.Name == name })
			if at < 0 {
				at = len(notes)
				notes = append(notes, noteColumn{Name: name, Cells: make([]string, rows.Len())})
			}
			stored, _ := grid.RowAt(place.Row)
			notes[at].Cells[row] = strings.TrimSpace(notes[at].Cells[row] + " " + stored.Cell(place.Col).Shown())
		}
	}
	// The order must not depend on which row has the first note.
	slices.SortFunc(notes, func(a, b noteColumn) int { return cmp.Compare(a.Name, b.Name) })
	return notes
}

func rowsByPlace(rows *schema.Rows) map[diag.Place]int {
	rowAt := make(map[diag.Place]int, rows.Len())
	for row := range rows.Len() {
		rowAt[rowOf(rows.RowPlace(row))] = row
	}
	return rowAt
}
