package diffprint

import (
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/command/diff"
)

type jsonMember struct {
	Enum   string      `json:"enum"`
	Member string      `json:"member"`
	Change diff.Change `json:"change"`
	Old    *int64      `json:"old"`
	New    *int64      `json:"new"`
}

func (w *textWriter) enum(e diff.Enum) {
	w.line(terminal.Bold, enumHeading(e.Name))
	for _, m := range e.Members {
		if m.Change == diff.Changed {
			w.change(m.Change, message.String("{member}: {old} to {new}", m.Name, number(m.Old), number(m.New)))
		} else {
			w.change(m.Change, m.Name+": "+number(m.Old)+number(m.New))
		}
	}
}

func enumSection(e diff.Enum) section {
	head := "\n### " + enumHeading(span(e.Name, maxMarkdownWidth)) + "\n\n"
	return section{
		head: head + tableHead(message.New("| | Member | Old number | New number |"), 4), count: len(e.Members),
		item: func(i int) string {
			m := e.Members[i]
			return tableRow(changeLabels[m.Change].String(), cell(m.Name), number(m.Old), number(m.New))
		},
		more: message.New("And {@count:# more member|# more members}, which `rulesheet diff` lists."),
	}
}

func enumHeading(name string) string { return message.String("Enum {enum}", name) }

func number(n *int64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatInt(*n, 10)
}
