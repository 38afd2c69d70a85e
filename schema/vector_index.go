package schema

import (
	"math"
	"slices"
)

// Index finds the first row that holds a value. It leaves out null and bad cells.
type Index struct {
	// dense holds row+1 for the number at each offset from low, where the numbers lie close.
	dense []int32
	low   int64
	nums  map[int64]int32
	texts map[string]int32
	// keys is for values that are more than one number or one text.
	keys map[string]int32

	repeats bool
}

// Index returns the vector's index, which is built once.
func (v *Vector) Index() *Index {
	v.indexOnce.Do(func() { v.index = newIndex(v) })
	return v.index
}

// Repeats reports whether some value is in more than one row.
func (x *Index) Repeats() bool { return x.repeats }

// Find returns the first row that holds the value.
func (x *Index) Find(v Value) (row int, ok bool) {
	var found int32
	switch {
	case !v.IsSet():
	case x.keys != nil:
		var buffer [64]byte
		found = x.keys[string(v.AppendKey(buffer[:0]))]
	case v.state != stateScalar || v.den != 0:
	case x.texts != nil:
		found = x.texts[v.text]
	case v.text != "":
	case x.nums != nil:
		found = x.nums[v.num]
	case uint64(v.num-x.low) < uint64(len(x.dense)):
		found = x.dense[v.num-x.low]
	}
	return int(found) - 1, found != 0
}

// HasAll reports whether every set value of a vector is found.
func (x *Index) HasAll(v *Vector) bool {
	if x.dense != nil && v.isNumbers() {
		for _, num := range v.nums {
			if at := uint64(num - x.low); at >= uint64(len(x.dense)) || x.dense[at] == 0 {
				return false
			}
		}
		return true
	}
	for row := range v.length {
		if value := v.At(row); value.IsSet() {
			if _, ok := x.Find(value); !ok {
				return false
			}
		}
	}
	return true
}

// numberIndex is newIndex for the usual key: numbers that lie close. For others it returns nil.
func numberIndex(v *Vector) *Index {
	if !v.isNumbers() || v.length == 0 {
		return nil
	}
	x := denseIndex(slices.Min(v.nums), slices.Max(v.nums), v.length)
	if x == nil {
		return nil
	}
	for row, num := range v.nums {
		if first := &x.dense[num-x.low]; *first == 0 {
			*first = int32(row + 1)
		} else {
			x.repeats = true
		}
	}
	return x
}

// denseIndex returns an empty index for numbers from low to high, unless it would be mostly gaps.
func denseIndex(low, high int64, count int) *Index {
	if span := uint64(high - low); low <= high && span < uint64(8*count+64) {
		return &Index{dense: make([]int32, span+1), low: low}
	}
	return nil
}

func newIndex(v *Vector) *Index {
	if x := numberIndex(v); x != nil {
		return x
	}
	x := emptyIndex(v)
	// Going upward leaves the first row of each value in place.
	distinct, set := 0, 0
	for row := v.length - 1; row >= 0; row-- {
		value := v.At(row)
		if !value.IsSet() {
			continue
		}
		set++
		switch {
		case x.keys != nil:
			x.keys[string(value.AppendKey(nil))] = int32(row + 1)
		case x.texts != nil:
			x.texts[value.text] = int32(row + 1)
		case x.nums != nil:
			x.nums[value.num] = int32(row + 1)
		default:
			if x.dense[value.num-x.low] == 0 {
				distinct++
			}
			x.dense[value.num-x.low] = int32(row + 1)
		}
	}
	x.repeats = distinct+len(x.keys)+len(x.texts)+len(x.nums) < set
	return x
}

// emptyIndex chooses the cheapest form that suits the values.
func emptyIndex(v *Vector) *Index {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for row := range v.length {
		switch value := v.At(row); {
		case !value.IsSet():
		case value.state == stateCompound || value.den != 0:
			return &Index{keys: make(map[string]int32, v.length)}
		case value.text != "":
			return &Index{texts: make(map[string]int32, v.length)}
		default:
			low, high = min(low, value.num), max(high, value.num)
		}
	}
	if x := denseIndex(low, high, v.length); x != nil {
		return x
	}
	return &Index{nums: make(map[int64]int32, v.length)}
}
