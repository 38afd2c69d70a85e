package diffprint

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// span shows a user's text as Markdown code, the one place where links, mentions and HTML all stay text.
func span(text string, width int) string {
	if text == "" {
		return ""
	}
	text = termtext.ForLog(termtext.Truncate(termtext.Safe(text), width))
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 || strings.HasPrefix(text, " ") && strings.TrimSpace(text) != "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// A table is split at its pipes before code is read. Renderers disagree on a backslash before one.
var pipes = strings.NewReplacer(`\|`, `\x5c\|`, `|`, `\|`)

func inTable(text string, width int) string { return pipes.Replace(span(text, width)) }

func cell(text string) string { return inTable(text, maxMarkdownWidth) }

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func tableHead(names message.Text, columns int) string {
	return names.String() + "\n" + strings.Repeat("|---", columns) + "|\n"
}
