package odds

import (
	"slices"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// NamedPool is a pool with the names that its lines use.
type NamedPool struct {
	*Pool
	odds     *Odds
	names    *names
	outcomes *outcomes
}

// Pool returns the model of a table that declares a pool.
func (o *Odds) Pool(t *schema.Table) *NamedPool {
	defer o.lock()()
	return o.pool(t)
}

func (o *Odds) pool(t *schema.Table) *NamedPool {
	if o.pools[t] == nil {
		pool := NewPool(o.build.Rows(t), o.sound)
		o.pools[t] = &NamedPool{pool, o, pool.nameGroups(len(pool.Groups), pool.row), newOutcomes(o.build, pool)}
	}
	return o.pools[t]
}

// GroupName returns the name of one of Groups, and what players call it, or "".
func (p *NamedPool) GroupName(group int) (name, label string) {
	return p.names.list[group], p.label(p.odds.build, p.row(group), p.names.list[group])
}

// GroupNamed returns the index in Groups of the one with that name.
func (p *NamedPool) GroupNamed(name string) (group int, ok bool) { return p.names.find(name) }

// OutcomeOf returns what an entry wins: nothing, unless its Kind is Win and its cells are sound.
func (p *NamedPool) OutcomeOf(e *Entry) Outcome {
	if !e.hasOutcome() {
		return Outcome{}
	}
	defer p.odds.lock()()
	return p.outcomes.describe(p.outcomes.of(e))
}

// LineOf returns the outcome's name in the line of odds that is about just what an entry wins. An entry has
// none if it wins nothing itself; or with `through`, if its outcome is opened or stands for several things.
func (p *NamedPool) LineOf(e *Entry) (outcome string, ok bool) {
	if !e.hasOutcome() {
		return "", false
	}
	if !p.Spec.Through {
		return p.outcomes.names.list[p.outcomes.of(e)], true
	}
	defer p.odds.lock()()
	g, linked := p.odds.graphOf(p.Rows.Table, false)
	if prize := linked.prizeOf(e); len(prize.things) == 1 && len(prize.opens) == 0 {
		return g.names.list[prize.things[0]], true
	}
	return "", false
}

// ownNetwork returns the pool's groups, with every outcome left unopened.
func (p *NamedPool) ownNetwork() *network {
	n := &network{
		groups: p.Groups, numbers: p.outcomes.numbers, names: p.outcomes.names, describe: p.outcomes.describe,
		settled: p.Settled, judge: func([]int) reach { return reach{unsound: !p.Spec.Loops} },
		worths: sync.OnceValue(p.ownWorths),
	}
	return n.prepare(p.Circles((*Draw).Opens))
}

// poolOdds answers for a table's pool.
type poolOdds struct {
	*NamedPool
	net *network
	// first is where the pool's groups start among the network's.
	first int
}

func poolSection(o *Odds, rows *schema.Rows, _ sections) *section {
	p := &poolOdds{NamedPool: o.pool(rows.Table)}
	if p.Spec.Through {
		g, linked := o.graphOf(rows.Table, false)
		p.net, p.first = g.network, linked.first
	} else {
		p.net = p.ownNetwork()
	}
	return &section{source: p, grouping: &p.Grouping, build: o.build, names: p.names, local: p.localNames(p.names, p.row)}
}

// pool returns the odds of the table's pool, which is the first section if there is one; or nil.
func (t sections) pool() (p *poolOdds) {
	if len(t) > 0 {
		p, _ = t[0].source.(*poolOdds)
	}
	return p
}

// poolHasOutcome lets another meaning of the table avoid the names of the pool's outcomes.
func (t sections) poolHasOutcome(name string) bool {
	return t.pool() != nil && t.pool().net.names.has(name)
}

func (p *poolOdds) sound(group int) bool { return p.net.fault(p.first+group) == nil }

func (p *poolOdds) lines(group int) ([]Line, limit) {
	results, passed := p.net.solve(p.first+group, allOutcomes)
	return p.linesOf(group, results), passed
}

func (p *poolOdds) linesOf(group int, results []result) []Line {
	return lists.Map(results, func(r result) Line { return p.net.line(p.first+group, r) })
}

func (p *poolOdds) line(group int, name string) ([]Line, limit) {
	outcome, exists := p.net.names.find(name)
	if !exists {
		return nil, noLimit
	}
	results, passed := p.net.solveOne(p.first+group, outcome)
	return p.linesOf(group, results), passed
}

func (p *poolOdds) outcomeNames(group int) []string {
	return lists.Map(p.net.listed(p.first+group, false), func(outcome int) string { return p.net.names.list[outcome] })
}

// Lists reports whether any group of a table's pool has an outcome. If not, that is sure only if no fault may hide one.
func (o *Odds) Lists(t *schema.Table, outcome string) (listed, sure bool) {
	defer o.lock()()
	p := o.table(t).pool()
	if p == nil || p.net.names.has(outcome) {
		return p != nil, true
	}
	sure = !p.Rows.Incomplete && len(p.Strays) == 0
	for group := range p.Groups {
		sure = sure && p.sound(group)
	}
	return false, sure
}

// OutcomeFor returns what the odds of a table's pool call the row that a value refers to, or is the key of.
// It fails unless the pool can give rows of that table, though it need not give this one.
func (o *Odds) OutcomeFor(t *schema.Table, part schema.Part) (name string, ok bool) {
	thing, box := o.Identify(part)
	if thing.Table == nil {
		return "", false
	}
	if !t.Pool.Through {
		isTarget := func(target schema.RefTarget) bool { return target.Table == thing.Table && target.IsKey() }
		isOwn := thing.Table == t && slices.Equal(t.Pool.Outcome, t.Key)
		c := t.Pool.Outcome[0]
		isPlain := len(t.Pool.Outcome) == 1 && c.Type.IsScalar() && tagOf(c) == nil
		return thing.Name, isPlain && thing.Column == nil && (isOwn || slices.ContainsFunc(t.Pool.OutcomeTargets(), isTarget))
	}
	defer o.lock()()
	g, _ := o.graphOf(t, false)
	if number, known := g.known[thing]; known {
		return g.names.list[number], true
	}
	isLike := func(other graphThing) bool { return other.Table == thing.Table && other.Column == thing.Column }
	return thing.String(), box.Table == nil && slices.ContainsFunc(g.things, isLike)
}
