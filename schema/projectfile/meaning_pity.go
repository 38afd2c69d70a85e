package projectfile

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var pityMeaning = meaning{
	noun:  message.New("the table's `pity`"),
	read:  (*loader).readPity,
	codes: []diag.Code{diag.Pity},
	shape: record("Each row is a banner whose chance rises with misses.", settings{
		"group":     groupShape,
		"base":      text("The column of the chance of each pull."),
		"softFrom":  text("The column of the pull at which the chance starts to rise."),
		"softStep":  text("The column of what each pull from then on adds."),
		"hard":      text("The column of the pull that always succeeds."),
		"featured":  text("The column of the share of hits that are the featured prize. A blank means that there is none."),
		"guarantee": text("The column of how many hits are sure to include the featured prize. A blank means never."),
		"only":      onlyShape,
	}, "base", "hard"),
}

func (l *loader) readPity(o *owner, n *node, line int) {
	if o.isKeyless() {
		l.fail(line, "A banner is named by its key, and {table} has none.", code(o.name)).hint("Give the table a `key`.")
	}
	if n.Has("softFrom") && n.Lacks("softStep") || n.Has("softStep") && n.Lacks("softFrom") {
		l.fail(line, "`softFrom` and `softStep` have no effect without each other.").hint("Give both, or neither.")
	}
	if n.Has("guarantee") && n.Lacks("featured") {
		l.fail(n.LineOf("guarantee"), "`guarantee` has no effect without `featured`.").
			hint("Add `featured`, or take it out. The pull that always hits is `hard`.")
	}
	l.checkDistinct(n, "base", "featured")
	l.checkDistinct(n, "hard", "guarantee")
	o.table.Pity = &schema.Pity{
		Group:     l.columnsFor(o, n, "group", aGroup),
		Base:      l.columnFor(o, n, "base", aChance),
		SoftFrom:  l.columnFor(o, n, "softFrom", aCount.orNull()),
		SoftStep:  l.columnFor(o, n, "softStep", aChance.orNull()),
		Hard:      l.columnFor(o, n, "hard", aCount),
		Featured:  l.columnFor(o, n, "featured", aChance.orNull()),
		Guarantee: l.columnFor(o, n, "guarantee", aCount.orNull()),
		Only:      l.only(n.Get("only")), Line: line,
	}
}
