package odds

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
)

// Thing is something that can be won, paid or got. Two are equal exactly when they are the same thing,
// however they were referred to: a row whose key is a ref is the thing that it refers to.
type Thing struct {
	// Table is nil for an outcome that refers to nothing, and is known by its name alone.
	Table *schema.Table
	// Column is nil for a row that has a key. Otherwise the thing is a value of that column, such as a pool's group.
	Column *schema.Column
	// Name is the row's key, the column's value or the outcome's name.
	Name string
}

// String returns "table/key", or the name of a thing that has no table.
func (t Thing) String() string {
	if t.Table == nil {
		return t.Name
	}
	return t.Table.Name + "/" + t.Name
}

// Box is a group of a table's pool, by its name. The zero Box is none.
type Box struct {
	Table *schema.Table
	Group string
}

// Identify returns the thing that a cell's value, or a part of it, stands for. If the value
// refers to a group of a pool, it returns that too.
func (o *Odds) Identify(part schema.Part) (Thing, Box) {
	if found := o.identities(part); len(found) > 0 {
		return found[0].thing, found[0].box
	}
	return Thing{}, Box{}
}

// RowThing returns the thing that a row of a table with a key is.
func (o *Odds) RowThing(t *schema.Table, row int) Thing {
	rows := o.build.Rows(t)
	if len(t.Key) == 1 {
		thing, _ := o.Identify(rows.Part(row, t.Key[0]))
		return thing
	}
	return Thing{Table: t, Name: rows.Name(row, t.Key)}
}

// identity is one thing that a value may stand for.
type identity struct {
	thing Thing
	// row is the thing's row, or -1.
	row int
	// box is the first group of a pool that lies on the way to the thing.
	box Box
	// vague marks a value that neither refers to anything nor names a row.
	vague bool
}

// identities follows a value's refs to their end. It finds several only for a value that is in several of a ref's targets.
func (o *Odds) identities(part schema.Part) (found []identity) {
	if !part.Value.IsSet() {
		return nil
	}
	text := part.Type.Text(part.Value)
	if part.Type.Kind != schema.KindRef {
		return []identity{o.ownIdentity(part, text)}
	}
	targets := part.Type.Ref.TargetsFor(part.By)
	for _, target := range targets {
		rows := o.build.Rows(target.Table)
		if row, exists := rows.Column(target.Column).Index().Find(part.Value); exists {
			for _, id := range o.identities(rows.Part(row, target.Column)) {
				found = append(found, id.reachedBy(target, text))
			}
		}
	}
	switch {
	case len(found) > 0:
		return found
	case len(targets) == 0:
		return []identity{{thing: Thing{Name: part.Type.Ref.By.Type.Text(part.By) + "/" + text}, row: -1, vague: true}}
	}
	// The row is missing, or could not be read.
	missing := identity{thing: Thing{Table: targets[0].Table, Column: targets[0].Column, Name: text}, row: -1}
	return []identity{missing.reachedBy(targets[0], text)}
}

func (id identity) reachedBy(target schema.RefTarget, text string) identity {
	id.vague = false
	if target.NamesGroups() {
		id.box = Box{target.Table, text}
	}
	return id
}

// ownIdentity identifies a value that is no ref.
func (o *Odds) ownIdentity(part schema.Part, text string) identity {
	t := o.owners()[part.Column]
	switch {
	case t == nil || part.Type != part.Column.Type:
	case len(t.Key) == 1 && t.Key[0] == part.Column:
		return identity{thing: Thing{Table: t, Name: text}, row: part.Row}
	case namesRows(schema.RefTarget{Table: t, Column: part.Column}) && len(t.Key) > 0:
		return identity{thing: Thing{Table: t, Name: o.build.Rows(t).Name(part.Row, t.Key)}, row: part.Row}
	case namesRows(schema.RefTarget{Table: t, Column: part.Column}):
		return identity{thing: Thing{Table: t, Column: part.Column, Name: text}, row: part.Row}
	case t.Pool != nil && slices.Equal(t.Pool.Outcome, []*schema.Column{part.Column}):
		return identity{thing: Thing{Name: text}, row: -1, vague: true}
	}
	return identity{thing: Thing{Table: t, Column: part.Column, Name: text}, row: -1, vague: true}
}

func columnOwners(spec *schema.Spec) map[*schema.Column]*schema.Table {
	owners := map[*schema.Column]*schema.Table{}
	for _, t := range spec.Tables {
		for _, c := range t.Columns {
			owners[c] = t
		}
	}
	return owners
}

// fullName tells a thing from those of other columns that have its name.
func (t Thing) fullName() string {
	if t.Table == nil || t.Column == nil {
		return t.String()
	}
	return strings.Replace(t.String(), "/", "."+t.Column.Name+"/", 1)
}
