package diagprint

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	linesBefore  = 2
	maxLineWidth = 160
)

// projectLines shows a mistake's line of the project file, under those that lead to it.
func (w textWriter) projectLines(d *diag.Diagnostic) string {
	if d.Line == 0 || d.File != w.part.File {
		return ""
	}
	lines := strings.Split(strings.TrimPrefix(string(w.part.Source), "\ufeff"), "\n")
	if len(w.part.Source) == 0 || d.Line > len(lines) {
		return ""
	}
	var out strings.Builder
	for number := max(1, d.Line-linesBefore); number <= d.Line; number++ {
		gutter := termtext.PadLeft(strconv.Itoa(number), len(strconv.Itoa(d.Line)))
		text := termtext.Truncate(termtext.Safe(strings.TrimRight(lines[number-1], "\r ")), maxLineWidth)
		mark := " "
		if number == d.Line {
			mark, text = w.palette.Paint(severityStyle(d.Severity), ">"), w.palette.Paint(terminal.Bold, text)
		}
		out.WriteString(strings.TrimRight(fmt.Sprintf("  %s %s  %s", mark, w.palette.Paint(terminal.Faint, gutter), text), " ") + "\n")
	}
	return out.String()
}
