package check

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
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
		text := message.New("Nothing refers to this row of table {table}.", p.Table.Name)
		if len(p.Table.Key) > 0 {
			text = message.New("Nothing refers to {key:quoted} of table {table}.", p.Rows.LocalName(row, p.Table.Key), p.Table.Name)
		}
		p.report(row, nil, problem.Problem{
			Code: diag.UnusedRow, Severity: diag.Warning, Message: text,
			Hint: message.New("Use it somewhere, delete it, or start the row with the comment mark to set it aside."),
		})
	}
}

// isMarked reports whether a row is referred to, or may be once its cells are fixed.
func isMarked(p *Pass, row int, marked map[*schema.Column][]bool) bool {
	for column, firsts := range marked {
		value := p.Rows.At(row, column)
		if first, found := p.Rows.Column(column).Index().Find(value); value.IsBad() || found && firsts[first] {
			return true
		}
	}
	return !p.allSound(row, p.Table.Key...)
}

// referrersAreRead reports whether every cell that could refer to the table was read.
func referrersAreRead(p *Pass) bool {
	for _, rows := range p.Build.Tables {
		for _, column := range rows.Table.Columns {
			if !column.Type.Holds(refersTo(p.Table)) {
				continue
			}
			ref := column.Type.Ref
			if rows.Incomplete || rows.Column(column).HasBad() || ref != nil && ref.By != nil && rows.Column(ref.By).HasBad() {
				return false
			}
		}
	}
	return true
}
