package diff

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// history is the name of a table, a column or a field, and those that it had before.
type history struct {
	name string
	was  []string
}

func tableHistory(t *schema.Table) history { return history{t.Name, t.Was} }

func columnHistory(c *schema.Column) history { return history{c.Name, c.Was} }

// follow returns the old thing that each new one is, and the old ones that are gone.
func follow[T comparable](old, new []T, of func(T) history) (earlier map[T]T, gone []T) {
	earlier, gone = map[T]T{}, slices.Clone(old)
	for _, same := range []func(before, now history) bool{
		func(before, now history) bool { return slices.Contains(now.was, before.name) },
		func(before, now history) bool { return before.name == now.name },
		// The versions may be compared backwards, or be two renames of one name.
		func(before, now history) bool {
			return slices.ContainsFunc(before.was, func(name string) bool { return name == now.name || slices.Contains(now.was, name) })
		},
	} {
		for _, thing := range new {
			if _, paired := earlier[thing]; paired {
				continue
			}
			if at := slices.IndexFunc(gone, func(before T) bool { return same(of(before), of(thing)) }); at >= 0 {
				earlier[thing] = gone[at]
				gone = slices.Delete(gone, at, at+1)
			}
		}
	}
	return earlier, gone
}

// eachTypePair visits two versions of a type, and of each type inside it that both have.
func eachTypePair(old, new *schema.Type, visit func(old, new *schema.Type)) {
	if old == nil || new == nil {
		return
	}
	old, new = old.Plain(), new.Plain()
	visit(old, new)
	eachTypePair(old.Key, new.Key, visit)
	eachTypePair(old.Elem, new.Elem, visit)
	if old.Struct != nil && new.Struct != nil {
		eachColumnPair(old.Struct.Fields, new.Struct.Fields, visit)
	}
	if old.Union != nil && new.Union != nil {
		for _, now := range new.Union.Cases {
			if at := slices.IndexFunc(old.Union.Cases, func(c schema.UnionCase) bool { return c.Tag.Equal(now.Tag) }); at >= 0 {
				eachTypePair(old.Union.Cases[at].Type, now.Type, visit)
			}
		}
	}
}

func eachColumnPair(old, new []*schema.Column, visit func(old, new *schema.Type)) {
	earlier, _ := follow(old, new, columnHistory)
	for _, column := range new {
		if before := earlier[column]; before != nil {
			eachTypePair(before.Type, column.Type, visit)
		}
	}
}

// renamedFields returns the old name of each field inside a type that has a new one.
func renamedFields(old, new *schema.Type) map[*schema.Column]string {
	names := map[*schema.Column]string{}
	eachTypePair(old, new, func(old, new *schema.Type) {
		if old.Struct != nil && new.Struct != nil {
			earlier, _ := follow(old.Struct.Fields, new.Struct.Fields, columnHistory)
			for field, before := range earlier {
				if field.Name != before.Name {
					names[field] = before.Name
				}
			}
		}
	})
	return names
}

// noteRenamedFields names them, since their values are the same and so no row shows it.
func (c *Changes) noteRenamedFields(old, new *schema.Spec) {
	for _, s := range new.Structs {
		before := lists.Find(old.Structs, func(other *schema.Struct) bool { return other.Name == s.Name })
		if before == nil {
			continue
		}
		earlier, _ := follow(before.Fields, s.Fields, columnHistory)
		for _, field := range s.Fields {
			if was := earlier[field]; was != nil && was.Name != field.Name {
				c.note("Field {old} of {struct} is renamed to {new}.", was.Name, s.Name, field.Name)
			}
		}
	}
}
