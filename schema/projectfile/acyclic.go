package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

var someRefs = requirement{
	needs: message.New("refs"), nullable: true,
	fits: func(t *schema.Type) bool {
		return t.Holds(func(inner *schema.Type) bool { return inner.Kind == schema.KindRef })
	},
}

func (l *loader) readAcyclic(o *owner) {
	columns := l.columnsFor(o, o.node, "acyclic", someRefs)
	if columns != nil && !slices.ContainsFunc(columns, func(c *schema.Column) bool { return l.members[c].broken }) {
		o.table.Acyclic = &schema.Acyclic{Columns: columns, Line: o.node.LineOf("acyclic")}
	}
}

// checkLeadsBack refuses a column whose refs could never be on a cycle, even through other tables that are acyclic.
func (l *loader) checkLeadsBack(o *owner) {
	if o.table.Acyclic == nil {
		return
	}
	for _, c := range o.table.Acyclic.Columns {
		reached, known := referredTables(c), true
		for next := 0; next < len(reached); next++ {
			if t := reached[next]; t.Acyclic != nil {
				reached = lists.Distinct(append(reached, referredTables(t.Acyclic.Columns...)...))
			} else {
				known = known && l.tables[t.Name].node.Lacks("acyclic")
			}
		}
		if known && !slices.Contains(reached, o.table) {
			l.fail(o.table.Acyclic.Line, "The refs of {column} can never lead back to {table}.", code(c.Name), code(o.name)).
				hint("Take it out. For a cycle through other tables, give each of them `acyclic` too.")
		}
	}
}

func referredTables(columns ...*schema.Column) (tables []*schema.Table) {
	for _, c := range columns {
		c.Type.Holds(func(t *schema.Type) bool {
			if t.Kind == schema.KindRef {
				tables = append(tables, lists.Map(t.Ref.AllTargets(), func(to schema.RefTarget) *schema.Table { return to.Table })...)
			}
			return false
		})
	}
	return lists.Distinct(tables)
}
