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
func (b *markedBook) addIndex(file string, shown []diag.Diagnostic, total int) error {
	title := message.New("{problems:# problem|# problems} in {file}. This is a copy: make the changes in that file.", total, file)
	if len(shown) < total {
		title = message.Join(title, message.New("The first {count:grouped} are marked.", len(shown)))
	}
	tab := workbook.NewSheet(message.String("Problems"))
	tab.SetText(1, 1, title.String())
	tab.SetStyle(1, 1, b.Style(workbook.Look{Bold: true, Size: 13, Centered: true}))
	tab.SetHeight(1, 1, 30)
	headerStyle := b.Style(workbook.Look{Bold: true, Color: "FFFFFF", Fill: "3B4A8F", Centered: true})
	headers := []string{
		message.String("Where"), message.String("Kind"), message.String("What is wrong"), message.String("What to do"),
	}
	for i, width := range []int{22, 20, proseWidth, proseWidth} {
		tab.SetText(i+1, indexHeaderRow, headers[i])
		tab.SetStyle(i+1, indexHeaderRow, headerStyle)
		tab.Fit(i+1, indexHeaderRow, width)
		tab.SetColStyle(i+1, b.Style(workbook.Look{}))
	}
	tab.Freeze(indexHeaderRow)
	for i, d := range shown {
		b.addEntry(tab, indexHeaderRow+1+i, d)
	}
	_, err := b.AddFirstTab(tab)
	return err
}

func (b *markedBook) addEntry(tab *workbook.Sheet, row int, d diag.Diagnostic) {
	for i, text := range []string{b.whereOf(d.Place), headingOf(d), d.Message, d.Hint} {
		tab.SetText(i+1, row, text)
		tab.SetStyle(i+1, row, b.Style(workbook.Look{Wrapped: true}))
		tab.SetHeight(i+1, row, 6+15*(1+termtext.Width(text)/proseWidth))
	}
	if at, ok := b.inCopy(d.Place); ok {
		tab.Link(1, row, workbook.Quoted(at.Sheet)+"!"+firstCell(at).Cell())
		tab.SetStyle(1, row, b.Style(workbook.Look{Wrapped: true, Color: "1155CC", Underlined: true}))
	}
	tab.SetStyle(2, row, b.Style(workbook.Look{Wrapped: true, Fill: tintColors[tintOf(d)]}))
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
