package economy

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/digraph"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Stuck is one cause of exchanges that can never be made.
type Stuck struct {
	// Needs has one exchange's costs that nothing gives. Or, with Cycle, each need is given by the exchange of the next, and
	// the last by that of the first.
	Needs []Need
	Cycle bool
	// Minor says that each exchange of the cause costs only its row's own key.
	Minor bool
}

// Need is something that an exchange costs.
type Need struct {
	*Exchange
	Part
}

// reach follows what can be had, from the free things on. Exchanges go by their places in the economy.
type reach struct {
	*Economy
	have, made []bool
	// waiting counts each exchange's costs that cannot be had yet.
	waiting []int
	// buyers and makers list the exchanges that cost and that give each thing.
	buyers, makers [][]int
	found          []Stuck
}

// Stuck returns each cause once. It returns none unless the project says what is free, nor while a fault may hide a source.
func (e *Economy) Stuck() []Stuck {
	if e.build.Spec.Economy == nil || e.doubtful {
		return nil
	}
	r := newReach(e)
	// Once a cause is found its exchanges count as made, so that those which only wait for them are not blamed.
	var causes []int
	for i, x := range e.Exchanges {
		if lacking := lists.Filter(x.Pay, func(p Part) bool { return !r.have[p.Thing] && r.makers[p.Thing] == nil }); lacking != nil {
			r.found = append(r.found, Stuck{Needs: lists.Map(lacking, func(p Part) Need { return Need{x, p} }), Minor: x.OwnKey})
			causes = append(causes, i)
		}
	}
	r.make(causes...)
	var rest []int
	for i := range e.Exchanges {
		rest = append(rest, i)
	}
	r.findCycles(r.unmade(rest))
	return r.found
}

func newReach(e *Economy) *reach {
	r := &reach{
		Economy: e, have: make([]bool, len(e.things)), made: make([]bool, len(e.Exchanges)), waiting: make([]int, len(e.Exchanges)),
		buyers: make([][]int, len(e.things)), makers: make([][]int, len(e.things)),
	}
	for _, thing := range e.free {
		r.have[thing] = true
	}
	var ready []int
	for i, x := range e.Exchanges {
		for _, p := range x.Pay {
			if !r.have[p.Thing] {
				r.waiting[i]++
				r.buyers[p.Thing] = append(r.buyers[p.Thing], i)
			}
		}
		for _, thing := range x.gives() {
			r.makers[thing] = append(r.makers[thing], i)
		}
		if r.waiting[i] == 0 {
			ready = append(ready, i)
		}
	}
	r.make(ready...)
	return r
}

// make makes some exchanges, and all that they lead to.
func (r *reach) make(exchanges ...int) {
	for queue := slices.Clone(exchanges); len(queue) > 0; queue = queue[1:] {
		r.made[queue[0]] = true
		for _, thing := range r.Exchanges[queue[0]].gives() {
			if r.have[thing] {
				continue
			}
			r.have[thing] = true
			for _, buyer := range r.buyers[thing] {
				r.waiting[buyer]--
				if r.waiting[buyer] == 0 {
					queue = append(queue, buyer)
				}
			}
		}
	}
}

func (r *reach) unmade(exchanges []int) []int {
	return lists.Filter(exchanges, func(i int) bool { return !r.made[i] })
}

// findCycles finds the knots among some exchanges that wait for nothing but themselves.
func (r *reach) findCycles(exchanges []int) {
	// The exchanges come first among the nodes, then the things that they lack. Each leads to what it waits for.
	edges, things := make([][]int, len(exchanges)), map[int]int{}
	for node, i := range exchanges {
		for _, p := range r.Exchanges[i].Pay {
			if _, known := things[p.Thing]; !known && !r.have[p.Thing] {
				things[p.Thing] = len(edges)
				edges = append(edges, placesIn(exchanges, r.makers[p.Thing]))
			}
			if !r.have[p.Thing] {
				edges[node] = append(edges[node], things[p.Thing])
			}
		}
	}
	successors := func(node int, list []int) []int { return append(list, edges[node]...) }
	// A knot comes after those that it waits for, which may have freed some or all of it.
	for _, knot := range digraph.Cyclic(len(edges), successors) {
		nodes := lists.Filter(knot, func(node int) bool { return node < len(exchanges) })
		members := lists.Map(nodes, func(node int) int { return exchanges[node] })
		freed := slices.ContainsFunc(members, func(i int) bool {
			return r.made[i] || slices.ContainsFunc(r.Exchanges[i].Pay, func(p Part) bool {
				node, lacked := things[p.Thing]
				return lacked && r.have[p.Thing] && digraph.Has(knot, node)
			})
		})
		if freed {
			r.findCycles(r.unmade(members))
			continue
		}
		major := slices.IndexFunc(members, func(i int) bool { return !r.Exchanges[i].OwnKey })
		first := nodes[max(major, 0)]
		next := edges[first][slices.IndexFunc(edges[first], func(node int) bool { return digraph.Has(knot, node) })]
		path := append([]int{first}, digraph.Path(knot, successors, next, first)...)
		stuck := Stuck{Cycle: true, Minor: major < 0}
		for at := 0; at+1 < len(path); at += 2 {
			x := r.Exchanges[exchanges[path[at]]]
			need := slices.IndexFunc(x.Pay, func(p Part) bool { return things[p.Thing] == path[at+1] })
			stuck.Needs = append(stuck.Needs, Need{x, x.Pay[need]})
		}
		r.found = append(r.found, stuck)
		r.make(members...)
	}
}

// placesIn returns where some items are in a rising list, of those that it has.
func placesIn(list, items []int) (places []int) {
	for _, item := range items {
		if place, found := slices.BinarySearch(list, item); found {
			places = append(places, place)
		}
	}
	return places
}
