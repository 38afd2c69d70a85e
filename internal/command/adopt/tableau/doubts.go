package tableau

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
)

// doubtShape says where the table's rows are not the entries of Tableau's list or map.
func (t *table) doubtShape() {
	top, rows := t.levels[0].list, 0
	for _, s := range t.sheets {
		rows += len(s.Data)
	}
	switch {
	case top == nil && !t.isRecord():
		t.Doubt(t.name, "",
			"Tableau makes one record of its {rows:# row|# rows}, and it is now a table of them. For a record, put the values in one row and set `layout: record`.",
			rows)
	case len(t.levels) > 1:
		t.Doubt(t.name, "",
			"Tableau nests {inner:and} in each {outer}, and the table is now flat, with a row for each of the sheet's. Code that reads it must change, and nothing checks that the rows of one {outer} agree.",
			lists.Map(t.levels[1:], func(l *level) string { return l.list.of.name }), top.of.name)
	case top != nil && top.isKeyed && top.props["unique"] == "false":
		t.Doubt(t.name, "",
			"Tableau joins the rows that have one key, and they now stay apart. Code that reads the table must change.")
	}
	hasDefault := func(l *level) bool {
		return slices.ContainsFunc(l.fields, func(f *field) bool { return f.isScalar() && f.props["default"] != "" })
	}
	if top != nil && t.gap.File != "" && slices.ContainsFunc(t.levels, hasDefault) {
		t.Doubt(t.name, "",
			"The row at {place} has no values, so it gives no entry, where Tableau makes one of the defaults. If that entry is wanted, fill it in.",
			carry.Place(t.gap))
	}
}

// doubtCells points out the cells of a field whose values differ from Tableau's.
func (t *table) doubtCells(f *field, cells carry.Cells) {
	reading := carry.Reading{Tool: "Tableau", Holds: slices.Concat(scalarsIn(f.of), scalarsIn(f.key))}
	isListInCell := f.isList && !f.hasEntryCells
	if isListInCell || f.key != nil || f.of.scalar == nil {
		reading.Separators = []string{t.separator(f, "sep")}
	}
	if f.key != nil || isListInCell && f.of.scalar == nil {
		reading.Separators = append(reading.Separators, t.separator(f, "subsep"))
	}
	reading.Doubt(t.Project, t.name, "", cells)
	if slices.ContainsFunc(reading.Holds, func(s *carry.Scalar) bool { return s.Name == "decimal" }) {
		t.doubtFractions(reading, cells)
	}
	if f.of.fields != nil && f.key == nil {
		t.doubtHollow(reading, f, cells)
	}
}

// scalarsIn returns the types of what a cell holds of a type, which may be nil.
func scalarsIn(k *kind) (found []*carry.Scalar) {
	if k == nil {
		return nil
	}
	for _, part := range append(lists.Map(k.fields, func(f *field) *kind { return f.of }), k) {
		if part.scalar != nil {
			found = append(found, part.scalar)
		}
	}
	return found
}

// doubtFractions finds a decimal that Tableau cuts off, which it does in floats: 0.57 becomes 5699/10000.
func (t *table) doubtFractions(reading carry.Reading, cells carry.Cells) {
	const denominator = 10000
	for at, cell := range cells {
		for _, part := range reading.Parts(cell) {
			number, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
			if cut := int64(number * denominator); err == nil && float64(cut)/denominator != number {
				t.Doubt(t.name, "",
					"In {place}, {number} is now exact, where Tableau cut it to {numerator}/10000. If that is wanted, type it.",
					carry.Place(at), part, cut)
				return
			}
		}
	}
}

// doubtHollow finds a struct that is only separators.
func (t *table) doubtHollow(reading carry.Reading, f *field, cells carry.Cells) {
	fieldSep := reading.Separators[len(reading.Separators)-1]
	reading.Separators = reading.Separators[:len(reading.Separators)-1]
	for at, cell := range cells {
		isHollow := func(part string) bool { return part != "" && strings.ReplaceAll(part, fieldSep, "") == "" }
		if slices.ContainsFunc(reading.Parts(cell), isHollow) {
			t.Doubt(t.name, "",
				"In {place}, a value of {struct} has only separators. Tableau left it out, and it now holds zeros. Take the separators out.",
				carry.Place(at), f.of.name)
			return
		}
	}
}

// doubtCases is doubtCells for the columns of a union, each in the rows of one case.
func (t *table) doubtCases(union *kind, names []string) {
	for _, c := range lists.Filter(union.cases, func(c unionCase) bool { return c.of != nil }) {
		fields := c.of.fields
		if c.of.scalar != nil {
			fields = []*field{{of: c.of}}
		}
		for i, f := range fields[:min(len(fields), len(names)-1)] {
			t.doubtCells(f, t.cellsOfCase(c, names[i+1]))
		}
	}
}

// cellsOfCase yields the cells under a name, in the rows whose column of cases has that case.
func (t *table) cellsOfCase(c unionCase, name string) carry.Cells {
	return t.cellsWhere(name, func(row ingest.Row, names []string, own string) bool {
		// The two names differ only in their ends, so this keeps an entry's number.
		beside := own[:strings.LastIndex(own, "Field")] + "Type"
		text := carry.Text(row, slices.Index(names, beside)+1)
		return text == c.name || text != "" && slices.Contains(c.aliases, text)
	})
}
