package wire

import (
	"fmt"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// meanings says what the fingerprint has of each. It leaves out what a pool's plans carry.
var meanings = map[string]struct {
	grouped bool
	roles   []string
	setting string
	// unseen says that its code needs only the columns, so that a snapshot says nothing of it.
	unseen bool
}{
	"pool":   {grouped: true, roles: []string{"entries"}},
	"ladder": {grouped: true, roles: []string{"step", "threshold"}},
	"bands":  {grouped: true, roles: []string{"from", "to"}, setting: "exclusive"},
	"chain":  {grouped: true, roles: []string{"step", "chance", "fallback"}},
	"pity":   {roles: []string{"base", "softFrom", "softStep", "hard"}},

	"translations": {unseen: true},
}

// description is the text whose hash is the fingerprint. It has all that generated code
// assumes of a snapshot: tables, columns, types, keys, refs and meanings. Docs, constraints,
// indexes and the way sheets are read are no part of it, so they can change without a rebuild.
//
// Stored snapshots hold the fingerprint, so the text must never change.
type description struct {
	text []byte
	// err is set if a type or a meaning has no form in a snapshot.
	err error
}

func (d *description) add(format string, args ...any) { d.text = fmt.Appendf(d.text, format, args...) }

func describe(p *ir.Program) (d description) {
	for _, t := range p.Tables {
		d.add("%q constants=%t %s key=%q", t.Name, t.Constants, d.record(&t.Record), names(t.Key))
		for _, m := range t.Meanings {
			d.meaning(m)
		}
		d.add("\n")
	}
	return d
}

func (d *description) record(r *ir.Record) (text string) {
	for _, f := range r.Fields {
		text += fmt.Sprintf("%q:%s,", f.Name, d.typeOf(f.Type))
	}
	return "{" + text + "}"
}

func (d *description) typeOf(t *ir.Type) (text string) {
	switch t.Kind {
	case ir.KindEnum:
		for _, member := range t.Enum.Members {
			text += fmt.Sprintf("%q=%d,", member.Name, member.Number)
		}
		text = "enum{" + text + "}"
	case ir.KindList, ir.KindFlags:
		text = fmt.Sprintf("%s<%s>", t.Kind, d.typeOf(t.Elem))
	case ir.KindMap:
		text = fmt.Sprintf("map<%s,%s>", d.typeOf(t.Key), d.typeOf(t.Elem))
	case ir.KindStruct:
		text = d.record(t.Struct)
	case ir.KindUnion:
		for _, s := range t.Union.Structs {
			text += fmt.Sprintf("%q%s", s.Name, d.record(s))
		}
		text = "union<" + text + ">"
		if t.Union.Names != nil {
			text += fmt.Sprintf("%q", t.Union.Names)
		}
	default:
		text = scalars[t.Kind]
		if text == "" {
			d.err = message.Error("a snapshot cannot hold the type {type}", t.Kind)
		}
	}
	if t.Ref != nil {
		text += describeRef(t.Ref)
	}
	if t.Nullable {
		text += "?"
	}
	return text
}

func describeRef(ref *ir.Ref) (text string) {
	for _, c := range ref.Cases {
		text += fmt.Sprintf("(%q=%q)->%q.%q", ref.By.Name, c.Text, c.Target.Table.Name, c.Target.Field.Name)
	}
	if ref.By == nil {
		for _, target := range ref.Targets {
			text += fmt.Sprintf("->%q.%q", target.Table.Name, target.Field.Name)
		}
	}
	return text
}

func (d *description) meaning(m *ir.Meaning) {
	form, known := meanings[m.Name]
	if !known {
		d.err = message.Error("a snapshot cannot hold a table that has {meaning:code}", m.Name)
	}
	if form.unseen {
		return
	}
	d.add(" %s", m.Name)
	if form.grouped {
		d.add("%q", names(m.Group))
	}
	d.add("%q%s", names(lists.Map(form.roles, m.Field)), m.Settings[form.setting])
	// These are written only where they are used, so that other projects keep their fingerprints.
	if m.Field("featured") != nil {
		d.add(" featured%q", names([]*ir.Field{m.Field("featured"), m.Field("guarantee")}))
	}
	if m.Has("overlaps") {
		d.add(" overlaps")
	}
}

// names gives an empty name to a nil field.
func names(fields []*ir.Field) []string {
	all := make([]string, len(fields))
	for i, f := range fields {
		if f != nil {
			all[i] = f.Name
		}
	}
	return all
}
