package table

import (
	"cmp"
	"errors"
	"slices"
	"sort"
)

// Ladder is one group's steps, whose thresholds of type V rise with them. The
// zero Ladder has no steps.
type Ladder[S Integer, V, R any] struct {
	steps      steps[S, R]
	thresholds []V
	compare    func(a, b V) int
}

// NewLadders returns each group's ladder, or an error if a step is repeated or
// a threshold falls.
func NewLadders[K comparable, S Integer, V, R any](
	rows []R, group func(*R) K, step func(*R) S, threshold func(*R) V, compare func(a, b V) int,
) (map[K]Ladder[S, V, R], error) {
	return buildGroups(rows, group, func(members []*R) (Ladder[S, V, R], error) {
		sorted, err := newSteps(members, step)
		ladder := Ladder[S, V, R]{sorted, make([]V, len(sorted.rows)), compare}
		for i, row := range sorted.rows {
			ladder.thresholds[i] = threshold(row)
		}
		if !slices.IsSortedFunc(ladder.thresholds, compare) {
			err = errors.New("a ladder's threshold falls")
		}
		return ladder, err
	})
}

// At returns the highest step whose threshold is at most the value.
func (l Ladder[S, V, R]) At(value V) (*R, bool) { return l.steps.at(l.reached(value) - 1) }

// Next returns the lowest step whose threshold is above the value.
func (l Ladder[S, V, R]) Next(value V) (*R, bool) { return l.steps.at(l.reached(value)) }

// Step returns the step with that number.
func (l Ladder[S, V, R]) Step(step S) (*R, bool) { return l.steps.at(l.steps.find(step)) }

func (l Ladder[S, V, R]) reached(value V) int {
	return sort.Search(len(l.thresholds), func(i int) bool { return l.compare(l.thresholds[i], value) > 0 })
}

// steps holds rows in the order of their numbers, which may have gaps: a
// project can lower that check.
type steps[S Integer, R any] struct {
	rows    []*R
	numbers []S
}

func newSteps[S Integer, R any](rows []*R, step func(*R) S) (steps[S, R], error) {
	slices.SortFunc(rows, func(a, b *R) int { return cmp.Compare(step(a), step(b)) })
	s := steps[S, R]{rows, make([]S, len(rows))}
	for i, row := range rows {
		s.numbers[i] = step(row)
		if i > 0 && s.numbers[i] == s.numbers[i-1] {
			return steps[S, R]{}, errors.New("a step is repeated")
		}
	}
	return s, nil
}

// find returns a step's position, or -1.
func (s steps[S, R]) find(step S) int {
	if at, ok := slices.BinarySearch(s.numbers, step); ok {
		return at
	}
	return -1
}

func (s steps[S, R]) at(i int) (*R, bool) {
	if i < 0 || i >= len(s.rows) {
		return nil, false
	}
	return s.rows[i], true
}
