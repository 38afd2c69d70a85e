package table

import (
	"errors"
	"iter"
	"math/rand/v2"
)

// Chain is one group's upgrades, which are tried in turn. S is the type of a
// step's number and R that of its row.
type Chain[S Integer, R any] struct {
	steps   steps[S, R]
	chances []Chance
	// fallbacks holds the position of the step to try after a failure, or -1.
	fallbacks []int
}

// Attempt is one try at a step of a [Chain].
type Attempt[R any] struct {
	// Row is the step that was tried.
	Row    *R
	Passed bool
	// Next is the step to try now. It is nil when the chain is over: the last
	// step was passed, or a step with no fallback was failed.
	Next *R
}

// NewChains returns each group's chain, or an error if one is broken or can go
// on for ever. A chain without fallbacks has a nil fallback.
func NewChains[K comparable, S Integer, R any](
	rows []R, group func(*R) K, step func(*R) S, chance func(*R) Chance, fallback func(*R) Optional[S],
) (map[K]*Chain[S, R], error) {
	return buildGroups(rows, group, func(members []*R) (*Chain[S, R], error) {
		sorted, err := newSteps(members, step)
		if err != nil {
			return nil, err
		}
		c := &Chain[S, R]{sorted, make([]Chance, len(members)), make([]int, len(members))}
		for i, row := range sorted.rows {
			c.chances[i], c.fallbacks[i] = chance(row), -1
			if fallback == nil || !fallback(row).set {
				continue
			}
			c.fallbacks[i] = sorted.find(fallback(row).value)
			if c.fallbacks[i] < 0 {
				return nil, errors.New("a chain falls back to a step that it lacks")
			}
		}
		if c.stuck() {
			return nil, errors.New("a chain can never end")
		}
		return c, nil
	})
}

// First returns the lowest step.
func (c *Chain[S, R]) First() *R { return c.steps.rows[0] }

// Step returns the step with that number.
func (c *Chain[S, R]) Step(step S) (*R, bool) { return c.steps.at(c.steps.find(step)) }

// Try makes one attempt at a step. If there is no such step it returns false,
// and takes nothing from the source.
func (c *Chain[S, R]) Try(src rand.Source, step S) (Attempt[R], bool) {
	at := c.steps.find(step)
	if at < 0 {
		return Attempt[R]{}, false
	}
	attempt, _ := c.try(src, at)
	return attempt, true
}

// Run yields each attempt from the first step until the chain is over.
func (c *Chain[S, R]) Run(src rand.Source) iter.Seq[Attempt[R]] {
	return func(yield func(Attempt[R]) bool) {
		attempt, next := c.try(src, 0)
		for yield(attempt) && attempt.Next != nil {
			attempt, next = c.try(src, next)
		}
	}
}

func (c *Chain[S, R]) try(src rand.Source, at int) (attempt Attempt[R], next int) {
	attempt.Row, attempt.Passed = c.steps.rows[at], c.chances[at].Roll(src)
	next = c.fallbacks[at]
	if attempt.Passed {
		next = at + 1
	}
	attempt.Next, _ = c.steps.at(next)
	return attempt, next
}

// stuck reports whether a run can come to a step from which there is no end.
func (c *Chain[S, R]) stuck() bool {
	end := len(c.chances)
	forward, backward := make([][]int, end+1), make([][]int, end+1)
	link := func(from, to int) {
		forward[from] = append(forward[from], to)
		backward[to] = append(backward[to], from)
	}
	for at, chance := range c.chances {
		num, den := chance.Fraction()
		if num > 0 {
			link(at, at+1)
		}
		if num < den {
			link(at, (c.fallbacks[at]+end+1)%(end+1))
		}
	}
	ends := reachable(backward, end)
	for at, reached := range reachable(forward, 0) {
		if reached && !ends[at] {
			return true
		}
	}
	return false
}

func reachable(links [][]int, from int) []bool {
	seen := make([]bool, len(links))
	seen[from] = true
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, to := range links[queue[0]] {
			if !seen[to] {
				seen[to] = true
				queue = append(queue, to)
			}
		}
	}
	return seen
}
