package table

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Flags is a set of an enum's values, in the enum's order.
type Flags[E comparable] []E

// Has reports whether the value is in the set.
func (f Flags[E]) Has(value E) bool { return slices.Contains(f, value) }

// Pair is one entry of a [Map].
type Pair[K comparable, V any] struct {
	Key   K
	Value V
}

// Map is a read-only map that keeps the order in which its cell lists the
// entries, so that ranging over it is the same in every run. The zero Map is empty.
type Map[K comparable, V any] struct {
	pairs []Pair[K, V]
	// places is nil for a map that is quicker to scan.
	places map[K]int
}

const mostScanned = 8

// NewMap returns the map of these entries, and keeps the slice. Of entries with
// one key, Get finds the first.
func NewMap[K comparable, V any](pairs []Pair[K, V]) Map[K, V] {
	m := Map[K, V]{pairs: pairs}
	if len(pairs) > mostScanned {
		m.places = make(map[K]int, len(pairs))
		for i := len(pairs) - 1; i >= 0; i-- {
			m.places[pairs[i].Key] = i
		}
	}
	return m
}

// Len returns the number of entries.
func (m Map[K, V]) Len() int { return len(m.pairs) }

// Get returns the value of a key, and whether the map has the key.
func (m Map[K, V]) Get(key K) (value V, ok bool) {
	if m.places != nil {
		if i, found := m.places[key]; found {
			return m.pairs[i].Value, true
		}
		return value, false
	}
	for i := range m.pairs {
		if m.pairs[i].Key == key {
			return m.pairs[i].Value, true
		}
	}
	return value, false
}

// All yields the keys and values in order.
func (m Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for _, pair := range m.pairs {
			if !yield(pair.Key, pair.Value) {
				return
			}
		}
	}
}

// String returns the entries in order, in the form that fmt gives a Go map.
func (m Map[K, V]) String() string {
	entries := make([]string, len(m.pairs))
	for i, pair := range m.pairs {
		entries[i] = fmt.Sprintf("%v:%v", pair.Key, pair.Value)
	}
	return "map[" + strings.Join(entries, " ") + "]"
}

// MarshalJSON writes an object with the entries in order.
func (m Map[K, V]) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, pair := range m.pairs {
		key, err := json.Marshal(pair.Key)
		if err != nil {
			return nil, err
		}
		value, err := json.Marshal(pair.Value)
		if err != nil {
			return nil, err
		}
		if key[0] != '"' {
			key = strconv.AppendQuote(nil, string(key))
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, key...), ':'), value...)
	}
	return append(out, '}'), nil
}
