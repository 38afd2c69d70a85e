package csharp

import (
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
)

// writeTables writes Tables, and each table's key, row and methods.
func (m *model) writeTables(w *writer) {
	w.summary("A game's rule tables. Start from Load. Nothing in them can change, so threads may share them.")
	w.block("public sealed partial class Tables", func() {
		for _, t := range m.tables {
			w.documented("", t.Doc)
			w.member("public "+t.typeName+" "+t.member, t.holder+".Value")
		}
		w.summary("The SHA-256 of the tables' values, in hex.")
		w.line("public string Digest { get; }")
	})
	for _, t := range m.tables {
		if t.id != nil {
			writeID(w, t)
		}
		if t.keys != "" {
			writeNamedKeys(w, t)
		}
		m.writeRecord(w, t.row, emit.RowSummary(t.Table))
		if !t.Constants {
			writeTable(w, t)
		}
	}
}

func writeID(w *writer, t *table) {
	id, under := t.id.name, t.id.under.name
	w.summary("A key of the table %s.", t.Name)
	w.block("public readonly struct "+id+" : IEquatable<"+id+">, IComparable<"+id+">", func() {
		compare, text := "Value.CompareTo(other.Value)", "Value.ToString(System.Globalization.CultureInfo.InvariantCulture)"
		if under == "string" {
			compare, text = "string.CompareOrdinal(Value, other.Value)", "Value"
			w.line("private readonly string? value;")
			w.line("public %s(string value) => this.value = value;", id)
			w.line(`public string Value => value ?? "";`)
		} else {
			w.line("public %s(%s value) => Value = value;", id, under)
			w.line("public %s Value { get; }", under)
		}
		w.line("public int CompareTo(%s other) => %s;", id, compare)
		w.line("public bool Equals(%s other) => Value == other.Value;", id)
		w.line("public override bool Equals(object? obj) => obj is %s other && Equals(other);", id)
		w.line("public override int GetHashCode() => Value.GetHashCode();")
		w.line("public override string ToString() => %s;", text)
		w.line("public static bool operator ==(%s a, %[1]s b) => a.Equals(b);", id)
		w.line("public static bool operator !=(%s a, %[1]s b) => !a.Equals(b);", id)
	})
}

func writeNamedKeys(w *writer, t *table) {
	key, members := t.key.types[0].present(), membersOf(t.keys)
	var names []string
	for _, named := range t.Names {
		names = append(names, claim(members, named.Name))
	}
	w.summary("The named keys of the table %s.", t.Name)
	w.block("public static class "+t.keys, func() {
		for i, named := range t.Names {
			w.member("public static "+key.name+" "+names[i], key.literal(named.Key, members))
		}
	})
}

func writeTable(w *writer, t *table) {
	w.summary("The table %s.", t.Name)
	w.block("public sealed partial class "+t.typeName+" : Table<"+t.row.name+">", func() {
		for _, l := range t.lookups {
			w.line("private readonly %s %s;", l.typ, l.name)
		}
		w.gap()
		w.line("internal %s(PartReader reader)", t.typeName)
		w.block("    : base(reader.Rows(static reader => new "+t.row.name+"(reader)))", func() {
			for _, l := range t.lookups {
				w.line("%s = %s;", l.name, l.value)
			}
		})
		if len(t.Key) > 0 {
			writeGet(w, t)
		}
		for _, x := range t.indexes {
			writeIndex(w, t, x)
		}
		for _, write := range t.methods {
			write(w)
		}
	})
}

func writeGet(w *writer, t *table) {
	s := t.key.signature()
	key, isNumber := t.asNumber(s.packed)
	if !isNumber {
		key = s.packed
	}
	w.summary("Returns the row with that %s, or null.", t.key.prose())
	w.member(s.head(t.row.name+"?", "Get"), "this.key.Get("+key+")")
	w.summary("Get, for a key that is known to exist. Any other is a KeyNotFoundException.")
	w.member(s.head(t.row.name, "MustGet"), "Get("+commas(s.args...)+") ?? throw Missing("+commas(quoted(t.Name), s.packed)+")")
}

func writeIndex(w *writer, t *table, x *index) {
	s := x.signature()
	all := s.head("ValueList<"+t.row.name+">", x.all)
	if x.declared {
		w.summary("Returns the rows with that %s, in sheet order.", x.prose())
		w.member(all, "this."+x.field+".All("+s.packed+")")
	} else if x.one == "" {
		// Only refs need it.
		w.gap()
		w.member(strings.Replace(all, "public", "internal", 1), "this."+x.field+".All("+s.packed+")")
	}
	if x.one != "" {
		w.summary("Returns the row with that %s, or null.", x.prose())
		w.member(s.head(t.row.name+"?", x.one), "this."+x.field+".Get("+s.packed+")")
	}
}
