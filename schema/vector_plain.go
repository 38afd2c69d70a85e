package schema

// IntAt is At(row).Int() for a plain vector, without the cost of a Value.
func (v *Vector) IntAt(row int) int64 {
	if row < len(v.nums) {
		return v.nums[row]
	}
	return 0
}

// StrAt is At(row).Str(), without the cost of a Value.
func (v *Vector) StrAt(row int) string {
	if row < len(v.texts) {
		return v.texts[row]
	}
	return ""
}
