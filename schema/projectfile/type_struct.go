package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func (l *loader) declareStructs(n *node) {
	for _, entry := range n.Pairs() {
		if !l.checkTypeName(message.New("a struct"), entry) {
			continue
		}
		doc, fields := unwrap(entry.Value, "fields")
		record := &schema.Struct{Name: entry.Key, Doc: doc, Line: entry.Line}
		o := &owner{name: entry.Key, node: fields, record: record, reading: l.spec.Reading}
		record.Fields = l.declareMembers(o, fields)
		l.structs[entry.Key] = o
		l.spec.Structs = append(l.spec.Structs, record)
	}
}

// fieldsIn returns the fields of every struct that a member holds, however deeply, once each.
func (l *loader) fieldsIn(m *member) []*member {
	all := []*member{m}
	var seen []*schema.Struct
	for i := 0; i < len(all); i++ {
		if all[i].Type == nil {
			continue
		}
		for _, t := range within(all[i].Type) {
			if t.Struct != nil && !slices.Contains(seen, t.Struct) {
				seen = append(seen, t.Struct)
				all = append(all, l.structs[t.Struct.Name].members...)
			}
		}
	}
	return all[1:]
}

// maxFields bounds how many fields one value has, since structs that each hold
// two of the next grow as a power of two.
const maxFields = 10_000

func (l *loader) refuseRecursion(m *member) {
	if slices.Contains(l.fieldsIn(m), m) {
		l.fail(m.Line, "The struct {struct} holds itself, through its field {column}.", code(m.owner.name), code(m.Name)).
			hint("Make it a table, and use a ref.")
		m.broken, m.Type = true, nil
	}
}

// propagateBroken marks as broken whatever holds a broken field, or too many fields.
func (l *loader) propagateBroken() {
	sizes := map[*member]int{}
	var size func(*member) int
	size = func(m *member) int {
		if m.broken || sizes[m] > 0 {
			return sizes[m]
		}
		total := 1
		for _, t := range within(m.Type) {
			if t.Struct == nil {
				continue
			}
			record := l.structs[t.Struct.Name]
			for _, field := range record.members {
				total += size(field)
				m.broken = m.broken || field.broken
			}
			m.broken = m.broken || record.partial
		}
		if total > maxFields && !m.broken {
			l.fail(m.Line, "{column} has more than {limit} fields, with those of the structs inside it.",
				code(m.Name), maxFields).Code = diag.Limit
			m.broken = true
		}
		sizes[m] = min(total, maxFields)
		return sizes[m]
	}
	l.eachMember(func(m *member) { size(m) })
	l.eachMember(func(m *member) {
		if by := selector(m.Type); by != nil && l.members[by].broken {
			m.broken = true
		}
	})
}
