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
	// Waiting lists, for a minor cause, the exchanges that are stuck only because of it and cost more than their own key.
	Waiting []*Exchange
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
	// The minor causes come last, or the selling price of one lost item would pass for a source of money.
	var major, minor []int
	for i, x := range e.Exchanges {
		switch {
		case r.lacks(x) == nil:
		case x.OwnKey:
			minor = append(minor, i)
		default:
			major = append(major, i)
		}
	}
	all := lists.UpTo(len(e.Exchanges))
	for _, i := range major {
		r.blame(Stuck{Needs: r.lacks(e.Exchanges[i])}, i)
	}
	r.findCycles(r.unmade(all), false)
	for _, i := range minor {
		r.blame(Stuck{Needs: r.lacks(e.Exchanges[i]), Minor: true}, i)
	}
	r.findCycles(r.unmade(all), true)
	return r.found
}

// lacks returns the costs that are not free, and that no exchange gives.
func (r *reach) lacks(x *Exchange) []Need {
	lacking := lists.Filter(x.Pay, func(p Part) bool { return !r.have[p.Thing] && r.makers[p.Thing] == nil })
	return lists.Map(lacking, func(p Part) Need { return Need{x, p} })
}

// blame keeps a cause, and makes its exchanges.
func (r *reach) blame(cause Stuck, exchanges ...int) {
	for _, i := range r.make(exchanges...) {
		if x := r.Exchanges[i]; cause.Minor && !x.OwnKey {
			cause.Waiting = append(cause.Waiting, x)
		}
	}
	r.found = append(r.found, cause)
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

// make makes some exchanges and all that they lead to, and returns them.
func (r *reach) make(exchanges ...int) (made []int) {
	for queue := slices.Clone(exchanges); len(queue) > 0; queue = queue[1:] {
		if r.made[queue[0]] {
			continue
		}
		r.made[queue[0]], made = true, append(made, queue[0])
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
	return made
}

func (r *reach) unmade(exchanges []int) []int {
	return lists.Filter(exchanges, func(i int) bool { return !r.made[i] })
}

// findCycles finds the components among some exchanges that wait for one another. It may pass over the minor ones.
func (r *reach) findCycles(exchanges []int, minorToo bool) {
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
	// A component comes after those that it waits for, which may have freed some or all of it.
	for _, component := range digraph.Cyclic(len(edges), successors) {
		nodes := lists.Filter(component, func(node int) bool { return node < len(exchanges) })
		members := lists.Map(nodes, func(node int) int { return exchanges[node] })
		freed := slices.ContainsFunc(members, func(i int) bool {
			return r.made[i] || slices.ContainsFunc(r.Exchanges[i].Pay, func(p Part) bool {
				node, lacked := things[p.Thing]
				return lacked && r.have[p.Thing] && digraph.Has(component, node)
			})
		})
		if freed {
			r.findCycles(r.unmade(members), minorToo)
			continue
		}
		major := slices.IndexFunc(members, func(i int) bool { return !r.Exchanges[i].OwnKey })
		if major < 0 && !minorToo {
			continue
		}
		first := nodes[max(major, 0)]
		next := edges[first][slices.IndexFunc(edges[first], func(node int) bool { return digraph.Has(component, node) })]
		path := append([]int{first}, digraph.Path(component, successors, next, first)...)
		stuck := Stuck{Cycle: true, Minor: major < 0}
		for at := 0; at+1 < len(path); at += 2 {
			x := r.Exchanges[exchanges[path[at]]]
			need := slices.IndexFunc(x.Pay, func(p Part) bool { return things[p.Thing] == path[at+1] })
			stuck.Needs = append(stuck.Needs, Need{x, x.Pay[need]})
		}
		r.blame(stuck, members...)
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
