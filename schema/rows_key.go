package schema

import (
	"slices"
	"sync"
)

// keyIndex finds rows by a key of several columns. It is built when first asked.
type keyIndex struct {
	once sync.Once
	rows map[string]int
}

// Find returns the first row with that key.
func (r *Rows) Find(key ...Value) (row int, ok bool) {
	columns := r.Table.Key
	if len(key) != len(columns) || len(key) == 0 || slices.ContainsFunc(key, Value.IsBad) {
		return 0, false
	}
	if len(key) == 1 {
		return r.Column(columns[0]).Index().Find(key[0])
	}
	r.keys.once.Do(func() {
		r.keys.rows = make(map[string]int, r.Len())
		var joined []byte
		for row := r.Len() - 1; row >= 0; row-- {
			joined = joined[:0]
			for _, column := range columns {
				joined = r.At(row, column).AppendKey(joined)
			}
			r.keys.rows[string(joined)] = row
		}
	})
	row, ok = r.keys.rows[string(joinKey(key))]
	return row, ok
}

// Key returns a row's values in the key's columns.
func (r *Rows) Key(row int) []Value { return r.values(row, r.Table.Key) }

func (r *Rows) values(row int, columns []*Column) []Value {
	return mapped(columns, func(c *Column) Value { return r.At(row, c) })
}

func joinKey(key []Value) []byte {
	var joined []byte
	for _, value := range key {
		joined = value.AppendKey(joined)
	}
	return joined
}
