package check

import "slices"

// meanings has the check of each meaning.
var meanings = []*Check{pools, ladders, bands, chains, pities}

// All lists the checks.
func All() []*Check {
	return slices.Concat(
		[]*Check{keys, lookAlikes, constraints, rowSchemas, asserts, refs, paths, doubles, ticks, used, acyclic},
		meanings,
		[]*Check{poolLinks, oddsAsserts, claims, obtainable, exchanges, translations})
}
