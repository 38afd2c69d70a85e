package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// withAccepted adds to what an outcome wins all else that `wonFrom` takes it for, so that the sources of a
// thing are the groups which that check accepts. The others are what its refs may also stand for.
func (p *graphPool) withAccepted(won, others []identity, prize *graphPrize) []identity {
	if p.namedRows != nil {
		// The check compares texts: the outcome's name, and those in its struct.
		for _, text := range prize.texts {
			if id := (identity{thing: Thing{Name: text}, row: -1}); !slices.Contains(won, id) {
				won = append(won, id)
			}
		}
		var kept []identity
		for _, id := range won {
			rows := p.namedRows[id.thing.Name]
			if len(rows) == 0 || id.thing.Table != nil {
				kept = append(kept, id)
			}
			others = append(others, rows...)
		}
		won = kept
	}
	for _, id := range others {
		if !id.vague && !slices.ContainsFunc(won, func(had identity) bool { return had.thing == id.thing }) {
			won = append(won, id)
		}
	}
	return won
}

// rowsNamedBy finds, by their texts, the rows that a `wonFrom` seeks in a pool whose outcomes are no refs.
func (o *Odds) rowsNamedBy(pool *schema.Table) map[string][]identity {
	named := map[string][]identity{}
	for _, target := range soughtIn(o.build.Spec, pool) {
		rows := o.build.Rows(target.Table)
		for row := range rows.Len() {
			if part := rows.Part(row, target.Column); part.Value.IsSet() {
				text := part.Type.Text(part.Value)
				named[text] = append(named[text], o.identities(part)[0])
			}
		}
	}
	return named
}

// soughtIn lists the columns that name rows, and whose values some `wonFrom` seeks in a pool.
func soughtIn(spec *schema.Spec, pool *schema.Table) (targets []schema.RefTarget) {
	add := func(owner *schema.Table, columns []*schema.Column) {
		for _, c := range columns {
			if !slices.ContainsFunc(c.WonFrom, func(demand *schema.WonFrom) bool { return demand.Table == pool }) {
				continue
			}
			c.Type.Holds(func(t *schema.Type) bool {
				if t.Kind == schema.KindRef {
					targets = append(targets, t.Ref.AllTargets()...)
				} else if t == c.Type && owner != nil {
					targets = append(targets, schema.RefTarget{Table: owner, Column: c})
				}
				return false
			})
		}
	}
	for _, t := range spec.Tables {
		add(t, t.Columns)
	}
	for _, s := range spec.Structs {
		add(nil, s.Fields)
	}
	return lists.Filter(lists.Distinct(targets), namesRows)
}
