package projectfile

import (
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var poolMeaning = meaning{
	noun: message.New("the pool"),
	read: (*loader).readPool,
	codes: []diag.Code{
		diag.PoolWeight, diag.PoolZero, diag.PoolCount, diag.PoolTotal, diag.PoolEmpty, diag.PoolCycle, diag.PoolWorth,
	},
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
		"rolls": typed("integer string",
			"How many times each draw is made: a number, or a column that is the same throughout a draw."),
		"distinct": flag("The rolls of one draw never pick an entry twice."),
		"negativeRolls": choice([]any{"sequence"},
			"Rolls of -N take the entries in order, each as many times as its weight, until N are taken."),
		"zeroShares": flag("The entries of weight 0 share equally what the others leave of the total."),
		"through": choice([]any{true, false, "once"},
			"For odds, claims and worth, an outcome that refers to a group of another table's pool is opened there, `count` times. With once, it is opened once and `count` multiplies what it gives."),
		"worth": typed("string number", "An expression for what one unit of an entry's prize is worth."),
		"miss":  text("With `entries`: the column of the weight of no drop."),
		"only":  texts("The targets that can draw from the pool. The others need not get its weights."),
	}, "weight"),
}

var (
	anOutcome = requirement{needs: message.New("values that name a thing, such as ids, strings or structs"),
		fits: func(t *schema.Type) bool {
			return isComparable(t) || t.Kind == schema.KindStruct || t.Kind == schema.KindUnion && t.Union.By == nil
		}}
	aWeight = requirement{needs: message.New("ints, decimals or chances, which add up exactly"),
		fits: func(t *schema.Type) bool { return t.IsExact() && t.Kind != schema.KindRef }}
	anEntries = requirement{needs: message.New("lists of structs"), fits: func(t *schema.Type) bool {
		return t.Kind == schema.KindList && t.Elem.Kind == schema.KindStruct && !t.Elem.Optional
	}}
)

func (l *loader) readPool(o *owner, n *node, line int) {
	once := n.Get("through").String() == "once"
	pool := &schema.Pool{
		Remainder: n.Get("remainder").IsTrue(), Independent: n.Get("independent").IsTrue(), Loops: n.Get("loops").IsTrue(),
		Distinct: n.Get("distinct").IsTrue(), ZeroShares: n.Get("zeroShares").IsTrue(), Sequence: n.Has("negativeRolls"),
		Through: n.Get("through").IsTrue() || once, ThroughOnce: once,
		Only: l.only(n.Get("only")), Line: line, TotalLine: line,
	}
	o.table.Pool = pool
	l.checkPoolSettings(o, n, pool)
	l.readRolls(o, n, pool)
	if n.Has("worth") {
		pool.WorthLine = n.LineOf("worth")
	}
	entry := o
	if n.Has("entries") {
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
		l.checkDistinct(n, "weight", "rolls")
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
	refuse(n.Lacks("entries") && n.Has("miss"), "miss",
		"`miss` has no effect without `entries`.", "Take it out; a row with no outcome is no drop.")
	refuse(n.Lacks("entries") && n.Lacks("group") && n.Has("nest"), "nest",
		"`nest` opens another group, and the pool has no `group`.", "Add `group`.")
	refuse(pool.Loops && n.Lacks("nest") && !pool.Through, "loops",
		"`loops` has no effect without `nest`.", "Take it out, or add `nest`.")
	refuse(pool.Independent && pool.Remainder, "remainder",
		"`remainder` has no effect where each row is rolled by itself.", "Take out `remainder` or `independent`.")
	refuse(pool.Independent && n.Has("miss"), "miss",
		"`miss` has no effect where each entry is rolled by itself.", "Take out `miss` or `independent`.")
	refuse(pool.Independent && n.Has("slot"), "slot",
		"`slot` has no effect where each row is rolled by itself.", "Take out `slot` or `independent`.")
	refuse(pool.Independent && pool.Distinct, "distinct",
		"`distinct` has no effect where each row is rolled by itself.", "Take out `distinct` or `independent`.")
	refuse(pool.Independent && pool.ZeroShares, "zeroShares",
		"`zeroShares` has no effect where each row is rolled by itself.", "Take out `zeroShares` or `independent`.")
	refuse(pool.Independent && pool.Sequence, "negativeRolls",
		"Rows that are each rolled by themselves cannot be taken in order.", "Take out `negativeRolls` or `independent`.")
	refuse(pool.Distinct && n.Lacks("rolls"), "distinct",
		"`distinct` has no effect without `rolls`.", "Take it out, or add `rolls`.")
	refuse(pool.Sequence && n.Lacks("rolls"), "negativeRolls",
		"`negativeRolls` has no effect without `rolls`.", "Take it out, or add `rolls`.")
}

func (l *loader) readRolls(o *owner, n *node, pool *schema.Pool) {
	given := n.Get("rolls")
	if given == nil {
		return
	}
	number, isNumber := given.Exact()
	if !isNumber {
		pool.Rolls = l.columnFor(o, n, "rolls", aCount.orNull())
		return
	}
	switch rolls, fits := number.Int64(); {
	case !fits || rolls == math.MinInt64:
		l.fail(given.Line, "`rolls` is {text}, which does not fit in 63 bits.", given.Text)
	case rolls == 0 || rolls < 0 && !pool.Sequence:
		l.fail(given.Line, "`rolls` must be above 0, not {text}.", given.Text).
			hint("To take the entries in order, give a negative number and add `negativeRolls: sequence`.")
	case rolls > 0 && pool.Sequence:
		l.fail(n.LineOf("negativeRolls"), "`negativeRolls` has no effect where `rolls` is always {text}.", given.Text).
			hint("Take it out.")
	case rolls <= 1 && pool.Distinct:
		l.fail(n.LineOf("distinct"), "`distinct` has no effect where `rolls` is always {text}.", given.Text).hint("Take it out.")
	case rolls < 0 && (n.Has("total") || n.Has("miss")):
		l.fail(given.Line, "With `rolls: {text}` the entries are taken in order, so `total` and `miss` have no effect.", given.Text).
			hint("Take them out.")
	default:
		pool.FixedRolls = rolls
	}
}

func (l *loader) readTotal(o *owner, n *node, pool *schema.Pool) {
	weight := pool.Weight.Type
	isChance := weight.Kind == schema.KindChance
	if pool.Miss != nil && isChance != (pool.Miss.Type.Kind == schema.KindChance) {
		l.fail(n.LineOf("miss"), "`miss` is added to the weights, but {miss} is {missType} and {weights} is {weightType}.",
			code(pool.Miss.Name), pool.Miss.Type, code(pool.Weight.Name), weight).
			hint("Give them one type.")
	}
	if pool.Sequence && !weight.IsInteger() {
		l.fail(n.LineOf("negativeRolls"), "A sequence takes each entry as many times as its weight, and {weights} is {weightType}.",
			code(pool.Weight.Name), weight).
			hint("Make it an int.")
	}
	given := n.Get("total")
	if given == nil {
		for _, setting := range []string{"remainder", "independent", "zeroShares"} {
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
	case weight.IsInteger() && !total.IsInt() && !pool.Independent && !pool.Remainder && !pool.ZeroShares:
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
