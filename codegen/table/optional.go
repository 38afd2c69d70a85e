package table

import (
	"encoding/json"
	"fmt"
)

// Optional is a value that may be missing, as that of a blank cell is. The zero
// Optional is missing, and differs from Some(0).
type Optional[T any] struct {
	value T
	set   bool
}

// Some returns an Optional that holds the value.
func Some[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Get returns the value, and whether there is one.
func (o Optional[T]) Get() (T, bool) { return o.value, o.set }

// IsSet reports whether there is a value.
func (o Optional[T]) IsSet() bool { return o.set }

// Or returns the value, or fallback if there is none.
func (o Optional[T]) Or(fallback T) T {
	if o.set {
		return o.value
	}
	return fallback
}

// String returns the value as fmt prints it, or "null".
func (o Optional[T]) String() string {
	if !o.set {
		return "null"
	}
	return fmt.Sprint(o.value)
}

// MarshalJSON writes the value, or null.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if !o.set {
		return []byte("null"), nil
	}
	return json.Marshal(o.value)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	var value *T
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	*o = Optional[T]{}
	if value != nil {
		*o = Some(*value)
	}
	return nil
}

// Convert applies a function to the value, if there is one.
func Convert[T, U any](o Optional[T], convert func(T) U) Optional[U] {
	if !o.set {
		return Optional[U]{}
	}
	return Some(convert(o.value))
}
