package constraint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/words"
	"github.com/rulesheet/rulesheet/internal/yamltree"
	"github.com/rulesheet/rulesheet/schema"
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
	message := fmt.Sprintf(format, args...)
	if s.document.path != "" {
		message, line = fmt.Sprintf("%s:%d: %s", s.document.path, line, message), s.line
	}
	s.mistakes = append(s.mistakes, yamltree.Mistake{Line: line, Message: message, Hint: hint})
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
		s.mistakes[len(s.mistakes)-1].Limit = true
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

// takes checks the form of a keyword's argument.
func (s site) takes(keyword Keyword, entry yamltree.Entry) bool {
	types := strings.Fields(keyword.Takes)
	if len(types) == 0 || slices.ContainsFunc(types, entry.Value.Is) {
		return true
	}
	s.fail(entry.Line, keyword.Doc, "`%s` must be %s, not %s.", entry.Key, yamltree.DescribeTypes(types), entry.Value.Describe())
	return false
}

func (on subject) fits(t *schema.Type) bool {
	switch on {
	case onNumbers:
		return t.IsMeasurable()
	case onTexts:
		return jsonKind(t) == "string"
	case onLists:
		return jsonKind(t) == "array"
	case onRecords:
		return jsonKind(t) == "object"
	case onMaps:
		return t.Kind == schema.KindMap
	default:
		return true
	}
}

// applies refuses a keyword that would have no effect on the site's types.
func (s site) applies(keyword Keyword, entry yamltree.Entry) bool {
	if slices.ContainsFunc(s.types, keyword.on.fits) {
		return true
	}
	t := s.types[0]
	hint := "It is for " + map[subject]string{
		onNumbers: "numbers, durations and dates", onTexts: "text", onLists: "lists", onRecords: "structs and maps", onMaps: "maps",
	}[keyword.on] + "."
	switch {
	case s.isRow && keyword.on == onMaps:
		hint = "A row always has every column, even a blank one. Use `if` and `then`, or an assert."
	case s.isRow:
		hint = "Put it under `properties` and a column's name."
	case t.Elem != nil && keyword.on.fits(t.Elem.Plain()):
		inner := map[bool]string{true: "additionalProperties", false: "items"}[t.Kind == schema.KindMap]
		hint = fmt.Sprintf("To apply it to each entry, write %s: {%s: …}.", inner, entry.Key)
		if strings.HasSuffix(entry.Key, "Length") && inner == "items" {
			hint += " To count the entries, use minItems or maxItems."
		}
	case strings.HasSuffix(entry.Key, "Length") && onLists.fits(t):
		hint = "To count the entries, use minItems or maxItems."
	}
	s.fail(entry.Line, hint, "`%s` has no effect on %s.", entry.Key, s.subject())
	return false
}

// subject names the site's instance and its type, for a mistake.
func (s site) subject() string {
	if s.isRow {
		return "a whole row"
	}
	return fmt.Sprintf("%s, which is %s", s.name, strings.TrimSuffix(s.types[0].String(), "?"))
}
