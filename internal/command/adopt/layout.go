package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

const tabtoyTypesTab = "@Types"

// tool is the other program, if any, that a sheet is laid out for. Both read a blank number as 0.
type tool int

const (
	noTool tool = iota
	luban
	tabtoy
)

func toolOf(book *ingest.Book) tool {
	for _, name := range book.Names() {
		if sheet, err := book.Sheet(name); err == nil && isLuban(sheet) {
			return luban
		}
	}
	if slices.Contains(book.Names(), tabtoyTypesTab) {
		return tabtoy
	}
	return noTool
}

// findLayout says what a sheet's top rows are, given the tool of its workbook.
func (t *table) findLayout(sheet *ingest.Sheet, madeFor tool) error {
	switch {
	case isLuban(sheet):
		return t.readLubanRows(sheet)
	case madeFor == luban:
		return message.Error("it has no ## in A1, so it is a tab of notes in a Luban workbook")
	}
	top, types := header.TopRows(sheet), header.Types(namedType)
	at, err := header.Guess(top, types)
	switch {
	case err != nil:
		return err
	case madeFor == tabtoy && top[at].Number() == 1 && len(top) > 1 && types.IsRow(top[1]):
		t.readTabtoyRows(top)
	default:
		t.Rows = header.Around(top, at, types)
	}
	return nil
}

func namedType(text string) (isType, isNumber bool) {
	d := parseDeclaration(text)
	return d.scalar != nil, d.isNumeric()
}

var lubanMarker = lazy.Regexp(`^##(#?(var|type|column|row|comment|group|\+))*$`)

func isLuban(sheet *ingest.Sheet) bool {
	return sheet.Len() > 0 && lubanMarker().MatchString(strings.TrimSpace(sheet.Row(0).Cell(1).Text))
}

// readLubanRows reads the rows that Luban marks in column A. They all start with
// the comment mark, so check skips them without being told.
func (t *table) readLubanRows(sheet *ingest.Sheet) error {
	if strings.Contains(sheet.Row(0).Cell(1).Text, "column") {
		return message.Error(
			"it has Luban's vertical layout (##column), which cannot be read. Give the sheet the headers `name` and `value`, and it becomes a table of constants")
	}
	t.tool = luban
	for i := 0; i < sheet.Len() && strings.HasPrefix(sheet.Row(i).Cell(1).Text, header.CommentMark); i++ {
		switch row := sheet.Row(i); strings.TrimSpace(row.Cell(1).Text) {
		case "##type":
			t.Types = row
		case "##group":
		case "##", "##comment", "##desc":
			if i == 0 && row.Cell(1).Text == header.CommentMark {
				t.Names = row
			} else if t.Docs.Number() == 0 {
				t.Docs = row
			}
		default:
			if t.Names.Number() == 0 {
				t.Names = row
			}
		}
	}
	if t.Names.Number() == 0 {
		return header.ErrNone
	}
	for _, cell := range t.Names.Cells() {
		if strings.HasPrefix(cell.Text, "*") || strings.Contains(cell.Text, "multi_rows=") {
			return message.Error(
				"it has Luban's records of several rows ({header:quoted}), which cannot be read. Move those rows to a sheet of their own, with the record's id on each",
				cell.Text)
		}
	}
	return nil
}

// readTabtoyRows reads tabtoy 2's four fixed rows: names, types, options and comments.
func (t *table) readTabtoyRows(top []ingest.Row) {
	t.tool = tabtoy
	t.Rows = header.Rows{Names: top[0], Types: top[1], First: 5}
	for _, row := range top {
		switch row.Number() {
		case 3:
			t.Options = row
		case 4:
			t.Docs = row
		}
	}
}

// noteLubanTags tells of the tags in column A, by which Luban can leave rows out.
func (t *table) noteLubanTags(rows []ingest.Row) {
	tags := lists.Map(rows, func(row ingest.Row) string { return strings.TrimSpace(row.Cell(1).Text) })
	tags = lists.Filter(lists.Distinct(tags), func(tag string) bool { return tag != "" })
	if len(tags) > 0 {
		t.remark("Rows tagged {tags:quoted:or} in column A are read like any other. To leave some out of a build, set `tags` and `editions`.",
			tags[:min(len(tags), 20)])
	}
}

var notesName = lazy.Regexp(`(?i)^[_ ]*(read ?me|notes?|comments?|help|docs?|todo|about|instructions|legend|change ?log|scratch)$|说明|备注|メモ`)

// isNotes recognises notes that happen to be laid out as a table.
func (t *table) isNotes() bool {
	numeric := lists.Count(t.columns, func(c *column) bool { return c.kind.Kind <= schema.KindChance })
	if t.tool == luban || t.Types.Number() > 0 || t.column("id") != nil || numeric > 1 {
		return false
	}
	if notesName().MatchString(t.title()) {
		return true
	}
	sentences, cells := t.columns[0].share(header.IsSentence)
	return t.tab != "" && len(t.columns) == 1 && (cells == 0 || 2*sentences >= cells)
}
