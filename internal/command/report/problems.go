package report

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/print/excerpt"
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
	// ID is the same after a save that moves the problem. Its part before the dot outlasts a change of the faulty value too.
	ID       string `json:"id"`
	Severity string `json:"severity"`
	Code     string `json:"code"`
	Message  string `json:"message"`
	Hint     string `json:"hint,omitempty"`
	Edition  string `json:"edition,omitempty"`
	// Sheet names the file and tab, and Cell the place in it.
	Sheet string `json:"sheet"`
	Cell  string `json:"cell"`
	// Line is that of a file which is no sheet.
	Line int `json:"line,omitempty"`
	// Table, Row and Column are indexes, or -1.
	Table     int             `json:"table"`
	Row       int             `json:"row"`
	Column    int             `json:"column"`
	Elsewhere []string        `json:"elsewhere,omitempty"`
	Grid      excerpt.Excerpt `json:"grid,omitzero"`
	// Fresh marks, in a preview, a problem that the file on the disk does not have.
	Fresh bool `json:"fresh,omitempty"`
}

// unlisted is the rows of a table that have a problem of one kind in one column, past those that are spelt out.
type unlisted struct {
	unlistedKind
	Rows []int `json:"rows"`
	// problems has the first of each row.
	problems []*diag.Diagnostic
}

// maxUnlisted is how many of a table's unlisted problems have their own words beside their cells.
const maxUnlisted = 20_000

// spellOut returns the message and the hint for the rows of each kind, as far as maxUnlisted allows.
func spellOut(kinds []*unlisted) [][]string {
	texts := make([][]string, len(kinds))
	left := maxUnlisted
	for i, kind := range kinds {
		// A kind may take its share of what is left, so that a flood leaves room for those after it.
		told := kind.problems[:min(len(kind.problems), left/(len(kinds)-i))]
		left -= len(told)
		texts[i] = make([]string, len(told))
		for j, d := range told {
			texts[i][j] = message.Join(message.Verbatim(d.Message), message.Verbatim(d.Hint)).String()
		}
	}
	return texts
}

type unlistedKind struct {
	Severity diag.Severity `json:"severity"`
	Code     diag.Code     `json:"code"`
	Column   int           `json:"column"`
	table    int
}

func problemID(d *diag.Diagnostic) string {
	fault := baseline.FaultOf(d)
	value := fault.Value
	fault.Value = ""
	return fmt.Sprintf("%x.%x", crc32.ChecksumIEEE(fmt.Append(nil, fault, d.Edition)), crc32.ChecksumIEEE([]byte(value)))
}

func newProblem(d *diag.Diagnostic, e excerpt.Excerpt) problemInfo {
	sheet := diag.Place{File: d.File, Sheet: d.Sheet}
	shown := problemInfo{
		ID: problemID(d), Severity: string(d.Severity), Code: string(d.Code), Message: d.Message, Hint: d.Hint, Edition: d.Edition,
		Sheet: sheet.String(), Table: -1, Row: -1, Column: -1, Grid: excerpt.Excerpt{Letters: e.Letters, Rows: e.Rows},
	}
	if d.Row > 0 {
		shown.Cell = d.From(sheet)
	} else if d.Line > 0 {
		shown.Cell, shown.Line = message.String("line {line}", d.Line), d.Line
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

// problemsOf spells out the first problems of each kind, and says where the others are.
func problemsOf(p *project.Project, found []diag.Diagnostic, excused bool) (problems []problemInfo, rest []*unlisted) {
	type kind struct {
		code  diag.Code
		table string
	}
	problems = []problemInfo{}
	counts := map[kind]int{}
	restByKind := map[unlistedKind]*unlisted{}
	for i, row := range rowsOfProblems(p, found) {
		d := &found[i]
		at := unlistedKind{Severity: d.Severity, Code: d.Code, Column: -1, table: -1}
		if table := p.Spec.Table(d.Table); table != nil {
			at.table = table.Index
			if column := table.Column(d.Column); column != nil {
				at.Column = column.Index
			}
		}
		counts[kind{d.Code, d.Table}]++
		switch {
		case counts[kind{d.Code, d.Table}] <= maxOfAKind:
			shown := newProblem(d, excerpt.OfSheet(p, d))
			shown.Table, shown.Row, shown.Column = at.table, row, at.Column
			if excused {
				shown.Severity = "excused"
			}
			problems = append(problems, shown)
		case row < 0:
		case restByKind[at] == nil:
			restByKind[at] = &unlisted{at, []int{row}, []*diag.Diagnostic{d}}
			rest = append(rest, restByKind[at])
		case restByKind[at].Rows[len(restByKind[at].Rows)-1] != row:
			restByKind[at].Rows = append(restByKind[at].Rows, row)
			restByKind[at].problems = append(restByKind[at].problems, d)
		}
	}
	return problems, rest
}
