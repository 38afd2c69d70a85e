// Package oddsprint prints a project's odds, for designers, for programs and for players.
package oddsprint

import (
	"bufio"
	"cmp"
	"io"

	"github.com/rulesheet/rulesheet/internal/base/exact"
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
	// confidence is the chance for which the tries needed were asked, or nil.
	confidence *exact.Rat
	// worths has the groups whose pools have a `worth`. It is nil if no pool that was asked about has.
	worths []groupWorth
}

type groupWorth struct {
	odds.Box
	mean exact.Rat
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
