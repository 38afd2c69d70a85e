package projectfile

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var bandsMeaning = meaning{
	noun:  message.New("the table's `bands`"),
	read:  (*loader).readBands,
	codes: []diag.Code{diag.BandsGap, diag.BandsOverlap, diag.BandsOrder},
	shape: record("The rows are ranges with no gap and no overlap, unless it allows them.", settings{
		"group":     groupShape,
		"from":      text("The column where a band starts."),
		"to":        text("The column where a band ends: inclusive for ints, exclusive for other types."),
		"covers":    list("The span that the bands must cover: [low, high]. A null end is open.", cell("")).sized(2, 2),
		"exclusive": flag("Whether `to` is left out of its band. The default is false for ints, and true for dates."),
		"gaps":      flag("A value may have no band."),
		"overlaps":  flag("A value may have several bands."),
		"only":      onlyShape,
	}, "from", "to"),
}

func (l *loader) readBands(o *owner, n *node, line int) {
	l.checkDistinct(n, "group", "from", "to")
	bands := &schema.Bands{
		Group: l.columnsFor(o, n, "group", aGroup),
		From:  l.columnFor(o, n, "from", aMeasure.orNull()),
		To:    l.columnFor(o, n, "to", aMeasure.orNull()),
		Gaps:  n.Get("gaps").IsTrue(), Overlaps: n.Get("overlaps").IsTrue(),
		Only: l.only(n.Get("only")), Line: line,
	}
	o.table.Bands = bands
	l.checkAllowances(o, n)
	if bands.From == nil || bands.To == nil {
		return
	}
	t := *bands.From.Type.Plain()
	t.Optional = false
	if !alike(&t, bands.To.Type.Plain()) {
		l.fail(n.LineOf("to"), "The two ends of a band differ in type: {from} is {fromType}, and {to} is {toType}.",
			code(bands.From.Name), bands.From.Type, code(bands.To.Name), bands.To.Type).
			hint("Give them one type.")
	}
	bands.Exclusive = n.Get("exclusive").IsTrue() || !t.IsInteger()
	if t.Kind == schema.KindDate && n.Get("exclusive").IsFalse() {
		bands.Exclusive = false
	}
	if bands.Exclusive && n.Get("exclusive").IsFalse() {
		l.fail(n.LineOf("exclusive"), "Only a band of ints or dates can include its `to`, and {to} is {toType}.",
			code(bands.To.Name), bands.To.Type).
			hint("Take out `exclusive: false`.")
	}
	if ends := n.Get("covers").Each(); len(ends) == 2 {
		bands.Covers = l.covers(o, &t, ends, bands.Exclusive)
	}
}

// checkAllowances refuses the settings that `gaps` or `overlaps` leaves with nothing to do.
func (l *loader) checkAllowances(o *owner, n *node) {
	if n.Get("gaps").IsTrue() && n.Has("covers") {
		l.fail(n.LineOf("covers"), "`covers` has no effect with `gaps: true`, which lets any value have no band.").
			hint("Take one of them out.")
	}
	for setting, c := range map[string]diag.Code{"gaps": diag.BandsGap, "overlaps": diag.BandsOverlap} {
		if _, set := o.table.Severity[c]; set && n.Get(setting).IsTrue() {
			l.fail(o.node.Get("severity").LineOf(string(c)), "{code} cannot arise in {table}, whose bands allow {setting}.",
				code(string(c)), code(o.name), code(setting)).
				hint("Take one of them out.")
		}
	}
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
		if value, ok := l.cellValue(o, t, end, message.New("an end of `covers`")); ok {
			covers[i] = value
		}
	}
	if covers[0].IsSet() && covers[1].IsSet() {
		if order := t.Compare(covers[0], covers[1]); order > 0 || order == 0 && exclusive {
			l.fail(ends[0].Line, "`covers` runs from {low} to {high}, which holds nothing.", ends[0].Text, ends[1].Text).
				hint("Give the low end first.")
		}
	}
	return &covers
}
