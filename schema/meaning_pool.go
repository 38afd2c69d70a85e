package schema

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Pool declares a weighted draw. Unset columns are nil.
type Pool struct {
	// Group is empty with Entries, where the key names each pool.
	Group []*Column
	// Entries is a list-of-structs column that makes each row a pool. Weight,
	// Outcome, the counts, Slot and Nest are then fields of that struct.
	Entries *Column
	// Rolls and Miss are the row's own columns, with Entries only.
	Rolls, Miss *Column

	Weight *Column
	// Total is what a draw's weights sum to: as declared, or 1 for chances, or nil.
	Total *exact.Rat
	// Outcome is as declared, or else the key.
	Outcome []*Column
	// CountMin and CountMax are one column for a fixed count.
	CountMin, CountMax *Column
	Slot, Nest         *Column

	// Only lists the targets that get the pool's methods. Nil means all.
	Only []string

	Remainder, Independent, Loops bool
	Line, TotalLine               int
}

func (p *Pool) meaning() Meaning {
	total := ""
	if p.Total != nil {
		total = p.Total.String()
	}
	return Meaning{
		Group: roleOfSeveral("group", &p.Group),
		Roles: []Role{
			role("entries", &p.Entries),
			role("slot", &p.Slot).identifying().pairing(),
			roleOfSeveral("outcome", &p.Outcome).identifying().pairing(),
			role("weight", &p.Weight),
			role("min", &p.CountMin).explaining(diag.PoolCount),
			role("max", &p.CountMax).explaining(diag.PoolCount),
			role("nest", &p.Nest).pairing(),
			role("rolls", &p.Rolls),
			role("miss", &p.Miss),
		},
		Settings: []Setting{
			{"total", total},
			flag("remainder", p.Remainder),
			flag("independent", p.Independent),
			flag("loops", p.Loops),
		},
		Only: p.Only,
	}
}

// NamesGroups reports whether the column's values are the names of the groups of its table's pool.
func (t RefTarget) NamesGroups() bool {
	pool := t.Table.Pool
	if pool != nil && pool.Entries != nil {
		return t.IsKey()
	}
	return pool != nil && len(pool.Group) == 1 && pool.Group[0] == t.Column
}

// OutcomeTargets lists the columns that the pool's outcomes can refer to directly.
func (p *Pool) OutcomeTargets() (targets []RefTarget) {
	for _, c := range p.Outcome {
		c.Type.Holds(func(t *Type) bool {
			if t.Kind == KindRef {
				targets = append(targets, t.Ref.AllTargets()...)
			}
			return false
		})
	}
	return lists.Distinct(targets)
}

// OpenedPools lists the other tables to whose groups an outcome of the table's pool can refer, directly or by further refs.
func (t *Table) OpenedPools() (opened []*Table) {
	if t.Pool == nil {
		return nil
	}
	targets := t.Pool.OutcomeTargets()
	for next := 0; next < len(targets); next++ {
		to := targets[next]
		if to.NamesGroups() && to.Table != t {
			opened = append(opened, to.Table)
		}
		if to.Column.Type.Kind == KindRef {
			targets = lists.Distinct(append(targets, to.Column.Type.Ref.AllTargets()...))
		}
	}
	return lists.Distinct(opened)
}

// WonFrom demands that a column's values are outcomes of a pool.
type WonFrom struct {
	// Table has the pool.
	Table *Table
	// Groups and GroupIn name the groups, one of which must give the value. With neither, any will do.
	Groups []string
	// GroupIn is a column whose values name groups: those of all its rows, or
	// where its Table is nil, the one in the same row as the value.
	GroupIn *RefTarget
	// Unless holds for the rows that the demand spares, or is nil.
	Unless Rule
	// Message is the author's advice to a designer, or empty.
	Message string
	Line    int
}
