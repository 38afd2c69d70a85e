package ingest

import (
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"
)

// show returns a cell as its format shows it, and whether every spreadsheet would show it so.
func (c Cell) show() (shown string, sure bool) {
	switch {
	case c.format == nil || c.format.code == nil || c.Kind == Blank:
		if c.Kind == Number && isCanonicalInteger(c.Text) {
			return c.Text, true
		}
		return c.Plain(), true
	case c.Kind == Text:
		return c.format.code.ShowText(c.Text)
	}
	number := plainNumber(c.Text)
	shown, sure = c.format.code.Show(number, func(code string) string { return formatter.render(code, c.format.system, number) })
	if strings.TrimSpace(shown) == "" { // a format that hides the number must not turn the cell into a blank
		return c.Plain(), sure
	}
	return shown, sure
}

// scratchBook renders dates and times. excelize offers that only for a cell of
// a workbook, so this keeps a workbook of one cell.
type scratchBook struct {
	sync.Mutex
	file   *excelize.File
	styles map[string]int
	is1904 bool
}

var formatter scratchBook

// render returns "" if it cannot.
func (b *scratchBook) render(code string, system dateSystem, number string) (text string) {
	const sheet, cell = "Sheet1", "A1"
	b.Lock()
	defer b.Unlock()
	defer func() {
		if recover() != nil { // a malformed format can make excelize panic
			b.file = nil
		}
	}()
	if is1904 := system == system1904; b.file == nil || b.is1904 != is1904 || len(b.styles) >= maxFormats {
		b.file, b.styles, b.is1904 = excelize.NewFile(), map[string]int{}, is1904
		if b.file.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &is1904}) != nil {
			return ""
		}
	}
	style, known := b.styles[code]
	if !known {
		var err error
		style, err = b.file.NewStyle(&excelize.Style{CustomNumFmt: &code})
		if err != nil {
			return ""
		}
		b.styles[code] = style
	}
	if b.file.SetCellDefault(sheet, cell, number) != nil || b.file.SetCellStyle(sheet, cell, cell, style) != nil {
		return ""
	}
	text, _ = b.file.GetCellValue(sheet, cell)
	return text
}
