package schema

import (
	"slices"
	"sync"
)

// Vector is a column's values. Each field of a Value has a slice of its own,
// made when first needed and no longer than needed, so a column of ints costs
// eight bytes a row.
type Vector struct {
	length, capacity int

	nums, dens []int64
	texts      []string
	tags       []tag
	// parts holds the parts of all the values, each value's side by side.
	parts *Vector

	indexOnce sync.Once
	index     *Index
}

// tag holds the small fields of a Value, which are zero for a plain scalar.
type tag struct {
	state   state
	variant uint16
	col     uint32
}

// Len returns the number of values.
func (v *Vector) Len() int { return v.length }

// At returns the value of a row.
func (v *Vector) At(row int) Value {
	value := Value{num: fieldAt(v.nums, row), den: fieldAt(v.dens, row), text: fieldAt(v.texts, row)}
	if row < len(v.tags) {
		t := v.tags[row]
		value.state, value.variant, value.col = t.state, t.variant, t.col
		if t.state == stateCompound || t.state == stateBad && value.den != 0 {
			value.parts = v.parts
		}
	}
	return value
}

// IntAt is At(row).Int() for a plain vector, without the cost of a Value.
func (v *Vector) IntAt(row int) int64 { return fieldAt(v.nums, row) }

// StrAt is At(row).Str(), without the cost of a Value.
func (v *Vector) StrAt(row int) string { return fieldAt(v.texts, row) }

func (v *Vector) isSet(row int) bool { return fieldAt(v.tags, row).state <= stateCompound }

// fieldAt is zero past the end of a field's slice, which is no longer than it needs to be.
func fieldAt[T any](field []T, row int) (value T) {
	if row < len(field) {
		return field[row]
	}
	return value
}

// Plain is true only if every value is a set scalar: none is null or bad.
func (v *Vector) Plain() bool { return len(v.tags) == 0 }

// isNumbers reports whether nums alone holds every value.
func (v *Vector) isNumbers() bool {
	return len(v.nums) == v.length && len(v.dens)+len(v.texts)+len(v.tags) == 0
}

// HasBad reports whether some cell could not be read.
func (v *Vector) HasBad() bool {
	return slices.ContainsFunc(v.tags, func(t tag) bool { return t.state == stateBad })
}

func (v *Vector) append(value Value) {
	v.length++
	v.put(v.length-1, value)
}

// appendNumber is append for a value that is a number or a fraction.
func (v *Vector) appendNumber(num, den int64) {
	store(&v.nums, v.length, v.capacity, num)
	if den != 0 {
		store(&v.dens, v.length, v.capacity, den)
	}
	v.length++
}

// truncate drops the values from a row on.
func (v *Vector) truncate(row int) {
	v.length = row
	v.nums, v.dens, v.texts, v.tags = cut(v.nums, row), cut(v.dens, row), cut(v.texts, row), cut(v.tags, row)
}

// cut clears what it drops, since a field is lengthened without being cleared.
func cut[T any](field []T, row int) []T {
	row = min(row, len(field))
	clear(field[row:])
	return field[:row]
}

// stamp gives a col to the values from start up to end, and to all their parts.
func (v *Vector) stamp(start, end int, col uint32) {
	for row := start; row < end; row++ {
		t := fieldAt(v.tags, row)
		t.col = col
		store(&v.tags, row, v.capacity, t)
		if t.state == stateCompound && fieldAt(v.dens, row) > 0 {
			first := int(v.IntAt(row))
			v.parts.stamp(first, first+int(v.dens[row]), col)
		}
	}
}

// put stores a value, copying its parts if they live in another vector.
func (v *Vector) put(row int, value Value) {
	if value.parts != nil && value.parts != v.parts {
		value = v.adopt(value)
	}
	if value.num != 0 || row < len(v.nums) {
		store(&v.nums, row, v.capacity, value.num)
	}
	if value.den != 0 || row < len(v.dens) {
		store(&v.dens, row, v.capacity, value.den)
	}
	if value.text != "" || row < len(v.texts) {
		store(&v.texts, row, v.capacity, value.text)
	}
	if t := (tag{value.state, value.variant, value.col}); t != (tag{}) || row < len(v.tags) {
		store(&v.tags, row, v.capacity, t)
	}
}

func store[T any](field *[]T, row, capacity int, value T) {
	if row >= cap(*field) {
		grow(field, max(capacity, 2*row+1))
	}
	*field = (*field)[:max(len(*field), row+1)]
	(*field)[row] = value
}

func grow[T any](field *[]T, capacity int) { *field = append(make([]T, 0, capacity), *field...) }

// arena returns the vector that holds the parts of this one's values.
func (v *Vector) arena() *Vector {
	if v.parts == nil {
		v.parts = &Vector{capacity: v.capacity}
	}
	return v.parts
}

func (v *Vector) adopt(value Value) Value {
	arena := v.arena()
	start := arena.length
	for i := range value.storedParts() {
		arena.append(value.Part(i))
	}
	value.num, value.parts = int64(start), arena
	return value
}

// since returns the value whose parts were appended from start on.
func (v *Vector) since(start int) Value {
	return Value{state: stateCompound, num: int64(start), den: int64(v.length - start), parts: v}
}

// clone returns a copy that can be changed.
func (v *Vector) clone() *Vector {
	copied := &Vector{
		length: v.length, capacity: v.length,
		nums: slices.Clone(v.nums), dens: slices.Clone(v.dens), texts: slices.Clone(v.texts), tags: slices.Clone(v.tags),
	}
	if v.parts != nil {
		copied.parts = v.parts.clone()
	}
	return copied
}

// pick returns some of the rows, given in rising order. It shares their parts, so it must be cloned to be changed.
func (v *Vector) pick(rows []int) *Vector {
	return &Vector{
		length: len(rows), capacity: len(rows), parts: v.parts,
		nums: gather(v.nums, rows), dens: gather(v.dens, rows), texts: gather(v.texts, rows), tags: gather(v.tags, rows),
	}
}

func gather[T any](field []T, rows []int) []T {
	stored, _ := slices.BinarySearch(rows, len(field))
	picked := make([]T, stored)
	for i := range picked {
		picked[i] = field[rows[i]]
	}
	return picked
}

// IntRange returns the least and the greatest of a column of signed ints, if it has no null or bad cell.
func (v *Vector) IntRange() (low, high Value, ok bool) {
	if !v.isNumbers() || v.length == 0 {
		return low, high, false
	}
	return IntValue(slices.Min(v.nums)), IntValue(slices.Max(v.nums)), true
}
