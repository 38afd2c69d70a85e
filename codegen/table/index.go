package table

import (
	"iter"
	"sync"
)

// Index finds the rows that have a value. It is built when it is first used.
type Index[K comparable, R any] struct {
	groups func() map[K][]*R
}

// NewIndex returns the index in which each row is found by the keys that it
// adds, which for a null is none.
func NewIndex[K comparable, R any](rows []R, keys func(row *R, add func(K))) Index[K, R] {
	return Index[K, R]{sync.OnceValue(func() map[K][]*R {
		groups := map[K][]*R{}
		var row *R
		add := func(key K) {
			if group := groups[key]; len(group) == 0 || group[len(group)-1] != row {
				groups[key] = append(group, row)
			}
		}
		for row = range All(rows) {
			keys(row, add)
		}
		return groups
	})}
}

// All yields the rows with that key, in sheet order.
func (x *Index[K, R]) All(key K) iter.Seq[*R] {
	return func(yield func(*R) bool) {
		for _, row := range x.groups()[key] {
			if !yield(row) {
				return
			}
		}
	}
}

// Get returns the first row with that key.
func (x *Index[K, R]) Get(key K) (*R, bool) {
	if group := x.groups()[key]; len(group) > 0 {
		return group[0], true
	}
	return nil, false
}

// Has reports whether a row has that key.
func (x *Index[K, R]) Has(key K) bool { return len(x.groups()[key]) > 0 }

// Follow yields the row that each of the keys leads to, if there is one.
func Follow[K, R any](keys []K, get func(K) (*R, bool)) iter.Seq[*R] {
	return func(yield func(*R) bool) {
		for _, key := range keys {
			if row, ok := get(key); ok && !yield(row) {
				return
			}
		}
	}
}

// Whole is the group of a table that is not parted into groups.
type Whole struct{}

// Ungrouped puts every row in the one group.
func Ungrouped[R any](*R) Whole { return Whole{} }

// buildGroups makes one thing of each group's rows, in the order in which the groups first appear.
func buildGroups[K comparable, R, T any](rows []R, key func(*R) K, build func([]*R) (T, error)) (map[K]T, error) {
	var keys []K
	groups := map[K][]*R{}
	for row := range All(rows) {
		k := key(row)
		group := groups[k]
		if group == nil {
			keys = append(keys, k)
		}
		groups[k] = append(group, row)
	}
	built := make(map[K]T, len(keys))
	for _, k := range keys {
		one, err := build(groups[k])
		if err != nil {
			return nil, err
		}
		built[k] = one
	}
	return built, nil
}
