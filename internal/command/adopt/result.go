package adopt

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// Result is what Init did.
type Result struct {
	// Written lists the new files, the project file first. It is empty if no sheet could be taken.
	Written []string
	// Notes tells of what was skipped, guessed or left to the user.
	Notes []message.Text
	// Example is set if there were no sheets, so that an example was written.
	Example                   bool
	Tables, Refs, Suggestions int
	// Errors is how many check finds with the new project file.
	Errors int
}

func (d *draft) result() *Result {
	result := &Result{Notes: slices.Clone(d.skipped), Tables: len(d.tables)}
	for _, t := range d.tables {
		result.Refs += lists.Count(t.columns, func(c *column) bool { return c.ref != nil })
		result.Suggestions += len(t.suggestions)
		for _, remark := range t.remarks {
			result.Notes = append(result.Notes, message.New("{source}: {remark}", t.source(), remark))
		}
	}
	return result
}

// String tells the user what was done, and what to do next.
func (r *Result) String() string {
	lines := slices.Clone(r.Notes)
	if len(lines) > 0 {
		lines = append(lines, message.Text{})
	}
	var text strings.Builder
	for _, line := range append(lines, r.summary()...) {
		text.WriteString(termtext.Safe(line.String()) + "\n")
	}
	return text.String()
}

func (r *Result) summary() (lines []message.Text) {
	say := func(template message.Template, args ...any) { lines = append(lines, message.New(template, args...)) }
	written := lists.Map(r.Written, filepath.ToSlash)
	switch {
	case written == nil:
		say("Wrote nothing: none of the sheets can be read as a table.")
		return lines
	case r.Example:
		say("Found no sheets, so wrote an example: {files:and}.", written)
		say("Next: change a weight in drops.csv, and run `rulesheet check`.")
		return lines
	}
	say("Wrote {file}, with {tables:# table|# tables} and {refs:# ref|# refs}.", written[0], r.Tables, r.Refs)
	if len(written) > 1 {
		say("Wrote {file}, from which editors complete it.", written[1])
	}
	if r.Suggestions > 0 {
		say("It suggests a pool or a ladder in {count:# comment|# comments}. Take out the # to have one checked.", r.Suggestions)
	}
	if r.Errors > 0 {
		say("The sheets have {errors:# error|# errors}. Next: run `rulesheet check` to see where.", r.Errors)
	} else {
		say("The sheets pass every check. Next: read the file over, and run `rulesheet gen`.")
	}
	return lines
}
