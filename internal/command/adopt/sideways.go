package adopt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
)

// mostNames is the most rows of a sheet that is guessed to lie on its side.
const mostNames = 300

func (t *table) transpose() { t.sheet, t.transposed = t.sheet.Transposed(), true }

// liesOnItsSide reports whether the first column is names, and the types change from row to row, not from column to column.
func (t *table) liesOnItsSide() bool {
	if t.sheet.Len() < 2 || t.sheet.Len() > mostNames {
		return false
	}
	var numeric []bool
	typed, seen := 0, map[string]bool{}
	for i := range t.sheet.Len() {
		cells := header.Filled(t.sheet.Row(i))
		if len(cells) < 2 || !header.IsWords(cells[0]) || seen[cells[0].Text] || header.IsSentence(cells[0]) {
			return false
		}
		seen[cells[0].Text] = true
		values := cells[1:]
		if isType, _ := namedType(values[0].Text); isType && typed == i && len(values) > 1 {
			typed++
			continue
		}
		numbers := lists.Count(values, isNumber)
		if numbers > 0 && numbers < len(values) || len(values) < 2 || slices.ContainsFunc(values, preamble.IsPlaceholder) {
			return false
		}
		numeric = append(numeric, numbers > 0)
	}
	if typed > 0 {
		return typed == t.sheet.Len()
	}
	// Words over numbers are a header and its descriptions. Only words under numbers, or ids across the top, show the turn.
	firstNumbers := slices.Index(numeric, true)
	corner := header.Filled(t.sheet.Row(0))[0].Text
	return firstNumbers >= 0 && slices.Contains(numeric[firstNumbers:], false) &&
		firstColumn(t.sheet.Row(0)) == firstColumn(t.sheet.Row(1)) ||
		firstNumbers == 0 && lists.OneOf(nameOf(corner), "id 编号")
}

// isMatrix recognises numbers between labels at the left and on top. The corner is blank or names both, as "attack\defence"
// does; or the labels on top are numbers, or the same as those at the left.
func (t *table) isMatrix() bool {
	top := t.sheet.Row(0)
	labels := map[string]bool{}
	for col, cell := range top.Cells() {
		if col > 1 {
			labels[cell.Text] = true
		}
	}
	if len(labels) < 2 || t.sheet.Len() < 3 || len(labels) != len(header.Filled(top))-min(len(top.Cell(1).Text), 1) {
		return false
	}
	shared := 0
	for i := 1; i < t.sheet.Len(); i++ {
		row := t.sheet.Row(i)
		if row.Cell(1).Kind == ingest.Blank || slices.ContainsFunc(header.Filled(row)[1:], header.IsWords) {
			return false
		}
		if labels[row.Cell(1).Text] {
			shared++
		}
	}
	corner := top.Cell(1)
	isCounted := !slices.ContainsFunc(header.Filled(top)[1:], header.IsWords)
	return corner.Kind == ingest.Blank || header.IsWords(corner) &&
		(strings.ContainsAny(corner.Text, `\/`) || isCounted || shared == len(labels))
}

// readMatrix gives the table its three columns, with a row for each filled cell between the labels.
func (t *table) readMatrix() {
	left, top, _ := strings.Cut(strings.ReplaceAll(t.Names.Cell(1).Text, "/", `\`), `\`)
	t.columns = []*column{{name: cmp.Or(nameOf(left), "row")}, {name: cmp.Or(nameOf(top), "column")}, {name: "value"}}
	nameColumns(t.columns)
	indexOf := []map[ingest.Cell]int{{}, {}, {}}
	for i := 1; i < t.sheet.Len(); i++ {
		row := t.sheet.Row(i)
		for col := range t.Names.Cells() {
			if col == 1 {
				continue
			}
			t.rows = append(t.rows, row.Number())
			t.columns[0].append(t.sample(row.Cell(1), row.Number(), 1), indexOf[0])
			t.columns[1].append(t.sample(t.Names.Cell(col), t.Names.Number(), col), indexOf[1])
			t.columns[2].append(t.sample(row.Cell(col), row.Number(), col), indexOf[2])
		}
	}
	t.explain(t.Names.Number(), 1)
}

// append adds a row's cell.
func (c *column) append(cell sample, indexOf map[ingest.Cell]int) {
	index, known := indexOf[cell.Cell]
	switch {
	case strings.TrimSpace(cell.Text) == "":
		c.byRow = append(c.byRow, blank)
		return
	case !known:
		index = len(c.distinct)
		indexOf[cell.Cell] = index
		c.add(cell)
	}
	c.distinct[index].count++
	c.byRow = append(c.byRow, index)
}
