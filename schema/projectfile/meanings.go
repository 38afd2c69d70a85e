package projectfile

import (
	"github.com/rulesheet/rulesheet/schema"
)

func (l *loader) readMeanings(o *owner) {
	for _, entry := range o.node.Entries {
		n, table := entry.Value, o.table
		if n.Bad || table.Constants {
			continue
		}
		switch entry.Key {
		case "pool":
			table.Pool = l.pool(o, n, entry.Line)
		case "ladder":
			table.Ladder = l.ladder(o, n, entry.Line)
		case "bands":
			table.Bands = l.bands(o, n, entry.Line)
		case "chain":
			table.Chain = l.chain(o, n, entry.Line)
		case "pity":
			table.Pity = l.pity(o, n, entry.Line)
		}
	}
}

func (l *loader) ladder(o *owner, n *node, line int) *schema.Ladder {
	l.checkDistinct(n, "group", "step", "threshold")
	return &schema.Ladder{
		Group:     l.columnsFor(o, n, "group", aGroup),
		Step:      l.columnFor(o, n, "step", aStep),
		Threshold: l.columnFor(o, n, "threshold", aMeasure),
		Strict:    !n.Get("strict").IsFalse(), Growing: n.Get("growing").IsTrue(), Line: line,
		Only: l.only(n.Get("only")),
	}
}

func (l *loader) bands(o *owner, n *node, line int) *schema.Bands {
	l.checkDistinct(n, "group", "from", "to")
	bands := &schema.Bands{
		Group: l.columnsFor(o, n, "group", aGroup),
		From:  l.columnFor(o, n, "from", aMeasure.orNull()),
		To:    l.columnFor(o, n, "to", aMeasure.orNull()), Line: line,
		Only: l.only(n.Get("only")),
	}
	if bands.From == nil || bands.To == nil {
		return bands
	}
	t := *bands.From.Type.Plain()
	t.Optional = false
	if !alike(&t, bands.To.Type.Plain()) {
		l.fail(n.LineOf("to"), "The two ends of a band differ in type: %s is %s, and %s is %s.",
			code(bands.From.Name), bands.From.Type, code(bands.To.Name), bands.To.Type).hint("Give them one type.")
	}
	if bands.Exclusive = n.Get("exclusive").IsTrue() || !t.IsInteger(); bands.Exclusive && n.Get("exclusive").IsFalse() {
		l.fail(n.LineOf("exclusive"), "Only a band of ints can include its `to`, and %s is %s.", code(bands.To.Name), bands.To.Type).hint("Take out `exclusive: false`.")
	}
	if ends := n.Get("covers").Each(); len(ends) == 2 {
		bands.Covers = l.covers(o, &t, ends, bands.Exclusive)
	}
	return bands
}

func (l *loader) covers(o *owner, t *schema.Type, ends []*node, exclusive bool) *[2]schema.Value {
	covers := [2]schema.Value{schema.Null(), schema.Null()}
	// A number in the project file is itself, unless the column has a scale.
	if t.Kind == schema.KindChance && t.Scale == 0 {
		t.Scale = 1
	}
	for i, end := range ends {
		if end.IsNull() {
			continue
		}
		if value, ok := l.cellValue(o, t, end, "An end of `covers`"); ok {
			covers[i] = value
		}
	}
	if covers[0].IsSet() && covers[1].IsSet() {
		if order := t.Compare(covers[0], covers[1]); order > 0 || order == 0 && exclusive {
			l.fail(ends[0].Line, "`covers` runs from %s to %s, which holds nothing.", ends[0].Text, ends[1].Text).hint("Give the low end first.")
		}
	}
	return &covers
}

func (l *loader) chain(o *owner, n *node, line int) *schema.Chain {
	l.checkDistinct(n, "group", "step")
	l.checkDistinct(n, "group", "fallback")
	return &schema.Chain{
		Group:    l.columnsFor(o, n, "group", aGroup),
		Step:     l.columnFor(o, n, "step", aStep),
		Chance:   l.columnFor(o, n, "chance", aChance),
		Fallback: l.columnFor(o, n, "fallback", aStep.orNull()), Line: line,
		Only: l.only(n.Get("only")),
	}
}

func (l *loader) pity(o *owner, n *node, line int) *schema.Pity {
	if o.node.Lacks("key") {
		l.fail(line, "A banner is named by its key, and %s has none.", code(o.name)).hint("Give the table a `key`.")
	}
	if n.Has("softFrom") && n.Lacks("softStep") || n.Has("softStep") && n.Lacks("softFrom") {
		l.fail(line, "`softFrom` and `softStep` have no effect without each other.").hint("Give both, or neither.")
	}
	return &schema.Pity{
		Group:    l.columnsFor(o, n, "group", aGroup),
		Base:     l.columnFor(o, n, "base", aChance),
		SoftFrom: l.columnFor(o, n, "softFrom", aCount.orNull()),
		SoftStep: l.columnFor(o, n, "softStep", aChance.orNull()),
		Hard:     l.columnFor(o, n, "hard", aCount), Line: line,
		Only: l.only(n.Get("only")),
	}
}
