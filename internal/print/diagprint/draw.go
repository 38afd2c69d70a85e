package diagprint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/print/excerpt"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	// The faulty column gets more room than those that only give context.
	maxCellWidth  = 24
	maxFaultWidth = 48
	maxLineWidth  = 160
)

// drawSheet lays an excerpt out as the sheet has it. An arrow marks the faulty row, and carets the faulty column.
func (w textWriter) drawSheet(e excerpt.Excerpt, d *diag.Diagnostic) {
	style := severityStyle(d.Severity)
	faultAt := slices.Index(e.Letters, diag.ColumnName(d.Col))
	widths := make([]int, len(e.Letters))
	letters := make([]string, len(e.Letters))
	carets := make([]string, len(e.Letters))
	for i, letter := range e.Letters {
		widths[i] = fitColumn(e, i, i == faultAt)
		letters[i] = w.padded(terminal.Faint, letter, widths[i], false)
		carets[i] = strings.Repeat(" ", widths[i])
	}
	w.excerptLine(e, " ", "", letters...)
	for _, row := range e.Rows {
		cells := make([]string, len(row.Cells))
		for i, cell := range row.Cells {
			var cellStyle terminal.Style
			if row.Marks[i] == excerpt.Faulty && i == faultAt {
				cellStyle = style
			} else if row.Header {
				cellStyle = terminal.Bold
			}
			_, isNumber := excerpt.ParseNumber(cell)
			cells[i] = w.padded(cellStyle, cell, widths[i], isNumber && !row.Header)
		}
		if row.Note != "" {
			cells = append(cells, w.palette.Paint(terminal.Faint, "<- "+termtext.Safe(row.Note)))
		}
		mark, number := " ", strconv.Itoa(row.Number)
		if row.Number == d.Row {
			mark = w.palette.Paint(style, ">")
		} else if row.Header {
			number = ""
		}
		w.excerptLine(e, mark, number, cells...)
	}
	if faultAt >= 0 {
		carets[faultAt] = w.palette.Paint(style, strings.Repeat("^", widths[faultAt]))
		w.excerptLine(e, " ", "", carets...)
	}
	if e.Omitted > 0 {
		w.excerptLine(e, " ", "", w.palette.Paint(terminal.Faint, e.OmittedText()))
	}
	w.WriteString("\n")
}

// fitColumn escapes and shortens the cells of one of an excerpt's columns, and returns its width.
func fitColumn(e excerpt.Excerpt, at int, faulty bool) int {
	limit := maxCellWidth
	if faulty {
		limit = maxFaultWidth
	}
	width := len(e.Letters[at])
	for _, row := range e.Rows {
		row.Cells[at] = termtext.Truncate(termtext.Safe(row.Cells[at]), limit)
		width = max(width, termtext.Width(row.Cells[at]))
	}
	return width
}

// padded leaves the padding unpainted, so that it can be trimmed from the end of a line.
func (w textWriter) padded(style terminal.Style, text string, width int, toRight bool) string {
	padding := strings.Repeat(" ", width-termtext.Width(text))
	if toRight {
		return padding + w.palette.Paint(style, text)
	}
	return w.palette.Paint(style, text) + padding
}

// drawSource shows lines of the project file, or of a PO file.
func (w textWriter) drawSource(e excerpt.Excerpt, d *diag.Diagnostic) {
	for _, row := range e.Rows {
		mark := " "
		text := termtext.Truncate(termtext.Safe(row.Cells[0]), maxLineWidth)
		if row.Marks[0] == excerpt.Faulty {
			mark = w.palette.Paint(severityStyle(d.Severity), ">")
			text = w.palette.Paint(terminal.Bold, text)
		}
		w.excerptLine(e, mark, strconv.Itoa(row.Number), text)
	}
	w.WriteString("\n")
}

func (w textWriter) excerptLine(e excerpt.Excerpt, mark, number string, cells ...string) {
	highest := max(e.Rows[0].Number, e.Rows[len(e.Rows)-1].Number)
	number = w.padded(terminal.Faint, number, len(strconv.Itoa(highest)), true)
	w.WriteString(strings.TrimRight("  "+mark+" "+number+"  "+strings.Join(cells, "  "), " ") + "\n")
}
