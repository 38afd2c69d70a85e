package report

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/print/excerpt"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// maxOfAKind is how many problems of one code in one table are shown, so that a flood hides no other problem.
const maxOfAKind = 300

// The most related places that a problem lists, and the most bytes of a cell that it shows.
const (
	maxElsewhere = 40
	maxCellText  = 200
)

type problemInfo struct {
	Severity string `json:"severity"`
	Code     string `json:"code"`
	Message  string `json:"message"`
	Hint     string `json:"hint,omitempty"`
	Edition  string `json:"edition,omitempty"`
	// Sheet names the file and tab, and Cell the place in it.
	Sheet string `json:"sheet"`
	Cell  string `json:"cell"`
	// Table, Row and Column are indexes, or -1.
	Table     int             `json:"table"`
	Row       int             `json:"row"`
	Column    int             `json:"column"`
	Elsewhere []string        `json:"elsewhere,omitempty"`
	Grid      excerpt.Excerpt `json:"grid,omitzero"`
	// Fresh marks, in a preview, a problem that the file on the disk does not have.
	Fresh bool `json:"fresh,omitempty"`
}

func newProblem(d *diag.Diagnostic, e excerpt.Excerpt) problemInfo {
	sheet := diag.Place{File: d.File, Sheet: d.Sheet}
	shown := problemInfo{
		Severity: string(d.Severity), Code: string(d.Code), Message: d.Message, Hint: d.Hint, Edition: d.Edition,
		Sheet: sheet.String(), Table: -1, Row: -1, Column: -1, Grid: excerpt.Excerpt{Letters: e.Letters, Rows: e.Rows},
	}
	if d.Row > 0 {
		shown.Cell = d.From(sheet)
	} else if d.Line > 0 {
		shown.Cell = message.String("line {line}", d.Line)
	}
	if e.Omitted > 0 {
		shown.Elsewhere = []string{e.OmittedText()}
	}
	for _, related := range e.Elsewhere[:min(len(e.Elsewhere), maxElsewhere)] {
		shown.Elsewhere = append(shown.Elsewhere, excerpt.RelatedText(related, diag.Place{}))
	}
	for _, row := range e.Rows {
		for i, text := range row.Cells {
			row.Cells[i] = shortened(text)
		}
	}
	return shown
}

func shortened(text string) string {
	if len(text) <= maxCellText {
		return text
	}
	return strings.ToValidUTF8(text[:maxCellText], "") + "…"
}

func problemsOf(p *project.Project, found []diag.Diagnostic, excused bool) []problemInfo {
	type kind struct {
		code  diag.Code
		table string
	}
	problems := []problemInfo{}
	counts := map[kind]int{}
	// unplaced holds, for each table, the problems at each row of its sheets.
	unplaced := map[*schema.Table]map[diag.Place][]int{}
	for i := range found {
		d := &found[i]
		counts[kind{d.Code, d.Table}]++
		if counts[kind{d.Code, d.Table}] > maxOfAKind {
			continue
		}
		shown := newProblem(d, excerpt.OfSheet(p, d))
		if excused {
			shown.Severity = "excused"
		}
		if table := p.Spec.Table(d.Table); table != nil {
			shown.Table = table.Index
			if column := table.Column(d.Column); column != nil {
				shown.Column = column.Index
			}
			if unplaced[table] == nil {
				unplaced[table] = map[diag.Place][]int{}
			}
			// Another edition's fault is not in the rows that are shown.
			if d.Edition == "" || p.Build.Edition != nil {
				row := rowOf(p.Build.Rows(table).RecordPlace(d.Place))
				unplaced[table][row] = append(unplaced[table][row], len(problems))
			}
		}
		problems = append(problems, shown)
	}
	for table, at := range unplaced {
		findRows(p.Build, p.Build.Rows(table), at, problems)
	}
	return problems
}

func rowOf(place diag.Place) diag.Place {
	return diag.Place{File: place.File, Sheet: place.Sheet, Row: place.Row, Col: place.Col}
}

// findRows gives problems the table's rows that their places are part of.
func findRows(build *schema.Build, rows *schema.Rows, at map[diag.Place][]int, problems []problemInfo) {
	// A constant, or a patched cell, is typed elsewhere than in its row.
	var scattered []*schema.Column
	if rows.Table.Constants || build.Edition != nil {
		scattered = rows.Table.Columns
	}
	for row := 0; row < rows.Len() && len(at) > 0; row++ {
		claim := func(place diag.Place) {
			if here, ok := at[rowOf(place)]; ok {
				for _, i := range here {
					problems[i].Row = row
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
