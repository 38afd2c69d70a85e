package adopt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
)

var constantsName = lazy.Regexp(`(?i)config|const|setting|global|param|option|tuning|常量|全局`)

const docWords = "doc desc description comment comments note notes"

// readConstants turns a sheet of names and values into one column for each row.
func (t *table) readConstants() {
	names, values := t.column("name"), t.column("value")
	if t.layout != "" || t.transposed || names == nil || values == nil || len(t.rows) == 0 {
		return
	}
	namesEachRow := len(names.distinct) == len(t.rows) && !names.hasBlanks() && names.isAll(header.IsWords)
	hasOtherValues := slices.ContainsFunc(t.columns, func(c *column) bool { return c != names && c != values && c.has(isNumber) })
	if !namesEachRow || hasOtherValues {
		return
	}
	marks := lists.Find(t.columns, func(c *column) bool { return c != names && c != values && c.isAll(isSide) })
	// Prices by item name have the same two headers.
	isCode := func(cell ingest.Cell) bool { return header.IsIdentifier(cell) && len(tokens(cell.Text)) > 1 }
	coded, _ := names.share(isCode)
	worded, of := values.share(header.IsWords)
	isKnown := func(c *column) bool {
		return c == names || c == values || c == marks || lists.OneOf(c.name, docWords+" type unit")
	}
	mixed := worded >= 2 && worded < of
	if !constantsName().MatchString(t.title()) && (!lists.All(t.columns, isKnown) || 2*coded <= len(t.rows) && !mixed) {
		return
	}
	var constants []*column
	for row := range t.rows {
		c := t.constant(row, names, values)
		if marks != nil {
			c.audience = cmp.Or(preamble.MarkOf(marks.cell(row).Text), c.audience)
		}
		constants = append(constants, c)
	}
	nameColumns(constants)
	for _, c := range t.columns {
		if c == names || c == marks || lists.OneOf(c.name, docWords+" type") {
			t.explain(0, c.col)
		}
	}
	t.undeclared = t.undeclared || len(t.columns) > 2
	t.columns, t.rows = constants, t.rows[:1]
	t.layout = "constants"
}

func isSide(cell ingest.Cell) bool {
	return preamble.IsMark(cell) && preamble.MarkOf(cell.Text) != preamble.Nobody
}

func isNumber(cell ingest.Cell) bool { return !header.IsWords(cell) && header.HasDigit(cell.Text) }

func (t *table) constant(row int, names, values *column) *column {
	c := &column{header: strings.TrimSpace(names.cell(row).Text), col: values.col, byRow: []int{blank}}
	if values.byRow[row] != blank {
		c.add(t.sample(values.cell(row).Cell, t.rows[row], values.col))
		c.distinct[0].count = 1
		c.byRow[0] = 0
	}
	for _, other := range t.columns {
		if text := other.cell(row).Plain(); other.name == "type" {
			c.declared = parseDeclaration(text)
		} else if lists.OneOf(other.name, docWords) && c.doc == "" {
			c.doc = strings.Join(strings.Fields(text), " ")
		}
	}
	return c
}
