package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var keys = &Check{Codes: []diag.Code{diag.DuplicateKey, diag.Unique}, Phase: Cells, Run: checkKeys}

func checkKeys(p *Pass) {
	// A row pasted twice is one mistake, however many of its columns are unique.
	firstWithKey := map[int]int{}
	// One sheet of a matrix has had its repeated labels reported and left out, but for those with tags.
	if !p.Table.Matrix || p.Table.Tags != "" || len(p.Rows.Grids()) > 1 {
		eachRepeat(p.Rows, p.Table.Key, func(row, first int) {
			firstWithKey[row] = first
			reportRepeat(p, diag.DuplicateKey, p.Table.Key, row, first)
		})
	}
	for _, columns := range p.Table.Unique {
		eachRepeat(p.Rows, columns, func(row, first int) {
			if earlier, repeated := firstWithKey[row]; !repeated || earlier != first {
				reportRepeat(p, diag.Unique, columns, row, first)
			}
		})
	}
	if p.Table.Names != nil {
		checkNames(p, firstWithKey)
	}
}

// eachRepeat finds the rows whose values in the columns an earlier row has too.
// A row that is null in all of them is no repeat.
func eachRepeat(rows *schema.Rows, columns []*schema.Column, found func(row, first int)) {
	if len(columns) == 0 || len(columns) == 1 && !rows.Column(columns[0]).Index().Repeats() {
		return
	}
	ids, count := rows.GroupIDs(columns)
	firsts := make([]int, count)
	for row, id := range ids {
		switch {
		case id < 0:
		case firsts[id] == 0:
			firsts[id] = row + 1
		case slices.ContainsFunc(columns, func(c *schema.Column) bool { return rows.At(row, c).IsSet() }):
			found(row, firsts[id]-1)
		}
	}
}

func reportRepeat(p *Pass, code diag.Code, columns []*schema.Column, row, first int) {
	place, earlier := p.Rows.OwnPlace(row, columns[0]), p.Rows.OwnPlace(first, columns[0])
	other := earlier.From(place)
	var values []message.Text
	for _, column := range columns {
		values = append(values, message.New("{column} {value:quoted}", column.Name, p.text(column.Type, p.Rows.At(row, column))))
	}
	text := message.New("The row at {row} already has {values:and}, and each row needs a key of its own.", other, values)
	if code == diag.Unique {
		text = message.New("The row at {row} already has {values:and}, and no two rows may share that.", other, values)
	}
	hint := message.New("Give one of the two rows another {columns:or}, or delete the one that is a copy.", schema.Names(columns))
	isMerged := func(c *schema.Column) bool { return p.Rows.Place(row, c) == p.Rows.Place(first, c) }
	if code == diag.DuplicateKey && lists.All(columns, isMerged) {
		hint = message.Join(hint, message.New("If a record goes on for several rows, make the columns that do so lists, with `down: true`."))
	}
	p.report(row, columns[0], problem.Problem{
		Code: code, Place: place, Value: p.Rows.Name(row, columns), Message: text, Hint: hint,
		Related: []problem.Related{{Message: message.New("first here"), Place: earlier}},
	})
}
