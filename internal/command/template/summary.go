package template

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema"
)

func summarise(spec *schema.Spec, opts Options, out string, tabs []*tab) string {
	if relative, err := filepath.Rel(spec.Dir, out); err == nil {
		out = relative
	}
	changed := termtext.Table{Indent: "  "}
	rows := 0
	for _, t := range tabs {
		source := filepath.ToSlash(out) + "#" + t.Name
		rows += t.rows.Len()
		if old := t.table.Sources; len(old) != 1 || old[0].Path+"#"+old[0].Sheet != source {
			changed.Row(t.table.Name, "source: "+yamlText(source))
		}
	}
	wrote := message.New("Wrote {file}, with {tables:# table|# tables}.", opts.Out, len(tabs))
	if opts.WithData {
		wrote = message.New("Wrote {file}, with {tables:# table|# tables} and {rows:# row|# rows}. Formulas, comment rows, skipped rows and formatting were not copied.",
			opts.Out, len(tabs), rows)
	}
	summary := wrote.String() + "\n"
	if lines := changed.String(); lines != "" {
		summary += message.String("To read from it, give each table its new source in {file}:", spec.File) + "\n\n" + lines
	}
	for _, names := range sharingSources(spec, tabs) {
		warning := message.String("{tables:and} read the same sheet today. Point them at one tab that has all their columns, or their rows can drift apart.",
			names)
		summary += "\n" + warning + "\n"
	}
	return termtext.SafeLines(summary)
}

// sharingSources lists the sets of tables that have one source between them.
func sharingSources(spec *schema.Spec, tabs []*tab) (sets [][]string) {
	sourcesOf := func(table *schema.Table) string {
		return fmt.Sprintf("%q", lists.Map(table.Sources, func(s schema.Source) [2]string { return [2]string{s.Path, s.Sheet} }))
	}
	readers := map[string][]string{}
	for _, table := range spec.Tables {
		readers[sourcesOf(table)] = append(readers[sourcesOf(table)], table.Name)
	}
	for _, t := range tabs {
		if names := readers[sourcesOf(t.table)]; len(names) > 1 {
			sets = append(sets, names)
		}
		delete(readers, sourcesOf(t.table))
	}
	return sets
}

var plainYAML = lazy.Regexp(`^[\pL\pN./_][\pL\pN./_#~-]*$`)

func yamlText(text string) string {
	if plainYAML().MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}
