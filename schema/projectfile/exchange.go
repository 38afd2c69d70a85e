package projectfile

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func economyShape() *shape {
	return record("What is said of all the tables' exchanges together.", settings{
		"free": text("What play gives: a row as table/key, or a pool's group as table/group.").orList(text("")),
	}, "free")
}

func exchangeShape() *shape {
	parts := func(description message.Template) *shape {
		part := record("So many of a thing.", settings{
			"thing": text("A ref column, the table's own key, or a fixed row as table/key."),
			"count": text("A column, or a number. The default is 1."),
			"each":  text("A column that is a list of structs. `thing` and `count` then name their fields."),
		}, "thing")
		return record(description, part.Settings, "thing").orList(part)
	}
	return record("Each row trades things for things. A list declares several such trades.", settings{
		"pay":   parts("What the player gives up."),
		"get":   parts("What the player receives.").filled(),
		"limit": text("A column that is filled in the rows that can be used only so often. They make no loop."),
		"when":  typed("string", "An expression over the row's columns. The row is an exchange only where it is true."),
	}, "get")
}

var (
	anAmount = requirement{
		needs: message.New("numbers"), nullable: true,
		fits: func(t *schema.Type) bool {
			return t.Kind != schema.KindRef && (t.IsExact() || t.Kind == schema.KindFloat)
		},
	}
	someStructs = requirement{
		needs: message.New("a list of structs"), nullable: true,
		fits: func(t *schema.Type) bool { return structOf(t) != nil },
	}
	aLimit = requirement{
		needs: message.New("numbers, times or names, with a blank for no limit"), nullable: true,
		// A false would count as a limit, and so would a "none" where no cell can be blank.
		fits: func(t *schema.Type) bool {
			return t.IsMeasurable() || t.IsScalar() && t.Nullable() && t.Kind != schema.KindBool
		},
	}
)

// structOf returns the struct that a type is, or is a list of; or nil.
func structOf(t *schema.Type) *schema.Struct {
	if t.Kind == schema.KindList {
		return t.Elem.Struct
	}
	return t.Struct
}

func (l *loader) readEconomy(n *node) {
	severities := []*node{l.root.Get("severity")}
	for _, t := range l.spec.Tables {
		if o := l.tables[t.Name]; o.node.Has("exchange") {
			severities = append(severities, o.node.Get("severity"))
		}
	}
	for _, given := range severities {
		if stuck := string(diag.ExchangeStuck); given.Has(stuck) && l.root.Lacks("economy") {
			l.fail(given.LineOf(stuck), "`exchange-stuck` cannot arise, since the project has no `economy`.").
				hint("Take it out, or list what play gives under `economy` and `free`.")
		}
	}
	if n == nil {
		return
	}
	if lists.All(l.spec.Tables, func(t *schema.Table) bool { return l.tables[t.Name].node.Lacks("exchange") }) {
		l.fail(l.root.LineOf("economy"), "`economy` has no effect, since no table has an `exchange`.").
			hint("Take it out, or say which tables trade things.")
	}
	l.spec.Economy = &schema.Economy{Line: l.root.LineOf("economy")}
	for _, given := range n.Get("free").Each() {
		l.spec.Economy.Free = append(l.spec.Economy.Free, l.fixedThing(given))
	}
}

// fixedThing reads "table/key". Whether there is such a row is up to the sheets.
func (l *loader) fixedThing(given *node) schema.FixedThing {
	table, name, hasSlash := strings.Cut(given.Text, "/")
	if !hasSlash {
		l.fail(given.Line, "{text} names no table.", code(given.Text)).hint("Write table/key, as in items/gold.")
		return schema.FixedThing{}
	}
	o := l.findTable(table, given.Line)
	if o == nil {
		return schema.FixedThing{}
	}
	if o.isKeyless() && o.node.Lacks("pool") {
		l.fail(given.Line, "{text} names nothing, since {table} has no key and no pool.", code(given.Text), code(table)).
			hint("Give the table a `key`.")
	}
	return schema.FixedThing{Table: o.table, Name: name, Line: given.Line}
}

func (l *loader) readExchanges(o *owner) {
	for _, given := range o.node.Get("exchange").Each() {
		exchange := &schema.Exchange{Limit: l.limit(o, given), Unless: l.unless(o, given.Get("when")), Line: given.Line}
		exchange.When = oneLine(given.Get("when").String())
		for _, part := range given.Get("pay").Each() {
			exchange.Pay = append(exchange.Pay, l.exchangePart(o, part, true))
		}
		for _, part := range given.Get("get").Each() {
			exchange.Get = append(exchange.Get, l.exchangePart(o, part, false))
		}
		o.table.Exchanges = append(o.table.Exchanges, exchange)
	}
}

// limit refuses a default that stands for no limit, which would take every row out of the proof.
func (l *loader) limit(o *owner, n *node) *schema.Column {
	c := l.columnFor(o, n, "limit", aLimit)
	if c == nil || c.Default == nil || !c.Default.IsSet() || c.Type.None != "" {
		return c
	}
	if anAmount.fits(c.Type) && c.Type.Exact(*c.Default).Sign() <= 0 {
		value := c.Type.Text(*c.Default)
		l.fail(n.LineOf("limit"), "A blank in {column} is {value}, which is a limit too, so no row could be part of a loop.",
			code(c.Name), value).
			hint("If {value} means that there is no limit, replace the column's `default` with `none: {value}`, and make it optional.",
				value)
	}
	return c
}

func (l *loader) exchangePart(o *owner, n *node, paid bool) schema.ExchangePart {
	part := schema.ExchangePart{Each: l.columnFor(o, n, "each", someStructs), Number: exact.Int(1)}
	if n.Has("each") {
		if part.Each == nil || l.members[part.Each].broken {
			return part
		}
		o = l.structs[structOf(part.Each.Type).Name]
	}
	isMember := func(given *node) bool {
		return slices.ContainsFunc(o.members, func(m *member) bool { return m.Name == given.Text })
	}
	if count := n.Get("count"); count != nil {
		number, isNumber := count.Exact()
		switch {
		case !isNumber || isMember(count):
			part.Count = l.columnFor(o, n, "count", anAmount)
		case number.Sign() <= 0:
			l.fail(count.Line, "`count` is {count}, and must be above 0.", count.Text).hint("Correct it, or take the part out.")
		default:
			part.Number = number
		}
	}
	switch thing := n.Get("thing"); {
	case thing == nil:
	case strings.Contains(thing.Text, "/") && !isMember(thing):
		part.Fixed = l.fixedThing(thing)
	default:
		if m := l.find(o, thing.Text, thing.Line); m != nil && !m.broken {
			part.Thing = m.Column
			l.checkThing(m, thing.Line, paid)
		}
	}
	return part
}

func (l *loader) checkThing(m *member, line int, paid bool) {
	t, table := m.Type, m.owner.table
	if t.Kind == schema.KindList {
		t = t.Elem
	} else if t.Kind == schema.KindMap && anAmount.fits(t.Elem) {
		t = t.Key
	}
	var targets []schema.RefTarget
	switch own := (schema.RefTarget{Table: table, Column: m.Column}); {
	case t.Kind == schema.KindRef:
		targets = t.Ref.AllTargets()
	case table != nil && own.IsKey():
		targets = []schema.RefTarget{own}
	case table == nil || l.HasOutline(table):
		l.fail(line, "`thing` needs a ref or the table's key, and {column} is {type}.", code(m.Name), m.Type).
			hint("Make it a ref to the table of those things, or name one row as table/key.")
	}
	if paid && targets != nil && lists.All(targets, schema.RefTarget.NamesGroups) {
		l.fail(line, "{column} names a group of a pool, which can be got but not paid.", code(m.Name)).
			hint("Pay the item that opens it instead.")
	}
}
