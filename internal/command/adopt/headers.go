package adopt

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
)

// namesByColumn returns each column's header as check will read it.
func (t *table) namesByColumn() map[int]string {
	names := t.spanned(t.Names)
	if first := firstColumn(t.Names); t.tool != luban && header.IsComment(t.Names, header.CommentMark) {
		names[first] = strings.TrimSpace(strings.TrimPrefix(names[first], header.CommentMark))
	}
	if t.Upper.Number() == 0 {
		return names
	}
	upper, heading := t.spanned(t.Upper), ""
	for col := 1; col <= max(t.Upper.Width(), t.Names.Width()); col++ {
		if upper[col] != "" || names[col] == "" {
			heading = upper[col]
		}
		if name := strings.Trim(heading+"."+names[col], "."); name != "" {
			names[col] = name
		}
		if t.isMergedAt(t.Upper, col) && upper[col+1] != heading {
			heading = ""
		}
	}
	return names
}

// spanned returns a row's texts, each in all the columns with data that it is merged across.
func (t *table) spanned(row ingest.Row) map[int]string {
	texts := map[int]string{}
	for col, cell := range row.Cells() {
		if text := strings.TrimSpace(cell.Plain()); text != "" {
			texts[col] = text
		}
	}
	for _, m := range t.sheet.Merges {
		if m.Top == row.Number() && texts[m.Left] != "" && (row == t.Upper || t.hasData(m.Left+1, m.Right)) {
			for col := m.Left + 1; col <= m.Right; col++ {
				texts[col] = texts[m.Left]
			}
		}
	}
	return texts
}

func (t *table) isMergedAt(row ingest.Row, col int) bool {
	return slices.ContainsFunc(t.sheet.Merges, func(m ingest.Merge) bool {
		return m.Top == row.Number() && m.Left <= col && col <= m.Right
	})
}

func (t *table) hasData(left, right int) bool {
	for i := 0; i < t.sheet.Len() && left <= right; i++ {
		row := t.sheet.Row(i)
		for col := range row.Cells() {
			if left <= col && col <= right && row.Number() > t.Names.Number() {
				return true
			}
		}
	}
	return false
}

func sortedByColumn(names map[int]string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, col := range slices.Sorted(maps.Keys(names)) {
			if !yield(col, names[col]) {
				return
			}
		}
	}
}
