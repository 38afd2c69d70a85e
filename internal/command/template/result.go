package template

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

func newResult(spec *schema.Spec, opts Options, out string, tabs []*tab) *Result {
	if relative, err := filepath.Rel(spec.Dir, out); err == nil {
		out = relative
	}
	r := &Result{Sources: map[string]string{}, spec: spec, opts: opts, tabs: tabs}
	for _, t := range tabs {
		r.Sources[t.table.Name] = filepath.ToSlash(out) + "#" + t.name
	}
	return r
}

// String says what was written, and how to make the project read it.
func (r *Result) String() string {
	var out strings.Builder
	rows := 0
	sources := termtext.Table{Indent: "  "}
	for _, t := range r.tabs {
		rows += t.length
		if !r.isRead(t) {
			sources.Row(t.table.Name, "source: "+yamlText(r.Sources[t.table.Name]))
		}
	}
	fmt.Fprintf(&out, "Wrote %s, with %s", r.opts.Out, words.Count(len(r.tabs), "table"))
	if r.opts.WithData {
		fmt.Fprintf(&out, " and %s. Formulas, comment rows and formatting were not copied", words.Count(rows, "row"))
	}
	out.WriteString(".\n")
	if lines := sources.String(); lines != "" {
		fmt.Fprintf(&out, "To read from it, give each table its new source in %s:\n\n%s", r.spec.File, lines)
	}
	for _, names := range r.sharers() {
		fmt.Fprintf(&out, "\n%s read the same sheet today. Point them at one tab that has all their columns, or their rows can drift apart.\n", words.And(names))
	}
	return termtext.SafeLines(out.String())
}

func (r *Result) isRead(t *tab) bool {
	sources := t.table.Sources
	return len(sources) == 1 && sources[0].Path+"#"+sources[0].Sheet == r.Sources[t.table.Name]
}

// sharers lists the sets of tables that have one source between them.
func (r *Result) sharers() (sets [][]string) {
	seen := map[*schema.Table]bool{}
	for _, t := range r.tabs {
		var names []string
		for _, other := range r.spec.Tables {
			same := slices.EqualFunc(t.table.Sources, other.Sources, func(a, b schema.Source) bool { return a.Path == b.Path && a.Sheet == b.Sheet })
			if same && !seen[other] {
				seen[other], names = true, append(names, other.Name)
			}
		}
		if len(names) > 1 {
			sets = append(sets, names)
		}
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
