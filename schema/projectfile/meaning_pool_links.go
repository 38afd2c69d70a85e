package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/rule"
)

// readPoolLinks reads the settings of a pool that lead to other tables, once all pools are declared.
func (l *loader) readPoolLinks(o *owner) {
	pool, n := o.table.Pool, o.node.Get("pool")
	if pool == nil || !o.isSound() || n.Has("entries") && pool.Entries == nil {
		return
	}
	if given := n.Get("worth"); given != nil {
		var mistakes []rule.Mistake
		pool.WorthText = oneLine(given.Text)
		pool.Worth, mistakes = rule.CompileWorth(given.Text, l.spec, o.table, l)
		l.reportMistakes(given.Line, mistakes)
	}
	// A mistake elsewhere may have left a pool without its group or its outcome.
	if pool.Through && len(l.mistakes) == 0 {
		l.checkThrough(o.table, n)
	}
}

func (l *loader) checkThrough(t *schema.Table, n *node) {
	if len(t.Pool.OutcomeTargets()) == 0 && !slices.Equal(t.Pool.Outcome, t.Key) {
		l.fail(n.LineOf("through"), "`through` has no effect, since no outcome refers to another table.").
			hint("Make the outcome a ref to the column that names another pool's groups, such as ref<bags.bag>.")
	}
	opened := t.OpenedPools()
	if t.Pool.Loops && t.Pool.Nest == nil && len(opened) == 0 {
		l.fail(n.LineOf("loops"), "`loops` has no effect, since the pool opens no group.").hint("Take it out.")
	}
	for next := 0; next < len(opened); next++ {
		opened = lists.Distinct(append(opened, opened[next].OpenedPools()...))
		if inner := opened[next]; n.Has("worth") && inner.Pool.WorthLine == 0 {
			l.fail(n.LineOf("worth"), "This pool opens groups of {table}, and nothing says what their prizes are worth.",
				code(inner.Name)).
				hint("Give the pool of {table} a `worth` too.", code(inner.Name))
		}
	}
}
