package codegen

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
)

// schemaDigest identifies all that a generated package assumes of a snapshot:
// tables, columns, types, keys, refs and meanings. Docs, constraints, indexes
// and the way sheets are read are no part of it, so they can change without a rebuild.
//
// Stored snapshots hold it, so the text that is hashed must never change.
func schemaDigest(spec *schema.Spec) digest {
	hash := sha256.New()
	for _, t := range spec.Tables {
		_, _ = fmt.Fprintf(hash, "%q constants=%t %s key=%s%s\n",
			t.Name, t.Constants, describeColumns(t.Columns), columnNames(t.Key...), describeMeanings(t))
	}
	return digest(hash.Sum(nil))
}

func describeColumns(columns []*schema.Column) string {
	var text strings.Builder
	for _, column := range columns {
		fmt.Fprintf(&text, "%q:%s,", column.Name, describeType(column.Type, column.Type.Nullable()))
	}
	return "{" + text.String() + "}"
}

func describeType(t *schema.Type, nullable bool) string {
	var text string
	switch plain := t.Plain(); plain.Kind {
	case schema.KindEnum:
		for _, member := range plain.Enum.Values {
			text += fmt.Sprintf("%q=%d,", member.Name, member.Number)
		}
		text = "enum{" + text + "}"
	case schema.KindList:
		text = "list<" + describeType(plain.Elem, plain.HoldsNulls()) + ">"
	case schema.KindFlags:
		text = "flags<" + describeType(plain.Elem, plain.HoldsNulls()) + ">"
	case schema.KindMap:
		text = "map<" + describeType(plain.Key, false) + "," + describeType(plain.Elem, plain.HoldsNulls()) + ">"
	case schema.KindStruct:
		text = describeColumns(plain.Struct.Fields)
	case schema.KindUnion:
		for _, s := range unionStructs(plain.Union) {
			text += fmt.Sprintf("%q%s", s.Name, describeColumns(s.Fields))
		}
		text = "union<" + text + ">"
	default:
		text = scalarKinds[plain.Kind].method
	}
	if t.Kind == schema.KindRef {
		text += describeRef(t.Ref)
	}
	if nullable {
		text += "?"
	}
	return text
}

func describeRef(ref *schema.Ref) string {
	var text strings.Builder
	for _, target := range ref.Targets {
		fmt.Fprintf(&text, "->%q.%q", target.Table.Name, target.Column.Name)
	}
	for _, c := range ref.Cases {
		if c.Target != nil {
			fmt.Fprintf(&text, "(%q=%q)->%q.%q", ref.By.Name, ref.By.Type.Text(c.Tag), c.Target.Table.Name, c.Target.Column.Name)
		}
	}
	return text.String()
}

// describeMeanings leaves out what a pool's plans carry.
func describeMeanings(t *schema.Table) (text string) {
	if p := t.Pool; p != nil {
		text += " pool" + columnNames(poolGroup(t)...) + columnNames(p.Entries)
	}
	if l := t.Ladder; l != nil {
		text += " ladder" + columnNames(l.Group...) + columnNames(l.Step, l.Threshold)
	}
	if b := t.Bands; b != nil {
		text += " bands" + columnNames(b.Group...) + columnNames(b.From, b.To) + fmt.Sprint(b.Exclusive)
	}
	if c := t.Chain; c != nil {
		text += " chain" + columnNames(c.Group...) + columnNames(c.Step, c.Chance, c.Fallback)
	}
	if p := t.Pity; p != nil {
		text += " pity" + columnNames(p.Base, p.SoftFrom, p.SoftStep, p.Hard)
	}
	return text
}

// columnNames quotes the names; that of a nil column is empty.
func columnNames(columns ...*schema.Column) string {
	names := make([]string, len(columns))
	for i, column := range columns {
		if column != nil {
			names[i] = column.Name
		}
	}
	return fmt.Sprintf("%q", names)
}
