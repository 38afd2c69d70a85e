package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

// CrossCycle is groups of several tables' pools that open one another, and that a pool with `through` must not lead into.
type CrossCycle struct {
	// Hops is one way round, from a group of the table that was asked about.
	Hops []Hop
	// Through has the pool that leads into it. With `loops` there, the fault is that the cycle does not die out.
	Through *schema.Table
}

// Hop is an entry of a group, which opens the group of the next hop.
type Hop struct {
	Box   Box
	Entry *Entry
}

// CrossCycles returns the cycles whose first table, in the project file's order, is t.
func (o *Odds) CrossCycles(t *schema.Table) (cycles []CrossCycle) {
	hasThrough := func(t *schema.Table) bool { return t.Pool.Through }
	if len(t.OpenedPools()) == 0 || !slices.ContainsFunc(linkedPools(o.build.Spec, t), hasThrough) {
		return nil
	}
	defer o.lock()()
	g, p := o.graphOf(t, false)
	for group := p.first; group < p.first+len(p.Groups); group++ {
		component := g.components[group]
		if component == nil || component[0] != group || g.owner(component[len(component)-1]) == p {
			continue
		}
		if through := g.refuser(group); through != nil {
			cycles = append(cycles, CrossCycle{g.hops(component), through})
		}
	}
	return cycles
}

// refuser returns a table with `through` that leads to a group on a cycle and does not allow it; or nil.
func (g *graph) refuser(group int) *schema.Table {
	for _, ancestor := range g.ancestors([]int{group}) {
		p := g.owner(ancestor)
		if p == nil || !p.Spec.Through {
			continue
		}
		if !p.Spec.Loops || !g.explore(group).unsound && g.judge(g.components[group]).endless {
			return p.Rows.Table
		}
	}
	return nil
}

func (g *graph) hops(component []int) (hops []Hop) {
	from := component[0]
	for _, e := range g.groups.path(component, from, (*Draw).Opens) {
		if g.owner(from) != nil {
			hops = append(hops, Hop{g.box(from), e})
		}
		from = e.Nest
	}
	return hops
}
