package rule

import (
	"cmp"
	"errors"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// oddsUsage has the functions that ask for odds, each with a call that shows its values.
var oddsUsage = map[string]struct {
	values  int
	example string
}{
	"meanWorth": {2, `meanWorth("drops", box)`},
	"chanceOf":  {3, `chanceOf("drops", box, "ruby")`},
}

var (
	aName       = demand{message.New("a name or an id"), []sort{sortText, sortEnum, sortNumber, sortBool, sortTime}}
	chanceShape = &shape{sort: sortNumber, origin: &schema.Type{Kind: schema.KindChance}}
)

// UsesOdds reports whether a rule asks for odds, and so has to wait until the pools are checked.
func UsesOdds(r schema.Rule) bool {
	c, ok := r.(*compiled)
	return ok && c.usesOdds
}

func (c *compiler) oddsCall(n ast.Node, name string, arguments []ast.Node) *expr {
	usage := oddsUsage[name]
	example := message.New(`Write it like {example}. The group is "" where the table is one group.`, usage.example)
	if c.isWorth {
		return c.refuse(throughHint, "`worth` cannot use `{function}`.", name)
	}
	if len(arguments) != usage.values {
		return c.refuse(example, "`{function}` takes {wanted} values, not {count}.", name, usage.values, len(arguments))
	}
	quoted, isQuoted := arguments[0].(*ast.StringNode)
	if !isQuoted {
		return c.refuse(example, "`{function}` needs a table's name in quotes, not `{operand}`.", name, arguments[0])
	}
	names := lists.Map(arguments[1:], func(n ast.Node) *expr { return c.operand(c.compile(n), aName, code(name)) })
	if c.tableNamed(n, quoted.Value) == nil || slices.Contains(names, nil) {
		return nil
	}
	c.usesOdds = true
	switch table := c.spec.Table(quoted.Value); {
	case name == "chanceOf" && odds.Has(table):
		return noted(derive(n, chanceShape, func(e *env) value { return e.chanceOf(c.table, table, names[0], names[1]) }, names...))
	case name == "meanWorth" && table.Pool != nil && table.Pool.Worth != nil:
		return noted(derive(n, numberShape, func(e *env) value { return e.meanWorth(table, names[0]) }, names...))
	case !c.known.HasOutline(table) || name == "meanWorth" && table.Pool != nil && table.Pool.WorthLine > 0:
		return nil
	case name == "chanceOf":
		return c.refuse(message.New("Name a table that declares a pool, a chain or a pity."), "`{table}` has no odds.", table.Name)
	default:
		return c.refuse(message.New("Give its pool a `worth`."), "Nothing says what the prizes of `{table}` are worth.", table.Name)
	}
}

func (e *env) allOdds() *odds.Odds {
	if e.odds == nil {
		e.odds = odds.New(e.build, e.sound)
	}
	return e.odds
}

// nameOf returns a value as the odds name it.
func (x *expr) nameOf(v value) string {
	if x.isTextual() {
		return v.text
	}
	if x.sort == sortNumber && !x.is(schema.KindDuration) && !x.is(schema.KindChance) {
		return v.num.Text()
	}
	// The odds name a time in UTC.
	inUTC := *x.shape
	inUTC.zone = nil
	return inUTC.show(v).String()
}

func (e *env) meanWorth(table *schema.Table, group *expr) value {
	name := group.nameOf(group.eval(e))
	if e.stop != nil {
		return value{}
	}
	mean, err := e.allOdds().MeanWorth(table, name)
	if err != nil {
		return e.noOdds(err, table, name)
	}
	return value{num: mean.Expected}
}

func (e *env) chanceOf(own, table *schema.Table, group, outcome *expr) value {
	groupName, won := group.nameOf(group.eval(e)), outcome.eval(e)
	if e.stop != nil {
		return value{}
	}
	all := e.allOdds()
	name, isRow := e.rowOutcome(own, table, outcome, won)
	if !isRow {
		name = outcome.nameOf(won)
	}
	line, err := all.Line(table, groupName, name)
	switch {
	case errors.Is(err, odds.ErrNoOutcome):
		// A row that exists, or another group's outcome, is no misspelling: its chance is 0.
		if listed, sure := all.Lists(table, name); isRow || listed {
			return value{}
		} else if !sure {
			return e.halt(errUnsound)
		}
		return e.fail("{outcome:quoted} is not an outcome of {table}{?, whose outcomes have names like {example:quoted}}",
			name, table.Name, cmp.Or(all.Outcomes(table, groupName)...))
	case err != nil:
		return e.noOdds(err, table, groupName)
	case line.Loops:
		return e.fail("opening {?{group:quoted} in }{table} can lead into a loop, so it has no exact chances", groupName, table.Name)
	case line.Chance == nil:
		return e.halt(LimitError{message.Error("the chance is a fraction of more than {digits:grouped} digits", odds.MaxChanceDigits)})
	}
	return value{num: *line.Chance}
}

// rowOutcome returns what a pool's odds call the row that a ref, or the row's own key, stands for.
func (e *env) rowOutcome(own, pool *schema.Table, x *expr, v value) (name string, ok bool) {
	if pool.Pool == nil || x.origin == nil || x.computed || !x.isTextual() && !x.origin.IsInteger() {
		return "", false
	}
	part := schema.Part{Row: e.row, Type: x.origin, Value: schema.StringValue(v.text), By: schema.Null()}
	if number, fits := v.num.Int64(); fits && x.sort != sortText {
		part.Value = schema.IntValue(number)
	}
	_, isName := x.node.(*ast.IdentifierNode)
	isOwn := isName && x.slots == 0
	if isOwn {
		part.Column = x.columns[0]
	}
	if ref := x.origin.Ref; ref != nil && ref.By != nil {
		if !isOwn {
			return "", false
		}
		part.By = e.build.Rows(own).At(e.row, ref.By)
	}
	return e.allOdds().OutcomeFor(pool, part)
}

// LimitError is why a rule's odds were given up on one row.
type LimitError struct{ error }

func (e *env) noOdds(err error, table *schema.Table, group string) value {
	if _, isLimit := errors.AsType[*diag.Diagnostic](err); isLimit {
		return e.halt(LimitError{message.Error("the exact odds of {?{group:quoted} in }{table} take more arithmetic than is allowed",
			group, table.Name)})
	}
	if errors.Is(err, odds.ErrNoGroup) {
		return e.fail("{table} has no group {group:quoted}", table.Name, group)
	}
	return e.halt(errUnsound)
}
