package oddsprint

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"iter"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

var pageTitle = message.New("Odds")

func (r *Report) markdown(out io.Writer) {
	fmt.Fprint(out, "# "+pageTitle.String()+"\n\n"+strings.Join(r.legend(), "\n")+"\n")
	writeRow := func(cells []string) { fmt.Fprint(out, "| "+strings.Join(cells, " | ")+" |\n") }
	paragraph := func(mark, text string) {
		if text != "" {
			fmt.Fprint(out, "\n"+mark+prose(text)+"\n")
		}
	}
	for b := range r.blocks(players) {
		if b.First {
			paragraph("## ", b.Table.Name)
			paragraph("", b.Table.Doc)
		}
		paragraph("### ", b.Group)
		fmt.Fprint(out, "\n")
		writeRow(b.Header)
		fmt.Fprint(out, "|---"+strings.Repeat("|--:", len(b.Header)-1)+"|\n")
		for _, row := range b.Rows {
			row[0] = prose(row[0])
			writeRow(row)
		}
		for _, note := range b.Notes {
			fmt.Fprint(out, "\n"+note+"\n")
		}
	}
}

var (
	// markup matches what Markdown or one of its dialects could act on, and "_" between letters, which none does.
	markup = lazy.Regexp("[\\pL\\pN](?:_[\\pL\\pN])+|[\\\\`*_\\[\\]<>&|#~$:{}^=@]")
	// A dot can start a web address or a list; the signs start a list.
	listOrLink = lazy.Regexp(`(?i)^[-+]|^\d+[.)]|www\.`)
)

// prose returns Markdown that shows a user's text as it is, on one line.
func prose(text string) string {
	text = markup().ReplaceAllStringFunc(termtext.Safe(strings.TrimSpace(text)), func(match string) string {
		switch {
		case len(match) > 1:
			return match
		case match == "@":
			// Mentions and addresses are found after escapes are read, so a word joiner has to part them.
			return "@&#8288;"
		}
		return `\` + match
	})
	return listOrLink().ReplaceAllStringFunc(text, func(match string) string {
		return match[:len(match)-1] + `\` + match[len(match)-1:]
	})
}

//go:embed page.html
var pageSource string

func (r *Report) html(out io.Writer) error {
	page, err := template.New("odds").Funcs(template.FuncMap{"visible": termtext.Safe}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(out, struct {
		Language, Title, Legend string
		Blocks                  iter.Seq[block]
	}{message.Tag(), pageTitle.String(), message.Paragraph(r.legend()), r.blocks(players)})
}
