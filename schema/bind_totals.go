package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// isTotalLabel knows what spreadsheets and their users call a row of totals.
func isTotalLabel(cell ingest.Cell) bool {
	if cell.Kind != ingest.Text || len(cell.Text) > len("Gesamtergebnis: ") {
		return false
	}
	switch strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(celltext.Trim(cell.Text), ":"), "：")) {
	case "total", "totals", "sum", "subtotal", "grand total", "summe", "gesamt", "gesamtergebnis", "somme", "suma",
		"totale", "totaal",
		"итого", "всего", "合计", "总计", "小计", "总和",
		"汇总", "合計", "總計", "総計", "小計", "합계", "총계", "소계":
		return true
	}
	return false
}

// checkTotals reports each row of totals once, and leaves it out. One that reads as data may be meant, and gets a warning.
func (b *binder) checkTotals() {
	g := b.grid
	var totals []int32
	runStart := 0
	for at, record := range g.records {
		_, first := firstFilled(g.upright.Row(int(record)), 1)
		isLabelled, isLast := isTotalLabel(first), at == len(g.records)-1
		if !isLabelled && !isLast || g.broken[int(record)] {
			continue
		}
		isData := b.readsAsData(record)
		if isData && !isLabelled {
			continue
		}
		sums := b.sumsUp(record, g.records[runStart:at]) || isLast && runStart > 0 && b.sumsUp(record, g.records[:at])
		runStart = at + 1
		p := problem.Problem{
			Code: diag.Read, Place: g.place(record, 0), Value: celltext.Written(first),
			Hint: message.New("Delete the row, move the totals to a column whose header starts with #, or start the row with {mark}.",
				b.markName()),
		}
		switch {
		case isData && sums:
			p.Severity, p.Message = diag.Warning, message.New("The row adds up the rows above it, but is read as one more row of data.")
			b.add(p)
		case !isData && (sums || isLabelled && b.lacksName(record)):
			p.Message = message.New("The row holds totals, and is not a row of {table}.", g.Table.described())
			b.report(p)
			totals = append(totals, record)
		}
	}
	if totals != nil {
		g.records = slices.DeleteFunc(g.records, func(record int32) bool {
			_, found := slices.BinarySearch(totals, record)
			return found
		})
	}
}

// lacksName reports whether a row has a blank or a label where a value is needed. A row that is
// merely called "total", and has a typo in it, has neither.
func (b *binder) lacksName(record int32) bool {
	g := b.grid
	return slices.ContainsFunc(g.Table.Columns, func(c *Column) bool {
		l := g.layouts[c.Name]
		isSuspect := l != nil && (!g.isFilled(record, l) || isTotalLabel(g.cell(record, l.first())))
		return isSuspect && !isUnion(c) && g.reader(c).try(record).IsBad()
	})
}

// sumsUp reports whether one of a row's numbers is the sum of two or more above it. Without a
// label, every cell that the row fills must be such a sum.
func (b *binder) sumsUp(record int32, above []int32) bool {
	g := b.grid
	_, first := firstFilled(g.upright.Row(int(record)), 1)
	sums := 0
	for _, c := range g.Table.Columns {
		l := g.layouts[c.Name]
		if l == nil || !g.isFilled(record, l) || c.Fill {
			continue
		}
		// Among ids, 3 is the sum of 1 and 2.
		isID := slices.Contains(g.Table.Key, c) || c.Index == 0 && len(above) == 2
		if c.Type.IsMeasurable() && !isID && g.isSum(c, record, above) {
			sums++
		} else if !isTotalLabel(first) {
			return false
		}
	}
	return sums > 0
}

func (g *Grid) isSum(c *Column, record int32, above []int32) bool {
	reader := g.reader(c)
	total := reader.try(record)
	if !total.IsSet() {
		return false
	}
	sum, terms := exact.Int(0), 0
	for _, other := range above {
		_, first := firstFilled(g.upright.Row(int(other)), 1)
		if value := reader.try(other); value.IsSet() && !isTotalLabel(first) && c.Type.Exact(value).Sign() != 0 {
			sum = sum.Add(c.Type.Exact(value))
			terms++
		}
	}
	return terms > 1 && sum.Cmp(c.Type.Exact(total)) == 0
}
