package projectfile

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var chainMeaning = meaning{
	noun:  message.New("the chain"),
	read:  (*loader).readChain,
	codes: []diag.Code{diag.ChainStep, diag.ChainStuck},
	shape: record("The rows are upgrades that are tried in turn.", settings{
		"group":    groupShape,
		"step":     text("The int column of steps."),
		"chance":   text("The column of each step's chance of success."),
		"fallback": text("The column of the step to try after a failure. Without one, a failure ends the chain."),
		"only":     onlyShape,
	}, "step", "chance"),
}

func (l *loader) readChain(o *owner, n *node, line int) {
	l.checkDistinct(n, "group", "step")
	l.checkDistinct(n, "group", "fallback")
	o.table.Chain = &schema.Chain{
		Group:    l.columnsFor(o, n, "group", aGroup),
		Step:     l.columnFor(o, n, "step", aStep),
		Chance:   l.columnFor(o, n, "chance", aChance),
		Fallback: l.columnFor(o, n, "fallback", aStep.orNull()),
		Only:     l.only(n.Get("only")), Line: line,
	}
}
