package adopt

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/internal/print/jsonprint"
)

// mostLines is how many things left out, and how many doubts, are printed. The file has them all.
const mostLines = 25

// Result is what Init did.
type Result struct {
	// Written lists the new files, the project file first. It is empty if no sheet could be taken.
	Written []string
	// Example is set if there were no sheets, so that an example was written.
	Example           bool
	Tables            []string
	Refs, Suggestions int
	LeftOut           []plan.LeftOut
	Doubts            []plan.Doubt
	// Errors and Warnings are how many check finds with the new project file.
	Errors, Warnings int
}

// JSON returns the result for programs.
func (r *Result) JSON() (string, error) {
	type leftOut struct {
		File   string `json:"file"`
		Sheet  string `json:"sheet"`
		Range  string `json:"range"`
		Reason string `json:"reason"`
	}
	type doubt struct {
		Table   string `json:"table"`
		Column  string `json:"column"`
		Message string `json:"message"`
	}
	document := struct {
		Tables  []string  `json:"tables"`
		LeftOut []leftOut `json:"leftOut"`
		Doubts  []doubt   `json:"doubts"`
	}{append([]string{}, r.Tables...), []leftOut{}, []doubt{}}
	for _, l := range r.LeftOut {
		document.LeftOut = append(document.LeftOut, leftOut{l.File, l.Sheet, l.Range(), l.Reason.String()})
	}
	for _, d := range r.Doubts {
		document.Doubts = append(document.Doubts, doubt{d.Table, d.Column, d.Message.String()})
	}
	return jsonprint.Encode(document)
}

// String tells the user what was done, and what to do next.
func (r *Result) String() string {
	lines := r.some(lists.Map(worstFirst(r.LeftOut), plan.LeftOut.Text))
	lines = append(lines, r.some(lists.Map(r.Doubts, func(d plan.Doubt) message.Text {
		return message.New("In doubt{?, in {table}}: {doubt}", d.Table, d.Message)
	}))...)
	var text strings.Builder
	for _, line := range append(lines, r.summary()...) {
		text.WriteString(termtext.Safe(line.String()) + "\n")
	}
	return text.String()
}

// worstFirst puts lost values before lost rules, and notes last. The later entries for one reason wait until the other
// reasons have had their turn.
func worstFirst(leftOut []plan.LeftOut) []plan.LeftOut {
	const turn = 5
	var first, later, notes []plan.LeftOut
	seen := map[message.Template]int{}
	byLoss := func(a, b plan.LeftOut) int { return int(a.Loss - b.Loss) }
	for _, left := range slices.SortedStableFunc(slices.Values(leftOut), byLoss) {
		seen[left.Reason.Template()]++
		switch {
		case left.Loss == plan.LostNotes:
			notes = append(notes, left)
		case seen[left.Reason.Template()] > turn:
			later = append(later, left)
		default:
			first = append(first, left)
		}
	}
	return slices.Concat(first, later, notes)
}

// some returns the first of the lines, as a paragraph.
func (r *Result) some(lines []message.Text) []message.Text {
	if more := len(lines) - mostLines; more > 1 && r.Written != nil {
		lines = append(lines[:mostLines], message.New("{count:grouped} more are comments in {file}.", more,
			filepath.ToSlash(r.Written[0])))
	}
	if len(lines) > 0 {
		lines = append(lines, message.Text{})
	}
	return lines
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
	isWhole := len(r.LeftOut)+len(r.Doubts) == 0
	if isWhole {
		say("Nothing is left out, and nothing is in doubt.")
	} else {
		say("{leftOut:# part is|# parts are} left out, and {doubts:# guess is|# guesses are} in doubt.", r.LeftOut, r.Doubts)
	}
	switch {
	case r.Errors > 0:
		say("The sheets have {errors:# error|# errors}. Next: run `rulesheet check` to see where.", r.Errors)
	case r.Warnings > 0:
		say("What is read has no errors, and {warnings:# warning|# warnings}. Next: run `rulesheet check` to see where.", r.Warnings)
	case isWhole:
		say("The sheets pass every check. Next: read the file over, and run `rulesheet gen`.")
	default:
		say("What is read has no errors. Next: settle each of those, which the file has as comments.")
	}
	return lines
}
