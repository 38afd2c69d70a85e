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
		"group":    groupShape,
		"base":     text("The column of the chance of each pull."),
		"softFrom": text("The column of the pull at which the chance starts to rise."),
		"softStep": text("The column of what each pull from then on adds."),
		"hard":     text("The column of the pull that always succeeds."),
		"only":     onlyShape,
	}, "base", "hard"),
}

func (l *loader) readPity(o *owner, n *node, line int) {
	if o.isKeyless() {
		l.fail(line, "A banner is named by its key, and {table} has none.", code(o.name)).hint("Give the table a `key`.")
	}
	if n.Has("softFrom") && n.Lacks("softStep") || n.Has("softStep") && n.Lacks("softFrom") {
		l.fail(line, "`softFrom` and `softStep` have no effect without each other.").hint("Give both, or neither.")
	}
	o.table.Pity = &schema.Pity{
		Group:    l.columnsFor(o, n, "group", aGroup),
		Base:     l.columnFor(o, n, "base", aChance),
		SoftFrom: l.columnFor(o, n, "softFrom", aCount.orNull()),
		SoftStep: l.columnFor(o, n, "softStep", aChance.orNull()),
		Hard:     l.columnFor(o, n, "hard", aCount),
		Only:     l.only(n.Get("only")), Line: line,
	}
}
