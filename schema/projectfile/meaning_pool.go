package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var poolMeaning = meaning{
	noun:  message.New("the pool"),
	read:  (*loader).readPool,
	codes: []diag.Code{diag.PoolWeight, diag.PoolZero, diag.PoolCount, diag.PoolTotal, diag.PoolEmpty, diag.PoolCycle},
	shape: record("The rows are the entries of weighted draws.", settings{
		"group":       groupShape,
		"weight":      text("The int, decimal or chance column of weights."),
		"total":       typed("number string", "What the weights of each draw must add up to. For chances it is 1."),
		"remainder":   flag("The weights may add up to less than the total; the rest is no drop."),
		"independent": flag("Each row is rolled by itself, at its weight over the total."),
		"outcome":     texts("The column, or list of columns, that names what is won. The default is the key."),
		"count":       texts("The column of how many are won, or [min, max] columns to draw evenly between.").sized(1, 2),
		"slot":        text("Opening a group makes one draw for each value in this column."),
		"nest":        text("Where this column names a group of this table, that group is opened in turn."),
		"loops":       flag("Nesting may go round in a cycle, so long as an opening ends on average."),
		"entries":     text("A list-of-structs column that makes each row a whole pool."),
		"rolls":       text("With `entries`: the column of how many draws are made."),
		"miss":        text("With `entries`: the column of the weight of no drop."),
		"only":        texts("The targets that can draw from the pool. The others need not get its weights."),
	}, "weight"),
}

var (
	anOutcome = requirement{needs: message.New("values that name a thing, such as ids, strings or structs"),
		fits: func(t *schema.Type) bool { return isComparable(t) || t.Kind == schema.KindStruct }}
	aWeight = requirement{needs: message.New("ints, decimals or chances, which add up exactly"),
		fits: func(t *schema.Type) bool { return t.IsExact() && t.Kind != schema.KindRef }}
	anEntries = requirement{needs: message.New("lists of structs"), fits: func(t *schema.Type) bool {
		return t.Kind == schema.KindList && t.Elem.Kind == schema.KindStruct && !t.Elem.Optional
	}}
)

func (l *loader) readPool(o *owner, n *node, line int) {
	pool := &schema.Pool{
		Remainder: n.Get("remainder").IsTrue(), Independent: n.Get("independent").IsTrue(), Loops: n.Get("loops").IsTrue(),
		Only: l.only(n.Get("only")), Line: line, TotalLine: line,
	}
	o.table.Pool = pool
	l.checkPoolSettings(o, n, pool)
	entry := o
	if n.Has("entries") {
		pool.Rolls = l.columnFor(o, n, "rolls", aCount.orNull())
		pool.Miss = l.columnFor(o, n, "miss", aWeight.orNull())
		pool.Entries = l.columnFor(o, n, "entries", anEntries.orNull())
		if pool.Entries == nil {
			return
		}
		entry = l.structs[pool.Entries.Type.Elem.Struct.Name]
	} else {
		pool.Group = l.columnsFor(o, n, "group", aGroup)
		pool.Outcome = o.table.Key
		l.checkDistinct(n, "group", "slot", "weight")
		l.checkDistinct(n, "group", "nest")
	}
	pool.Weight = l.columnFor(entry, n, "weight", aWeight)
	pool.Slot = l.columnFor(entry, n, "slot", aGroup)
	pool.Nest = l.columnFor(entry, n, "nest", aGroup)
	if n.Has("outcome") {
		pool.Outcome = l.columnsFor(entry, n, "outcome", anOutcome.orNull())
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
}

// checkPoolSettings refuses the settings that lack another, or contradict one.
func (l *loader) checkPoolSettings(o *owner, n *node, pool *schema.Pool) {
	refuse := func(wrong bool, setting string, text, hint message.Template) {
		if wrong {
			l.report(n.LineOf(setting), text.Text()).Hint = hint.Text()
		}
	}
	refuse(n.Has("entries") && o.isKeyless(), "entries",
		"With `entries` each row is a pool, named by its key, and this table has none.", "Give the table a `key`.")
	refuse(n.Has("entries") && n.Has("group"), "group",
		"`group` has no effect with `entries`, where each row is a pool of its own.", "Take it out.")
	refuse(n.Has("entries") && n.Lacks("outcome"), "entries",
		"The pool does not say what is won.", "Add `outcome`, with a field of the entries.")
	refuse(n.Lacks("entries") && n.Lacks("outcome") && o.isKeyless(), "outcome",
		"The pool does not say what is won.", "Add `outcome`, or give the table a `key`.")
	refuse(n.Lacks("entries") && n.Has("rolls"), "rolls",
		"`rolls` has no effect without `entries`.", "Take it out; `slot` and `nest` make several draws.")
	refuse(n.Lacks("entries") && n.Has("miss"), "miss",
		"`miss` has no effect without `entries`.", "Take it out; a row with no outcome is no drop.")
	refuse(n.Lacks("entries") && n.Lacks("group") && n.Has("nest"), "nest",
		"`nest` opens another group, and the pool has no `group`.", "Add `group`.")
	refuse(pool.Loops && n.Lacks("nest"), "loops",
		"`loops` has no effect without `nest`.", "Take it out, or add `nest`.")
	refuse(pool.Independent && pool.Remainder, "remainder",
		"`remainder` has no effect where each row is rolled by itself.", "Take out `remainder` or `independent`.")
	refuse(pool.Independent && n.Has("miss"), "miss",
		"`miss` has no effect where each entry is rolled by itself.", "Take out `miss` or `independent`.")
	refuse(pool.Independent && n.Has("slot"), "slot",
		"`slot` has no effect where each row is rolled by itself.", "Take out `slot` or `independent`.")
}

func (l *loader) readTotal(o *owner, n *node, pool *schema.Pool) {
	weight := pool.Weight.Type
	isChance := weight.Kind == schema.KindChance
	if pool.Miss != nil && isChance != (pool.Miss.Type.Kind == schema.KindChance) {
		l.fail(n.LineOf("miss"), "`miss` is added to the weights, but {miss} is {missType} and {weights} is {weightType}.",
			code(pool.Miss.Name), pool.Miss.Type, code(pool.Weight.Name), weight).
			hint("Give them one type.")
	}
	given := n.Get("total")
	if given == nil {
		for _, setting := range []string{"remainder", "independent"} {
			if n.Get(setting).IsTrue() && n.Lacks("total") && !isChance {
				l.fail(n.LineOf(setting), "{setting} needs to know what weight means certainty.", code(setting)).
					hint("Add `total`, or make {weights} a chance.", code(pool.Weight.Name))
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
		l.fail(given.Line, "`total` must be above 0, not {text}.", given.Text)
	case isChance && total.Cmp(exact.Int(1)) != 0 && (pool.Independent || total.Cmp(exact.Int(1)) > 0):
		l.fail(given.Line, "`total` is {text}, but {weights} holds chances, whose total is 100%.", given.Text, code(pool.Weight.Name)).
			hint("Take `total` out.")
	case weight.IsInteger() && !total.IsInt() && !pool.Independent && !pool.Remainder:
		l.fail(given.Line, "The ints in {weights} can never add up to {text}.", code(pool.Weight.Name), given.Text).
			hint("Give a whole number.")
	}
	pool.Total, pool.TotalLine = &total, n.LineOf("total")
}

// total reads the setting as a cell of the weights' column, so 10000 on a scale of 10000 is 1.
func (l *loader) total(o *owner, given *node, weight *schema.Type) (exact.Rat, bool) {
	value, isNumber := given.Exact()
	switch {
	case isNumber && weight.Scale > 0 && value.Cmp(exact.Int(1)) > 0:
		return value.Quo(exact.Int(weight.Scale)), true
	case isNumber:
		return value, true
	}
	parsed, ok := l.cellValue(o, weight, given, message.New("`total`"))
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
	first := group[0].Type
	sameValues := alike(nest.Plain(), first.Plain()) || nest.IsInteger() && first.IsInteger()
	switch {
	case selector(nest) != nil && !pointsInto(nest.Ref, o.table):
		l.fail(line, "{column} would never open a group: no entry of its `to` points at {table}.", code(pool.Nest.Name), code(o.name)).
			hint("Add one that points at {table}.{column}.", o.name, group[0].Name)
	case len(group) > 1 && !isText(nest):
		l.fail(line, "{column} is {type}, so it cannot name a group of several columns.", code(pool.Nest.Name), nest).
			hint("Make it a string, with the group's values joined by /.")
	case len(group) == 1 && !isText(nest) && !isText(first) && !sameValues:
		l.fail(line, "{column} is {type}, so it cannot name a group, which is {firstType}.", code(pool.Nest.Name), nest, first).
			hint("Give them one type.")
	}
}
