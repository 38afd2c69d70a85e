package diagprint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// The faulty column gets more room than those that only give context.
const (
	maxCellWidth  = 24
	maxFaultWidth = 48
)

// drawing is an excerpt's text, a slice of cells for each line.
type drawing struct {
	*excerpt
	palette terminal.Palette
	style   terminal.Style
	cells   map[int][]string
	widths  []int
	gutter  int
}

// draw lays the excerpt out as the sheet has it. An arrow marks the faulty row, and carets the faulty column.
func (e *excerpt) draw(palette terminal.Palette, style terminal.Style) string {
	d := drawing{excerpt: e, palette: palette, style: style, cells: map[int][]string{}}
	numbers := e.rows
	if e.grid.HeaderRow > 0 {
		numbers = append([]int{e.grid.HeaderRow}, e.rows...)
	}
	letters := make([]string, len(e.cols))
	for i, col := range e.cols {
		d.widths = append(d.widths, len(diag.ColumnName(col)))
		letters[i] = diag.ColumnName(col)
	}
	for _, number := range numbers {
		d.measure(number)
	}
	for i := range letters {
		letters[i] = palette.Paint(terminal.Faint, letters[i]) + strings.Repeat(" ", d.widths[i]-len(letters[i]))
	}
	text := d.line(" ", "", letters)
	for _, number := range numbers {
		text += d.rowLine(number)
	}
	if at := slices.Index(e.cols, e.fault.Col); at >= 0 {
		carets := make([]string, at+1)
		for i := range at {
			carets[i] = strings.Repeat(" ", d.widths[i])
		}
		carets[at] = palette.Paint(style, strings.Repeat("^", d.widths[at]))
		text += d.line(" ", "", carets)
	}
	if e.hidden > 0 {
		text += d.line(" ", "", []string{palette.Paint(terminal.Faint, "… and "+words.Count(e.hidden, "more row"))})
	}
	return text
}

func (d *drawing) measure(number int) {
	cells := make([]string, len(d.cols))
	if row, ok := d.row(number); ok {
		for i, col := range d.cols {
			limit := maxCellWidth
			if col == d.fault.Col {
				limit = maxFaultWidth
			}
			cells[i] = termtext.Truncate(termtext.Safe(cellText(row.Cell(col))), limit)
			d.widths[i] = max(d.widths[i], termtext.Width(cells[i]))
		}
	}
	d.cells[number] = cells
	d.gutter = max(d.gutter, len(strconv.Itoa(number)))
}

func (d *drawing) rowLine(number int) string {
	mark, label := " ", strconv.Itoa(number)
	switch number {
	case d.fault.Row:
		mark = d.palette.Paint(d.style, ">")
	case d.grid.HeaderRow:
		label = ""
	}
	cells := make([]string, len(d.cols))
	for i, text := range d.cells[number] {
		var style terminal.Style
		if number == d.fault.Row && d.cols[i] == d.fault.Col {
			style = d.style
		} else if number == d.grid.HeaderRow {
			style = terminal.Bold
		}
		padding := strings.Repeat(" ", d.widths[i]-termtext.Width(text))
		if _, isNumber := figure(text); isNumber && number != d.grid.HeaderRow {
			cells[i] = padding + d.palette.Paint(style, text)
		} else {
			cells[i] = d.palette.Paint(style, text) + padding
		}
	}
	return d.line(mark, label, append(cells, d.palette.Paint(terminal.Faint, d.note(number))))
}

func (d *drawing) line(mark, label string, cells []string) string {
	label = strings.Repeat(" ", d.gutter-len(label)) + d.palette.Paint(terminal.Faint, label)
	return strings.TrimRight("  "+mark+" "+label+"  "+strings.Join(cells, "  "), " ") + "\n"
}

// note returns what a related row has to say. A remark that several share is left out, as the message covers it.
func (d *drawing) note(number int) string {
	for _, related := range d.related {
		if related.Row != number || related.Message == "" {
			continue
		}
		shared := func(other diag.Related) bool { return other.Row != number && other.Message == related.Message }
		switch {
		case slices.ContainsFunc(d.related, shared):
		case number == d.fault.Row:
			return "<- " + termtext.Safe(relatedText(related, d.fault))
		default:
			return "<- " + termtext.Safe(related.Message)
		}
	}
	return ""
}

// cellText is the cell as the designer sees it, unless its format hides digits that count.
func cellText(cell ingest.Cell) string {
	shown := cell.Shown()
	if cell.Kind != ingest.Number {
		return shown
	}
	seen, isNumber := figure(shown)
	stored, ok := exact.Parse(cell.Plain())
	switch {
	case !isNumber || !ok || seen.Cmp(stored) == 0:
		return shown
	case cell.Percent():
		return stored.Mul(exact.Int(100)).Text() + "%"
	}
	return cell.Plain()
}

// figure reads text that looks like a number or a percentage.
func figure(text string) (exact.Rat, bool) {
	digits, percent := strings.CutSuffix(strings.ReplaceAll(strings.TrimSpace(text), ",", ""), "%")
	value, ok := exact.Parse(digits)
	if ok && percent {
		value = value.Quo(exact.Int(100))
	}
	return value, ok
}
