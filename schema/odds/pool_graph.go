package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/digraph"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Reached calls visit for each entry of the groups, and of every group that they can open, once.
// It reports whether all of those groups are settled.
func (p *Pool) Reached(groups []int, visit func(*Draw, *Entry)) (settled bool) {
	reached := nesting(p.Groups).reached(groups)
	for _, group := range reached {
		for draw, e := range p.Groups[group].All() {
			visit(draw, e)
		}
	}
	return lists.All(reached, p.Settled)
}

// nesting is groups whose Nested entries open one another.
type nesting []Group

// reached returns the groups and those that they can open, nearest first.
func (n nesting) reached(groups []int) []int { return digraph.Reached(groups, n.edges((*Draw).Opens)) }

// Circles returns the strongly connected components of the nesting that hold a
// cycle, each in rising order. It goes through only the entries that follow accepts.
func (p *Pool) Circles(follow func(*Draw, *Entry) bool) [][]int {
	if p.Spec.Nest == nil {
		return nil
	}
	return nesting(p.Groups).cycles(follow)
}

func (n nesting) cycles(follow func(*Draw, *Entry) bool) [][]int {
	return digraph.Cyclic(len(n), n.edges(follow))
}

func (n nesting) edges(follow func(*Draw, *Entry) bool) digraph.Edges {
	return func(group int, opened []int) []int {
		for draw, e := range n[group].All() {
			if e.Kind == Nested && follow(draw, e) {
				opened = append(opened, e.Nest)
			}
		}
		return opened
	}
}

// openings returns how many times, on average, opening each group of a component directly opens each other.
func (n nesting) openings(a *arith, component []int) [][]term {
	matrix := make([][]term, len(component))
	for i, group := range component {
		for draw, e := range n[group].All() {
			if at, inside := slices.BinarySearch(component, e.Nest); inside && draw.Opens(e) {
				a.work += smallWork
				matrix[i] = append(matrix[i], term{at, draw.mean(a, e)})
			}
		}
	}
	return matrix
}

// Path returns the entries of a shortest cycle through a component's first group.
func (p *Pool) Path(component []int, follow func(*Draw, *Entry) bool) []*Entry {
	return nesting(p.Groups).path(component, component[0], follow)
}

func (n nesting) path(component []int, start int, follow func(*Draw, *Entry) bool) []*Entry {
	type arrival struct {
		from int
		by   *Entry
	}
	arrivals := map[int]arrival{}
	for queue := []int{start}; arrivals[start].by == nil; queue = queue[1:] {
		for draw, e := range n[queue[0]].All() {
			if digraph.Has(component, e.Nest) && e.Kind == Nested && follow(draw, e) && arrivals[e.Nest].by == nil {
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

// Ends reports whether opening a group of a component makes a finite expected number
// of draws inside it. The component comes from Circles with Draw.Opens, and has no fatal fault.
// The answer is not known if working it out passes the limits.
func (p *Pool) Ends(component []int) (finite, known bool) { return nesting(p.Groups).ends(component) }

func (n nesting) ends(component []int) (finite, known bool) {
	a := &arith{}
	matrix := n.openings(a, component)
	shrinks, grows := compareProduct(a, matrix, slices.Repeat([]int64{1}, len(component)))
	if shrinks && grows {
		shrinks, grows = compareProduct(a, matrix, dominantEigenvector(matrix))
	}
	finite = shrinks
	if shrinks && grows {
		_, finite = factor(a, matrix)
	}
	return finite, !a.spent()
}

// compareProduct reports whether matrix × vector is below the vector in some row, and above it in some row.
// For any positive vector, a component that only shrinks dies out, and one that nowhere shrinks does not.
func compareProduct(a *arith, matrix [][]term, vector []int64) (shrinks, grows bool) {
	for i, terms := range matrix {
		var sum exact.Rat
		for _, t := range terms {
			sum = a.add(sum, a.mul(t.value, exact.Int(vector[t.at])))
		}
		order := sum.Cmp(exact.Int(vector[i]))
		shrinks, grows = shrinks || order < 0, grows || order > 0
	}
	return shrinks, grows
}

const (
	powerRounds = 200
	vectorScale = 1 << 40
)

// dominantEigenvector estimates, by power iteration, the vector for which every row
// compares the same way. Floats only propose it: compareProduct is exact.
func dominantEigenvector(matrix [][]term) []int64 {
	guess, next := slices.Repeat([]float64{1}, len(matrix)), make([]float64, len(matrix))
	for range powerRounds {
		for i, terms := range matrix {
			next[i] = guess[i]
			for _, t := range terms {
				// The conversion forbids a fused multiply-add, which only some machines have.
				next[i] += float64(t.value.Float() * guess[t.at])
			}
		}
		top := slices.Max(next)
		for i := range next {
			guess[i] = next[i] / top
		}
	}
	return lists.Map(guess, func(x float64) int64 { return max(1, int64(x*vectorScale)) })
}
