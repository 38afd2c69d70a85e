package adopt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
	"github.com/rulesheet/rulesheet/schema"
)

// These look at a finished guess for signs that the sheet is laid out in a way that no rule here knows.

// doubtHeader tells of rows above the data that could be data themselves.
func (t *table) doubtHeader() {
	echo := t.findEcho()
	switch {
	case t.Outvoted.First > 0:
		t.doubt("",
			"The names are taken from {cell} on and the data from row {row}, as in the other sheets. If this one differs, make `headerRow` {names} and `firstRow` {first}.",
			t.firstCell(t.Names), t.First, t.Outvoted.Names, t.Outvoted.First)
	case t.IsUnsure:
		row := rowOf(t.sheet, t.First-1)
		t.doubt("", "The row that starts at {cell} is taken for descriptions. If it is data, make `firstRow` {row}.",
			t.firstCell(row), row.Number())
	case echo != nil && t.Types.Number() == 0:
		t.doubt("",
			"{cell} is taken for a name, but {text:quoted} is also a value under it. If the row is data, give the sheet a row of names; if the header goes on, set `firstRow`.",
			t.place(t.Names.Number(), echo.col).Cell(), echo.header)
	}
}

// findEcho returns a column whose name is among its first values. Past the first column, one alone may be a flag
// that holds its own name.
func (t *table) findEcho() *column {
	const sampled = 20
	echoes := lists.Filter(t.columns, func(c *column) bool {
		return slices.ContainsFunc(c.distinct[:min(len(c.distinct), sampled)], func(cell sample) bool { return cell.Text == c.header })
	})
	if len(echoes) > 1 || len(echoes) == 1 && echoes[0] == t.columns[0] {
		return echoes[0]
	}
	return nil
}

// doubtDeclared tells of a type in the sheet that the column does not get: it is unknown, or the cells break it.
func (t *table) doubtDeclared(c *column) {
	d, text := c.declared, strings.TrimSpace(t.Types.Cell(c.col).Text)
	if text == "" || c.json != nil || c.isDoubted || len(c.distinct) == 0 || d.named != "" {
		return
	}
	isUnknown := d.scalar == nil && (!d.isOther || strings.Contains(text, "["))
	isBroken := d.scalar != nil && d.scalar.Kind <= schema.KindDecimal && c.kind.Kind == schema.KindString && c.name != "id"
	if isUnknown || isBroken {
		t.doubt(c.name, "{cell} gives the type {text:quoted}, but going by its cells {column} is read as {type}. If that is not what is meant, change its type.",
			t.place(t.Types.Number(), c.col).Cell(), text, c.name, c.kind)
	}
}

// doubtMarks tells of a column whose mark is unknown, or blank in a row that has a word for both sides.
func (t *table) doubtMarks() {
	namesBoth := slices.ContainsFunc(t.columns, func(c *column) bool { return c.audience == preamble.Everyone })
	for _, c := range t.columns {
		if c.audience != preamble.NoMark || len(t.Marks) != 1 {
			continue
		}
		at := t.place(t.Marks[0].Number(), c.col).Cell()
		switch text := strings.TrimSpace(t.Marks[0].Cell(c.col).Text); {
		case text != "":
			t.doubt(c.name, "{cell} is {text:quoted}, which is no mark for client or server, so {column} goes to both. If it is for one, give it `only`.",
				at, text, c.name)
		case namesBoth && t.tool != luban:
			t.doubt(c.name, "{cell} has no mark, so {column} goes to both client and server. If it is for neither, take the column out.",
				at, c.name)
		}
	}
}

// doubtEnd tells of rows below an END in the margin, which the sheet's own tool may not read.
func (t *table) doubtEnd(margin *column) {
	for row := range len(t.rows) - 1 {
		if cell := margin.cell(row); strings.EqualFold(cell.Text, "end") {
			t.doubt("", "{cell} is {text:quoted}, but the rows below it are read too. If they are no data, start each with ##.",
				cell.address(), cell.Text)
			return
		}
	}
}

// doubtStrayRow tells of a row that is the first to break the types of several columns, as typos seldom are.
func (t *table) doubtStrayRow() {
	seen := map[int32]sample{}
	for _, c := range t.columns {
		if c.stray.Text == "" || preamble.IsPlaceholder(c.stray.Cell) || header.HasDigit(c.stray.Text) || t.transposed {
			continue
		}
		if other, found := seen[c.stray.row]; found {
			t.doubt("",
				"{first} and {second} are words among numbers. If their row is a note, start it with ##; if the names run down the side, add `transpose: true`.",
				other.address(), c.stray.address())
			return
		}
		seen[c.stray.row] = c.stray
	}
}

// doubtKey tells why a table that has an id has no key.
func (t *table) doubtKey() {
	id := lists.Find(t.columns, t.isOwnID)
	if id == nil || t.key != nil || t.layout != "" || !id.canBeKey() || len(t.rows) == 0 {
		return
	}
	seen := map[int]bool{}
	for row, value := range id.valueIDs() {
		if value == blank || seen[value] {
			t.doubt(id.name, "The table has no key, since {column} is blank or repeated in {cell}. If that is a slip or no data, correct it and add `key: {column}`.",
				id.name, t.place(t.rows[row], id.col).Cell())
			return
		}
		seen[value] = true
	}
}
