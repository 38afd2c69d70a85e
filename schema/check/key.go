package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var keys = &Check{Codes: []diag.Code{diag.DuplicateKey, diag.Unique}, Phase: Cells, Run: checkKeys}

func checkKeys(p *Pass) {
	// A row pasted twice is one mistake, however many of its columns are unique.
	firstWithKey := map[int]int{}
	eachRepeat(p.Rows, p.Table.Key, func(row, first int) {
		firstWithKey[row] = first
		reportRepeat(p, diag.DuplicateKey, p.Table.Key, row, first)
	})
	for _, columns := range p.Table.Unique {
		eachRepeat(p.Rows, columns, func(row, first int) {
			if earlier, repeated := firstWithKey[row]; !repeated || earlier != first {
				reportRepeat(p, diag.Unique, columns, row, first)
			}
		})
	}
}

// eachRepeat finds the rows whose values in the columns an earlier row has too.
// Rows that are null in all of them say nothing, and so repeat nothing.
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
	values := make([]string, len(columns))
	for i, column := range columns {
		values[i] = column.Name + " " + words.Quote(column.Type.Text(p.Rows.At(row, column)))
	}
	demand := "each row needs a key of its own"
	if code == diag.Unique {
		demand = "no two rows may share that"
	}
	p.Report(row, columns[0], diag.Diagnostic{
		Code: code, Place: place, Value: p.Rows.Name(row, columns),
		Message: "The row at " + earlier.From(place) + " already has " + words.And(values) + ", and " + demand + ".",
		Hint:    "Give one of the two rows another " + words.Or(schema.Names(columns)) + ", or delete the one that is a copy.",
		Related: []diag.Related{{Message: "first here", Place: earlier}},
	})
}
