package schema

import "math"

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

func newIndex(v *Vector) *Index {
	x := emptyIndex(v)
	// Going upward leaves the first row of each value in place.
	distinct, set := 0, 0
	for row := v.length - 1; row >= 0; row-- {
		if !v.isSet(row) {
			continue
		}
		set++
		switch {
		case x.keys != nil:
			x.keys[string(v.At(row).AppendKey(nil))] = int32(row + 1)
		case x.texts != nil:
			x.texts[v.StrAt(row)] = int32(row + 1)
		case x.nums != nil:
			x.nums[v.IntAt(row)] = int32(row + 1)
		default:
			first := &x.dense[v.IntAt(row)-x.low]
			if *first == 0 {
				distinct++
			}
			*first = int32(row + 1)
		}
	}
	x.repeats = distinct+len(x.keys)+len(x.texts)+len(x.nums) < set
	return x
}

// emptyIndex chooses the cheapest form that suits the values.
func emptyIndex(v *Vector) *Index {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for row := range v.length {
		switch {
		case !v.isSet(row):
		case fieldAt(v.tags, row).state == stateCompound || fieldAt(v.dens, row) != 0:
			return &Index{keys: make(map[string]int32, v.length)}
		case v.StrAt(row) != "":
			return &Index{texts: make(map[string]int32, v.length)}
		default:
			low, high = min(low, v.IntAt(row)), max(high, v.IntAt(row))
		}
	}
	// A slice serves unless it would be mostly gaps.
	if span := uint64(high - low); low <= high && span < uint64(8*v.length+64) {
		return &Index{dense: make([]int32, span+1), low: low}
	}
	return &Index{nums: make(map[int64]int32, v.length)}
}
