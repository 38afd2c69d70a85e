package oddsprint

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

func (r *Report) text(out buffer) {
	if len(r.lines) == 0 {
		out.put(noOdds.String() + "\n")
	}
	separator := ""
	for b := range r.blocks(designers) {
		title := message.String("{table}{?: {group}}", b.Table.Name, b.Group)
		table := termtext.Table{Indent: "  "}
		for i := range b.Header[1:] {
			table.Right = append(table.Right, i+1)
		}
		table.Row(b.Header...)
		for _, row := range b.Rows {
			table.Row(row...)
		}
		out.put(termtext.ForLog(separator + termtext.Safe(title) + "\n" + table.String()))
		for _, note := range b.Notes {
			out.put("\n  " + note + "\n")
		}
		separator = "\n"
	}
}
