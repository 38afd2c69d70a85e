package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// claimSkipRules finds the columns that `skipRows` looks in. Only a patch may lack one.
func (b *binder) claimSkipRules(names *matcher) {
	table := b.grid.Table
	for _, rule := range table.SkipRows {
		slot := 0
		found := names.Claim(rule.Header)
		isDeclared := slices.Contains(headersOf(table.Columns), rule.Header) && !table.hasNamedRows()
		column := &Column{Name: rule.Header, Line: table.Line}
		switch {
		case len(found) > 1 && !isDeclared:
			names.repeats = append(names.repeats, repeatedHeader{column, found[0], found[1]})
		case len(found) > 0:
			slot = found[0].Slot
		case !b.isPatch && !isDeclared:
			names.missing = append(names.missing, missingHeader{column, rule.Header})
		}
		b.ruleSlots = append(b.ruleSlots, slot)
	}
}

// applySkipRules marks the rows that `skipRows` makes no data.
func (b *binder) applySkipRules() {
	g := b.grid
	b.ruledOut = map[int]int{}
	heads := b.headSlots()
	for at, slot := range b.ruleSlots {
		if slot == 0 {
			continue
		}
		if !g.read[slot] {
			g.spreadMerges(map[int]bool{slot: true})
		}
		texts := g.Table.SkipRows[at].Texts
		// A blank says nothing in a patch, nor where a record's later rows are blank by rule.
		isPerRecord := g.Table.goesDown() && !slices.Contains(g.downSlots(), slot)
		for i := b.firstDataIndex(); i < g.upright.Len(); i++ {
			cell := g.cell(int32(i), slot)
			if !slices.ContainsFunc(texts, func(text string) bool { return hasText(cell, text) }) || !b.isData(i) {
				continue
			}
			if isFilled(cell) || !b.isPatch && (!isPerRecord || g.firstOwn(int32(i), heads) != 0) {
				b.skipped[i] = true
				b.ruledOut[i] = slot
			}
		}
	}
}

// hasText compares a cell as it is stored or as it is shown. Spreadsheets write true and false in capitals.
func hasText(cell ingest.Cell, text string) bool {
	written := celltext.Written(cell)
	isBool := strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	return written == text || isBool && strings.EqualFold(written, text) || cell.Kind == ingest.Number && cell.Shown() == text
}
