package annotate

import (
	"cmp"
	"slices"

	"github.com/xuri/excelize/v2"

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
	tab := b.AddTab(message.String("Problems"))
	title := message.New("{problems:# problem|# problems} in {file}. This is a copy: make the changes in that file.", total, file)
	if len(shown) < total {
		title = message.Join(title, message.New("The first {count:grouped} are marked.", len(shown)))
	}
	b.SetText(tab, 1, 1, title.String())
	large := excelize.Style{Font: &excelize.Font{Bold: true, Size: 13}, Alignment: &excelize.Alignment{Vertical: "center"}}
	b.SetStyle(tab, 1, 1, b.Style(large))
	b.Check(b.SetRowHeight(tab, 1, 30))
	headers := []message.Text{message.New("Where"), message.New("Kind"), message.New("What is wrong"), message.New("What to do")}
	for i, header := range headers {
		b.SetText(tab, i+1, indexHeaderRow, header.String())
		b.SetStyle(tab, i+1, indexHeaderRow, b.HeaderStyle("3B4A8F"))
		b.SetWidth(tab, i+1, []int{22, 20, proseWidth, proseWidth}[i])
	}
	b.Freeze(tab, indexHeaderRow)
	b.listProblems(tab, shown)
	b.moveFirst()
}

func (b *markedBook) listProblems(tab string, problems []diag.Diagnostic) {
	wrapped := &excelize.Alignment{Vertical: "top", WrapText: true}
	prose := b.Style(excelize.Style{Alignment: wrapped})
	link := b.Style(excelize.Style{Alignment: wrapped, Font: &excelize.Font{Color: "1155CC", Underline: "single"}})
	var tinted [len(tintColors)]int
	for t, color := range tintColors {
		tinted[t] = b.Style(excelize.Style{Alignment: wrapped, Fill: workbook.Fill(color)})
	}
	for i, d := range problems {
		row := indexHeaderRow + 1 + i
		styles := []int{prose, tinted[tintOf(d)], prose, prose}
		if cells := b.cellsOf(d.Place, d.Table); len(cells) > 0 {
			styles[0] = link
			b.Check(b.SetCellHyperLink(tab, workbook.Address(1, row), workbook.Quoted(cells[0].Sheet)+"!"+cells[0].Cell(), "Location"))
		}
		lines := 1
		for col, text := range []string{b.whereOf(d.Place), headingOf(d), d.Message, d.Hint} {
			b.SetText(tab, col+1, row, text)
			b.SetStyle(tab, col+1, row, styles[col])
			lines = max(lines, 1+termtext.Width(text)/proseWidth)
		}
		b.Check(b.SetRowHeight(tab, row, float64(min(6+15*lines, excelize.MaxRowHeight))))
	}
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

// moveFirst brings the last tab to the front. MoveSheet would fail on a sheet that stores no view.
func (b *markedBook) moveFirst() {
	tabs := b.WorkBook.Sheets.Sheet
	b.WorkBook.Sheets.Sheet = slices.Concat(tabs[len(tabs)-1:], tabs[:len(tabs)-1])
	b.SetActiveSheet(0)
	// Print areas, filters and local names know their tab by its position.
	if names := b.WorkBook.DefinedNames; names != nil {
		for _, name := range names.DefinedName {
			if name.LocalSheetID != nil {
				*name.LocalSheetID++
			}
		}
	}
	if views := b.WorkBook.BookViews; views != nil {
		for i := range views.WorkBookView {
			views.WorkBookView[i].FirstSheet = 0
		}
	}
}
