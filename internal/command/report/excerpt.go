package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	rowsAround  = 2
	linesAround = 5
	maxRelated  = 40
	maxCols     = 12
	maxCellText = 200
)

// excerpt is the piece of a sheet, or of the project file, that a problem is in.
type excerpt struct {
	// Letters names the columns. The project file has none.
	Letters []string     `json:"letters,omitempty"`
	Rows    []excerptRow `json:"rows"`
}

type excerptRow struct {
	Number int      `json:"number"`
	Header bool     `json:"header,omitempty"`
	Cells  []string `json:"cells"`
	// Marks has a letter for each cell: faultMark, relatedMark or a space.
	Marks string `json:"marks"`
	Note  string `json:"note,omitempty"`
}

const faultMark, relatedMark = 'f', 'r'

// sheetExcerpt returns a problem's surroundings, if it has any, and the related places that they leave out.
func sheetExcerpt(grid *schema.Grid, d *diag.Diagnostic) (e *excerpt, elsewhere []string) {
	var near []diag.Related
	for _, related := range d.Related {
		if grid != nil && d.Row > 0 && related.File == d.File && related.Sheet == d.Sheet && related.Row > 0 && len(near) < maxRelated {
			near = append(near, related)
		} else if len(elsewhere) < maxRelated {
			elsewhere = append(elsewhere, strings.TrimSuffix(related.String()+": "+related.Message, ": "))
		}
	}
	if grid == nil || d.Row == 0 {
		return nil, elsewhere
	}
	e, cols := &excerpt{}, chooseCols(grid, d, near)
	for _, col := range cols {
		e.Letters = append(e.Letters, diag.ColumnName(col))
	}
	for _, number := range chooseRows(grid, d, near) {
		row, isStored := grid.RowAt(number)
		shown := excerptRow{Number: number, Header: number == grid.HeaderRow, Note: noteFor(number, near)}
		for _, col := range cols {
			text, mark := "", ' '
			if isStored {
				text = row.Cell(col).Shown()
			}
			covers := func(place diag.Place) bool { return place.Row == number && (place.Col == col || place.Col == 0) }
			if covers(d.Place) {
				mark = faultMark
			} else if slices.ContainsFunc(near, func(related diag.Related) bool { return covers(related.Place) }) {
				mark = relatedMark
			}
			shown.Cells, shown.Marks = append(shown.Cells, shortened(text)), shown.Marks+string(mark)
		}
		e.Rows = append(e.Rows, shown)
	}
	return e, elsewhere
}

// noteFor returns what a related row has to say, unless others say the same.
func noteFor(row int, near []diag.Related) string {
	at := slices.IndexFunc(near, func(related diag.Related) bool { return related.Row == row })
	if at < 0 || slices.ContainsFunc(near, func(other diag.Related) bool { return other.Row != row && other.Message == near[at].Message }) {
		return ""
	}
	return near[at].Message
}

func chooseRows(grid *schema.Grid, d *diag.Diagnostic, near []diag.Related) []int {
	numbers := []int{grid.HeaderRow, d.Row}
	for number := d.Row - rowsAround; number <= d.Row+rowsAround; number++ {
		if _, isStored := grid.RowAt(number); isStored {
			numbers = append(numbers, number)
		}
	}
	for _, related := range near {
		numbers = append(numbers, related.Row)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// chooseCols takes the columns at fault and the key, then those nearest to the fault.
func chooseCols(grid *schema.Grid, d *diag.Diagnostic, near []diag.Related) []int {
	distances := map[int]int{}
	for _, number := range []int{grid.HeaderRow, d.Row} {
		if row, ok := grid.RowAt(number); ok {
			for col := range row.Cells() {
				distances[col] = max(col-d.Col, d.Col-col)
			}
		}
	}
	for _, key := range grid.Table.Key {
		distances[grid.Col(key)] = 0
	}
	for _, related := range near {
		distances[related.Col] = 0
	}
	distances[d.Col] = -1
	delete(distances, 0)
	cols := slices.SortedFunc(maps.Keys(distances), func(a, b int) int { return cmp.Or(distances[a]-distances[b], a-b) })
	return slices.Sorted(slices.Values(cols[:min(len(cols), maxCols)]))
}

func sourceExcerpt(text string, line int) *excerpt {
	lines := strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n")
	if line == 0 || line > len(lines) {
		return nil
	}
	e := &excerpt{}
	for number := max(1, line-linesAround); number <= min(len(lines), line+linesAround); number++ {
		row := excerptRow{Number: number, Cells: []string{shortened(strings.TrimRight(lines[number-1], "\r"))}, Marks: " "}
		if number == line {
			row.Marks = string(faultMark)
		}
		e.Rows = append(e.Rows, row)
	}
	return e
}

func shortened(text string) string {
	if len(text) <= maxCellText {
		return text
	}
	return strings.ToValidUTF8(text[:maxCellText], "") + "…"
}
