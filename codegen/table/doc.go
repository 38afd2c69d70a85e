// Package table is the run-time library under the packages that rulesheet
// generates. It needs Go 1.23 and the standard library only.
//
// Games use the values that rows hold ([Optional], [Decimal], [Chance], [Flags],
// [Map]), the draws that tables give ([Pool], [EntryPool], [Chain], [Pity]) and
// [Holder], which reloads tables in a running program. The rest is there for
// generated code to call.
//
// Nothing here changes once it is built, so any number of goroutines may share
// it. A random source is the caller's own, and is not shared.
//
// For the same tables and the same numbers from the source, every draw has the
// same result in every release and on every machine.
package table

// Integer is the constraint of whole-number keys, steps and enums.
type Integer interface {
	~int32 | ~int64 | ~uint32 | ~uint64
}
