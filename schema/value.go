package schema

import (
	"encoding/binary"
	"math"
	"time"
)

type state uint8

const (
	stateScalar state = iota
	stateCompound
	stateNull
	stateBad
)

// Value is a cell's value, or a part of one. It does not know its type: the
// column's Type says which accessor applies.
type Value struct {
	// num holds a number, or where the parts start; den holds a denominator,
	// nanoseconds, or how many parts there are.
	num, den int64
	text     string
	parts    *Vector
	state    state
	// variant is a union's case.
	variant uint16
	// col is the slot of a part that has a cell of its own; see [layer.spot].
	col uint32
}

const (
	// beneathPatch marks a col as one of the sheet that a patch is for.
	beneathPatch = 1 << 31
	// inHeader marks the col of a part that was typed in the header.
	inHeader = 1 << 30
)

// Null is the value of a blank optional cell.
func Null() Value { return Value{state: stateNull} }

// IntValue returns an int, or the enum member with that number.
func IntValue(n int64) Value { return Value{num: n} }

// StringValue returns a string.
func StringValue(text string) Value { return Value{text: text} }

func badValue(text string) Value { return Value{state: stateBad, text: text} }

// markedBad keeps the parts of a bad value, so that those in sound cells of their own are still checked.
func (v Value) markedBad() Value {
	v.state = stateBad
	return v
}

// storedParts is Len, and also counts the parts of a bad value.
func (v Value) storedParts() int {
	if v.parts == nil {
		return 0
	}
	return int(v.den)
}

// IsSet reports whether the value is neither null nor bad. Its parts may be either.
func (v Value) IsSet() bool { return v.state <= stateCompound }

// IsNull reports whether the value is null.
func (v Value) IsNull() bool { return v.state == stateNull }

// IsBad reports whether the cell could not be read, which has been reported.
// A value with a bad part is bad as a whole.
func (v Value) IsBad() bool { return v.state == stateBad }

// Int returns an int, int32 or uint32, or an enum's number.
func (v Value) Int() int64 { return v.num }

// Uint returns a uint64.
func (v Value) Uint() uint64 { return uint64(v.num) }

// Float returns a float.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v.num)) }

// Fraction returns a decimal or a chance in lowest terms, with den > 0.
func (v Value) Fraction() (num, den int64) { return v.num, v.den }

// Bool returns a bool.
func (v Value) Bool() bool { return v.num != 0 }

// Str returns a string or a path, or the text of a bad cell.
func (v Value) Str() string { return v.text }

// Duration returns a duration.
func (v Value) Duration() time.Duration { return time.Duration(v.num) }

// Time returns a datetime in UTC, or a date as its midnight in UTC.
func (v Value) Time() time.Time { return time.Unix(v.num, v.den).UTC() }

// Len returns the number of parts: a list's or flags' elements, a struct's or
// union's fields, or twice a map's entries.
func (v Value) Len() int {
	if v.state != stateCompound {
		return 0
	}
	return int(v.den)
}

// Part returns an element, or the field with that index. A map's parts are its
// keys and values in turn, in the cell's order; flags are in the enum's order.
func (v Value) Part(i int) Value { return v.parts.At(int(v.num) + i) }

// Case returns a union's index in Union.Cases.
func (v Value) Case() int { return int(v.variant) }

// Equal reports whether two values of one type are the same.
func (v Value) Equal(w Value) bool {
	if v.state != stateCompound {
		return v.state == w.state && v.num == w.num && v.den == w.den && v.text == w.text
	}
	if w.state != stateCompound || v.den != w.den || v.variant != w.variant {
		return false
	}
	for i := range v.Len() {
		if !v.Part(i).Equal(w.Part(i)) {
			return false
		}
	}
	return true
}

// AppendKey appends bytes that are the same for equal values of one type, and
// for no others, however many keys are joined.
func (v Value) AppendKey(key []byte) []byte {
	key = binary.AppendVarint(append(key, byte(v.state)), v.den)
	if v.state != stateCompound {
		key = binary.AppendVarint(key, v.num)
		return append(binary.AppendUvarint(key, uint64(len(v.text))), v.text...)
	}
	key = binary.AppendUvarint(key, uint64(v.variant))
	for i := range v.Len() {
		key = v.Part(i).AppendKey(key)
	}
	return key
}

// Bare returns a scalar or a null without its place, so that equal values are equal map keys.
func (v Value) Bare() Value { return Value{num: v.num, den: v.den, text: v.text, state: v.state} }
