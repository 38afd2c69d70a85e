package adopt

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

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
	var written []string
	for _, file := range r.Written {
		written = append(written, filepath.ToSlash(file))
	}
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
