package typescript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// destination is what following a ref gives: a row, a pool, or several rows.
type destination struct {
	result string
	// table is the expression for the target's table, and method the name of what finds it there.
	table, method string
	several       bool
	to            *ir.Field
}

func (m *model) destination(target ir.Target) destination {
	t := target.Table
	d := destination{m.row(t), "t." + m.tables[t], "get", false, target.Field}
	switch names := m.indexes[target.Index]; {
	case target.Index == nil:
	case target.Pool:
		d.result, d.method = "rt.Pool<"+m.dropType(t)+">", "pool"
	case target.Finds() == ir.FoundRow:
		d.method = names.one
	default:
		d.result, d.method, d.several = listOf(d.result), names.all, true
	}
	return d
}

// find looks up a value of a ref's type. A ref with several targets has the plain type that they share.
func (m *model) find(d destination, t *ir.Type, value string) string {
	if m.isBigInt(t) && !m.isBigInt(d.to.Type) {
		value = "rt.narrow(" + value + ")"
	}
	if !t.Ref.Single() {
		value = cast(value, m.id(d.to))
	}
	return fmt.Sprintf("%s.%s(%s)", d.table, d.method, value)
}

// mustFind is find for a value that load has verified.
func (m *model) mustFind(d destination, t *ir.Type, value string) string {
	if d.several {
		return m.find(d, t, value)
	}
	return fmt.Sprintf("%s ?? rt.missing(%s, %s)", m.find(d, t, value), d.table, value)
}

// selects returns the conditions, of which one holds if the ref's By in a record chooses the target.
func (m *model) selects(ref *ir.Ref, target ir.Target, record, operator string) []string {
	return lists.Map(ref.Tags(target), func(tag ir.Value) string {
		return fmt.Sprintf("%s.%s %s %s", record, m.fields[ref.By], operator, m.literal(ref.By.Type, tag))
	})
}

// writeFollowers writes the methods that follow a field's refs.
func (m *model) writeFollowers(w *writer, r *ir.Record, f *ir.Field) {
	field, t := m.fields[f], f.Type
	for _, follower := range f.Followers() {
		d, value, reached := m.destination(follower.To), "this."+field, emit.Reached(follower.To)
		summary, result := fmt.Sprintf("Returns %s that %s refers to", reached, field), d.result
		switch {
		case follower.Each:
			summary, result = fmt.Sprintf("Returns %s that each of %s refers to.", reached, field), listOf(d.result)
			value = fmt.Sprintf("%s.map((key) => %s)", orElse(value, t, "[]"), m.mustFind(d, t.Elem, "key"))
		case follower.Branch:
			summary += ", if it points there."
			result, value = m.findIfThere(follower, value)
		case follower.MayMiss():
			summary += ", unless it is null."
			result, value = m.findIfThere(follower, value)
		default:
			summary, value = summary+".", m.mustFind(d, t, value)
		}
		name := emit.FollowerName(follower, field, m.types.Tables[follower.To.Table].Member, emit.Words(d.to.Name))
		w.method(summary, fmt.Sprintf("%s(t: Tables): %s", m.members[r].Claim(name), result), "return "+value+";")
	}
}

// findIfThere is find for a ref that may be null or point elsewhere. It also returns the type of what is found.
func (m *model) findIfThere(f ir.Follower, value string) (result, found string) {
	d, t := m.destination(f.To), f.Field.Type
	result, none := d.result+" | undefined", "undefined"
	if d.several {
		result, none = d.result, "[]"
	}
	found = m.find(d, t, value)
	if elsewhere := m.pointsElsewhere(t, f.To, value, "this"); elsewhere != "" {
		found = fmt.Sprintf("%s ? %s : %s", elsewhere, none, found)
	}
	return result, found
}

// pointsElsewhere is the condition that a ref in a record is null, or that its By chooses another target. It may be empty.
func (m *model) pointsElsewhere(t *ir.Type, target ir.Target, value, record string) string {
	var reasons []string
	if t.Nullable {
		reasons = append(reasons, value+" === null")
	}
	if t.Ref.By != nil {
		reasons = append(reasons, joined(m.selects(t.Ref, target, record, "!=="), " && "))
	}
	return strings.Join(reasons, " || ")
}

// joined puts brackets around several conditions.
func joined(conditions []string, operator string) string {
	if len(conditions) == 1 {
		return conditions[0]
	}
	return "(" + strings.Join(conditions, operator) + ")"
}

// refCheck returns the name of the function that verifies a record's refs, and has it written.
func (m *model) refCheck(r *ir.Record) string {
	if !slices.Contains(m.checked, r) {
		m.checked = append(m.checked, r)
	}
	return "danglingIn" + m.types.Records[r]
}

// writeRefChecks writes the functions that name a field whose ref leads nowhere. One may ask for more.
func (m *model) writeRefChecks(w *writer) {
	for i := 0; i < len(m.checked); i++ {
		r := m.checked[i]
		var body []string
		for _, f := range r.Fields {
			if f.Type.HasRefs() {
				body = append(body, fmt.Sprintf("if (%s) return %s;", m.dangles(f.Type, "r."+m.fields[f]), quote(f.Name)))
			}
		}
		signature := fmt.Sprintf("function %s(r: %s, t: Tables): string | undefined", m.refCheck(r), m.types.Records[r])
		w.method("", signature, append(body, "return undefined;")...)
	}
}

// dangles is the condition that a value in the record r holds a ref that leads nowhere.
func (m *model) dangles(t *ir.Type, value string) string {
	var conditions []string
	some := func(list string, elem *ir.Type) {
		if elem.HasRefs() {
			conditions = append(conditions, fmt.Sprintf("%s.some((e) => %s)", list, m.dangles(elem, "e")))
		}
	}
	switch {
	case t.Ref != nil:
		conditions = m.absences(t, value)
	case t.Struct != nil:
		conditions = append(conditions, fmt.Sprintf("%s(%s, t) !== undefined", m.refCheck(t.Struct), value))
	case t.Union != nil:
		for at, s := range t.Union.Structs {
			if s.HasRefs() {
				inCase := m.dangles(&ir.Type{Kind: ir.KindStruct, Struct: s}, value)
				conditions = append(conditions, fmt.Sprintf("(%s.$type === %s && %s)", value, caseName(t.Union, at), inCase))
			}
		}
	case t.Key != nil:
		some("[..."+value+".keys()]", t.Key)
		some("[..."+value+".values()]", t.Elem)
	default:
		some(value, t.Elem)
	}
	if t.Nullable {
		return value + " !== null && " + joined(conditions, " || ")
	}
	return strings.Join(conditions, " || ")
}

// absences returns the conditions, of which one holds if the place that a ref points to lacks its value.
func (m *model) absences(t *ir.Type, value string) []string {
	all := lists.Map(t.Ref.Targets, func(target ir.Target) string {
		d := m.destination(target)
		absent := m.find(d, t, value) + " === undefined"
		if d.several {
			absent = m.find(d, t, value) + ".length === 0"
		}
		if t.Ref.By == nil {
			return absent
		}
		return fmt.Sprintf("(%s && %s)", joined(m.selects(t.Ref, target, "r", "==="), " || "), absent)
	})
	if t.Ref.By == nil {
		return []string{strings.Join(all, " && ")}
	}
	return all
}
