package adopt

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
)

// openSheets returns a table for each tab and text file that has anything in it, with its top rows sorted.
func openSheets(folder *plan.Folder, stated preamble.Style, p *plan.Project) []*table {
	files := lists.Filter(folder.Sheets, func(file string) bool { return !p.Covers(file) })
	return slices.Concat(parallel.Map(files, func(file string) []*table { return openFile(folder, file, stated) })...)
}

func openFile(folder *plan.Folder, file string, stated preamble.Style) (tables []*table) {
	book, err := folder.Open(file)
	if err != nil {
		return []*table{{file: file, failure: err}}
	}
	madeFor := toolOf(book.Book)
	for _, name := range book.Names() {
		t := &table{file: file, tab: name, book: book}
		t.reading.Encoding = book.Encoding
		t.sheet, t.failure = book.Sheet(name)
		switch {
		case t.failure != nil:
		case t.sheet.Len() == 0:
			continue
		case strings.HasPrefix(name, "#"):
			t.failure = preamble.ErrNotes
		default:
			t.failure = t.findLayout(madeFor, stated)
		}
		tables = append(tables, t)
	}
	return tables
}

// followHouseStyle lets the sheets of each folder vote, since a small or odd sheet shows too little by itself.
// A folder that settles nothing goes by all the sheets.
func followHouseStyle(tables []*table, stated preamble.Style) {
	if stated.Names > 0 && stated.First > 0 {
		return
	}
	voters := lists.Filter(tables, (*table).votes)
	folders := map[string][]*table{}
	for _, t := range voters {
		folders[path.Dir(t.file)] = append(folders[path.Dir(t.file)], t)
	}
	overall := houseStyle(voters)
	for _, neighbours := range folders {
		house := cmp.Or(houseStyle(neighbours), overall)
		for _, t := range neighbours {
			if t.Style() == house {
				t.IsUnsure = false
			} else if house.First > 2 && t.Upper.Number() == 0 && t.top.Fits(house, t.Rows) {
				t.Rows, t.failure = t.top.Follow(house, t.Rows)
			}
		}
	}
}

func (t *table) votes() bool {
	return t.top != nil && t.tool == noTool && !t.transposed && t.layout == ""
}

func houseStyle(voters []*table) preamble.Style {
	sound := lists.Filter(voters, func(t *table) bool { return t.failure == nil })
	return preamble.HouseStyle(lists.Map(sound, func(t *table) preamble.Style { return t.Style() }))
}
