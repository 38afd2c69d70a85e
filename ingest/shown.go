package ingest

import (
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"
)

// show renders a cell in this format.
func (f *numberFormat) show(c Cell) string {
	if plain := plainNumber(c.Text); strings.Trim(f.code, "0") == "" && isCanonicalInteger(plain) && plain[0] != '-' {
		return strings.Repeat("0", max(0, len(f.code)-len(plain))) + plain
	}
	if text, ok := formatter.render(f, plainNumber(c.Text)); ok {
		return text
	}
	return c.Plain()
}

// scratchBook renders number formats. excelize offers that only for a cell of
// a workbook, so this keeps a workbook of one cell.
type scratchBook struct {
	sync.Mutex
	file   *excelize.File
	styles map[string]int
	is1904 bool
}

var formatter scratchBook

func (b *scratchBook) render(f *numberFormat, number string) (text string, ok bool) {
	const sheet, cell = "Sheet1", "A1"
	b.Lock()
	defer b.Unlock()
	defer func() {
		if recover() != nil { // a malformed format can make excelize panic
			b.file, ok = nil, false
		}
	}()
	if is1904 := f.system == system1904; b.file == nil || b.is1904 != is1904 || len(b.styles) >= maxFormats {
		b.file, b.styles, b.is1904 = excelize.NewFile(), map[string]int{}, is1904
		if b.file.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &is1904}) != nil {
			return "", false
		}
	}
	style, known := b.styles[f.code]
	if !known {
		var err error
		style, err = b.file.NewStyle(&excelize.Style{CustomNumFmt: &f.code})
		if err != nil {
			return "", false
		}
		b.styles[f.code] = style
	}
	if b.file.SetCellDefault(sheet, cell, number) != nil || b.file.SetCellStyle(sheet, cell, cell, style) != nil {
		return "", false
	}
	text, err := b.file.GetCellValue(sheet, cell)
	// A format that hides the number must not turn the cell into a blank.
	return text, err == nil && strings.TrimSpace(text) != ""
}
