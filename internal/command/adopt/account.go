package adopt

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// The account trusts no guess. It asks the finished project which cells it really reads, and lists the rest.

// sheetID names a tab, or a text file. With no tab, it also stands for a whole workbook.
type sheetID struct{ file, tab string }

// ledger is all that is known of one sheet's cells.
type ledger struct {
	plan.Area
	sheet *ingest.Sheet
	grids []*schema.Grid
	// known holds the areas that are explained, or listed already.
	known []plan.Area
}

// account lists as left out each filled cell that is not read, explained or listed, and gives every area its bounds.
func account(folder *plan.Folder, p *plan.Project, build *schema.Build) {
	grids, known := map[sheetID][]*schema.Grid{}, map[sheetID][]plan.Area{}
	for _, rows := range build.Tables {
		for _, g := range rows.Grids() {
			id := sheetID{g.File, g.Sheet.Name}
			grids[id] = append(grids[id], g)
		}
	}
	for _, area := range slices.Concat(p.Explained, lists.Map(p.LeftOut, func(l plan.LeftOut) plan.Area { return l.Area })) {
		id := sheetID{area.File, area.Sheet}
		known[id] = append(known[id], area)
	}
	for _, found := range parallel.Map(folder.Sheets, func(file string) *plan.Project {
		return accountForFile(folder, file, grids, known)
	}) {
		p.LeftOut = append(p.LeftOut, found.LeftOut...)
	}
	for i := range p.LeftOut {
		bound(folder, &p.LeftOut[i])
	}
	slices.SortStableFunc(p.LeftOut, func(a, b plan.LeftOut) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Sheet, b.Sheet), a.Top-b.Top)
	})
}

func accountForFile(folder *plan.Folder, file string,
	grids map[sheetID][]*schema.Grid, known map[sheetID][]plan.Area,
) *plan.Project {
	found := &plan.Project{}
	if slices.Contains(known[sheetID{file, ""}], plan.Area{File: file}) {
		return found
	}
	book, err := folder.Open(file)
	if err != nil {
		found.LeaveUnreadable(plan.Area{File: file}, err)
		return found
	}
	for _, tab := range book.Names() {
		l := ledger{Area: plan.Area{File: file, Sheet: tab}, grids: grids[sheetID{file, tab}], known: known[sheetID{file, tab}]}
		if slices.Contains(l.known, l.Area) {
			continue
		}
		if l.grids != nil {
			l.sheet = l.grids[0].Sheet
			l.listUnread(found)
			continue
		}
		switch sheet, err := book.Sheet(tab); {
		case err != nil:
			found.LeaveUnreadable(l.Area, err)
		case sheet.Len() > 0:
			found.LeaveAs(plan.LostNotes, l.Area, "No table reads it.")
		}
	}
	return found
}

// unread returns the cells that no table reads, and for each whether its row is read.
func (l *ledger) unread() map[diag.Place]bool {
	var cells map[diag.Place]bool
	for _, g := range l.grids {
		own := map[diag.Place]bool{}
		for place, inRecord := range g.Unread() {
			isKnown := slices.ContainsFunc(l.known, func(a plan.Area) bool { return a.Holds(place.Row, place.Col) })
			if before, isUnread := cells[place]; !isKnown && (cells == nil || isUnread) {
				own[place] = inRecord || before
			}
		}
		cells = own
	}
	return cells
}

// listUnread makes one entry for each column that is not read, and one for each run of rows.
func (l *ledger) listUnread(found *plan.Project) {
	g, sheet := l.grids[0], l.sheet
	if g.Table.Transpose {
		sheet = sheet.Transposed()
	}
	columns, rows := map[int][]diag.Place{}, map[int][]diag.Place{}
	for place, inRecord := range l.unread() {
		row, col := place.Row, place.Col
		if g.Table.Transpose {
			row, col = col, row
		}
		switch {
		case inRecord && strings.HasPrefix(headerOf(g, sheet, col), "#"):
		case inRecord:
			columns[col] = append(columns[col], place)
		default:
			rows[row] = append(rows[row], place)
		}
	}
	for _, col := range slices.Sorted(maps.Keys(columns)) {
		reason := message.New("The column has no name. If it is data, give it one; if it is notes, head it with #.")
		if name := headerOf(g, sheet, col); name != "" {
			reason = message.New("The table {table} has no column for these cells under {header:quoted}.", g.Table.Name, name)
		}
		found.LeftOut = append(found.LeftOut, plan.LeftOut{Area: l.around(columns[col]), Reason: reason})
	}
	last := -1
	for _, number := range slices.Sorted(maps.Keys(rows)) {
		reason := whyNoData(g, sheet, number)
		if reason.IsZero() {
			continue
		}
		if n := len(found.LeftOut); number == last+1 && found.LeftOut[n-1].Reason.ID() == reason.ID() {
			before := found.LeftOut[n-1]
			found.LeftOut = found.LeftOut[:n-1]
			rows[number] = append(rows[number], diag.Place{Row: before.Top, Col: before.Left},
				diag.Place{Row: before.Bottom, Col: before.Right})
		}
		found.LeftOut = append(found.LeftOut, plan.LeftOut{Area: l.around(rows[number]), Reason: reason})
		last = number
	}
}

func (l *ledger) around(cells []diag.Place) plan.Area {
	a := l.Area
	a.Top, a.Left = cells[0].Row, cells[0].Col
	for _, cell := range cells {
		a.Top, a.Bottom = min(a.Top, cell.Row), max(a.Bottom, cell.Row)
		a.Left, a.Right = min(a.Left, cell.Col), max(a.Right, cell.Col)
	}
	return a
}

func rowOf(sheet *ingest.Sheet, number int) ingest.Row {
	return sheet.Row(sort.Search(sheet.Len(), func(i int) bool { return sheet.Row(i).Number() >= number }))
}

func headerOf(g *schema.Grid, sheet *ingest.Sheet, col int) (name string) {
	for _, number := range g.HeaderRows() {
		name = cmp.Or(strings.TrimSpace(rowOf(sheet, number).Cell(col).Plain()), name)
	}
	return name
}

// whyNoData returns nothing for a comment. A whole row of values behind a mark that init chose is more than that.
func whyNoData(g *schema.Grid, sheet *ingest.Sheet, number int) message.Text {
	row := rowOf(sheet, number)
	isMarked := slices.ContainsFunc(g.Table.Reading.Comment, func(mark string) bool { return isCommentedOut(row, mark) })
	isNotes := true
	for col := range row.Cells() {
		isNotes = isNotes && strings.HasPrefix(headerOf(g, sheet, col), "#")
	}
	switch {
	case header.IsComment(row, header.CommentMark) || isMarked && len(header.Filled(row)) == 1 || isNotes && !isMarked:
		return message.Text{}
	case isMarked:
		return message.New("The cells are commented out. If they are data, take the mark out of `comment`.")
	case number < max(g.HeaderRow, g.Table.FirstRow):
		return message.New("The cells are above the first row of data, and are no names, types or descriptions.")
	case len(g.Table.SkipRows) > 0:
		return message.New("The cells are in rows that `skipRows` leaves out, or that have no value under any name.")
	}
	return message.New("The cells are in rows that have no value under any name.")
}

// bound gives an area that lacks bounds those of the cells in it.
func bound(folder *plan.Folder, left *plan.LeftOut) {
	if _, isSheet := slices.BinarySearch(folder.Sheets, left.File); !isSheet || left.Range() != "" {
		return
	}
	left.IsWhole = left.Area == plan.Area{File: left.File, Sheet: left.Sheet}
	book, err := folder.Open(left.File)
	if err != nil || left.Sheet == "" && !book.IsText() {
		return
	}
	sheet, err := book.Sheet(left.Sheet)
	if err != nil {
		return
	}
	var cells []diag.Place
	for i := range sheet.Len() {
		row := sheet.Row(i)
		for col := range row.Cells() {
			if left.Holds(row.Number(), col) {
				cells = append(cells, diag.Place{Row: row.Number(), Col: col})
			}
		}
	}
	if cells != nil {
		left.Area = (&ledger{Area: plan.Area{File: left.File, Sheet: left.Sheet}}).around(cells)
	}
}
