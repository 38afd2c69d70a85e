package annotate

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	indexHeaderRow = 2
	proseWidth     = 60
)

// addIndex adds a first tab, which lists the problems and links to each.
func (b *markedBook) addIndex(file string, shown []diag.Diagnostic, total int) {
	title := message.New("{problems:# problem|# problems} in {file}. This is a copy: make the changes in that file.", total, file)
	if len(shown) < total {
		title = message.Join(title, message.New("The first {count:grouped} are marked.", len(shown)))
	}
	large := workbook.Look{Bold: true, Size: 13, Centered: true}
	tab := workbook.Tab{Widths: []int{22, 20, proseWidth, proseWidth}, Frozen: indexHeaderRow, Rows: []workbook.Row{
		{Number: 1, Height: 30, Cells: []workbook.Cell{{Col: 1, Text: title.String(), Look: large}}},
		rowOf(indexHeaderRow, workbook.Look{Bold: true, Color: "FFFFFF", Fill: "3B4A8F", Centered: true},
			message.String("Where"), message.String("Kind"), message.String("What is wrong"), message.String("What to do")),
	}}
	for i, d := range shown {
		tab.Rows = append(tab.Rows, b.entry(indexHeaderRow+1+i, d))
	}
	b.AddFirstTab(message.String("Problems"), tab)
}

func rowOf(number int, look workbook.Look, texts ...string) workbook.Row {
	row := workbook.Row{Number: number}
	for i, text := range texts {
		row.Cells = append(row.Cells, workbook.Cell{Col: i + 1, Text: text, Look: look})
	}
	return row
}

func (b *markedBook) entry(number int, d diag.Diagnostic) workbook.Row {
	row := rowOf(number, workbook.Look{Wrapped: true}, b.whereOf(d.Place), headingOf(d), d.Message, d.Hint)
	if at, ok := b.inCopy(d.Place); ok {
		row.Cells[0].Link = workbook.Quoted(at.Sheet) + "!" + firstCell(at).Cell()
		row.Cells[0].Look = workbook.Look{Wrapped: true, Color: "1155CC", Underlined: true}
	}
	row.Cells[1].Look.Fill = tintColors[tintOf(d)]
	for _, cell := range row.Cells {
		row.Height = max(row.Height, 6+15*(1+termtext.Width(cell.Text)/proseWidth))
	}
	return row
}

func (b *markedBook) whereOf(place diag.Place) string {
	tab := cmp.Or(b.textTab, place.Sheet)
	switch {
	case place.Cell() != "":
		return message.String("{tab}, {cell}", tab, place.Cell())
	case place.Row > 0:
		return message.String("{tab}, row {row}", tab, place.Row)
	}
	return cmp.Or(place.Sheet, message.String("the file"))
}
