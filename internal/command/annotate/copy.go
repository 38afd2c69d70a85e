package annotate

import (
	"path"
	"slices"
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

// markedBook is the copy of one file.
type markedBook struct {
	*workbook.Copy
	project *project.Project
	// textTab is the tab that a text file has become, or empty.
	textTab string
}

func markedCopy(p *project.Project, file string, problems []diag.Diagnostic) ([]byte, error) {
	b, err := open(p, problems)
	if err != nil {
		return nil, err
	}
	shown := problems[:min(len(problems), maxMarked)]
	if err := b.mark(shown); err != nil {
		return nil, err
	}
	if err := b.addIndex(file, shown, len(problems)); err != nil {
		return nil, err
	}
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
		return fromText(p, grid)
	}
	data, err := p.Build.Files.ReadFile(p.Spec.Abs(grid.File))
	if err != nil {
		return nil, err
	}
	original, err := workbook.Open(data)
	return &markedBook{Copy: original, project: p}, err
}

// fromText makes a workbook of a text file, every cell as text.
func fromText(p *project.Project, grid *schema.Grid) (*markedBook, error) {
	book, err := workbook.Empty()
	if err != nil {
		return nil, err
	}
	tab, headers := workbook.NewSheet(strings.TrimSuffix(path.Base(grid.File), path.Ext(grid.File))), grid.HeaderRows()
	if !grid.Table.Transpose {
		tab.Freeze(slices.Max(headers))
	}
	plain, bold := book.Style(workbook.Look{AsText: true}), book.Style(workbook.Look{AsText: true, Bold: true})
	width := 0
	for i := range grid.Sheet.Len() {
		row := grid.Sheet.Row(i).Number()
		if row > excelize.TotalRows {
			return nil, message.Error("it has more rows than a workbook can hold")
		}
		for col, cell := range grid.Sheet.Row(i).Cells() {
			width = max(width, col)
			tab.SetText(col, row, cell.Text)
			tab.Fit(col, row, termtext.Width(cell.Text))
			line := row
			if grid.Table.Transpose {
				line = col
			}
			if slices.Contains(headers, line) {
				tab.SetStyle(col, row, bold)
			}
		}
	}
	for col := 1; col <= width; col++ {
		tab.SetColStyle(col, plain)
		tab.Fit(col, 1, 0)
	}
	name, err := book.AddFirstTab(tab)
	return &markedBook{Copy: book, project: p, textTab: name}, err
}
