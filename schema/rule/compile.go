package rule

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// expr is a compiled expression. One with a mistake is nil.
type expr struct {
	*shape
	node ast.Node
	eval func(*env) value

	// columns and slots are what its value depends on, besides other tables.
	columns []*schema.Column
	slots   uint64

	// literal is set for a constant as typed, and entries for a list in brackets.
	literal *value
	entries []*expr
	// operator and operands are set where a loop may use an index.
	operator string
	operands []*expr
	// whole is set for all the rows of a table.
	whole *schema.Table
	// absent, if set, says why the value is null.
	absent func(*env) error
}

// derive returns an expression that depends on whatever its parts do.
func derive(n ast.Node, s *shape, eval func(*env) value, parts ...*expr) *expr {
	x := &expr{shape: s, node: n, eval: eval}
	for _, part := range parts {
		x.slots |= part.slots
		x.columns = append(x.columns, part.columns...)
	}
	x.columns = lists.Distinct(x.columns)
	return x
}

// condition is derive for an operator that gives true or false, which a loop may answer from an index.
func condition(n ast.Node, operator string, eval func(*env) value, operands ...*expr) *expr {
	x := derive(n, boolShape, eval, operands...)
	x.operator, x.operands = operator, operands
	return x
}

func constant(n ast.Node, s *shape, v value) *expr {
	return &expr{shape: s, node: n, literal: &v, eval: func(*env) value { return v }}
}

// source returns the expression as a message shows it.
func (x *expr) source() string { return x.node.String() }

const (
	// maxParts bounds the parsed rule, which can be far larger than its text: `a < b < c` holds b twice.
	maxParts = 20_000
	maxSlots = 64
	// spareSlot holds the row whose key is being indexed.
	spareSlot = maxSlots
)

type compiler struct {
	spec     *schema.Spec
	table    *schema.Table
	known    Declarations
	numerals map[int]string
	// isWorth says that a pool's worth is being compiled, and entries is then the pool's.
	isWorth  bool
	entries  *schema.Column
	usesOdds bool

	// scope lists the loops and lets around the part being compiled; a loop's name is "#".
	scope              []binding
	slots, parts       int
	readsTables        bool
	mistakes, warnings []Mistake
	// refused holds the IDs of the mistakes, so that each is given once.
	refused map[string]bool
}

type binding struct {
	name  string
	slot  int
	shape *shape
}

var (
	noHint    message.Text
	splitHint = message.New("Split it into several.")
)

// refuse records a mistake, and returns nil.
func (c *compiler) refuse(hint message.Text, template message.Template, args ...any) *expr {
	text := message.New(template, args...)
	if id := text.ID() + hint.ID(); !c.refused[id] {
		c.refused[id] = true
		c.mistakes = append(c.mistakes, newMistake(text, hint))
	}
	return nil
}

func (c *compiler) compile(n ast.Node) *expr {
	c.parts++
	if c.parts > maxParts {
		return c.refuse(splitHint, "The rule has more than {limit:grouped} parts.", maxParts)
	}
	switch n := n.(type) {
	case *ast.NilNode:
		return constant(n, &shape{sort: sortNil, nullable: true}, value{null: true})
	case *ast.BoolNode:
		return constant(n, boolShape, boolean(n.Value))
	case *ast.StringNode:
		return constant(n, textShape, value{text: n.Value})
	case *ast.IntegerNode:
		return constant(n, numberShape, whole(n.Value))
	case *ast.FloatNode:
		if number, ok := exact.Parse(c.numerals[n.Location().From]); ok {
			return constant(n, numberShape, value{num: number})
		}
	case *ast.ArrayNode:
		return arrayOf(n, lists.Map(n.Nodes, c.compile))
	case *ast.IdentifierNode:
		return c.name(n, n.Value)
	case *ast.PointerNode:
		if n.Name == "" {
			return c.name(n, "#")
		}
	case *ast.ChainNode:
		return c.compile(n.Node)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.conditional(n)
	case *ast.VariableDeclaratorNode:
		return c.let(n)
	case *ast.BuiltinNode:
		return c.hoisted(c.call(n, n.Name, n.Arguments))
	case *ast.CallNode:
		return c.hoisted(c.call(n, n.Callee.String(), n.Arguments))
	}
	return c.refuse(noHint, "{part:quoted} is not something that a rule can say.", n)
}

func arrayOf(n ast.Node, entries []*expr) *expr {
	if slices.Contains(entries, nil) {
		return nil
	}
	if instant := lists.Find(entries, func(x *expr) bool { return x.is(schema.KindDateTime) }); instant != nil {
		entries = lists.Map(entries, func(x *expr) *expr { return onClockOf(x, instant.shape) })
	}
	elem := &shape{sort: sortNil}
	for _, entry := range entries {
		elem = either(elem, entry.shape)
		if elem == nil {
			return &expr{shape: &shape{sort: sortMixed}, node: n, entries: entries, eval: func(*env) value { return value{} }}
		}
	}
	x := derive(n, listOf(elem), func(e *env) value {
		return value{items: lists.Map(entries, func(entry *expr) value { return entry.eval(e) })}
	}, entries...)
	x.entries = entries
	return x
}

// operand makes sure that an expression is of a sort that its user can take, and never null.
func (c *compiler) operand(x *expr, wanted demand, user message.Text) *expr {
	switch {
	case x == nil:
		return nil
	case !slices.Contains(wanted.sorts, x.sort):
		hint := noHint
		if slices.Contains(wanted.sorts, sortBool) {
			hint = message.New("Compare it with something, as in price > 0 or note != nil.")
		}
		return c.refuse(hint, "{user:capital} needs {wanted}, and `{operand}` is {type}.", user, wanted.name, x.source(), x.noun())
	}
	return present(x)
}

// present makes a null end the evaluation.
func present(x *expr) *expr {
	if !x.nullable {
		return x
	}
	return derive(x.node, x.orNull(false), func(e *env) value {
		v := x.eval(e)
		switch {
		case !v.null || e.stop != nil:
			return v
		case x.absent != nil:
			return e.halt(x.absent(e))
		}
		return e.fail("{name} is blank", x.source())
	}, x)
}

// bind compiles a body in which a name stands for a slot.
func (c *compiler) bind(name string, s *shape, body ast.Node) (x *expr, slot int) {
	slot = c.slots
	if slot == maxSlots {
		return c.refuse(splitHint, "The rule has more than {limit} loops and lets.", maxSlots), 0
	}
	c.slots++
	c.scope = append(c.scope, binding{name, slot, s})
	x = c.compile(body)
	c.scope = c.scope[:len(c.scope)-1]
	return x, slot
}

func (c *compiler) let(n *ast.VariableDeclaratorNode) *expr {
	if c.table.Column(n.Name) != nil {
		return c.refuse(message.New("Choose another name."), "`let {name}` would hide the column of that name.", n.Name)
	}
	given := c.compile(n.Value)
	if given == nil {
		return nil
	}
	body, slot := c.bind(n.Name, given.shape, n.Expr)
	if body == nil {
		return nil
	}
	x := derive(n, body.shape, func(e *env) value {
		e.set(slot, given.eval(e))
		if e.explaining && given.slots == 0 {
			e.note(n.Name+"="+given.source(), finding(n.Name, given.show(e.slots[slot])))
		}
		return body.eval(e)
	}, given, body)
	x.slots &^= 1 << slot
	return x
}

// noted adds an expression's value to explanations and digests, since the row does not show it.
func noted(x *expr) *expr {
	if x == nil {
		return x
	}
	eval, isShown := x.eval, x.slots == 0 && x.sort != sortBool
	x.eval = func(e *env) value {
		facts := e.facts
		v := eval(e)
		if e.digesting {
			// What the value is made from does not matter.
			e.facts = facts + digest(x.shape, v)
		}
		if e.explaining && isShown && e.stop == nil {
			e.note(x.source(), finding(x.source(), x.show(v)))
		}
		return v
	}
	return x
}
