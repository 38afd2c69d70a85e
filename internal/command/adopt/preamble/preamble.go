// Package preamble sorts the rows above a sheet's data, with no project file to go by.
package preamble

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// depth is how many rows from the top are searched, and a third of those that serve as a sample of the data.
const depth = 20

// The reasons why a sheet is no table.
var (
	ErrNotes = message.Error("It looks like notes, not a table.")
	ErrNone  = message.Error("It has no row of column names above its data. If it has one, name it with --header-row.")
)

// Style gives the numbers of the row of names, the row of types and the first row of data. Zero is none, or not known.
type Style struct{ Names, Types, First int }

// Rows says what a sheet's top rows are. A row that the sheet lacks is the zero Row.
type Rows struct {
	Names, Types, Options, Docs, Defaults ingest.Row
	// Upper is the row above Names, in a header of two rows.
	Upper ingest.Row
	// Numbering counts the columns: 0, 1, 2.
	Numbering ingest.Row
	// Marks are the rows that say who gets each column.
	Marks []ingest.Row
	// First is the number of the row after them all.
	First int
	// Unknown holds the numbers of the rows above First that are none of these, and no title or description either.
	Unknown []int
	// IsUnsure says that Docs, which is under the names, could be data.
	IsUnsure bool
}

// Style returns where the rows are.
func (r *Rows) Style() Style { return Style{r.Names.Number(), r.Types.Number(), r.First} }

// Types says whether a text names a type, and whether that is a single number.
type Types func(text string) (isType, isNumber bool)

// Top is a sheet's first rows that are neither blank nor comments.
type Top struct {
	sheet *ingest.Sheet
	rows  []ingest.Row
	types Types
}

// TopOf returns a sheet's top. A header such as "##id,name" is no comment, unless names follow it.
func TopOf(sheet *ingest.Sheet, types Types) *Top {
	top := &Top{sheet: sheet, types: types}
	var marked ingest.Row
	for i := 0; i < sheet.Len() && len(top.rows) < 3*depth; i++ {
		switch row := sheet.Row(i); {
		case isBlank(row):
		case !header.IsComment(row, header.CommentMark):
			top.rows = append(top.rows, row)
		case len(top.rows) == 0 && len(header.Filled(row)) > 1 && isNames(header.Filled(row)):
			marked = row
		}
	}
	if marked.Number() > 0 && (len(top.rows) == 0 || !isNames(header.Filled(top.rows[0]))) {
		top.rows = slices.Insert(top.rows, 0, marked)
	}
	return top
}

// Find sorts the rows by what they hold, keeping to as much of a style as is stated.
func (t *Top) Find(stated Style) (Rows, error) {
	types, names := t.index(stated.Types), t.index(stated.Names)
	if stated.Names > 0 && names < 0 {
		return Rows{}, message.Error("Row {row}, which --header-row names, is blank here.", stated.Names)
	}
	if stated.Types == 0 {
		types = t.findTypes()
	}
	if types == names {
		types = -1
	}
	if types >= 0 && names < 0 {
		names = t.namesFor(types)
	}
	var r Rows
	if types >= 0 && names >= 0 {
		r = t.typed(names, types)
	} else {
		var err error
		r, err = t.untyped(names)
		if err != nil {
			return r, err
		}
	}
	if stated.First > r.Names.Number() {
		r.First, r.IsUnsure = stated.First, false
	}
	t.sort(&r)
	return r, nil
}

// HouseStyle returns the style that most of a folder's sheets have, if they are two or more.
func HouseStyle(styles []Style) (house Style, found bool) {
	votes := map[Style]int{}
	for _, style := range styles {
		votes[style]++
		if votes[style] > max(1, len(styles)/2) {
			return style, true
		}
	}
	return house, false
}

// Fits reports whether a sheet, whose own rows are given, could be in the house's style without losing a row of data.
func (t *Top) Fits(house Style, own Rows) bool {
	names, types := t.index(house.Names), t.index(house.Types)
	switch {
	case names < 0 || !isNames(header.Filled(t.rows[names])) || own.First > house.First:
		return false
	case own.Types.Number() > 0 && own.Types.Number() != house.Types:
		return false
	case house.Types > 0 && (types < 0 || !t.namesAType(t.rows[types])):
		return false
	}
	return lists.All(t.rows[names+1:], func(row ingest.Row) bool {
		cells := header.Filled(row)
		return row.Number() >= house.First || !slices.ContainsFunc(cells, isNumeral) &&
			(house.Types > 0 || !slices.ContainsFunc(cells[1:], header.IsIdentifier))
	})
}

func (t *Top) index(number int) int {
	return slices.IndexFunc(t.rows, func(row ingest.Row) bool { return row.Number() == number })
}

// sort says what each of the remaining rows above the data is.
func (t *Top) sort(r *Rows) {
	width, docs := len(header.Filled(r.Names)), 0
	for _, row := range t.rows {
		number, cells := row.Number(), header.Filled(row)
		// A side label says what the row holds.
		label := strings.ToLower(strings.TrimSpace(cells[0].Text))
		switch {
		case number >= r.First:
			return
		case number == r.Names.Number(), number == r.Types.Number(), number == r.Upper.Number():
		case IsMarks(row):
			r.Marks = append(r.Marks, row)
		case oneOf(label, "default defaults 默认值 默认 기본값") && r.Types.Number() > 0:
			r.Defaults = row
		case isNumbering(cells):
			r.Numbering = row
		case number < r.Names.Number() && (len(cells) == 1 || 4*len(cells) < 3*width && r.Types.Number() == 0):
		case 2*lists.Count(cells, isNumeral) >= len(cells), r.Types.Number() == 0 && r.Docs.Number() > 0:
			r.Unknown = append(r.Unknown, number)
		case len(cells) >= docs:
			r.Docs, docs = row, len(cells)
		}
	}
}
