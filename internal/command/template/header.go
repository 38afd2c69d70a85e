package template

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// heading is a column's header, with a text for each row that it fills.
type heading struct {
	levels []string
	style  int
}

func (t *tab) levelsOf(header string) []string {
	levels := strings.SplitN(header, ".", t.headerRows)
	if slices.ContainsFunc(levels, func(text string) bool { return text == "" || text != strings.TrimSpace(text) }) {
		return []string{header}
	}
	return levels
}

// startColumn gives a column its header, over cells that all have one form.
func (w *writer) startColumn(t *tab, col int, header, color string, f form) {
	t.SetColStyle(col, w.style(cellStyle{form: f}))
	t.headings[col] = heading{t.levelsOf(header), w.headerStyle(color)}
}

// writeHeader merges a column's last text down to the header's foot, and each text above it across the columns that share it.
func (t *tab) writeHeader() {
	for level := range t.headerRows {
		row, left := t.headerRow+level, 1
		for col := 1; col <= t.width; col++ {
			own := t.headings[col]
			t.SetStyle(col, row, own.style)
			switch next := t.headings[col+1].levels; {
			case level >= len(own.levels):
			case level == len(own.levels)-1:
				t.SetText(col, row, own.levels[level])
				t.Fit(col, row, termtext.Width(own.levels[level]))
				t.Merge(col, row, col, t.headerRow+t.headerRows-1)
			case level < len(next)-1 && slices.Equal(own.levels[:level+1], next[:level+1]):
				continue
			default:
				t.SetText(left, row, own.levels[level])
				t.Merge(left, row, col, row)
			}
			left = col + 1
		}
	}
}
