// Package workbook writes Excel files, new ones and marked copies, in which users' text stays text.
package workbook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// TextFormat is the number format that Excel calls Text.
const TextFormat = 49

// Book is a workbook being written. It keeps its first error, for Bytes to return.
type Book struct {
	*excelize.File
	err error
	// blank says that the one tab is the unused one of a new file.
	blank bool
	notes []note
}

// New returns a workbook with no tabs.
func New() *Book {
	b := &Book{File: excelize.NewFile(), blank: true}
	b.Check(b.SetDocProps(&excelize.DocProperties{Creator: "rulesheet"}))
	return b
}

// Check records an error of excelize's.
func (b *Book) Check(err error) { b.err = cmp.Or(b.err, err) }

// AddTab adds a tab with the nearest name that Excel allows, and returns that name.
func (b *Book) AddTab(wanted string) string {
	if b.blank {
		name := tabName(wanted, nil)
		b.blank = false
		b.Check(b.SetSheetName(b.GetSheetName(0), name))
		return name
	}
	name := tabName(wanted, b.GetSheetList())
	_, err := b.NewSheet(name)
	b.Check(err)
	return name
}

// tabName returns a name that Excel accepts, that a source can name, and that is not taken in any letter case.
func tabName(wanted string, taken []string) string {
	base := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`[]:*?/\#'`, r) || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, wanted)
	// Excel keeps this name for itself.
	taken = append(taken, "History")
	for n, suffix := 1, ""; ; n, suffix = n+1, "~"+strconv.Itoa(n+1) {
		name := cmp.Or(strings.TrimSpace(Cut(base, excelize.MaxSheetNameLength-len(suffix))), "_") + suffix
		if !slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) }) {
			return name
		}
	}
}

// Style returns the id of a style.
func (b *Book) Style(style excelize.Style) int {
	if font := style.Font; font != nil {
		font.Family, font.Size = "Calibri", cmp.Or(font.Size, 11)
	}
	id, err := b.NewStyle(&style)
	b.Check(err)
	return id
}

// Fill returns a solid colour, given as "RRGGBB".
func Fill(color string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{color}}
}

// HeaderStyle returns the style of a row of names, on a colour.
func (b *Book) HeaderStyle(color string) int {
	return b.Style(excelize.Style{
		NumFmt: TextFormat, Fill: Fill(color), Font: &excelize.Font{Bold: true, Color: "FFFFFF"},
		Alignment: &excelize.Alignment{Vertical: "center"},
	})
}

// SetText stores a text, which no spreadsheet takes for a formula or a number.
func (b *Book) SetText(tab string, col, row int, text string) {
	if text != "" {
		b.Check(b.SetCellStr(tab, Address(col, row), escape(text)))
	}
}

// SetStyle gives one cell a style.
func (b *Book) SetStyle(tab string, col, row, style int) {
	b.Check(b.SetCellStyle(tab, Address(col, row), Address(col, row), style))
}

// SetWidth makes a column wide enough for that many characters, within reason.
func (b *Book) SetWidth(tab string, col, characters int) {
	name := diag.ColumnName(col)
	b.Check(b.SetColWidth(tab, name, name, float64(widthFor(characters))))
}

func widthFor(characters int) int { return min(max(characters, 7), 60) + 4 }

// Freeze keeps the rows down to that one in sight.
func (b *Book) Freeze(tab string, row int) {
	below := Address(1, row+1)
	b.Check(b.SetPanes(tab, &excelize.Panes{
		Freeze: true, YSplit: row, TopLeftCell: below, ActivePane: "bottomLeft",
		Selection: []excelize.Selection{{SQRef: below, ActiveCell: below, Pane: "bottomLeft"}},
	}))
}

// AllowDigitsAsText stops Excel from flagging, and offering to convert, a tab's numbers that are stored as text.
func (b *Book) AllowDigitsAsText(tab string, cols int) {
	b.Check(b.AddIgnoredErrors(tab, "A1:"+Address(max(cols, 1), excelize.TotalRows), excelize.IgnoredErrorsNumberStoredAsText))
}

// Bytes finishes the workbook and returns its file.
func (b *Book) Bytes() ([]byte, error) {
	defer func() { _ = b.Close() }() // it only removes temporary files
	if b.err != nil {
		return nil, b.err
	}
	file, err := b.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	a, err := openArchive(file.Bytes())
	if err == nil {
		err = a.addNotes(b.notes)
	}
	if err != nil {
		return nil, err
	}
	return a.bytes()
}

// Address returns such as "C7".
func Address(col, row int) string { return diag.ColumnName(col) + strconv.Itoa(row) }

// Quoted returns a tab's name as a formula or a link writes it.
func Quoted(tab string) string { return "'" + strings.ReplaceAll(tab, "'", "''") + "'" }

// Cut shortens a text to a length as Excel counts it, in UTF-16 units.
func Cut(text string, length int) string {
	for at, r := range text {
		length -= utf16.RuneLen(r)
		if length < 0 {
			return text[:at]
		}
	}
	return text
}

var (
	escapeLike = lazy.Regexp(`_(x[0-9a-fA-F]{4})`)
	notInXML   = lazy.Regexp("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
)

// escape writes what XML cannot hold as Excel does, in the form _x000D_.
func escape(text string) string {
	if strings.Contains(text, "_x") {
		text = escapeLike().ReplaceAllString(text, "_x005F_$1")
	}
	return notInXML().ReplaceAllStringFunc(text, func(char string) string { return fmt.Sprintf("_x%04X_", []rune(char)[0]) })
}
