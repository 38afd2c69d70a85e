package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// isTotalLabel knows what spreadsheets and their users call a row of totals.
func isTotalLabel(cell ingest.Cell) bool {
	// Every row is asked, and most start with a number.
	if cell.Kind != ingest.Text || len(cell.Text) > len("Gesamtergebnis: ") || celltext.AllDigits(cell.Text) {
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
	rows, runStart := g.records, 0
	if g.down != nil {
		rows = slices.Collect(g.eachRow)
	}
	for at, row := range rows {
		_, first := firstFilled(g.upright.Row(int(row)), 1)
		isLabelled, isLast := isTotalLabel(first), at == len(rows)-1
		if !isLabelled && (!isLast || g.fillsKey(row)) || g.broken[int(row)] {
			continue
		}
		// A row that continues a record is among its entries, which are read later.
		next, isRecord := slices.BinarySearch(g.records, row)
		isData := !isRecord || b.readsAsData(row)
		if isData && !isLabelled {
			continue
		}
		sums := b.sumsUp(row, rows[runStart:at]) || isLast && runStart > 0 && b.sumsUp(row, rows[:at])
		if !isRecord && !sums {
			start, _ := slices.BinarySearch(rows, g.records[next-1])
			sums = start > runStart && b.sumsUp(row, rows[start:at])
		}
		runStart = at + 1
		p := problem.Problem{
			Code: diag.Read, Place: g.place(row, 0), Value: celltext.Written(first),
			Hint: message.New("Delete the {row}, move the totals to a {column} whose header starts with #, or start the {row} with {mark}.",
				g.lineNoun(), g.slotNoun(), b.markName()),
		}
		switch {
		case isData && sums:
			p.Severity = diag.Warning
			p.Message = message.New("The {row} adds up those before it, but is read as more data.", g.lineNoun())
			b.add(p)
		case !isData && (sums || isLabelled && b.lacksName(row)):
			p.Message = message.New("The {row} holds totals, and is not a row of {table}.", g.lineNoun(), g.Table.described())
			b.report(p)
			totals = append(totals, row)
		}
	}
	if totals != nil {
		g.records = slices.DeleteFunc(g.records, func(record int32) bool {
			_, found := slices.BinarySearch(totals, record)
			return found
		})
	}
}

// fillsKey reports whether a row has a key of its own. Keys are never added up, so only a label makes it a row of totals.
func (g *Grid) fillsKey(row int32) bool {
	return slices.ContainsFunc(g.Table.Key, func(c *Column) bool {
		l := g.layouts[c.Name]
		return l != nil && !c.Fill && isFilled(g.cell(row, l.Slot))
	})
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
func (b *binder) sumsUp(row int32, above []int32) bool {
	g := b.grid
	isLabelled := func(row int32) bool {
		_, first := firstFilled(g.upright.Row(int(row)), 1)
		return isTotalLabel(first)
	}
	terms := lists.Filter(above, func(other int32) bool { return !isLabelled(other) })
	sums, others := 0, 0
	for _, c := range g.Table.Columns {
		// Among ids, 3 is the sum of 1 and 2.
		isID := slices.Contains(g.Table.Key, c) || c.Index == 0 && len(above) == 2
		g.layouts[c.Name].eachCell(c.Type, func(t *Type, slot int) {
			switch {
			case c.Fill || !isFilled(g.cell(row, slot)):
			case !isID && g.isSum(c, t, slot, row, terms):
				sums++
			default:
				others++
			}
		})
	}
	return sums > 0 && (others == 0 || isLabelled(row))
}

// isSum reports whether a record's cell in a slot of a column, which holds that type, is the sum of two or more others.
func (g *Grid) isSum(c *Column, t *Type, slot int, record int32, others []int32) bool {
	if !t.IsMeasurable() {
		return false
	}
	number := func(record int32) exact.Rat {
		if value, bad := g.parsers[c.Index].cell(t, nil, g.cell(record, slot), &Vector{}); bad == nil && value.IsSet() {
			return t.Exact(value)
		}
		return exact.Rat{}
	}
	total, sum, terms := number(record), exact.Int(0), 0
	if total.Sign() == 0 {
		return false
	}
	for _, other := range others {
		if term := number(other); term.Sign() != 0 {
			sum = sum.Add(term)
			terms++
		}
	}
	return terms > 1 && sum.Cmp(total) == 0
}

// checkMatrixTotals warns of each row and column of totals whose label reads as data. Any other label is an error anyway.
func (b *binder) checkMatrixTotals() {
	g := b.grid
	view, _ := g.view.(*matrixView)
	height, width := int32(len(view.lines)), int32(len(view.cols))
	if len(g.records) > 0 {
		b.checkTotalLabels(g.Table.Columns[0], axis{height, width}, axis{width, 1})
		b.checkTotalLabels(g.Table.Columns[1], axis{width, 1}, axis{height, width})
	}
}

// axis is one direction of a matrix: how many labels it has, and how many records lie between two.
type axis struct{ count, step int32 }

func (b *binder) checkTotalLabels(label *Column, along, across axis) {
	g := b.grid
	slot, inner := g.Layout(label).Slot, g.Table.Columns[2]
	// The records that start each line, but for those of totals; and where the last of those was among them.
	var lines []int32
	runStart := 0
	addsUp := func(line int32, terms []int32) bool {
		for i := range across.count {
			beside := func(first int32) int32 { return first + i*across.step }
			if g.isSum(inner, inner.Type, innerSlot, beside(line), lists.Map(terms, beside)) {
				return true
			}
		}
		return false
	}
	for at := range along.count {
		line := at * along.step
		cell := g.cell(line, slot)
		if !isTotalLabel(cell) {
			lines = append(lines, line)
			continue
		}
		isLast := at == along.count-1
		if g.reader(label).try(line).IsSet() && (addsUp(line, lines[runStart:]) || isLast && addsUp(line, lines)) {
			text := celltext.Written(cell)
			b.add(problem.Problem{
				Code: diag.Read, Severity: diag.Warning, Place: g.place(line, slot), Column: label.Name, Value: text,
				Message: message.New("The cells of {label:quoted} add up those before them, but are read as more data.", text),
				Hint:    message.New("Delete them, or start the label with {mark}.", b.markName()),
			})
		}
		runStart = len(lines)
	}
}
