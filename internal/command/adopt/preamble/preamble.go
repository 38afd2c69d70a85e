// Package preamble sorts the rows above a sheet's data, with no project file to go by.
package preamble

import (
	"cmp"
	"slices"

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
	Names, Types, Docs, Defaults ingest.Row
	// Upper is the row above Names, in a header of two rows.
	Upper ingest.Row
	// Numbering counts the columns: 0, 1, 2.
	Numbering ingest.Row
	// Marks are the rows that say who gets each column.
	Marks []ingest.Row
	// client and server say the same in a row for each side, by names or by yes and no.
	client, server ingest.Row
	// First is the number of the row after them all.
	First int
	// Unknown holds the numbers of the rows above First that are none of these, and no title or description either.
	Unknown []int
	// IsUnsure says that Docs, which is under the names, could be data.
	IsUnsure bool
	// Outvoted is how the sheet reads by itself, if that is as likely as the house's style, which it was given.
	Outvoted Style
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
	t.findSides(&r)
	t.sort(&r)
	return r, nil
}

// Follow sorts the rows as the house does. Where that takes more of them for the header, and nothing in this sheet
// bears it out, the result is unsure.
func (t *Top) Follow(house Style, own Rows) (Rows, error) {
	r, err := t.Find(house)
	isCaptioned := inAnotherScript(r.Names) != inAnotherScript(r.Docs) && r.Docs.Number() > 0
	hasTakenData := slices.ContainsFunc(t.rows, func(row ingest.Row) bool {
		return own.First > 0 && own.First <= row.Number() && row.Number() < r.First
	})
	if hasTakenData && house.Types == 0 && !isCaptioned {
		r.Outvoted = own.Style()
	}
	return r, err
}

// HouseStyle returns the style that most of a folder's sheets have, if they are two or more, or else the zero Style.
func HouseStyle(styles []Style) Style {
	votes := map[Style]int{}
	for _, style := range styles {
		votes[style]++
		if votes[style] > max(1, len(styles)/2) {
			return style
		}
	}
	return Style{}
}

// Fits reports whether a sheet, whose own rows are given, could be in the house's style without losing a row of data.
func (t *Top) Fits(house Style, own Rows) bool {
	names, types := t.index(house.Names), t.index(house.Types)
	switch {
	case names < 0 || !isNames(header.Filled(t.rows[names])) || own.First > house.First:
		return false
	case own.Types.Number() > 0 && own.Types.Number() != house.Types:
		return false
	case house.Types > 0 && (types < 0 || !t.couldBeTypes(t.rows[types])):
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
	width := len(header.Filled(r.Names))
	var worded []ingest.Row
	for _, row := range t.rows {
		number, cells := row.Number(), header.Filled(row)
		isNarrow := len(cells) == 1 || 4*len(cells) < 3*width && r.Types.Number() == 0
		hasID := number > r.Names.Number() && isNumeral(cells[0])
		switch {
		case number >= r.First:
		case slices.Contains([]ingest.Row{r.Names, r.Types, r.Upper, r.client, r.server}, row):
		case isMarks(row):
			r.Marks = append(r.Marks, row)
		case lists.OneOf(lower(cells[0]), "default defaults 默认值 默认 기본값") && r.Types.Number() > 0:
			r.Defaults = row
		case isNumbering(cells):
			r.Numbering = row
		case number < r.Names.Number() && isNarrow: // a title
		case hasID, 2*lists.Count(cells, isNumeral) >= len(cells), isSettings(cells):
			r.Unknown = append(r.Unknown, number)
		default:
			worded = append(worded, row)
		}
	}
	r.chooseDocs(worded)
}

// isSettings reports whether a row says the same few things of every column, as TRUE and FALSE do.
func isSettings(cells []ingest.Cell) bool {
	values := cells[1:]
	isFew := len(values) > 2 && 2*len(lists.Distinct(lists.Map(values, lower))) <= len(values)
	isAnswer := func(cell ingest.Cell) bool { return isYes(cell) || isNo(cell) }
	return isFew && !slices.ContainsFunc(values, isProse) || len(values) > 0 && lists.All(values, isAnswer)
}

// chooseDocs takes the row with the most prose. The others are descriptions too only if they read so: a row of
// another tool's rules is something that the project will lack.
func (r *Rows) chooseDocs(worded []ingest.Row) {
	prose := func(row ingest.Row) int { return lists.Count(header.Filled(row), isProse) }
	for _, row := range worded {
		if cmp.Or(prose(row)-prose(r.Docs), len(header.Filled(row))-len(header.Filled(r.Docs))) > 0 {
			r.Docs = row
		}
	}
	for _, row := range worded {
		// With no types, nothing shows that a second row of words under the names is no data.
		couldBeData := r.Types.Number() == 0 && row.Number() > r.Names.Number()
		if row != r.Docs && (couldBeData || 2*prose(row) < len(header.Filled(row))) {
			r.Unknown = append(r.Unknown, row.Number())
		}
	}
}
