package schema

import (
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Meaning is a pool, a ladder or the like, in the form that they all share.
// Whatever treats them alike walks a table's Meanings and lists none.
type Meaning struct {
	// Name is the setting that declares it, such as "pool".
	Name string
	// Group holds the columns that part the rows into groups.
	Group Role
	// Roles lists every other role, filled or not, in a fixed order.
	Roles []Role
	// Settings lists the other choices that decide how the rows are taken.
	Settings []Setting
	// Only lists the targets that get the meaning's methods. Nil means all.
	Only []string
}

// Role is the part that some columns play in a meaning, such as "weight".
type Role struct {
	Name string
	// Columns is empty if none plays it. Under a pool's `entries`, they may be fields of its struct.
	Columns []*Column
	// Identifies says that the role tells a row from the others of its group.
	Identifies bool
	// Pairs says that, where a table has no key, rows that agree in the group and
	// in every such role are one row in two versions of the table.
	Pairs bool
	// Explains lists the problems that are shown with the role's cells.
	Explains []diag.Code
	// Separable says that a target can have the meaning without some of the role's columns.
	Separable bool

	// assign changes the declaration that the role was read from.
	assign func([]*Column)
}

// Setting is a meaning's choice that names no column.
type Setting struct{ Name, Value string }

// meaningKinds is the one list of the meanings.
var meaningKinds = []meaningKind{
	kindOfMeaning("pool", func(t *Table) **Pool { return &t.Pool }, (*Pool).meaning),
	kindOfMeaning("ladder", func(t *Table) **Ladder { return &t.Ladder }, (*Ladder).meaning),
	kindOfMeaning("bands", func(t *Table) **Bands { return &t.Bands }, (*Bands).meaning),
	kindOfMeaning("chain", func(t *Table) **Chain { return &t.Chain }, (*Chain).meaning),
	kindOfMeaning("pity", func(t *Table) **Pity { return &t.Pity }, (*Pity).meaning),
	kindOfMeaning("translations", func(t *Table) **Translations { return &t.Translations }, (*Translations).meaning),
}

// meaningKind reaches one of a table's fields, whatever its type.
type meaningKind struct {
	name string
	of   func(*Table) (m Meaning, declared bool)
	// detach gives a copy of a table a declaration of its own, and drop takes it away.
	detach, drop func(*Table)
}

func kindOfMeaning[T any](name string, field func(*Table) **T, meaning func(*T) Meaning) meaningKind {
	return meaningKind{
		name: name,
		of: func(t *Table) (Meaning, bool) {
			if *field(t) == nil {
				return Meaning{}, false
			}
			m := meaning(*field(t))
			m.Name = name
			return m, true
		},
		detach: func(t *Table) { *field(t) = new(**field(t)) },
		drop:   func(t *Table) { *field(t) = nil },
	}
}

// MeaningNames lists the settings that declare a meaning.
func MeaningNames() []string {
	return lists.Map(meaningKinds, func(kind meaningKind) string { return kind.name })
}

// Meanings returns those that the table declares, in the order of MeaningNames.
func (t *Table) Meanings() (meanings []Meaning) {
	for _, kind := range meaningKinds {
		if m, declared := kind.of(t); declared {
			meanings = append(meanings, m)
		}
	}
	return meanings
}

// Columns returns every column that has a role, the group's first.
func (m Meaning) Columns() []*Column {
	columns := slices.Clone(m.Group.Columns)
	for _, r := range m.Roles {
		columns = append(columns, r.Columns...)
	}
	return columns
}

func role(name string, column **Column) Role {
	r := Role{Name: name, assign: func(columns []*Column) { *column = columns[0] }}
	if *column != nil {
		r.Columns = []*Column{*column}
	}
	return r
}

func roleOfSeveral(name string, columns *[]*Column) Role {
	return Role{Name: name, Columns: *columns, assign: func(others []*Column) { *columns = others }}
}

func (r Role) identifying() Role {
	r.Identifies = true
	return r
}

func (r Role) pairing() Role {
	r.Pairs = true
	return r
}

func (r Role) explaining(codes ...diag.Code) Role {
	r.Explains = codes
	return r
}

func flag(name string, on bool) Setting { return Setting{name, strconv.FormatBool(on)} }
