package carry

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// Cells yields a column's cells with their places.
type Cells = iter.Seq2[plan.Area, ingest.Cell]

// Place names a cell or a range within a sentence.
func Place(at plan.Area) message.Text {
	return message.New("{file}{?, sheet {sheet}}, {range}", at.File, at.Sheet, at.Range())
}

// Reading is how a tool reads a column's cells, as far as rulesheet may read them otherwise.
type Reading struct {
	Tool string
	// Holds lists the types of the single values in a cell, and Separators what parts those.
	Holds      []*Scalar
	Separators []string
	// TrimsCell and TrimsParts say which spaces the tool drops.
	TrimsCell, TrimsParts bool
}

// Doubt points out, for each way in which a value can now differ from the tool's, the first cell where it does.
func (r Reading) Doubt(p *plan.Project, table, column string, cells Cells) {
	var tests []func(plan.Area, ingest.Cell) message.Text
	if slices.ContainsFunc(r.Holds, (*Scalar).isText) {
		tests = append(tests, r.spaces, r.wideSeparator, r.format)
	}
	if slices.ContainsFunc(r.Holds, func(s *Scalar) bool { return s.IsFloat32 }) {
		tests = append(tests, r.precision)
	}
	for _, test := range tests {
		for at, cell := range cells {
			if found := test(at, cell); !found.IsZero() {
				p.Doubts = append(p.Doubts, plan.Doubt{Table: table, Column: column, Message: found})
				break
			}
		}
	}
}

func (s *Scalar) isText() bool { return s.Members == nil && s.Name == "string" }

// Parts cuts a cell at each separator.
func (r Reading) Parts(cell ingest.Cell) []string {
	parts := []string{cell.Plain()}
	if r.TrimsCell {
		parts[0] = strings.TrimSpace(parts[0])
	}
	for _, sep := range r.Separators {
		var pieces []string
		for _, part := range parts {
			pieces = append(pieces, strings.Split(part, sep)...)
		}
		parts = pieces
	}
	return parts
}

func (r Reading) spaces(at plan.Area, cell ingest.Cell) message.Text {
	if r.TrimsParts || cell.Kind != ingest.Text {
		return message.Text{}
	}
	for _, part := range r.Parts(cell) {
		trimmed := strings.TrimSpace(part)
		readsOtherwise := func(s *Scalar) bool { return !s.isText() && s.Reads(trimmed) }
		if trimmed != part && !slices.ContainsFunc(r.Holds, readsOtherwise) {
			return message.New(
				"In {place}, {tool} kept the spaces of {text:quoted}, which are now dropped. To keep them, set `trim: false`.",
				Place(at), r.Tool, part)
		}
	}
	return message.Text{}
}

// wideSeparator finds the full-width twin of a separator, which is common in Chinese prose.
func (r Reading) wideSeparator(at plan.Area, cell ingest.Cell) message.Text {
	for _, sep := range r.Separators {
		if len(sep) != 1 {
			continue
		}
		if twin := rune(sep[0]) + '！' - '!'; strings.ContainsRune(cell.Text, twin) {
			return message.New(
				"In {place}, {twin:quoted} was text to {tool}, and now parts values as {separator:quoted} does. If it is text, give the column another separator.",
				Place(at), string(twin), r.Tool, sep)
		}
	}
	return message.Text{}
}

// format finds a text that Excel shows otherwise than it stores it.
func (r Reading) format(at plan.Area, cell ingest.Cell) message.Text {
	stored := cell.Text
	switch {
	case cell.Kind == ingest.Bool && stored == "TRUE":
		stored = "1"
	case cell.Kind == ingest.Bool:
		stored = "0"
	case cell.Kind == ingest.Number:
		stored = cell.Plain()
	}
	if shown := strings.TrimSpace(cell.Shown()); shown != strings.TrimSpace(stored) {
		return message.New(
			"In {place}, {tool} read the text {stored:quoted}, and it is now {shown:quoted}, as Excel shows it. Format the column as Text, and type the one that is meant.",
			Place(at), r.Tool, stored, shown)
	}
	return message.Text{}
}

func (r Reading) precision(at plan.Area, cell ingest.Cell) message.Text {
	for _, part := range r.Parts(cell) {
		text := strings.TrimSpace(part)
		number, err := strconv.ParseFloat(text, 64)
		if err != nil || !strings.Contains(text, ".") && r.Separators != nil {
			continue
		}
		rounded := strconv.FormatFloat(number, 'f', -1, 32)
		if rounded != strconv.FormatFloat(number, 'f', -1, 64) {
			return message.New(
				"In {place}, {number} keeps all its digits, where {tool}'s 32-bit float was {rounded}. If that matters, round it in the sheet.",
				Place(at), text, r.Tool, rounded)
		}
	}
	return message.Text{}
}
