package annotate

import (
	"bytes"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// maxMarked is how many problems one copy shows. Excel is slow with more notes.
const maxMarked = 5000

const greyPattern = 17

// markedBook is the copy of one file.
type markedBook struct {
	*workbook.Book
	project *project.Project
	// textTab is the tab that a text file has become, or empty.
	textTab string
}

func markedCopy(p *project.Project, file string, problems []diag.Diagnostic) (data []byte, err error) {
	// excelize trusts a workbook's parts to agree with one another.
	defer func() {
		if cause := recover(); cause != nil {
			err = message.Error("the workbook is damaged ({cause})", cause)
		}
	}()
	b, err := open(p, problems)
	if err != nil {
		return nil, err
	}
	shown := problems[:min(len(problems), maxMarked)]
	b.mark(shown)
	b.addIndex(file, shown, len(problems))
	return b.Bytes()
}

func open(p *project.Project, problems []diag.Diagnostic) (*markedBook, error) {
	var grid *schema.Grid
	for i := 0; grid == nil && i < len(problems); i++ {
		grid = p.Grid(problems[i].Place, problems[i].Table)
	}
	if grid == nil {
		return nil, message.Error("none of it could be read")
	}
	if grid.Sheet.Delimiter != 0 {
		return fromText(p, grid), nil
	}
	data, err := p.Build.Files.ReadFile(p.Spec.Abs(grid.File))
	if err != nil {
		return nil, err
	}
	original, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	b := &markedBook{Book: &workbook.Book{File: original}, project: p}
	// Excel shows the second fill as a grey pattern whatever it is, and a bare workbook has only one.
	b.Style(excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: greyPattern}})
	return b, nil
}

// fromText makes a workbook of a text file, every cell as text.
func fromText(p *project.Project, grid *schema.Grid) *markedBook {
	b := &markedBook{Book: workbook.New(), project: p}
	b.textTab = b.AddTab(strings.TrimSuffix(path.Base(grid.File), path.Ext(grid.File)))
	var widths []int
	for i := range grid.Sheet.Len() {
		for col, cell := range grid.Sheet.Row(i).Cells() {
			for len(widths) < col {
				widths = append(widths, 0)
			}
			widths[col-1] = max(widths[col-1], termtext.Width(cell.Text))
		}
	}
	text := b.Style(excelize.Style{NumFmt: workbook.TextFormat})
	header := b.Style(excelize.Style{NumFmt: workbook.TextFormat, Font: &excelize.Font{Bold: true}})
	for i, width := range widths {
		b.Check(b.SetColStyle(b.textTab, diag.ColumnName(i+1), text))
		b.SetWidth(b.textTab, i+1, width)
	}
	for i := range grid.Sheet.Len() {
		row := grid.Sheet.Row(i)
		for col, cell := range row.Cells() {
			b.SetText(b.textTab, col, row.Number(), cell.Text)
			if row.Number() == grid.HeaderRow {
				b.SetStyle(b.textTab, col, row.Number(), header)
			}
		}
	}
	b.Freeze(b.textTab, grid.HeaderRow)
	b.AllowDigitsAsText(b.textTab, len(widths))
	return b
}
