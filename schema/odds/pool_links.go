package odds

import (
	"slices"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// graph says what gives what. It joins the pools that refer to one another's groups into one network,
// whose outcomes are things. An outcome that refers to a group becomes a Nested entry. One that stands for
// several things opens a bundle: a group, after those of the pools, that is sure to give each of them.
type graph struct {
	*network
	odds  *Odds
	pools []*graphPool
	// keepsBoxes says that an outcome which is opened also counts as won, as does all else that `wonFrom` takes one for.
	keepsBoxes bool

	things []graphThing
	known  map[Thing]int
	// doubted holds the groups with an outcome that may be a group whose rows could not be read.
	doubted map[int]bool
	// givers lists the groups that give each thing themselves, and openers those that open each group.
	// They are made when first needed.
	givers, openers [][]int
}

type graphKey struct {
	table      *schema.Table
	keepsBoxes bool
}

type graphPool struct {
	*NamedPool
	// first is where its groups start among the graph's, and serial where its entries do.
	first  int
	serial int32
	// prizes is by the number of the pool's own outcome.
	prizes []graphPrize
	// namedRows is set where the graph keeps boxes and the pool's outcomes are no refs.
	namedRows map[string][]identity
}

// graphPrize is what one of a pool's outcomes stands for.
type graphPrize struct {
	// things and opens are what a win gives and opens, by their numbers in the graph.
	things, opens []int
	// accepted has all that the outcome can be taken for, and texts the names that its struct holds.
	accepted []Thing
	texts    []string
	// bundle is the group that gives all of it, or 0 until one is needed.
	bundle  int
	doubted bool
}

// graphThing is a thing with its row, or -1, and an outcome that gives it.
type graphThing struct {
	Thing
	row     int
	pool    *graphPool
	outcome int
	// whole says that the outcome stands for nothing else, and is not opened.
	whole bool
}

// graphOf returns the graph that holds a table's pool. The lock must be held.
func (o *Odds) graphOf(t *schema.Table, keepsBoxes bool) (*graph, *graphPool) {
	if o.graphs[graphKey{t, keepsBoxes}] == nil {
		tables := linkedPools(o.build.Spec, t)
		g := o.newGraph(tables, keepsBoxes)
		for _, linked := range tables {
			o.graphs[graphKey{linked, keepsBoxes}] = g
		}
	}
	g := o.graphs[graphKey{t, keepsBoxes}]
	return g, g.pool(t)
}

// linkedPools returns a table and those whose pools open its groups or are opened by it, however indirectly.
func linkedPools(spec *schema.Spec, t *schema.Table) []*schema.Table {
	links := map[*schema.Table][]*schema.Table{}
	for _, from := range spec.Tables {
		for _, to := range from.OpenedPools() {
			links[from] = append(links[from], to)
			links[to] = append(links[to], from)
		}
	}
	linked := []*schema.Table{t}
	for next := 0; next < len(linked); next++ {
		linked = lists.Distinct(append(linked, links[linked[next]]...))
	}
	slices.SortFunc(linked, func(a, b *schema.Table) int { return a.Index - b.Index })
	return linked
}

func (o *Odds) newGraph(tables []*schema.Table, keepsBoxes bool) *graph {
	g := &graph{network: &network{}, odds: o, keepsBoxes: keepsBoxes, known: map[Thing]int{}, doubted: map[int]bool{}}
	for _, t := range tables {
		pool := o.pool(t)
		g.pools = append(g.pools, &graphPool{NamedPool: pool, first: len(g.groups), serial: int32(len(g.numbers))})
		g.groups = append(g.groups, pool.Groups...)
		g.numbers = append(g.numbers, pool.outcomes.numbers...)
	}
	for _, p := range g.pools {
		if keepsBoxes && len(p.Spec.OutcomeTargets()) == 0 {
			p.namedRows = o.rowsNamedBy(p.Rows.Table)
		}
		p.prizes = make([]graphPrize, len(p.outcomes.first))
		for outcome := range p.prizes {
			g.readPrize(p, outcome)
		}
		for group := range p.Groups {
			g.link(p, p.first+group)
		}
	}
	g.names = newNames(len(g.things), g.thingName, func(i int) string { return g.things[i].fullName() })
	g.describe, g.settled, g.judge = g.describeThing, g.isSettled, g.judgeCycle
	g.worths = sync.OnceValue(g.allWorths)
	g.prepare(g.groups.cycles((*Draw).Opens))
	return g
}

func (g *graph) pool(t *schema.Table) *graphPool {
	return g.pools[slices.IndexFunc(g.pools, func(p *graphPool) bool { return p.Rows.Table == t })]
}

// owner returns the pool that has a group, or nil for a bundle.
func (g *graph) owner(group int) *graphPool {
	for _, p := range g.pools {
		if group < p.first+len(p.Groups) {
			return p
		}
	}
	return nil
}

// prizeOf returns what a pool's entry in the graph stood for, or nil if it had no outcome of its own.
func (p *graphPool) prizeOf(own *Entry) *graphPrize {
	if !own.hasOutcome() {
		return nil
	}
	return &p.prizes[p.outcomes.of(own)]
}

func (g *graph) readPrize(p *graphPool, outcome int) {
	prize, e, table := &p.prizes[outcome], p.outcomes.first[outcome], p.Rows.Table
	var won, others []identity
	opened := false
	if len(table.Key) > 1 && slices.Equal(p.Spec.Outcome, table.Key) {
		won = append(won, identity{thing: g.odds.RowThing(table, e.Row), row: e.Row})
	}
	for _, column := range p.Spec.Outcome {
		tag, _ := p.field(e, tagOf(column))
		isTag := slices.ContainsFunc(p.Spec.Outcome, func(c *schema.Column) bool { return tagOf(c) == column })
		whole := schema.Part{Row: e.Row, Column: column, Type: column.Type, Value: p.Field(e, column), By: tag}
		whole.Walk(func(_ *schema.Column, t *schema.Type) bool { return t.IsScalar() }, func(part schema.Part) {
			if part.Column != column && namesPrize(part) {
				prize.texts = append(prize.texts, part.Type.Text(part.Value))
			}
			for i, id := range g.odds.identities(part) {
				prize.accepted = append(prize.accepted, id.thing)
				if i > 0 || isTag {
					others = append(others, id)
					continue
				}
				opens := id.box.Table != table && g.open(prize, id.box)
				opened = opened || opens
				if opens && g.keepsBoxes || !opens && !id.vague {
					won = append(won, id)
				}
			}
		})
	}
	if len(won) == 0 && !opened {
		won = append(won, identity{thing: Thing{Name: p.outcomes.names.list[outcome]}, row: -1})
	}
	own := won
	if g.keepsBoxes {
		won = p.withAccepted(won, others, prize)
	}
	g.addThings(p, outcome, won, func(id identity) bool { return !opened && slices.Equal(own, []identity{id}) })
}

// addThings gives an outcome the numbers of the things that it wins.
func (g *graph) addThings(p *graphPool, outcome int, won []identity, isWhole func(identity) bool) {
	prize := &p.prizes[outcome]
	for _, id := range won {
		if _, known := g.known[id.thing]; !known {
			g.known[id.thing] = len(g.things)
			g.things = append(g.things, graphThing{id.thing, id.row, p, outcome, isWhole(id)})
		}
		prize.things = append(prize.things, g.known[id.thing])
	}
}

// namesPrize reports whether a field of a struct can say what is won, and not how much of it.
func namesPrize(part schema.Part) bool {
	kind := part.Type.Kind
	isName := kind == schema.KindRef || kind == schema.KindString || kind == schema.KindEnum
	return part.Value.IsSet() && (isName || part.Column.Index == 0)
}

// open has a prize open a box, and reports whether there is such a one.
func (g *graph) open(prize *graphPrize, box Box) bool {
	if box.Table == nil {
		return false
	}
	p := g.pool(box.Table)
	group, found := p.GroupNamed(box.Group)
	if found {
		prize.opens = append(prize.opens, p.first+group)
	} else if p.MayLack(box.Group) {
		prize.doubted = true
	}
	return found
}

// link gives a group entries of its own, which win the graph's things and open its groups.
func (g *graph) link(p *graphPool, group int) {
	draws := slices.Clone(g.groups[group].Draws)
	for i := range draws {
		draw := &draws[i]
		draw.Entries = slices.Clone(draw.Entries)
		for j := range draw.Entries {
			e := &draw.Entries[j]
			prize := p.prizeOf(e)
			e.serial += p.serial
			e.once = prize != nil && p.Spec.ThroughOnce
			switch {
			case e.Kind == Nested:
				e.Nest += p.first
			case prize == nil:
			case len(prize.things)+len(prize.opens) > 1:
				e.Kind, e.Nest = Nested, g.bundle(prize)
			case len(prize.opens) == 1:
				e.Kind, e.Nest = Nested, prize.opens[0]
			default:
				g.numbers[e.serial] = int32(prize.things[0])
			}
			if prize != nil && prize.doubted && draw.Live(e) {
				g.doubted[group] = true
			}
		}
	}
	g.groups[group].Draws = draws
}

func (g *graph) bundle(prize *graphPrize) int {
	if prize.bundle > 0 {
		return prize.bundle
	}
	var bundle Group
	add := func(kind Kind, number int) {
		e := Entry{Kind: kind, Nest: number, Weight: one, Whole: 1, Min: 1, Max: 1, serial: int32(len(g.numbers))}
		g.numbers = append(g.numbers, int32(number))
		bundle.Draws = append(bundle.Draws, Draw{Rolls: 1, Entries: []Entry{e}, Sum: one, WholeTotal: 1})
	}
	for _, thing := range prize.things {
		add(Win, thing)
	}
	for _, group := range prize.opens {
		add(Nested, group)
	}
	prize.bundle = len(g.groups)
	g.groups = append(g.groups, bundle)
	return prize.bundle
}

// thingName calls a row "table/key". Any other thing keeps the name of its outcome, if that is all of it.
func (g *graph) thingName(number int) string {
	thing := g.things[number]
	switch {
	case thing.row >= 0:
		return thing.String()
	case thing.whole:
		return thing.pool.outcomes.names.list[thing.outcome]
	}
	return thing.fullName()
}

func (g *graph) describeThing(number int) Outcome {
	thing, outcome := g.things[number], Outcome{}
	if thing.row >= 0 {
		rows := g.odds.build.Rows(thing.Table)
		outcome = Outcome{Table: thing.Table, Row: thing.row, Label: RowLabel(rows, thing.row)}
		if local := rows.LocalName(thing.row, thing.Table.Key); thing.Column == nil && local != thing.Name {
			outcome.LocalName = Thing{Table: thing.Table, Name: local}.String()
		}
	} else if thing.whole {
		own := thing.pool.outcomes.describe(thing.outcome)
		outcome.LocalName, outcome.Label = own.LocalName, own.Label
	}
	outcome.Name = g.names.list[number]
	return outcome
}

func (g *graph) isSettled(group int) bool {
	p := g.owner(group)
	return p == nil || p.Settled(group-p.first) && !g.doubted[group]
}

// judgeCycle leaves a cycle within one pool to that pool's check.
func (g *graph) judgeCycle(component []int) reach {
	if p := g.owner(component[0]); p == g.owner(component[len(component)-1]) {
		return reach{unsound: !p.Spec.Loops}
	}
	finite, known := g.groups.ends(component)
	return reach{endless: known && !finite}
}
