package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

func (l *loader) pool(o *owner, n *node, line int) *schema.Pool {
	pool := &schema.Pool{
		Remainder: n.Get("remainder").IsTrue(), Independent: n.Get("independent").IsTrue(), Loops: n.Get("loops").IsTrue(),
		Only: l.only(n.Get("only")), Line: line, TotalLine: line,
	}
	l.checkPoolSettings(o, n, pool)
	entry := o
	if n.Has("entries") {
		pool.Rolls = l.columnFor(o, n, "rolls", aCount.orNull())
		pool.Miss = l.columnFor(o, n, "miss", aWeight.orNull())
		if pool.Entries = l.columnFor(o, n, "entries", anEntries.orNull()); pool.Entries == nil {
			return pool
		}
		entry = l.structs[pool.Entries.Type.Elem.Struct.Name]
	} else {
		pool.Group, pool.Outcome = l.columnsFor(o, n, "group", aGroup), o.table.Key
		l.checkDistinct(n, "group", "slot", "weight")
		l.checkDistinct(n, "group", "nest")
	}
	pool.Weight = l.columnFor(entry, n, "weight", aWeight)
	pool.Slot = l.columnFor(entry, n, "slot", aGroup)
	pool.Nest = l.columnFor(entry, n, "nest", aGroup)
	if n.Has("outcome") {
		pool.Outcome = l.columnsFor(entry, n, "outcome", anOutcome)
	}
	if counts := l.columnsFor(entry, n, "count", aCount.orNull()); counts != nil {
		pool.CountMin, pool.CountMax = counts[0], counts[len(counts)-1]
	}
	if pool.Weight != nil {
		l.readTotal(o, n, pool)
	}
	if pool.Nest != nil {
		l.checkNest(o, n.LineOf("nest"), pool)
	}
	return pool
}

// checkPoolSettings refuses the settings that lack another, or contradict one.
func (l *loader) checkPoolSettings(o *owner, n *node, pool *schema.Pool) {
	for _, c := range []struct {
		wrong                  bool
		setting, message, hint string
	}{
		{n.Has("entries") && o.node.Lacks("key"), "entries", "With `entries` each row is a pool, named by its key, and this table has none.", "Give the table a `key`."},
		{n.Has("entries") && n.Has("group"), "group", "`group` has no effect with `entries`, where each row is a pool of its own.", "Take it out."},
		{n.Has("entries") && n.Lacks("outcome"), "entries", "The pool does not say what is won.", "Add `outcome`, with a field of the entries."},
		{n.Lacks("entries") && n.Lacks("outcome") && o.node.Lacks("key"), "outcome", "The pool does not say what is won.", "Add `outcome`, or give the table a `key`."},
		{n.Lacks("entries") && n.Has("rolls"), "rolls", "`rolls` has no effect without `entries`.", "Take it out; `slot` and `nest` make several draws."},
		{n.Lacks("entries") && n.Has("miss"), "miss", "`miss` has no effect without `entries`.", "Take it out; a row with no outcome is no drop."},
		{n.Lacks("entries") && n.Lacks("group") && n.Has("nest"), "nest", "`nest` opens another group, and the pool has no `group`.", "Add `group`."},
		{pool.Loops && n.Lacks("nest"), "loops", "`loops` has no effect without `nest`.", "Take it out, or add `nest`."},
		{pool.Independent && pool.Remainder, "remainder", "`remainder` has no effect where each row is rolled by itself.", "Take out `remainder` or `independent`."},
		{pool.Independent && n.Has("miss"), "miss", "`miss` has no effect where each entry is rolled by itself.", "Take out `miss` or `independent`."},
		{pool.Independent && n.Has("slot"), "slot", "`slot` has no effect where each row is rolled by itself.", "Take out `slot` or `independent`."},
	} {
		if c.wrong {
			l.fail(n.LineOf(c.setting), "%s", c.message).hint("%s", c.hint)
		}
	}
}

func (l *loader) readTotal(o *owner, n *node, pool *schema.Pool) {
	weight := pool.Weight.Type
	isChance := weight.Kind == schema.KindChance
	if pool.Miss != nil && isChance != (pool.Miss.Type.Kind == schema.KindChance) {
		l.fail(n.LineOf("miss"), "`miss` is added to the weights, but %s is %s and %s is %s.",
			code(pool.Miss.Name), pool.Miss.Type, code(pool.Weight.Name), weight).hint("Give them one type.")
	}
	given := n.Get("total")
	if given == nil {
		for _, setting := range []string{"remainder", "independent"} {
			if n.Get(setting).IsTrue() && n.Lacks("total") && !isChance {
				l.fail(n.LineOf(setting), "%s needs to know what weight means certainty.", code(setting)).hint("Add `total`, or make %s a chance.", code(pool.Weight.Name))
			}
		}
		if isChance {
			pool.Total = new(exact.Int(1))
		}
		return
	}
	total, ok := l.total(o, given, weight)
	switch {
	case !ok:
	case total.Sign() <= 0:
		l.fail(given.Line, "`total` must be above 0, not %s.", given.Text)
	case isChance && total.Cmp(exact.Int(1)) != 0 && (pool.Independent || total.Cmp(exact.Int(1)) > 0):
		l.fail(given.Line, "`total` is %s, but %s holds chances, whose total is 100%%.", given.Text, code(pool.Weight.Name)).hint("Take `total` out.")
	case weight.IsInteger() && !total.IsInt() && !pool.Independent && !pool.Remainder:
		l.fail(given.Line, "The ints in %s can never add up to %s.", code(pool.Weight.Name), given.Text).hint("Give a whole number.")
	}
	pool.Total, pool.TotalLine = &total, n.LineOf("total")
}

// total reads the setting as a cell of the weights' column, so 10000 on a scale of 10000 is 1.
func (l *loader) total(o *owner, given *node, weight *schema.Type) (exact.Rat, bool) {
	value, isNumber := number(given)
	switch {
	case isNumber && weight.Scale > 0 && value.Cmp(exact.Int(1)) > 0:
		return value.Quo(exact.Int(weight.Scale)), true
	case isNumber:
		return value, true
	}
	parsed, ok := l.cellValue(o, weight, given, "`total`")
	if !ok || !parsed.IsSet() {
		return exact.Rat{}, ok
	}
	return weight.Exact(parsed), true
}

// checkNest refuses a column that could never name a group.
func (l *loader) checkNest(o *owner, line int, pool *schema.Pool) {
	group, nest := pool.Group, pool.Nest.Type
	if pool.Entries != nil {
		group = o.table.Key
	}
	if len(group) == 0 || slices.ContainsFunc(group, func(c *schema.Column) bool { return l.members[c].broken }) {
		return
	}
	isText := func(t *schema.Type) bool {
		return t.Plain().Kind == schema.KindString || t.Plain().Kind == schema.KindEnum
	}
	switch first := group[0].Type; {
	case selector(nest) != nil && !pointsInto(nest.Ref, o.table):
		l.fail(line, "%s would never open a group: no entry of its `to` points at %s.", code(pool.Nest.Name), code(o.name)).
			hint("Add one that points at %s.%s.", o.name, group[0].Name)
	case len(group) > 1 && !isText(nest):
		l.fail(line, "%s is %s, so it cannot name a group of several columns.", code(pool.Nest.Name), nest).hint("Make it a string, with the group's values joined by /.")
	case len(group) == 1 && !isText(nest) && !isText(first) && !alike(nest.Plain(), first.Plain()) && (!nest.IsInteger() || !first.IsInteger()):
		l.fail(line, "%s is %s, so it cannot name a group, which is %s.", code(pool.Nest.Name), nest, first).hint("Give them one type.")
	}
}
