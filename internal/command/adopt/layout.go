package adopt

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
	"github.com/rulesheet/rulesheet/schema"
)

// tool is the other program, if any, that a sheet is laid out for. It reads a blank number as 0.
type tool int

const (
	noTool tool = iota
	luban
)

func toolOf(book *ingest.Book) tool {
	for _, name := range book.Names() {
		if sheet, err := book.Sheet(name); err == nil && isLuban(sheet) {
			return luban
		}
	}
	return noTool
}

// findLayout says how a sheet lies and what its top rows are, given the tool of its workbook.
func (t *table) findLayout(madeFor tool, stated preamble.Style) (err error) {
	switch {
	case isLuban(t.sheet):
		return t.readLubanRows()
	case madeFor == luban:
		return message.Error("It has no ## in A1, so it is a tab of notes in a Luban workbook.")
	}
	t.top = preamble.TopOf(t.sheet, namedType)
	t.Rows, err = t.top.Find(stated)
	switch {
	case stated != preamble.Style{} || t.Types.Number() > 0 || t.Upper.Number() > 0:
	case t.liesOnItsSide():
		t.transpose()
		t.top = preamble.TopOf(t.sheet, namedType)
		t.Rows, err = t.top.Find(preamble.Style{Names: t.sheet.Row(0).Number()})
		t.doubt("", "The names seem to run down from {cell}, so each column is read as a row. If not, take out `transpose`.",
			t.place(t.Names.Number(), firstColumn(t.Names)).Cell())
	case t.isMatrix():
		t.layout, t.Rows, err = "matrix", preamble.Rows{Names: t.sheet.Row(0)}, nil
	}
	return err
}

func namedType(text string) (isType, isNumber bool) {
	d := parseDeclaration(text)
	return d.scalar != nil || d.isOther, d.isNumeric()
}

var lubanMarker = lazy.Regexp(`^##(#?(var|type|column|row|comment|group|\+))*$`)

func isLuban(sheet *ingest.Sheet) bool {
	return sheet.Len() > 0 && lubanMarker().MatchString(strings.TrimSpace(sheet.Row(0).Cell(1).Text))
}

// readLubanRows reads the rows that Luban marks in column A. They all start with
// the comment mark, so check skips them without being told.
func (t *table) readLubanRows() error {
	if strings.Contains(t.sheet.Row(0).Cell(1).Text, "column") {
		t.transpose()
	}
	sheet := t.sheet
	t.tool = luban
	for i := 0; i < sheet.Len() && strings.HasPrefix(sheet.Row(i).Cell(1).Text, header.CommentMark); i++ {
		switch row := sheet.Row(i); strings.TrimSpace(row.Cell(1).Text) {
		case "##type":
			t.Types = row
		case "##group":
			t.Marks = append(t.Marks, row)
		case "##", "##comment", "##desc":
			if i == 0 && row.Cell(1).Text == header.CommentMark {
				t.Names = row
			} else if t.Docs.Number() == 0 {
				t.Docs = row
			}
		default:
			if t.Names.Number() == 0 {
				t.Names = row
			} else {
				t.Unknown = append(t.Unknown, row.Number())
			}
		}
	}
	if t.Names.Number() == 0 {
		return preamble.ErrNone
	}
	return nil
}

var notesName = lazy.Regexp(`(?i)^[_ ]*(read ?me|notes?|comments?|help|docs?|todo|about|instructions|legend|change ?log|scratch)$|说明|备注|メモ`)

// isNotes recognises notes that happen to be laid out as a table.
func (t *table) isNotes() bool {
	numeric := lists.Count(t.columns, func(c *column) bool { return c.json == nil && c.kind.Kind <= schema.KindChance })
	if t.tool == luban || t.Types.Number() > 0 || t.column("id") != nil || numeric > 1 {
		return false
	}
	if notesName().MatchString(t.title()) {
		return true
	}
	sentences, cells := t.columns[0].share(header.IsSentence)
	return t.tab != "" && len(t.columns) == 1 && (cells == 0 || 2*sentences >= cells)
}
