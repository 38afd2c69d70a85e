package diffprint

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/terminal"
	"github.com/rulesheet/rulesheet/internal/command/diff"
)

type jsonBreak struct {
	Edition string `json:"edition,omitempty"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

func verdict(breaks []diff.Break) message.Text {
	if len(breaks) == 0 {
		return message.New("No breaking changes.")
	}
	return message.New("{count:# breaking change|# breaking changes}.", len(breaks))
}

func breakText(b diff.Break) string {
	return message.String("{?In edition {edition}: }{what}", b.Edition, b.Message)
}

func (w *textWriter) breaks(breaks []diff.Break) {
	if len(breaks) > 0 {
		w.WriteString("\n")
	}
	for _, b := range breaks {
		w.line(terminal.Red, message.String("breaking[{code}]: {what}", b.Code, breakText(b)))
	}
	w.line(terminal.Bold, verdict(breaks).String())
}

func breaksSection(breaks []diff.Break) section {
	head := "\n**" + verdict(breaks).String() + "**\n"
	if len(breaks) > 0 {
		head += "\n"
	}
	return section{
		head: head, count: len(breaks),
		item: func(i int) string {
			return "- " + breaks[i].Code + ": " + span(breakText(breaks[i]), 4*maxMarkdownWidth) + "\n"
		},
		more: message.New("And {@count:# more change|# more changes}, which `rulesheet diff --breaking` lists."),
	}
}
