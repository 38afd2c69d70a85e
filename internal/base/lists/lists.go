// Package lists has the few operations on slices that package slices lacks.
// None changes its argument, and an empty result is nil.
package lists

import (
	"slices"
	"strings"
)

// UpTo returns the numbers from 0 to before count.
func UpTo(count int) []int {
	numbers := slices.Grow([]int(nil), count)
	for n := range count {
		numbers = append(numbers, n)
	}
	return numbers
}

// Padded appends zeros to a list that is shorter than a length. Like append, it may use the list's memory.
func Padded[T any](list []T, length int) []T {
	if length <= len(list) {
		return list
	}
	return append(list, make([]T, length-len(list))...)
}

// Map returns what each item converts to.
func Map[T, U any](list []T, convert func(T) U) []U {
	converted := slices.Grow([]U(nil), len(list))
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

// Filter returns the items that pass a test.
func Filter[T any](list []T, holds func(T) bool) (kept []T) {
	for _, item := range list {
		if holds(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Distinct drops repeats, and keeps the order.
func Distinct[T comparable](list []T) []T {
	seen := map[T]bool{}
	return Filter(list, func(item T) bool {
		isNew := !seen[item]
		seen[item] = true
		return isNew
	})
}

// Find returns the first item that passes a test, or nil.
func Find[T any](list []*T, holds func(*T) bool) *T {
	if at := slices.IndexFunc(list, holds); at >= 0 {
		return list[at]
	}
	return nil
}

// Count returns how many items pass a test.
func Count[T any](list []T, holds func(T) bool) (n int) {
	for _, item := range list {
		if holds(item) {
			n++
		}
	}
	return n
}

// All reports whether every item passes a test.
func All[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

// OneOf reports whether a word is among those of a list parted by spaces.
func OneOf(word, list string) bool {
	for other := range strings.SplitSeq(list, " ") {
		if other == word {
			return true
		}
	}
	return false
}
