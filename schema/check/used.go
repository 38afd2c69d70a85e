package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var used = &Check{Codes: []diag.Code{diag.UnusedRow}, Phase: Rules, Run: checkUsed}

func checkUsed(p *Pass) {
	if !p.Table.Used || !referrersAreRead(p) {
		return
	}
	// A ref into a column marks the first row with its value, which stands for them all.
	marked := map[*schema.Column][]bool{}
	eachRefInto(p.Build, p.Table, func(from *schema.Rows, part schema.Part, into schema.RefTarget) {
		first, found := p.Rows.Column(into.Column).Index().Find(part.Value)
		if !found || from == p.Rows && p.Rows.At(part.Row, into.Column).Equal(part.Value) {
			return
		}
		if marked[into.Column] == nil {
			marked[into.Column] = make([]bool, p.Rows.Len())
		}
		marked[into.Column][first] = true
	})
	opened, known := openedRows(p)
	if !known {
		return
	}
	for row := range p.Rows.Len() {
		if opened[row] || isMarked(p, row, marked) {
			continue
		}
		name := "this row"
		if len(p.Table.Key) > 0 {
			name = words.Quote(p.Rows.Name(row, p.Table.Key))
		}
		p.Report(row, nil, diag.Diagnostic{
			Code: diag.UnusedRow, Severity: diag.Warning,
			Message: "Nothing refers to " + name + " of table " + p.Table.Name + ".",
			Hint:    "Use it somewhere, delete it, or start the row with the comment mark to set it aside.",
		})
	}
}

// openedRows returns the rows of each group that another group nests, which
// refers to them whatever its column's type. Known is false if a faulty cell may name one more.
func openedRows(p *Pass) (opened map[int]bool, known bool) {
	if p.Table.Pool == nil || p.Table.Pool.Nest == nil {
		return nil, true
	}
	pool, nested := odds.NewPool(p.Rows, p.soundness()), map[int]bool{}
	known = !p.Rows.Incomplete && len(pool.Strays) == 0
	for i := range pool.Groups {
		group := &pool.Groups[i]
		known = known && !slices.ContainsFunc(group.Draws, func(d odds.Draw) bool { return d.Faults.Has(odds.UnknownPrize) })
		for _, e := range group.All() {
			if e.Kind == odds.Nested && e.Nest != i {
				nested[e.Nest] = true
			}
		}
	}
	opened = map[int]bool{}
	for i := range nested {
		opened[pool.Groups[i].Row] = true
		for _, e := range pool.Groups[i].All() {
			opened[e.Row] = true
		}
	}
	return opened, known
}

// isMarked reports whether a row is referred to, or may be once its cells are mended.
func isMarked(p *Pass, row int, marked map[*schema.Column][]bool) bool {
	for _, column := range p.Table.Key {
		if !p.Sound(p.Rows, row, column) {
			return true
		}
	}
	for column, firsts := range marked {
		value := p.Rows.At(row, column)
		if first, found := p.Rows.Column(column).Index().Find(value); value.IsBad() || found && firsts[first] {
			return true
		}
	}
	return false
}

// referrersAreRead reports whether every cell that could refer to the table was read.
func referrersAreRead(p *Pass) bool {
	for _, rows := range p.Build.Tables {
		for _, column := range rows.Table.Columns {
			if !column.Type.Holds(refersTo(p.Table)) {
				continue
			}
			if rows.Incomplete || rows.Column(column).HasBad() {
				return false
			}
			if ref := column.Type.Ref; ref != nil && ref.By != nil && rows.Column(ref.By).HasBad() {
				return false
			}
		}
	}
	return true
}
