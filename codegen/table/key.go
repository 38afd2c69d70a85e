package table

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
)

// All yields each of the rows.
func All[R any](rows []R) iter.Seq[*R] {
	return func(yield func(*R) bool) {
		for i := range rows {
			if !yield(&rows[i]) {
				return
			}
		}
	}
}

// Key finds rows by a key of any type.
type Key[K comparable, R any] struct{ rows map[K]*R }

// NewKey returns an error if two rows have one key.
func NewKey[K comparable, R any](rows []R, key func(*R) K) (Key[K, R], error) {
	x := Key[K, R]{make(map[K]*R, len(rows))}
	for i := range rows {
		row := &rows[i]
		x.rows[key(row)] = row
		if len(x.rows) <= i {
			return Key[K, R]{}, repeated(key(row))
		}
	}
	return x, nil
}

// Get returns the row with that key.
func (x *Key[K, R]) Get(key K) (*R, bool) {
	row := x.rows[key]
	return row, row != nil
}

// Has reports whether a row has that key.
func (x *Key[K, R]) Has(key K) bool { return x.rows[key] != nil }

func repeated[K any](key K) error { return fmt.Errorf("two rows have the key %#v", key) }

// IntKey finds rows by a whole number: in an array where the numbers lie close
// together, and otherwise in a hash table that is at most half full.
type IntKey[K Integer, R any] struct {
	dense []*R
	low   uint64

	slots []slot[R]
	// seed is random so that no set of keys is slow in every run. No result depends on it.
	seed uint64
}

type slot[R any] struct {
	key uint64
	row *R
}

// NewIntKey returns an error if two rows have one key.
func NewIntKey[K Integer, R any](rows []R, key func(*R) K) (IntKey[K, R], error) {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for i := range rows {
		n := int64(key(&rows[i]))
		low, high = min(low, n), max(high, n)
	}
	var x IntKey[K, R]
	// The array may be no larger than the hash table can be.
	if span := uint64(high - low); span < 8*uint64(len(rows))+64 {
		x.dense, x.low = make([]*R, span+1), uint64(low)
	} else {
		x.slots, x.seed = make([]slot[R], 2<<bits.Len(uint(len(rows)))), rand.Uint64()
	}
	for i := range rows {
		k := key(&rows[i])
		place := x.place(uint64(k))
		if *place != nil {
			return IntKey[K, R]{}, repeated(k)
		}
		*place = &rows[i]
	}
	return x, nil
}

// place returns where the row with that key is kept, or is to be.
func (x *IntKey[K, R]) place(key uint64) **R {
	if x.slots == nil {
		return &x.dense[key-x.low]
	}
	found := x.probe(key)
	found.key = key
	return &found.row
}

func (x *IntKey[K, R]) probe(key uint64) *slot[R] {
	high, low := bits.Mul64(key^x.seed, 0x9e3779b97f4a7c15)
	for at := high ^ low>>32; ; at++ {
		if s := &x.slots[at&uint64(len(x.slots)-1)]; s.key == key || s.row == nil {
			return s
		}
	}
}

// Get returns the row with that key.
func (x *IntKey[K, R]) Get(key K) (*R, bool) {
	var row *R
	if at := uint64(key) - x.low; at < uint64(len(x.dense)) {
		row = x.dense[at]
	} else if x.slots != nil {
		row = x.probe(uint64(key)).row
	}
	return row, row != nil
}

// Has reports whether a row has that key.
func (x *IntKey[K, R]) Has(key K) bool {
	_, ok := x.Get(key)
	return ok
}

// Missing returns what a generated MustGet panics with.
func Missing(table string, key ...any) error {
	return fmt.Errorf("the table %s has no row with the key %v", table, key)
}
