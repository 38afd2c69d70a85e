package schema

import (
	"hash/maphash"
	"math/bits"
)

var hashSeed = maphash.MakeSeed()

// MixInto folds each row's value into that row's hash. Equal values of one type
// have the same effect, in any vector of this process.
func (v *Vector) MixInto(hashes []uint64) {
	if v.isNumbers() {
		for row, num := range v.nums {
			hashes[row] = mix(hashes[row], uint64(num))
		}
		return
	}
	var parts []uint64
	if v.parts != nil {
		parts = make([]uint64, v.parts.length)
		v.parts.MixInto(parts)
	}
	for row := range hashes {
		hash := hashes[row]
		num, den := fieldAt(v.nums, row), fieldAt(v.dens, row)
		if t := fieldAt(v.tags, row); t.state != stateScalar {
			hash = mix(hash, uint64(t.state)<<16|uint64(t.variant))
			if t.state == stateCompound {
				for i := range den {
					hash = mix(hash, parts[num+i])
				}
				num = 0
			}
		}
		if text := v.StrAt(row); text != "" {
			hash = mix(hash, maphash.String(hashSeed, text))
		}
		if den != 0 {
			hash = mix(hash, uint64(den))
		}
		hashes[row] = mix(hash, uint64(num))
	}
}

// mix folds a word into a hash, so that each bit of either affects every bit of the result.
func mix(hash, word uint64) uint64 {
	high, low := bits.Mul64(hash^word^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
	high, low = bits.Mul64(high^low, 0xa0761d6478bd642f)
	return high ^ low
}

// partsAtOnce keeps the lists of the parts to compare small enough for the cache.
const partsAtOnce = 1024

// EqualAt reports whether the values at some rows equal those of w at as many others. It confirms matches of hashes.
// Its loops are short so that the processor can fetch many scattered rows at once.
func (v *Vector) EqualAt(rows []int, w *Vector, others []int) bool {
	if !fieldsEqual(v.dens, rows, w.dens, others) || !fieldsEqual(v.texts, rows, w.texts, others) {
		return false
	}
	if v.Plain() && w.Plain() {
		return fieldsEqual(v.nums, rows, w.nums, others)
	}
	var parts, otherParts []int
	for i, row := range rows {
		ours, theirs := fieldAt(v.tags, row), fieldAt(w.tags, others[i])
		num, otherNum := fieldAt(v.nums, row), fieldAt(w.nums, others[i])
		if ours.state == stateCompound && theirs.state == stateCompound && ours.variant == theirs.variant {
			for at := range fieldAt(v.dens, row) {
				parts = append(parts, int(num+at))
				otherParts = append(otherParts, int(otherNum+at))
			}
		} else if ours.state == stateCompound || ours.state != theirs.state || num != otherNum {
			return false
		}
		if len(parts) >= partsAtOnce {
			if !v.parts.EqualAt(parts, w.parts, otherParts) {
				return false
			}
			parts, otherParts = parts[:0], otherParts[:0]
		}
	}
	return len(parts) == 0 || v.parts.EqualAt(parts, w.parts, otherParts)
}

func fieldsEqual[T comparable](ours []T, rows []int, theirs []T, others []int) bool {
	if len(ours)+len(theirs) == 0 {
		return true
	}
	for i, row := range rows {
		if fieldAt(ours, row) != fieldAt(theirs, others[i]) {
			return false
		}
	}
	return true
}
