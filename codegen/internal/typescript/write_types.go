package typescript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// writeAlternatives declares a type that is one of several.
func writeAlternatives(w *writer, name string, types []string) {
	if joined := strings.Join(types, " | "); len(joined) <= width {
		w.line("export type %s = %s;", name, joined)
		return
	}
	w.line("export type %s =\n  | %s;", name, strings.Join(types, "\n  | "))
}

func (m *model) writeEnum(w *writer, e *ir.Enum) {
	name, members := m.types.Enums[e], emit.NewScope(nil)
	w.blank()
	w.doc("The enum "+e.Name+".", e.Doc)
	writeAlternatives(w, name, lists.Map(e.Members, func(member ir.Member) string { return quote(member.Name) }))
	w.open("export const %s = {", name)
	for _, member := range e.Members {
		w.doc("", member.Doc)
		w.line("%s: %s,", members.Claim(emit.Title(member.Name)), quote(member.Name))
	}
	w.close("} as const;")

	arguments, suffix := name, ""
	if slices.ContainsFunc(e.Members, func(member ir.Member) bool { return member.Number > 1<<53 || member.Number < -1<<53 }) {
		arguments, suffix = name+", bigint", "n"
	}
	w.blank()
	w.doc(fmt.Sprintf("The members of %s, and their numbers.", name), "")
	w.open("export const %s: rt.Enum<%s> = new rt.Enum([", m.enums[e], arguments)
	for _, member := range e.Members {
		w.line("[%s, %d%s],", quote(member.Name), member.Number, suffix)
	}
	w.close("]);")
}

// writeRecord writes the class of a struct, or of a table's rows.
func (m *model) writeRecord(w *writer, r *ir.Record, of *ir.Table, summary string) {
	w.blank()
	w.doc(summary, r.Doc)
	w.open("export class %s {", m.types.Records[r])
	body := []string{"d.record();"}
	for i, f := range r.Fields {
		w.doc("", f.Doc)
		w.line("readonly %s: %s;", m.fields[f], m.fieldType(f))
		body = append(body, fmt.Sprintf("this.%s = %s;", m.fields[f], m.read(f.Type, m.id(f), fmt.Sprintf("d.part(%d)", i))))
	}
	w.method("", "constructor(d: rt.Decoder)", body...)
	for _, f := range r.Fields {
		m.writeFollowers(w, r, f)
	}
	if of != nil && of.Meaning("translations") != nil {
		m.writeTranslator(w, r, of.Meaning("translations"))
	}
	w.close("}")
}

// caseName is what a value's $type holds.
func caseName(u *ir.Union, at int) string { return quote(u.CaseName(at)) }

func (m *model) writeUnion(w *writer, u *ir.Union) {
	name := m.unions[u]
	w.blank()
	w.doc(fmt.Sprintf("What %s holds. Its `$type` tells the cases apart.", m.fields[u.Field]), "")
	writeAlternatives(w, name, lists.Map(lists.UpTo(len(u.Structs)), func(at int) string {
		return fmt.Sprintf("rt.Case<%s, %s>", caseName(u, at), m.types.Records[u.Structs[at]])
	}))
	w.blank()
	w.open("function read%s(d: rt.Decoder): %[1]s {", name)
	w.open("switch (d.choice()) {")
	for at, s := range u.Structs {
		w.line("case %d:", at)
		w.line("  return rt.tagged(%s, new %s(d.part(%d)));", caseName(u, at), m.types.Records[s], at)
	}
	w.line("default:")
	w.line(`  return d.fail("a union has no such case");`)
	w.close("}")
	w.close("}")
}
