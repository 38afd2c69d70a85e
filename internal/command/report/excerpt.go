package report

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/print/excerpt"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	maxElsewhere = 40
	maxCellText  = 200
)

// grid is an excerpt as the page takes it.
type grid struct {
	// Letters names the columns. The project file has none.
	Letters []string  `json:"letters,omitempty"`
	Rows    []gridRow `json:"rows"`
}

type gridRow struct {
	Number int      `json:"number"`
	Header bool     `json:"header,omitempty"`
	Cells  []string `json:"cells"`
	// Marks has a letter for each cell: "f" if it is faulty, "r" if it is related, or else a space.
	Marks string `json:"marks"`
	Note  string `json:"note,omitempty"`
}

func (p *problemInfo) addExcerpt(e excerpt.Excerpt) {
	if e.Omitted > 0 {
		p.Elsewhere = []string{e.OmittedText()}
	}
	for _, related := range e.Elsewhere[:min(len(e.Elsewhere), maxElsewhere)] {
		p.Elsewhere = append(p.Elsewhere, excerpt.RelatedText(related, diag.Place{}))
	}
	for _, col := range e.Cols {
		p.Grid.Letters = append(p.Grid.Letters, diag.ColumnName(col))
	}
	for _, row := range e.Rows {
		shown := gridRow{Number: row.Number, Header: row.Header, Note: row.Note}
		for _, cell := range row.Cells {
			shown.Cells = append(shown.Cells, shortened(cell.Text))
			switch {
			case cell.Faulty:
				shown.Marks += "f"
			case cell.Related:
				shown.Marks += "r"
			default:
				shown.Marks += " "
			}
		}
		p.Grid.Rows = append(p.Grid.Rows, shown)
	}
}

func shortened(text string) string {
	if len(text) <= maxCellText {
		return text
	}
	return strings.ToValidUTF8(text[:maxCellText], "") + "…"
}
