package oddsprint

import (
	"bufio"

	"github.com/rulesheet/rulesheet/internal/termtext"
)

func (r *Report) text(out *bufio.Writer) {
	if len(r.lines) == 0 {
		out.WriteString(nothing + "\n")
	}
	separator := ""
	for b := range r.blocks(designers) {
		title := b.table
		if b.Group != "" {
			title += ": " + b.Group
		}
		table := termtext.Table{Indent: "  "}
		for i := range b.Header[1:] {
			table.Right = append(table.Right, i+1)
		}
		table.Row(b.Header...)
		for _, row := range b.Rows {
			table.Row(row...)
		}
		out.WriteString(termtext.ForLog(separator + termtext.Safe(title) + "\n" + table.String()))
		for _, note := range b.Notes {
			out.WriteString("\n  " + note + "\n")
		}
		separator = "\n"
	}
}
