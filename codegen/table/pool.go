package table

import (
	"iter"
	"math/rand/v2"
)

// Pool is one group of a table of weighted rows of type R. Each pick gives a row
// exactly its weight, and takes constant time on average. A nil Pool gives nothing.
type Pool[R any] struct{ sampler *sampler[*R] }

// Drop is a win from a [Pool].
type Drop[R any] struct {
	// Row is the row that was drawn. After nesting, it is a row of the inner pool.
	Row *R
	// Count is how many were won: at least 1.
	Count int64
}

// NewPools returns each group's pool. The plans are in the order in which the
// groups first appear among the rows.
func NewPools[K comparable, R any](rows []R, group func(*R) K, plans []Plan) (map[K]*Pool[R], error) {
	samplers, err := newSamplers(plans, func(p Prize) (*R, bool) { return element(rows, p.Row) })
	if err != nil {
		return nil, err
	}
	return namePools(rows, group, samplers, func(s *sampler[*R]) Pool[R] { return Pool[R]{s} })
}

// Open yields the wins of one opening: a draw in each slot, with nested pools
// opened in their place. Ranging over it allocates nothing, and each range is a
// new opening.
func (p *Pool[R]) Open(src rand.Source) iter.Seq[Drop[R]] {
	return func(yield func(Drop[R]) bool) { p.open(src, yield) }
}

func (p *Pool[R]) open(src rand.Source, yield func(Drop[R]) bool) {
	if p != nil {
		p.sampler.open(src, func(row *R, count int64) bool { return yield(Drop[R]{row, count}) })
	}
}

// Pick returns the first win of an opening and draws no further, which suits a
// pool that gives one thing. It returns false if nothing was won.
func (p *Pool[R]) Pick(src rand.Source) (Drop[R], bool) {
	if p != nil {
		if row, count := p.sampler.first(src); count > 0 {
			return Drop[R]{row, count}, true
		}
	}
	return Drop[R]{}, false
}

// EntryPool is a [Pool] that is one row of type R, whose entries have type E.
type EntryPool[R, E any] struct{ sampler *sampler[entry[R, E]] }

// EntryDrop is a win from an [EntryPool].
type EntryDrop[R, E any] struct {
	// Row is the row that holds the entry. After nesting, it is the inner pool's.
	Row   *R
	Entry *E
	// Count is how many were won: at least 1.
	Count int64
}

type entry[R, E any] struct {
	row   *R
	entry *E
}

// NewEntryPools is [NewPools] for rows that hold their entries in a list.
func NewEntryPools[K comparable, R, E any](
	rows []R, name func(*R) K, entries func(*R) []E, plans []Plan,
) (map[K]*EntryPool[R, E], error) {
	samplers, err := newSamplers(plans, func(p Prize) (won entry[R, E], ok bool) {
		won.row, ok = element(rows, p.Row)
		if ok {
			won.entry, ok = element(entries(won.row), p.Entry)
		}
		return won, ok
	})
	if err != nil {
		return nil, err
	}
	return namePools(rows, name, samplers, func(s *sampler[entry[R, E]]) EntryPool[R, E] { return EntryPool[R, E]{s} })
}

// Open yields the wins of one opening, with all its rolls. See [Pool.Open].
func (p *EntryPool[R, E]) Open(src rand.Source) iter.Seq[EntryDrop[R, E]] {
	return func(yield func(EntryDrop[R, E]) bool) { p.open(src, yield) }
}

func (p *EntryPool[R, E]) open(src rand.Source, yield func(EntryDrop[R, E]) bool) {
	if p != nil {
		p.sampler.open(src, func(won entry[R, E], count int64) bool {
			return yield(EntryDrop[R, E]{won.row, won.entry, count})
		})
	}
}

// Pick returns the first win of an opening. See [Pool.Pick].
func (p *EntryPool[R, E]) Pick(src rand.Source) (EntryDrop[R, E], bool) {
	if p != nil {
		if won, count := p.sampler.first(src); count > 0 {
			return EntryDrop[R, E]{won.row, won.entry, count}, true
		}
	}
	return EntryDrop[R, E]{}, false
}

// namePools pairs the samplers with the groups, in order of first appearance.
func namePools[K comparable, R, S, P any](rows []R, group func(*R) K, samplers []S, wrap func(*S) P) (map[K]*P, error) {
	pools, named := make([]P, len(samplers)), make(map[K]*P, len(samplers))
	for row := range All(rows) {
		key, next := group(row), len(named)
		if named[key] != nil {
			continue
		}
		if next == len(pools) {
			return nil, errPlan
		}
		pools[next] = wrap(&samplers[next])
		named[key] = &pools[next]
	}
	if len(named) != len(pools) {
		return nil, errPlan
	}
	return named, nil
}

func element[T any](list []T, at int) (*T, bool) {
	if at < 0 || at >= len(list) {
		return nil, false
	}
	return &list[at], true
}
