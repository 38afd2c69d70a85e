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
	tab, headers := workbook.Tab{Blank: workbook.Look{AsText: true}}, grid.HeaderRows()
	if !grid.Table.Transpose {
		tab.Frozen = slices.Max(headers)
	}
	for i := range grid.Sheet.Len() {
		row := workbook.Row{Number: grid.Sheet.Row(i).Number()}
		if row.Number > excelize.TotalRows {
			return nil, message.Error("it has more rows than a workbook can hold")
		}
		for col, cell := range grid.Sheet.Row(i).Cells() {
			for len(tab.Widths) < col {
				tab.Widths = append(tab.Widths, 0)
			}
			tab.Widths[col-1] = max(tab.Widths[col-1], termtext.Width(cell.Text))
			line := row.Number
			if grid.Table.Transpose {
				line = col
			}
			look := workbook.Look{AsText: true, Bold: slices.Contains(headers, line)}
			row.Cells = append(row.Cells, workbook.Cell{Col: col, Text: cell.Text, Look: look})
		}
		tab.Rows = append(tab.Rows, row)
	}
	book, err := workbook.Empty()
	if err != nil {
		return nil, err
	}
	name := book.AddFirstTab(strings.TrimSuffix(path.Base(grid.File), path.Ext(grid.File)), tab)
	return &markedBook{Copy: book, project: p, textTab: name}, nil
}
