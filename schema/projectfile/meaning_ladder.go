package projectfile

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var ladderMeaning = meaning{
	noun:  message.New("the ladder"),
	read:  (*loader).readLadder,
	codes: []diag.Code{diag.LadderStep, diag.LadderOrder},
	shape: record("The rows are consecutive steps with rising thresholds.", settings{
		"group":     groupShape,
		"step":      text("The int column of steps."),
		"threshold": text("The column of what it takes to reach each step."),
		"strict":    flag("With false, two steps may have one threshold."),
		"growing":   flag("No rise may be smaller than the one before."),
		"only":      onlyShape,
	}, "step", "threshold"),
}

func (l *loader) readLadder(o *owner, n *node, line int) {
	l.checkDistinct(n, "group", "step", "threshold")
	o.table.Ladder = &schema.Ladder{
		Group:     l.columnsFor(o, n, "group", aGroup),
		Step:      l.columnFor(o, n, "step", aStep),
		Threshold: l.columnFor(o, n, "threshold", aMeasure),
		Strict:    !n.Get("strict").IsFalse(), Growing: n.Get("growing").IsTrue(),
		Only: l.only(n.Get("only")), Line: line,
	}
}
