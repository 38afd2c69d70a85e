package wire

import (
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// part is a table, a column, a field, a union's case, or what a list or a map holds.
// In format 2 each has its own values and texts.
type part struct {
	name  string
	was   []string
	kind  string
	rules []rule
	parts []*part
	blank *part
	// number is set once all the parts are made.
	number int

	// plain is the part's type without its null. A table has none.
	plain    ir.Type
	nullable bool
	data     Body
}

// rule is something that generated code relies on. A lenient one is compared only if both sides have it.
type rule struct {
	name    string
	lenient bool
	parts   []*part
}

// tree holds the parts of a program's tables.
type tree struct {
	tables  []*part
	columns map[*ir.Field]*part
	// withBlanks is set for a program's own schema.
	withBlanks bool
}

func newTree(p *ir.Program, withBlanks bool) *tree {
	t := &tree{columns: map[*ir.Field]*part{}, withBlanks: withBlanks}
	// A ref may point to a later table, so each column has its part before any is filled in.
	for _, table := range p.Tables {
		for _, f := range table.Fields {
			t.columns[f] = new(part)
		}
	}
	t.tables = lists.Map(p.Tables, t.table)
	return t
}

func (t *tree) table(from *ir.Table) *part {
	p := &part{name: from.Name, was: from.Was, kind: "table", parts: t.all(from.Fields)}
	if from.Constants {
		p.kind = "constants"
	}
	t.fillFields(from.Fields, t.columns)
	p.rules = []rule{{name: "key", parts: t.all(from.Key)}}
	for _, m := range from.Meanings {
		p.rules = append(p.rules, t.meaningRules(m)...)
	}
	return p
}

func (t *tree) all(columns []*ir.Field) []*part {
	return lists.Map(columns, func(f *ir.Field) *part { return t.columns[f] })
}

// meaningRules says what the fingerprint does of a meaning.
func (t *tree) meaningRules(m *ir.Meaning) []rule {
	form, rules := meanings[m.Name], []rule{{name: m.Name}}
	if form.unseen {
		return nil
	}
	if form.grouped {
		rules[0].parts = t.all(m.Group)
	}
	for _, role := range slices.Concat(form.roles, []string{"featured", "guarantee"}) {
		if m.Field(role) != nil {
			rules = append(rules, rule{name: m.Name + "." + role, parts: t.all(m.Roles[role])})
		}
	}
	for _, setting := range []string{"exclusive", "overlaps"} {
		if m.Has(setting) {
			rules = append(rules, rule{name: m.Name + "." + setting})
		}
	}
	return rules
}

// fillFields describes a record's fields, given the empty part of each.
func (t *tree) fillFields(fields []*ir.Field, parts map[*ir.Field]*part) {
	for _, f := range fields {
		p := parts[f]
		p.name, p.was = f.Name, f.Was
		t.fill(p, f.Type, parts)
		if t.withBlanks && f.Blank != nil {
			p.blank = (&tree{}).fill(new(part), f.Type, nil)
			p.blank.write(*f.Blank)
		}
	}
}

// fill describes a type, given the parts of the fields beside it. A blank's tree has no columns, and gives no rules.
func (t *tree) fill(p *part, of *ir.Type, beside map[*ir.Field]*part) *part {
	p.kind, p.nullable, p.plain = string(of.Kind), of.Nullable, *of
	p.plain.Nullable = false
	switch {
	case of.Struct != nil:
		fields := map[*ir.Field]*part{}
		for _, f := range of.Struct.Fields {
			fields[f] = new(part)
			p.parts = append(p.parts, fields[f])
		}
		t.fillFields(of.Struct.Fields, fields)
	case of.Union != nil:
		for i, s := range of.Union.Structs {
			chosen := &part{name: s.Name}
			if of.Union.Names != nil {
				chosen.name = of.Union.Names[i]
			}
			p.parts = append(p.parts, t.fill(chosen, &ir.Type{Kind: ir.KindStruct, Struct: s}, nil))
		}
	case of.Key != nil:
		p.parts = []*part{t.fill(new(part), of.Key, beside), t.fill(new(part), of.Elem, beside)}
	case of.Elem != nil:
		p.parts = []*part{t.fill(new(part), of.Elem, beside)}
	}
	switch {
	case t.columns == nil:
	case of.Ref != nil:
		p.rules = t.refRules(of.Ref, beside)
	case of.Union != nil:
		p.rules = unionRules(of.Union, p.parts, beside)
	}
	return p
}

func (t *tree) refRules(ref *ir.Ref, beside map[*ir.Field]*part) []rule {
	if ref.By == nil {
		return []rule{{name: "ref", parts: lists.Map(ref.Targets, func(to ir.Target) *part { return t.columns[to.Field] })}}
	}
	rules := []rule{{name: "by", parts: []*part{beside[ref.By]}}}
	for _, c := range ref.Cases {
		rules = append(rules, caseRule(c.Text, t.columns[c.Target.Field]))
	}
	for _, tag := range ref.Free {
		rules = append(rules, caseRule(tag))
	}
	return rules
}

func unionRules(u *ir.Union, structs []*part, beside map[*ir.Field]*part) []rule {
	if u.By == nil {
		return nil
	}
	rules := []rule{{name: "by", parts: []*part{beside[u.By]}}}
	for i, tag := range u.Tags {
		if at := slices.Index(u.Structs, u.Cases[i]); at >= 0 {
			rules = append(rules, caseRule(tag, structs[at]))
		} else {
			rules = append(rules, caseRule(tag))
		}
	}
	return rules
}

// caseRule is lenient, so that a case can come and go with an enum's member.
func caseRule(tag string, to ...*part) rule { return rule{"to " + tag, true, to} }

// write appends a byte or more to the part's own values.
func (p *part) write(v ir.Value) {
	if p.nullable {
		if v.IsNull() {
			p.data.count(0)
			return
		}
		p.data.count(1)
	}
	switch {
	case p.plain.Union != nil:
		at := slices.Index(p.plain.Union.Structs, p.plain.Union.Cases[v.Case()])
		p.data.count(at)
		p.parts[at].write(v)
	case p.plain.Struct != nil:
		p.data.count(0)
		for i, field := range p.parts {
			field.write(v.Part(i))
		}
	case p.plain.Elem != nil:
		p.data.count(v.Len() / len(p.parts))
		for i := range v.Len() {
			p.parts[i%len(p.parts)].write(v.Part(i))
		}
	default:
		p.data.value(&p.plain, v)
	}
}

func (p *part) writeTable(t *ir.Table) {
	p.data.count(t.Len)
	p.data.values = append(p.data.values, make([]byte, t.Len)...)
	if t.Pool() != nil {
		p.data.plans(t.Plans)
	}
	for i, column := range p.parts {
		for row := range t.Len {
			column.write(t.At(row, i))
		}
	}
}

// list appends the part and all within it, in the order of the file.
func (p *part) list(all []*part) []*part {
	p.number = len(all)
	all = append(all, p)
	if p.blank != nil {
		all = p.blank.list(all)
	}
	for _, inner := range p.parts {
		all = inner.list(all)
	}
	return all
}
