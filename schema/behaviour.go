package schema

import "github.com/rulesheet/rulesheet/internal/exact"

// behaviour is all that one kind of type does. Its functions get set values only.
type behaviour struct {
	name       func(*Type) string
	text       func(*Type, Value) string
	appendJSON func([]byte, *Type, Value) []byte
	jsonSchema func(*Type) *JSONSchema
	// compare is nil for kinds with parts, and exact for those with no measure.
	compare func(a, b Value) int
	exact   func(Value) exact.Rat
}

// behaviours is filled by each kind's file.
var behaviours [kindCount]behaviour
