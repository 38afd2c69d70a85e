package csharp

import (
	"fmt"
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// writeTypes writes the enums, structs and unions.
func (m *model) writeTypes(w *writer) {
	for _, e := range m.Enums {
		writeEnum(w, m.enumOf[e])
		m.writeEnumValues(w, m.enumOf[e])
	}
	for _, s := range m.Structs {
		m.writeRecord(w, m.recordOf[s], "The struct "+s.Name+".")
	}
	for _, u := range m.Unions {
		in := m.fieldOf[u.Field]
		w.summary("What %s.%s holds: %s. Match and Switch take a function for each.",
			in.record.name, in.name, emit.Listed(m.caseTypes(u), "or"))
		w.block("public interface "+m.unionOf[u].name, func() {})
	}
	if len(m.Unions) > 0 {
		w.summary("Tells the cases of each union apart. When a union gains a case, a call that lacks it no longer compiles.")
		w.block("public static class Unions", func() {
			for _, u := range m.Unions {
				m.writeUnionMethods(w, m.unionOf[u])
			}
		})
	}
}

func writeEnum(w *writer, e *enum) {
	head := "public enum " + e.name
	if slices.ContainsFunc(e.Members, func(v ir.Member) bool { return v.Number < math.MinInt32 || v.Number > math.MaxInt32 }) {
		head += " : long"
	}
	w.documented("The enum "+e.Name+".", e.Doc)
	w.block(head, func() {
		for i, member := range e.Members {
			if member.Doc != "" {
				w.documented("", member.Doc)
			}
			w.line("%s = %d,", e.members[i], member.Number)
		}
	})
}

// writeEnumValues writes what System.Enum would do by reflection, and with the project's own names.
func (m *model) writeEnumValues(w *writer, e *enum) {
	typ := m.unhidden(e.name, membersOf(e.values, "All", "Name", "Parse"))
	members := lists.Map(e.members, func(name string) string { return typ + "." + name })
	w.summary("Lists, names and parses the members of %s.", e.name)
	w.block("public static class "+e.values, func() {
		w.summary("Every member, in the order of their declaration.")
		w.braces("public static ValueList<"+e.name+"> All { get; } = new ValueList<"+e.name+">(new[]", "});", func() {
			for _, member := range members {
				w.line("%s,", member)
			}
		})
		w.summary("Returns the member's name in the sheets.")
		w.braces("public static string Name(this "+e.name+" member) => member switch", "};", func() {
			for i, member := range e.Members {
				w.line("%s => %s,", members[i], quoted(member.Name))
			}
			w.line("_ => %s + (long)member + \")\",", quoted(e.name+"("))
		})
		w.summary("Returns the member of exactly that name, or null.")
		w.braces("public static "+e.name+"? Parse(string name) => name switch", "};", func() {
			for i, member := range e.Members {
				w.line("%s => %s,", quoted(member.Name), members[i])
			}
			w.line("_ => null,")
		})
	})
}

// writeRecord writes a class that reads itself, and the methods that follow its refs.
func (m *model) writeRecord(w *writer, r *record, summary string) {
	head := "public sealed partial class " + r.name
	if r.unions != nil {
		head += " : " + commas(r.unions...)
	}
	w.documented(summary, r.Doc)
	w.block(head, func() {
		w.block("internal "+r.name+"(PartReader reader)", func() {
			if len(r.fields) == 0 {
				w.line("reader.Fields();")
				return
			}
			w.line("PartReader[] fields = reader.Fields();")
			for i, f := range r.fields {
				w.line("%s = %s;", f.name, f.typ.read(fmt.Sprintf("fields[%d]", i)))
			}
		})
		for _, f := range r.fields {
			w.documented("", f.Doc)
			w.line("public %s %s { get; }", f.typ.name, f.name)
		}
		for _, f := range r.followers {
			m.writeFollower(w, f)
		}
		for _, write := range r.methods {
			write(w)
		}
		if r.HasRefs() {
			m.writeRefCheck(w, r)
		}
	})
}

func (m *model) caseTypes(u *ir.Union) []string {
	return lists.Map(u.Structs, func(s *ir.Record) string { return m.recordOf[s].name })
}

// writeUnionMethods writes them as extensions, since IL2CPP cannot always compile a generic method of an interface.
func (m *model) writeUnionMethods(w *writer, u *union) {
	types, names := m.caseTypes(u.Union), emit.NewScope(nil)
	result := emit.NewScope(nil, append(slices.Clone(types), u.name)...).Claim("TResult")
	functions, actions := []string{"this " + u.name + " union"}, []string{"this " + u.name + " union"}
	var handlers []string
	for i, typ := range types {
		name := typ
		if u.Names != nil {
			name = spelled(u.Names[i])
		}
		handlers = append(handlers, names.Claim("on"+name))
		functions = append(functions, "Func<"+commas(typ, result)+"> "+handlers[i])
		actions = append(actions, "Action<"+typ+"> "+handlers[i])
	}
	const unknown = `throw new ArgumentException("It is null, or none of the union's cases.", nameof(union))`
	w.summary("Returns what the function for the case gives.")
	w.braces(fmt.Sprintf("public static %s Match<%[1]s>(%s) => union switch", result, commas(functions...)), "};", func() {
		for i, typ := range types {
			w.line("%s chosen => %s(chosen),", typ, handlers[i])
		}
		w.line("_ => %s,", unknown)
	})
	w.summary("Runs the action for the case.")
	w.block("public static void Switch("+commas(actions...)+")", func() {
		w.block("switch (union)", func() {
			for i, typ := range types {
				w.line("case %s chosen: %s(chosen); break;", typ, handlers[i])
			}
			w.line("default: %s;", unknown)
		})
	})
	w.gap()
	head := "internal static " + u.name + " " + u.reader + "(this PartReader reader)"
	w.braces(head+" => reader.Case(out PartReader chosen) switch", "};", func() {
		for i, typ := range types {
			w.line("%d => new %s(chosen),", i, typ)
		}
		w.line(`_ => throw new NotSupportedException(),`)
	})
}
