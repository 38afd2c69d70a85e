package schema

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Group is the rows that share their values in some columns, in sheet order.
type Group struct {
	Rows []int
}

// Groups parts the rows by their values in the columns, nulls included, in
// order of first appearance. With no columns, all rows are one group (none if
// there are no rows). Rows with a bad cell in one of the columns are strays.
func (r *Rows) Groups(columns []*Column) (groups []Group, strays []int) {
	ids, count := r.GroupIDs(columns)
	sizes := make([]int, count)
	for row, id := range ids {
		if id < 0 {
			strays = append(strays, row)
		} else {
			sizes[id]++
		}
	}
	groups = make([]Group, count)
	store := make([]int, len(ids))
	for id, size := range sizes {
		groups[id].Rows, store = store[:0:size], store[size:]
	}
	for row, id := range ids {
		if id >= 0 {
			groups[id].Rows = append(groups[id].Rows, row)
		}
	}
	return groups, strays
}

// GroupIDs numbers each row's group as Groups orders them; a stray's is -1.
func (r *Rows) GroupIDs(columns []*Column) (ids []int32, count int) {
	ids = make([]int32, r.Len())
	count = min(1, r.Len())
	for _, column := range columns {
		count = refine(ids, r.Column(column))
	}
	return ids, count
}

// refine splits the groups further by one column's values.
func refine(ids []int32, vector *Vector) (count int) {
	index := vector.Index()
	// A value is known by its first row plus one, and null by 0. Most values lie
	// in one group only, which spares the map.
	type split struct{ of, id int32 }
	first := make([]split, len(ids)+1)
	others := map[[2]int32]int32{}
	for row, id := range ids {
		value := vector.At(row)
		if id < 0 || value.IsBad() {
			ids[row] = -1
			continue
		}
		at, _ := index.Find(value)
		known := &first[at+1]
		if known.id == 0 {
			count++
			*known = split{id, int32(count)}
		}
		next := known.id
		if known.of != id {
			pair := [2]int32{id, int32(at)}
			next = others[pair]
			if next == 0 {
				count++
				next = int32(count)
				others[pair] = next
			}
		}
		ids[row] = next - 1
	}
	return count
}

// Name joins a row's values in the columns with "/", which names its group or its key.
func (r *Rows) Name(row int, columns []*Column) string {
	return nameOf(columns, r.values(row, columns), nil)
}

// LocalName is Name for a person, with times as the table's sheets write them. Nothing stored may hold it.
func (r *Rows) LocalName(row int, columns []*Column) string {
	return nameOf(columns, r.values(row, columns), r.Table.Reading.Zone)
}

func nameOf(columns []*Column, values []Value, zone *time.Location) string {
	texts := make([]string, len(columns))
	for i, column := range columns {
		texts[i] = column.Type.TextIn(values[i], zone)
	}
	return strings.Join(texts, "/")
}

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
	return lists.Map(columns, func(c *Column) Value { return r.At(row, c) })
}

func joinKey(key []Value) []byte {
	var joined []byte
	for _, value := range key {
		joined = value.AppendKey(joined)
	}
	return joined
}
