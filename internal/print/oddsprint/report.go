// Package oddsprint prints a project's odds, for designers, for programs and for players.
package oddsprint

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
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
func Select(build *schema.Build, path ...string) (_ *Report, err error) {
	r := &Report{build: build}
	all := odds.New(build, nil)
	if len(path) == 0 {
		r.lines, err = all.All()
		return r, err
	}
	table := build.Spec.Table(path[0])
	switch {
	case table == nil:
		return nil, message.Error("there is no table {table:quoted}. {advice}", path[0], offerTable(path[0], build.Spec))
	case !odds.Has(table):
		settings := lists.Map(meanings, func(m meaning) string { return m.setting })
		return nil, message.Error("the table {table} declares no {meanings:or}, so it has no odds. {advice}",
			table.Name, settings, offerTable("", build.Spec))
	case len(path) == 1:
		r.lines, err = all.Table(table)
		r.single = len(all.Groups(table)) == 1
		return r, err
	}
	r.single = true
	r.lines, err = all.Group(table, path[1])
	if errors.Is(err, odds.ErrNoGroup) {
		return nil, message.Error("the table {table} has no group {group:quoted}. {advice}",
			table.Name, path[1], offerGroup(path[1], all.Groups(table)))
	}
	return r, err
}

func offerTable(name string, spec *schema.Spec) message.Text {
	tables := odds.Tables(spec)
	switch nearest := message.DidYouMean(name, tables); {
	case len(tables) == 0:
		return message.New("There is no table with odds")
	case !nearest.IsZero():
		return nearest
	}
	return message.New("Name a table with odds: {tables:quoted:or}", tables)
}

func offerGroup(name string, groups []string) message.Text {
	switch nearest := message.DidYouMean(name, groups); {
	case len(groups) == 0:
		return message.New("There is no group")
	case len(groups) == 1 && groups[0] == "":
		return message.New("The whole table is one group, so leave the group out")
	case !nearest.IsZero():
		return nearest
	}
	return message.New("Name a group: {groups:quoted:or}", groups)
}

// Print writes the report in one of Formats.
func (r *Report) Print(w io.Writer, format string) error {
	// It keeps the first error of a write, for Flush to return.
	out := bufio.NewWriter(w)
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
	return cmp.Or(err, out.Flush())
}
