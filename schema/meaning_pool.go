package schema

import (
	"strconv"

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
	// Rolls and Miss are the row's own columns. Miss needs Entries.
	Rolls, Miss *Column
	// FixedRolls is the rolls of every draw, where no column gives them. 0 means one.
	FixedRolls int64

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

	// Worth is what one unit of an entry's prize is worth, or nil.
	Worth Formula
	// WorthText is that formula as it was written.
	WorthText string

	Remainder, Independent, Loops bool
	// Distinct keeps a draw's rolls from picking an entry twice.
	Distinct bool
	// ZeroShares gives the entries of weight 0 equal shares of what the others leave of the total.
	ZeroShares bool
	// Sequence has negative rolls take the entries in order, each as many times as its weight.
	Sequence bool
	// Through has the odds open the outcomes that are groups of other tables' pools.
	// With ThroughOnce too, such a group is opened once, and the count multiplies what it gives.
	Through, ThroughOnce bool

	Line, TotalLine, WorthLine int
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
			{"fixedRolls", strconv.FormatInt(p.FixedRolls, 10)},
			flag("distinct", p.Distinct),
			flag("zeroShares", p.ZeroShares),
			flag("sequence", p.Sequence),
			flag("through", p.Through),
			flag("throughOnce", p.ThroughOnce),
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

// PrizeTargets lists the columns that the pool's outcomes can refer to, directly or by further refs.
func (p *Pool) PrizeTargets() []RefTarget {
	targets := p.OutcomeTargets()
	for next := 0; next < len(targets); next++ {
		if t := targets[next].Column.Type; t.Kind == KindRef {
			targets = lists.Distinct(append(targets, t.Ref.AllTargets()...))
		}
	}
	return targets
}

// OpenedPools lists the other tables to whose groups an outcome of the table's pool can refer.
func (t *Table) OpenedPools() (opened []*Table) {
	if t.Pool == nil {
		return nil
	}
	for _, to := range t.Pool.PrizeTargets() {
		if to.NamesGroups() && to.Table != t {
			opened = append(opened, to.Table)
		}
	}
	return opened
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
	// When is the opposite of that, as it was written.
	When string
	// Message is the author's advice to a designer, or empty.
	Message string
	Line    int
}
