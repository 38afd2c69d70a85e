package odds

import (
	"iter"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// All yields the group's entries, each with its draw.
func (g *Group) All() iter.Seq2[*Draw, *Entry] {
	return func(yield func(*Draw, *Entry) bool) {
		for i := range g.Draws {
			draw := &g.Draws[i]
			for j := range draw.Entries {
				if !yield(draw, &draw.Entries[j]) {
					return
				}
			}
		}
	}
}

// Opens reports whether the entry can open a group.
func (d *Draw) Opens(e *Entry) bool { return e.Kind == Nested && d.Live(e) }

// Circles returns each largest set of groups that can all be reached from one
// another through the entries that follow accepts, in rising order.
func (p *Pool) Circles(follow func(*Draw, *Entry) bool) [][]int {
	if p.Spec.Nest == nil {
		return nil
	}
	return circles(len(p.Groups), func(group int, opened []int) []int {
		for draw, e := range p.Groups[group].All() {
			if e.Kind == Nested && follow(draw, e) {
				opened = append(opened, e.Nest)
			}
		}
		return opened
	})
}

// Mean returns the mean count that the entry gives over all of the draw's rolls.
func (d *Draw) Mean(e *Entry) exact.Rat {
	return d.Chance(e).Mul(e.MeanCount()).Mul(exact.Int(d.Rolls))
}

// openings returns how many times, on average, opening each group of a circle directly opens each other.
func (p *Pool) openings(a *arith, circle []int) [][]term {
	matrix := make([][]term, len(circle))
	for i, group := range circle {
		for draw, e := range p.Groups[group].All() {
			if at, inside := slices.BinarySearch(circle, e.Nest); inside && draw.Opens(e) {
				a.work += smallWork
				matrix[i] = append(matrix[i], term{at, draw.Mean(e)})
			}
		}
	}
	return matrix
}

// Path returns the entries of a shortest way from a circle's first group back to it.
func (p *Pool) Path(circle []int, follow func(*Draw, *Entry) bool) []*Entry {
	type arrival struct {
		from int
		by   *Entry
	}
	start := circle[0]
	arrivals := map[int]arrival{}
	for queue := []int{start}; arrivals[start].by == nil; queue = queue[1:] {
		for draw, e := range p.Groups[queue[0]].All() {
			_, inside := slices.BinarySearch(circle, e.Nest)
			if inside && e.Kind == Nested && follow(draw, e) && arrivals[e.Nest].by == nil {
				arrivals[e.Nest] = arrival{queue[0], e}
				queue = append(queue, e.Nest)
			}
		}
	}
	path := []*Entry{arrivals[start].by}
	for at := arrivals[start].from; at != start; at = arrivals[at].from {
		path = append(path, arrivals[at].by)
	}
	slices.Reverse(path)
	return path
}
