package constraint

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// maxClauses bounds a schema with its references written out, which can double at each step.
const maxClauses = 20_000

// compiler walks a schema together with the types that it applies to.
type compiler struct {
	Context
	// line is the line of the project file that the schema belongs to.
	line     int
	mistakes []yamltree.Mistake
	// clauses counts the schemas so far, and textBounds the bounds that need our extension of the validator.
	clauses, textBounds int
	// tooLarge says that a limit has been reported, so the remaining clauses are skipped.
	tooLarge bool
	files    map[string]*document
	// rootIsSchema is false for a column, whose keywords stand among other settings.
	rootIsSchema bool
	// touched holds the columns that a row schema looks at. With touchesAll, the validator reads the whole row.
	touched    map[*schema.Column]bool
	touchesAll bool
}

// clause compiles a schema, which may be absent. After a mistake the result is of no use, but is not nil.
func (s site) clause(n *node) *clause {
	if n == nil {
		return &clause{}
	}
	s.depth++
	s.clauses++
	switch {
	case s.tooLarge:
	case s.clauses >= maxClauses || s.depth > yamltree.MaxDepth:
		s.tooLarge = true
		s.add(problem.Problem{Code: diag.Limit, Place: diag.Place{Line: n.Line}, Message: message.New(
			"With its references written out, the schema has more than {parts:grouped} parts, or nests more than {depth} deep.",
			maxClauses, yamltree.MaxDepth)})
	case n.Bad, n.IsTrue():
	// A branch that is meant for other types never holds, and its keywords are not mistakes.
	case n.IsFalse(), s.inBranch && n.Get("type") != nil && !s.canBe(n.Get("type")):
		never := &term{name: "not", line: s.projectLine(n.Line), argument: true, holds: func(instance) bool { return false }}
		never.says = phrase{text: message.New("left out"), onlyBlank: true}
		return &clause{terms: []*term{never}}
	case n.Kind != yamltree.Map:
		s.fail(n.Line, message.New("Write them as in {{minimum: 1}}."), "Keywords are wanted here, not {found}.", n.Describe())
	default:
		return s.finish(s.terms(n, n.Entries))
	}
	return &clause{}
}

// each compiles a keyword's list of schemas.
func (s site) each(entry yamltree.Entry, hintIfEmpty message.Text) []*clause {
	if len(entry.Value.Items) == 0 {
		s.fail(entry.Line, hintIfEmpty, "`{keyword}` is empty.", entry.Key)
	}
	return lists.Map(entry.Value.Items, s.clause)
}

func (s site) terms(n *node, entries []yamltree.Entry) (terms []*term) {
	for _, entry := range entries {
		keyword := findKeyword(allKeywords, currentName(n, entry.Key))
		if keyword == nil {
			s.refuseUnknown(entry)
		}
		if keyword == nil || entry.Value.Bad || !s.accepts(keyword, entry) {
			continue
		}
		before := s.textBounds
		if t := s.term(keyword, n, entry); t != nil {
			t.name = cmp.Or(t.name, keyword.Name)
			t.zone = s.Zone
			t.on, t.line, t.nonstandard = keyword.on, s.projectLine(entry.Line), s.textBounds > before
			terms = append(terms, t)
		}
	}
	s.checkRanges(n)
	return terms
}

// term compiles one keyword of the schema n. It returns nil if there is nothing to test.
func (s site) term(keyword *Keyword, n *node, entry yamltree.Entry) *term {
	switch keyword.Name {
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return s.bound(entry)
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return s.size(keyword.on, entry)
	case "pattern":
		return s.pattern(entry)
	case "format":
		return s.format(entry)
	case "enum", "const":
		return s.choices(entry)
	case "type":
		return s.typeTerm(entry)
	case "$ref":
		return s.reference(entry)
	case "allOf", "anyOf", "oneOf":
		return s.combination(entry)
	case "not":
		return s.negation(entry)
	case "if", "then", "else":
		return s.condition(n, entry)
	}
	if keyword.on == onLists {
		return s.listTerm(keyword.Name, n, entry)
	}
	return s.recordTerm(n, entry)
}
