package typescript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// destination is what following a ref gives: a row, a pool, or several rows.
type destination struct {
	// noun ends the names of the methods that lead to it.
	noun, prose, result string
	// table is the expression for the target's table, and method the name of what finds it there.
	table, method string
	several       bool
	to            *ir.Field
}

func (m *model) destination(target ir.Target) destination {
	t := target.Table
	d := destination{"Row", "the row of " + t.Name, m.row(t), "t." + m.tables[t], "get", false, target.Field}
	switch names := m.indexes[target.Index]; {
	case target.Index == nil:
	case target.Pool:
		d.noun, d.prose, d.result, d.method = "Pool", "the pool of "+t.Name, "rt.Pool<"+m.dropType(t)+">", "pool"
	case names.one != "":
		d.method = names.one
	default:
		d.noun, d.prose, d.result, d.method, d.several = "Rows", "the rows of "+t.Name, listOf(d.result), names.all, true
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

// findSurely is find for a value that load has verified.
func (m *model) findSurely(d destination, t *ir.Type, value string) string {
	if d.several {
		return m.find(d, t, value)
	}
	return fmt.Sprintf("%s ?? rt.missing(%s, %s)", m.find(d, t, value), d.table, value)
}

// selects returns the conditions, of which one holds if the ref's By in a record chooses the target.
func (m *model) selects(ref *ir.Ref, target ir.Target, record, operator string) []string {
	cases := lists.Filter(ref.Cases, func(c ir.Case) bool { return c.Target == target })
	return lists.Map(cases, func(c ir.Case) string {
		return fmt.Sprintf("%s.%s %s %s", record, m.fields[ref.By], operator, m.literal(ref.By.Type, c.Tag))
	})
}

// writeFollowers writes the methods that follow a field's refs.
func (m *model) writeFollowers(w *writer, r *ir.Record, f *ir.Field) {
	field, t := m.fields[f], f.Type
	// A method's name is the field's, less any ID, and then a suffix.
	write := func(summary, suffix, result, value string) {
		stem := cmp.Or(strings.TrimSuffix(strings.TrimSuffix(field, "IDs"), "ID"), field)
		w.method(summary, fmt.Sprintf("%s(t: Tables): %s", m.members[r].Claim(stem+suffix), result), "return "+value+";")
	}
	if t.Kind == ir.KindList && t.Elem.Ref.Followable() && t.Elem.Ref.Single() && !t.Elem.Nullable {
		if d := m.destination(t.Elem.Ref.Targets[0]); !d.several {
			value := fmt.Sprintf("%s.map((key) => %s)", orElse("this."+field, t, "[]"), m.findSurely(d, t.Elem, "key"))
			write(fmt.Sprintf("Returns %s that each of %s refers to.", d.prose, field), d.noun+"s", listOf(d.result), value)
		}
	}
	if !t.Ref.Followable() {
		return
	}
	for _, target := range t.Ref.Targets {
		d, value := m.destination(target), "this."+field
		summary, suffix := fmt.Sprintf("Returns %s that %s refers to", d.prose, field), d.noun
		if t.Ref.Single() && !t.Nullable {
			write(summary+".", suffix, d.result, m.findSurely(d, t, value))
			continue
		}
		if t.Ref.Single() {
			summary += ", unless it is null."
		} else {
			summary, suffix = summary+", if it points there.", "In"+m.types.Tables[target.Table].Member
		}
		if !t.Ref.Single() && target.Index != nil {
			suffix += emit.Words(d.to.Name)
		}
		result, none := d.result+" | undefined", "undefined"
		if d.several {
			result, none = d.result, "[]"
		}
		found := m.find(d, t, value)
		if elsewhere := m.pointsElsewhere(t, target, value, "this"); elsewhere != "" {
			found = fmt.Sprintf("%s ? %s : %s", elsewhere, none, found)
		}
		write(summary, suffix, result, found)
	}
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
	var ways []string
	some := func(list string, elem *ir.Type) {
		if elem.HasRefs() {
			ways = append(ways, fmt.Sprintf("%s.some((e) => %s)", list, m.dangles(elem, "e")))
		}
	}
	switch {
	case t.Ref != nil:
		ways = m.absences(t, value)
	case t.Struct != nil:
		ways = append(ways, fmt.Sprintf("%s(%s, t) !== undefined", m.refCheck(t.Struct), value))
	case t.Union != nil:
		for at, s := range t.Union.Structs {
			if s.HasRefs() {
				inCase := m.dangles(&ir.Type{Kind: ir.KindStruct, Struct: s}, value)
				ways = append(ways, fmt.Sprintf("(%s.$type === %s && %s)", value, caseName(t.Union, at), inCase))
			}
		}
	case t.Key != nil:
		some("[..."+value+".keys()]", t.Key)
		some("[..."+value+".values()]", t.Elem)
	default:
		some(value, t.Elem)
	}
	if t.Nullable {
		return value + " !== null && " + joined(ways, " || ")
	}
	return strings.Join(ways, " || ")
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
