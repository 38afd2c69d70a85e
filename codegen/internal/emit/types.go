package emit

import (
	"cmp"
	"go/token"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// Types has the names of a program's types, which are the same in each language unless it reserves one.
type Types struct {
	Tables map[*ir.Table]TableNames
	Enums  map[*ir.Enum]string
	// Records has the structs and the tables' rows.
	Records map[*ir.Record]string
}

// TableNames are the names that come with a table.
type TableNames struct {
	// Member is its name among the tables, Type that of its own type, and ID that of its key's.
	// Constants have no Type, and only a table with OwnID has an ID.
	Member, Type, ID string
	// Stem starts the names of its keys' constants.
	Stem string
}

// NameTypes claims names in order of their right to one: what the user named first, and what is derived from that later.
// The tables' Member names are claimed among members, and spell is Pascal or Title.
func NameTypes(p *ir.Program, types, members *Scope, spell func(string) string) Types {
	n := Types{map[*ir.Table]TableNames{}, map[*ir.Enum]string{}, map[*ir.Record]string{}}
	for _, t := range p.Tables {
		if t.RowName != "" {
			n.Records[&t.Record] = types.Claim(rowName(t.RowName, spell))
		}
	}
	for _, e := range p.Enums {
		n.Enums[e] = types.Claim(spell(e.Name))
	}
	for _, s := range p.Structs {
		n.Records[s] = types.Claim(spell(s.Name))
	}
	for _, t := range p.Tables {
		names := TableNames{Member: members.Claim(spell(t.Name))}
		names.Stem = cmp.Or(n.Records[&t.Record], names.Member)
		if t.RowName == "" {
			n.Records[&t.Record] = types.Claim(names.Member + "Row")
		}
		if t.OwnID {
			names.ID = types.Claim(names.Stem + "ID")
		}
		if !t.Constants {
			names.Type = types.Claim(names.Member + "Table")
		}
		n.Tables[t] = names
	}
	return n
}

// FollowerName returns the like of ItemRow, GearRows or PrizeInItems. It takes the names that a language has for the field,
// and for the target's table and column.
func FollowerName(f ir.Follower, field, table, column string) string {
	stem := cmp.Or(strings.TrimSuffix(strings.TrimSuffix(field, "IDs"), "ID"), field)
	switch noun := Pascal(string(f.To.Finds())); {
	case f.Each:
		return stem + noun + "s"
	case !f.Branch:
		return stem + noun
	case f.To.Index == nil:
		return stem + "In" + table
	}
	return stem + "In" + table + column
}

// rowName keeps a row's name as the project file has it, if that can name a type.
func rowName(name string, spell func(string) string) string {
	if token.IsIdentifier(name) && token.IsExported(name) {
		return name
	}
	return spell(name)
}
