// Package oddsprint prints a project's odds, for designers, for programs and for players.
package oddsprint

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// Formats lists what Print takes, the usual one first.
var Formats = []string{"text", "json", "csv", "markdown", "html"}

// Report is the odds that were asked for.
type Report struct {
	build *schema.Build
	lines []odds.Line
	// single says that one group was asked for, which gets more detail.
	single bool
}

// Select works out the odds of a checked build: all, or those of the table and
// group that the path names. A limit that is passed is a *diag.Diagnostic.
func Select(build *schema.Build, path ...string) (*Report, error) {
	r, all := &Report{build: build}, odds.New(build, nil)
	var err error
	if len(path) == 0 {
		r.lines, err = all.All()
		return r, err
	}
	table := build.Spec.Table(path[0])
	switch {
	case table == nil:
		return nil, fmt.Errorf("there is no table %s. %s", words.Quote(path[0]), choices(path[0], "table with odds", odds.Tables(build.Spec)))
	case !odds.Has(table):
		return nil, fmt.Errorf("the table %s declares no pool, chain or pity, so it has no odds. %s", table.Name, choices("", "table with odds", odds.Tables(build.Spec)))
	case len(path) == 1:
		r.lines, err = all.Table(table)
		r.single = len(all.Groups(table)) == 1
		return r, err
	}
	r.single = true
	if r.lines, err = all.Group(table, path[1]); !errors.Is(err, odds.ErrNoGroup) {
		return r, err
	}
	hint := "The whole table is one group, so leave the group out"
	if groups := all.Groups(table); len(groups) != 1 || groups[0] != "" {
		hint = choices(path[1], "group", groups)
	}
	return nil, fmt.Errorf("the table %s has no group %s. %s", table.Name, words.Quote(path[1]), hint)
}

// choices offers the nearest name, or else all of them.
func choices(word, noun string, names []string) string {
	if nearest, ok := words.Nearest(word, names); ok {
		return "Did you mean " + words.Quote(nearest) + "?"
	}
	if len(names) == 0 {
		return "There is no " + noun
	}
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = words.Quote(name)
	}
	return "Name a " + noun + ": " + words.Or(quoted)
}

// buffer keeps the first error of a write, for Flush to return.
type buffer struct{ *bufio.Writer }

func (b buffer) put(text string) { _, _ = b.WriteString(text) }

// Print writes the report in one of Formats.
func (r *Report) Print(w io.Writer, format string) error {
	out := buffer{bufio.NewWriter(w)}
	var err error
	switch format {
	case "json":
		r.json(out)
	case "csv":
		err = r.csv(out)
	case "markdown":
		r.markdown(out)
	case "html":
		err = r.html(out)
	default:
		r.text(out)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
