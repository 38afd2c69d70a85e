package annotate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/print/excerpt"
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
func (b *markedBook) mark(problems []diag.Diagnostic) error {
	// A row is spread over its cells only once, however many problems it has.
	tints, widths, notes := map[diag.Place]tint{}, map[diag.Place]int{}, map[diag.Place][]string{}
	for _, d := range problems {
		if at, ok := b.inCopy(d.Place); ok {
			tints[at] = max(tints[at], tintOf(d))
			notes[firstCell(at)] = append(notes[firstCell(at)], strings.TrimSpace(headingOf(d)+"\n"+d.Message+"\n"+d.Hint))
			if at.Col == 0 && widths[at] == 0 {
				widths[at] = b.rowWidth(d)
			}
		}
		for _, related := range d.Related {
			if at, ok := b.inCopy(related.Place); ok && related.File == d.File && at.Col != 0 {
				tints[at] = max(tints[at], relatedTint)
			}
		}
	}
	for row, width := range widths {
		for at := firstCell(row); at.Col <= width; at.Col++ {
			tints[at] = max(tints[at], tints[row])
		}
		delete(tints, row)
	}
	for _, at := range slices.SortedFunc(maps.Keys(notes), diag.Place.Compare) {
		b.Note(at.Sheet, at.Col, at.Row, strings.Join(notes[at], "\n\n"))
	}
	return b.tintCells(tints)
}

func (b *markedBook) tintCells(tints map[diag.Place]tint) error {
	colors := map[string]map[int]map[int]string{}
	for at, t := range tints {
		if colors[at.Sheet] == nil {
			colors[at.Sheet] = map[int]map[int]string{}
		}
		if colors[at.Sheet][at.Row] == nil {
			colors[at.Sheet][at.Row] = map[int]string{}
		}
		colors[at.Sheet][at.Row][at.Col] = tintColors[t]
	}
	for _, tab := range slices.Sorted(maps.Keys(colors)) {
		if err := b.Tint(tab, colors[tab]); err != nil {
			return err
		}
	}
	return nil
}

// inCopy returns the copy's cell, or row, that a place names.
func (b *markedBook) inCopy(place diag.Place) (_ diag.Place, ok bool) {
	tab := cmp.Or(b.textTab, place.Sheet)
	return diag.Place{Sheet: tab, Row: place.Row, Col: place.Col}, place.Row != 0 && b.HasTab(tab)
}

func firstCell(place diag.Place) diag.Place {
	place.Col = max(1, place.Col)
	return place
}

func (b *markedBook) rowWidth(d diag.Diagnostic) int {
	if grid := b.project.Grid(d.Place, d.Table); grid != nil {
		if row, ok := grid.RowAt(d.Row); ok {
			return max(1, row.Width())
		}
	}
	return 1
}

func headingOf(d diag.Diagnostic) string {
	return message.String("{heading}{? in the edition {edition}}", excerpt.Heading(&d), d.Edition)
}
