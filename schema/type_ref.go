package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Ref says where a reference's value must be found.
type Ref struct {
	// Targets lists the places, any one of which will do. A tagged ref has Cases instead.
	Targets []RefTarget
	// By is the sibling column or field whose value selects one of Cases.
	By    *Column
	Cases []RefCase
	// Plain is the type that all the targets share: never a ref, never optional.
	Plain *Type
	// None is the cell's text that means null, or empty.
	None string
}

// RefTarget is a column that references point into.
type RefTarget struct {
	Table  *Table
	Column *Column
}

// IsKey reports whether the column is its table's whole key.
func (t RefTarget) IsKey() bool { return len(t.Table.Key) == 1 && t.Table.Key[0] == t.Column }

// RefCase is where a tagged ref points for one value of its By column.
type RefCase struct {
	Tag Value
	// Target is nil where any value, or a blank, will do.
	Target *RefTarget
}

// String returns "items" for a table's key, else "rewards.package".
func (t RefTarget) String() string {
	if t.IsKey() {
		return t.Table.Name
	}
	return t.Table.Name + "." + t.Column.Name
}

// Case returns a tagged ref's case for a value of its By column, or nil.
func (r *Ref) Case(by Value) *RefCase {
	if at := slices.IndexFunc(r.Cases, func(c RefCase) bool { return c.Tag.Equal(by) }); at >= 0 {
		return &r.Cases[at]
	}
	return nil
}

// TargetsFor returns where a value must be found: for a tagged ref, given its By column's value.
func (r *Ref) TargetsFor(by Value) []RefTarget {
	if c := r.Case(by); c != nil && c.Target != nil {
		return []RefTarget{*c.Target}
	}
	return r.Targets
}

// AllTargets lists every place that the ref can point into.
func (r *Ref) AllTargets() []RefTarget {
	targets := slices.Clone(r.Targets)
	for _, c := range r.Cases {
		if c.Target != nil && !slices.Contains(targets, *c.Target) {
			targets = append(targets, *c.Target)
		}
	}
	return targets
}

// A ref only parses. For all else its values are of its plain type.
func init() {
	behaviours[KindRef] = behaviour{
		name: func(t *Type) string {
			if t.Ref.By != nil {
				return "ref"
			}
			return "ref<" + strings.Join(lists.Map(t.Ref.Targets, RefTarget.String), "|") + ">"
		},
		wants: func(t *Type) message.Text {
			if targets := t.Ref.AllTargets(); len(targets) > 0 {
				return message.New("a reference to {targets:or}", targets)
			}
			return t.Ref.Plain.wanted()
		},
		parse: parseOrNone,
		quick: func(p *parser, t *Type) quickReader { return p.quick(t.Ref.Plain) },
		nullable: func(t *Type) bool {
			return t.Ref.None != "" || t.Ref.By != nil && t.Ref.By.Type.canSelectNothing() ||
				slices.ContainsFunc(t.Ref.Cases, func(c RefCase) bool { return c.Target == nil })
		},
		// Whether a tagged ref may be blank depends on its tag, which the ref check knows.
		blank: func(t *Type, _ *Vector) (Value, bool) { return Null(), t.Ref.By != nil },
	}
}
