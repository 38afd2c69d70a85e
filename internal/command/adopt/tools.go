package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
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
		return layout{}, message.Error(
			"it has Luban's vertical layout (##column), which cannot be read. Give the sheet the headers `name` and `value`, and it becomes a table of constants")
	}
	l := layout{luban: true, blankIsZero: true}
	for i := 0; i < sheet.Len() && strings.HasPrefix(sheet.Row(i).Cell(1).Text, header.CommentMark); i++ {
		switch row := sheet.Row(i); strings.TrimSpace(row.Cell(1).Text) {
		case "##type":
			l.Types = row
		case "##group":
		case "##", "##comment", "##desc":
			if i == 0 && row.Cell(1).Text == header.CommentMark {
				l.Names = row
			} else if l.Docs.Number() == 0 {
				l.Docs = row
			}
		default:
			if l.Names.Number() == 0 {
				l.Names = row
			}
		}
	}
	if l.Names.Number() == 0 {
		return layout{}, header.ErrNone
	}
	for _, cell := range l.Names.Cells() {
		if strings.HasPrefix(cell.Text, "*") || strings.Contains(cell.Text, "multi_rows=") {
			return layout{}, message.Error(
				"it has Luban's records of several rows ({header:quoted}), which cannot be read. Move those rows to a sheet of their own, with the record's id on each",
				cell.Text)
		}
	}
	return l, nil
}

// tabtoyLayout reads tabtoy 2's four fixed rows: names, types, options and comments.
func tabtoyLayout(top []ingest.Row) layout {
	l := layout{Rows: header.Rows{Names: top[0], Types: top[1], First: 5}, blankIsZero: true}
	for _, row := range top {
		switch row.Number() {
		case 3:
			l.Options = row
		case 4:
			l.Docs = row
		}
	}
	return l
}

// noteLubanTags tells of the tags in column A, by which Luban can leave rows out.
func (t *table) noteLubanTags(rows []ingest.Row) {
	var tags []string
	for _, row := range rows {
		if tag := strings.TrimSpace(row.Cell(1).Text); tag != "" && len(tags) < 20 && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	if len(tags) > 0 {
		t.remark("Rows tagged {tags:quoted:or} in column A are read like any other. To leave some out of a build, set `tags` and `editions`.",
			tags)
	}
}
