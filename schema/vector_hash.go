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

// EqualAt is v.At(row).Equal(w.At(other)), without the cost of making the values. It confirms a match of hashes.
func (v *Vector) EqualAt(row int, w *Vector, other int) bool {
	if v.isNumbers() && w.isNumbers() {
		return v.nums[row] == w.nums[other]
	}
	ours, theirs := fieldAt(v.tags, row), fieldAt(w.tags, other)
	den := fieldAt(v.dens, row)
	if ours.state != theirs.state || den != fieldAt(w.dens, other) {
		return false
	}
	num, otherNum := fieldAt(v.nums, row), fieldAt(w.nums, other)
	if ours.state != stateCompound {
		return num == otherNum && fieldAt(v.texts, row) == fieldAt(w.texts, other)
	}
	for i := range den {
		if !v.parts.EqualAt(int(num+i), w.parts, int(otherNum+i)) {
			return false
		}
	}
	return ours.variant == theirs.variant
}
