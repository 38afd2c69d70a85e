package table

import (
	"fmt"
	"slices"
)

// Enum holds the names of an enum's values, for the methods of a generated enum.
type Enum[E Integer] struct {
	name      string
	names     Map[E, string]
	values    map[string]E
	positions map[E]int
}

// NewEnum returns the enum whose Go type has that name.
func NewEnum[E Integer](name string, members []Pair[E, string]) *Enum[E] {
	e := &Enum[E]{name: name, names: NewMap(members), values: make(map[string]E, len(members))}
	e.positions = make(map[E]int, len(members))
	for i, member := range members {
		e.values[member.Value], e.positions[member.Key] = member.Key, i
	}
	return e
}

// Values returns a new slice of the values, in the order of their declaration.
func (e *Enum[E]) Values() []E {
	values := make([]E, 0, e.names.Len())
	for value := range e.names.All() {
		values = append(values, value)
	}
	return values
}

// Name returns a value's name, or the like of "Rarity(7)" if it has none.
func (e *Enum[E]) Name(value E) string {
	if name, ok := e.names.Get(value); ok {
		return name
	}
	return fmt.Sprintf("%s(%d)", e.name, int64(value))
}

// Parse returns the value of exactly that name.
func (e *Enum[E]) Parse(name string) (E, bool) {
	value, ok := e.values[name]
	return value, ok
}

// Marshal returns a value's name. A zero that has no name is the empty text,
// so that a struct with an unset field can be saved.
func (e *Enum[E]) Marshal(value E) ([]byte, error) {
	name, ok := e.names.Get(value)
	if !ok && value != 0 {
		return nil, fmt.Errorf("%s has no value %d", e.name, int64(value))
	}
	return []byte(name), nil
}

// Unmarshal reads what Marshal writes.
func (e *Enum[E]) Unmarshal(text []byte, into *E) error {
	value, ok := e.values[string(text)]
	if _, zeroIsNamed := e.names.Get(0); !ok && (len(text) > 0 || zeroIsNamed) {
		return fmt.Errorf("%s has no value named %.40q", e.name, text)
	}
	*into = value
	return nil
}

// Read reads one of the enum's values from a snapshot, which holds its position.
func (e *Enum[E]) Read(d *Decoder) E {
	if at := d.position(e.names.Len()); at >= 0 {
		return e.names.pairs[at].Key
	}
	return 0
}

// ReadFlags reads a set of the enum's values, and puts it in this enum's order, which may not be the snapshot's.
func (e *Enum[E]) ReadFlags(d *Decoder) Flags[E] {
	flags := ReadList(d, e.Read)
	if len(flags) > 1 && d.part(0).positions != nil {
		slices.SortFunc(flags, func(a, b E) int { return e.positions[a] - e.positions[b] })
	}
	return flags
}
