package adopt

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// String tells the user what was done, and what to do next.
func (r *Result) String() string {
	var lines []string
	for _, note := range r.Notes {
		lines = append(lines, note.String())
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	lines = append(lines, r.summary()...)
	for i, line := range lines {
		lines[i] = termtext.Safe(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (r *Result) summary() []string {
	written := strings.Split(filepath.ToSlash(strings.Join(r.Written, "\n")), "\n")
	switch {
	case len(r.Written) == 0:
		return []string{"Wrote nothing: none of the sheets can be read as a table."}
	case r.Example:
		return []string{
			"Found no sheets, so wrote an example: " + words.And(written) + ".",
			"Next: change a weight in drops.csv, and run `rulesheet check`.",
		}
	}
	lines := []string{fmt.Sprintf("Wrote %s, with %s and %s.", written[0], words.Count(r.Tables, "table"), words.Count(r.Refs, "ref"))}
	if len(written) > 1 {
		lines = append(lines, "Wrote "+written[1]+", from which editors complete it.")
	}
	if r.Suggestions > 0 {
		lines = append(lines, "It suggests a pool or a ladder in "+words.Count(r.Suggestions, "comment")+". Take out the # to have one checked.")
	}
	if r.Errors > 0 {
		return append(lines, "The sheets have "+words.Count(r.Errors, "error")+". Next: run `rulesheet check` to see where.")
	}
	return append(lines, "The sheets pass every check. Next: read the file over, and run `rulesheet gen`.")
}
