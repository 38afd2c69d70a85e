package annotate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// tint is a marked cell's colour. Of several, the highest shows.
type tint int

const (
	relatedTint tint = iota
	warningTint
	errorTint
)

var tintColors = [...]string{relatedTint: "DDE8FA", warningTint: "FFE699", errorTint: "FFB3B8"}

func tintOf(d diag.Diagnostic) tint {
	if d.Severity == diag.Warning {
		return warningTint
	}
	return errorTint
}

// mark colours the problems' cells, and gives each problem's first cell its message.
func (b *markedBook) mark(problems []diag.Diagnostic) {
	tints, notes := map[diag.Place]tint{}, map[diag.Place][]string{}
	for _, d := range problems {
		cells := b.cellsOf(d.Place, d.Table)
		for _, cell := range cells {
			tints[cell] = max(tints[cell], tintOf(d))
		}
		if len(cells) > 0 {
			notes[cells[0]] = append(notes[cells[0]], strings.TrimSpace(headingOf(d)+"\n"+d.Message+"\n"+d.Hint))
		}
		for _, related := range d.Related {
			if related.File == d.File && related.Col != 0 {
				for _, cell := range b.cellsOf(related.Place, d.Table) {
					tints[cell] = max(tints[cell], relatedTint)
				}
			}
		}
	}
	styles := map[[2]int]int{}
	for _, cell := range slices.SortedFunc(maps.Keys(tints), diag.Place.Compare) {
		old, err := b.GetCellStyle(cell.Sheet, cell.Cell())
		b.Check(err)
		key := [2]int{old, int(tints[cell])}
		if _, known := styles[key]; !known {
			styles[key] = b.refilled(old, tintColors[tints[cell]])
		}
		b.SetStyle(cell.Sheet, cell.Col, cell.Row, styles[key])
		if notes[cell] != nil {
			b.Note(cell.Sheet, cell.Col, cell.Row, strings.Join(notes[cell], "\n\n"))
		}
	}
}

// cellsOf returns the copy's cells that a place covers: one, or a row's, or none.
func (b *markedBook) cellsOf(place diag.Place, table string) (cells []diag.Place) {
	tab := cmp.Or(b.textTab, place.Sheet)
	if place.Row == 0 || !slices.Contains(b.GetSheetList(), tab) {
		return nil
	}
	first := max(1, place.Col)
	last := first
	if grid := b.project.Grid(place, table); grid != nil && place.Col == 0 {
		if row, ok := grid.RowAt(place.Row); ok {
			last = max(1, row.Width())
		}
	}
	for col := first; col <= last; col++ {
		cells = append(cells, diag.Place{Sheet: tab, Row: place.Row, Col: col})
	}
	return cells
}

// refilled returns a style that differs from another in its colour alone. It
// copies the stored record, as GetStyle leaves out what excelize has no name for.
func (b *markedBook) refilled(style int, color string) int {
	filled := b.Style(excelize.Style{Fill: workbook.Fill(color)})
	records := b.Styles.CellXfs
	if style >= len(records.Xf) {
		return filled
	}
	record := records.Xf[style]
	record.FillID, record.ApplyFill = records.Xf[filled].FillID, new(true)
	records.Xf = append(records.Xf, record)
	records.Count = len(records.Xf)
	return len(records.Xf) - 1
}

func headingOf(d diag.Diagnostic) string {
	return message.String("{severity}[{code}]{? in the edition {edition}}", d.Severity, d.Code, d.Edition)
}
