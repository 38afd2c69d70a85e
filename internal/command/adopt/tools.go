package adopt

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

const tabtoyTypesTab = "@Types"

// bookStyle says which other tool, if any, a workbook is laid out for.
type bookStyle struct{ luban, tabtoy bool }

func styleOf(book *ingest.Book) bookStyle {
	return bookStyle{
		tabtoy: slices.Contains(book.Names(), tabtoyTypesTab),
		luban: slices.ContainsFunc(book.Names(), func(name string) bool {
			sheet, err := book.Sheet(name)
			return err == nil && isLuban(sheet)
		}),
	}
}

var lubanMarker = lazy.Regexp(`^##(#?(var|type|column|row|comment|group|\+))*$`)

func isLuban(sheet *ingest.Sheet) bool {
	return sheet.Len() > 0 && lubanMarker().MatchString(strings.TrimSpace(sheet.Row(0).Cell(1).Text))
}

// lubanLayout reads the rows that Luban marks in column A. They all start with
// the comment mark, so check skips them without being told.
func lubanLayout(sheet *ingest.Sheet) (layout, error) {
	if strings.Contains(sheet.Row(0).Cell(1).Text, "column") {
		return layout{}, errors.New("it has Luban's vertical layout (##column), which cannot be read. " +
			"Give the sheet the headers `name` and `value`, and it becomes a table of constants")
	}
	l := layout{luban: true, blankIsZero: true}
	for i := 0; i < sheet.Len() && strings.HasPrefix(sheet.Row(i).Cell(1).Text, commentMark); i++ {
		switch row := sheet.Row(i); strings.TrimSpace(row.Cell(1).Text) {
		case "##type":
			l.types = row
		case "##group":
		case "##", "##comment", "##desc":
			if i == 0 && row.Cell(1).Text == commentMark {
				l.header = row
			} else if l.docs.Number() == 0 {
				l.docs = row
			}
		default:
			if l.header.Number() == 0 {
				l.header = row
			}
		}
	}
	if l.header.Number() == 0 {
		return layout{}, errNoHeader
	}
	if l.header != sheet.Row(0) {
		l.headerRow = l.header.Number()
	}
	for _, cell := range l.header.Cells() {
		if strings.HasPrefix(cell.Text, "*") || strings.Contains(cell.Text, "multi_rows=") {
			return layout{}, fmt.Errorf("it has Luban's records of several rows (%s), which cannot be read. "+
				"Move those rows to a sheet of their own, with the record's id on each", words.Quote(cell.Text))
		}
	}
	return l, nil
}

// tabtoyLayout reads tabtoy 2's four fixed rows: names, types, options and comments.
func tabtoyLayout(top []ingest.Row) layout {
	l := layout{header: top[0], types: top[1], firstRow: 5, blankIsZero: true}
	for _, row := range top {
		switch row.Number() {
		case 3:
			l.options = row
		case 4:
			l.docs = row
		}
	}
	return l
}

// isExportGroup recognises a row that says who gets each column.
func isExportGroup(cell ingest.Cell) bool {
	return slices.Contains(strings.Fields("c s cs sc c,s s,c client server both all"), strings.ToLower(strings.TrimSpace(cell.Text)))
}

// noteLubanTags tells of the tags in column A, by which Luban can leave rows out.
func (t *table) noteLubanTags(rows []ingest.Row) {
	var tags []string
	for _, row := range rows {
		if tag := words.Quote(strings.TrimSpace(row.Cell(1).Text)); tag != `""` && len(tags) < 20 && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	if len(tags) > 0 {
		t.remark("Rows tagged " + words.Or(tags) + " in column A are read like any other. To leave some out of a build, set `tags` and `editions`.")
	}
}
