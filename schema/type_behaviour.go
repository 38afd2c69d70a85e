package schema

import (
	"cmp"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
)

// behaviour is all that one kind of type does. Its functions get set values only.
type behaviour struct {
	// word names a kind that takes no argument; the others have name.
	word string
	name func(*Type) string
	// wants says what a cell must hold: "a whole number".
	wants func(*Type) message.Text
	// parse reads a cell that is not blank and holds no error. The value's parts go to owner's arena.
	parse func(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem)
	// quick returns nil, or what reads the kind's usual cells as parse would, only faster.
	quick      func(p *parser, t *Type) quickReader
	text       func(*Type, Value) string
	appendJSON func([]byte, *Type, Value) []byte
	jsonSchema func(*Type) *JSONSchema
	// compare is nil for kinds with parts, and exact for those with no measure.
	compare func(a, b Value) int
	exact   func(Value) exact.Rat

	// vectorJSON returns nil, or what writes a vector's set values as appendJSON would, only faster.
	vectorJSON func(*Type, *Vector) jsonAppender
	// nullable reports whether a value can be null although the type is not optional.
	nullable func(*Type) bool
	// blank gives what a blank cell means in a type that is not optional, if it may be blank.
	blank func(t *Type, owner *Vector) (Value, bool)
	// isExact marks the ints, decimals and chances; isMoment the kinds that have a date.
	isInteger, isExact, isMoment bool
}

// behaviours is filled by each kind's file, in init because types nest.
var behaviours [kindCount]behaviour

// KindNamed returns the kind that a type's name such as "int" stands for.
func KindNamed(name string) (Kind, bool) {
	for kind := range kindCount {
		if name != "" && kind != KindFigure && behaviours[kind].word == name {
			return kind, true
		}
	}
	return 0, false
}

// KindNames lists the names that KindNamed knows.
func KindNames() []string {
	var names []string
	for kind := range kindCount {
		if word := behaviours[kind].word; word != "" && kind != KindFigure {
			names = append(names, word)
		}
	}
	return names
}

// Wants says in a designer's words what a cell of the type holds: "a whole number".
func (t *Type) Wants() string { return t.wanted().String() }

func (t *Type) wanted() message.Text {
	if t.JSON {
		return wantedJSON(t)
	}
	if t.Luban && !t.IsScalar() {
		return wantedLuban(t)
	}
	return behaviours[t.Kind].wants(t)
}

func (t *Type) plainBehaviour() *behaviour { return &behaviours[t.Plain().Kind] }

func always[T any](result T) func(*Type) T { return func(*Type) T { return result } }

func describedAs(described JSONSchema) func(*Type) *JSONSchema {
	return func(*Type) *JSONSchema { return new(described) }
}

func textAsJSONString(out []byte, t *Type, v Value) []byte { return AppendJSONString(out, t.Text(v)) }

func jsonAsText(t *Type, v Value) string { return string(t.AppendJSON(nil, v)) }

func compareNumbers(a, b Value) int {
	return cmp.Or(cmp.Compare(a.num, b.num), cmp.Compare(a.den, b.den))
}
