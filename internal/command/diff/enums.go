package diff

import (
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// Enum is how one enum differs.
type Enum struct {
	Name string
	// Members has the added and renumbered ones in the new order, then the removed ones.
	Members []Member
}

// Member is a member that came, went or changed its number. The side that lacks it is nil.
type Member struct {
	Name     string
	Change   Change
	Old, New *int64
}

func compareEnums(old, new *schema.Spec) (changed []Enum) {
	successors, continued := enumSuccessors(old, new), map[*schema.Enum]bool{}
	add := func(name string, was, is []schema.EnumValue) {
		if members := compareMembers(was, is); len(members) > 0 {
			changed = append(changed, Enum{name, members})
		}
	}
	for _, e := range old.Enums {
		if now := successors[e]; now != nil {
			continued[now] = true
			add(now.Name, e.Values, now.Values)
		} else {
			add(e.Name, e.Values, nil)
		}
	}
	for _, e := range new.Enums {
		if !continued[e] {
			add(e.Name, nil, e.Values)
		}
	}
	return changed
}

// enumSuccessors pairs enums by name. One whose name is gone has become whatever its columns now have.
func enumSuccessors(old, new *schema.Spec) map[*schema.Enum]*schema.Enum {
	successors := map[*schema.Enum]*schema.Enum{}
	for _, e := range old.Enums {
		successors[e] = lists.Find(new.Enums, func(other *schema.Enum) bool { return other.Name == e.Name })
	}
	earlier, _ := follow(old.Tables, new.Tables, tableHistory)
	for _, table := range new.Tables {
		if before := earlier[table]; before != nil {
			eachColumnPair(before.Columns, table.Columns, func(was, is *schema.Type) {
				if was.Enum != nil && successors[was.Enum] == nil {
					successors[was.Enum] = is.Enum
				}
			})
		}
	}
	return successors
}

func compareMembers(old, new []schema.EnumValue) (changed []Member) {
	left := map[string]*int64{}
	for _, member := range old {
		left[member.Name] = &member.Number
	}
	for _, member := range new {
		switch was := left[member.Name]; {
		case was == nil:
			changed = append(changed, Member{member.Name, Added, nil, &member.Number})
		case *was != member.Number:
			changed = append(changed, Member{member.Name, Changed, was, &member.Number})
		}
		delete(left, member.Name)
	}
	for _, member := range old {
		if was := left[member.Name]; was != nil {
			changed = append(changed, Member{member.Name, Removed, was, nil})
		}
	}
	return changed
}
