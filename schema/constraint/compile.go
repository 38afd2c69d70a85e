package constraint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

type node = yamltree.Node

// maxClauses bounds a schema with its references written out, which can double at each step.
const maxClauses = 20_000

// compiler walks a schema together with the types that it applies to. That finds
// the keywords which would do nothing, and lets each be compiled for its type.
type compiler struct {
	Context
	// line is the line of the project file that the schema belongs to.
	line     int
	mistakes []yamltree.Mistake
	clauses  int
	files    map[string]*document
	// rootIsSchema is false for a column, whose keywords stand among other settings.
	rootIsSchema bool
	// touched holds the columns that a row schema looks at.
	touched map[*schema.Column]bool
}

// site is a place in a schema, and what it is applied to there.
type site struct {
	*compiler
	document *document
	name     string
	// types lists what the instance may be: several for a union, or for a keyword on many fields.
	types    []*schema.Type
	nullable bool
	isRow    bool
	// inBranch says that the schema here is allowed to fail, and conditional that it may not apply.
	inBranch, conditional bool
	// following lists the references on the way here that apply to this same instance.
	following []*node
	depth     int
}

// at returns the site for values of these types.
func (s site) at(name string, types ...*schema.Type) site {
	s.name, s.types, s.nullable, s.isRow, s.following = name, nil, false, false, nil
	add := func(t *schema.Type) {
		if !slices.ContainsFunc(s.types, func(u *schema.Type) bool { return t == u || t.IsScalar() && t.Kind == u.Kind && t.Enum == u.Enum }) {
			s.types = append(s.types, t)
		}
	}
	for _, t := range types {
		if s.nullable = s.nullable || t.Nullable(); t.Kind != schema.KindUnion {
			add(t.Plain())
			continue
		}
		for _, c := range t.Union.Cases {
			if c.Type != nil {
				add(c.Type)
			}
		}
	}
	return s
}

func (s site) fail(line int, hint, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if s.document.path != "" {
		text, line = fmt.Sprintf("%s:%d: %s", s.document.path, line, text), s.line
	}
	s.mistakes = append(s.mistakes, problem.Problem{
		Code: diag.Project, Place: diag.Place{Line: line}, Message: message.Verbatim(text), Hint: message.Verbatim(strings.TrimSpace(hint)),
	})
}

// lineOf returns where to send a designer who wants to change a keyword.
func (s site) lineOf(entry yamltree.Entry) int {
	if s.document.path != "" {
		return s.line
	}
	return entry.Line
}

// clause compiles a schema. After a mistake the result is of no use, but is not nil.
func (s site) clause(n *node) *clause {
	s.depth++
	switch s.clauses++; {
	case s.clauses > maxClauses:
	case s.clauses == maxClauses || s.depth > yamltree.MaxDepth:
		s.clauses = maxClauses
		s.fail(n.Line, "", "With its references written out, the schema has more than %s parts, or nests more than %d deep.", words.Number(maxClauses), yamltree.MaxDepth)
		s.mistakes[len(s.mistakes)-1].Code = diag.Limit
	case n.Bad, n.IsTrue():
	case n.IsFalse():
		return s.never(n)
	case n.Kind != yamltree.Map:
		s.fail(n.Line, "Write them as in {minimum: 1}.", "Keywords are wanted here, not %s.", n.Describe())
	case s.inBranch && n.Get("type") != nil && !s.canBe(n.Get("type")):
		// The branch is meant for other types, and so are its keywords.
		return s.never(n)
	default:
		return s.finish(s.terms(n, n.Entries))
	}
	return &clause{}
}

func (s site) never(n *node) *clause {
	return &clause{terms: []*term{{
		name: "not", line: s.lineOf(yamltree.Entry{Line: n.Line}), argument: true,
		says: phrase{text: "left out"}, holds: func(instance) bool { return false },
	}}}
}

func (s site) terms(n *node, entries []yamltree.Entry) (terms []*term) {
	for _, entry := range entries {
		name := currentName(n, entry)
		keyword, known := keywordNamed(name)
		if !known {
			s.unknownKeyword(entry)
		}
		if !known || entry.Value.Bad || !s.takes(keyword, entry) || keyword.on == onNothing || !s.applies(keyword, entry) {
			continue
		}
		for _, t := range s.compile(name, n, entry) {
			if t != nil {
				t.line = s.lineOf(entry)
				terms = append(terms, t)
			}
		}
	}
	s.checkRanges(n)
	return terms
}

func (s site) compile(name string, n *node, entry yamltree.Entry) []*term {
	var t *term
	switch name {
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		t = s.bound(entry)
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		t = s.size(entry)
	case "pattern":
		t = s.pattern(entry)
	case "format":
		t = s.format(entry)
	case "enum", "const":
		t = s.choices(entry)
	case "type":
		t = s.typeTerm(entry)
	case "$ref":
		t = s.reference(entry)
	case "allOf", "anyOf", "oneOf":
		t = s.combination(entry)
	case "not":
		t = s.negation(entry)
	case "if", "then", "else":
		t = s.condition(n, entry)
	case "dependencies":
		return s.dependencies(entry)
	default:
		if keyword, _ := keywordNamed(name); keyword.on == onLists {
			t = s.listTerm(name, n, entry)
		} else {
			t = s.recordTerm(name, n, entry)
		}
	}
	return []*term{t}
}
