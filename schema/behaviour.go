package schema

import (
	"cmp"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// behaviour is all that one kind of type does. Its functions get set values only.
type behaviour struct {
	// word names a kind that takes no argument; the others have name.
	word string
	name func(*Type) string
	// wants says what a cell must hold: "a whole number".
	wants func(*Type) string
	// parse reads a cell that is not blank and holds no error. The value's parts go to owner's arena.
	parse func(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *fault)
	// quick returns nil, or what reads the kind's usual cells as parse would, only faster.
	quick      func(p *parser, t *Type) quickReader
	text       func(*Type, Value) string
	appendJSON func([]byte, *Type, Value) []byte
	jsonSchema func(*Type) *JSONSchema
	// compare is nil for kinds with parts, and exact for those with no measure.
	compare func(a, b Value) int
	exact   func(Value) exact.Rat
}

// behaviours is filled by each kind's file, in init because types nest.
var behaviours [kindCount]behaviour

// KindNamed returns the kind that a type's name such as "int" stands for.
func KindNamed(name string) (Kind, bool) {
	for kind := range KindFigure {
		if name != "" && behaviours[kind].word == name {
			return kind, true
		}
	}
	return 0, false
}

// KindNames lists the names that KindNamed knows.
func KindNames() []string {
	var names []string
	for kind := range KindFigure {
		if word := behaviours[kind].word; word != "" {
			names = append(names, word)
		}
	}
	return names
}

// Wants says in a designer's words what a cell of the type holds: "a whole number".
func (t *Type) Wants() string { return behaviours[t.Kind].wants(t) }

func always(text string) func(*Type) string { return func(*Type) string { return text } }

func describedAs(described JSONSchema) func(*Type) *JSONSchema {
	return func(*Type) *JSONSchema {
		fresh := described
		return &fresh
	}
}

func textAsJSONString(out []byte, t *Type, v Value) []byte { return AppendJSONString(out, t.Text(v)) }

func jsonAsText(t *Type, v Value) string { return string(t.AppendJSON(nil, v)) }

func compareNumbers(a, b Value) int {
	return cmp.Or(cmp.Compare(a.num, b.num), cmp.Compare(a.den, b.den))
}
