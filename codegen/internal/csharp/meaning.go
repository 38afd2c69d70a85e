package csharp

import (
	"fmt"
	"strconv"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// meanings has the function that gives each meaning its form in C#.
// It adds the table's lookups, and returns what writes its methods.
var meanings = map[string]func(*model, *table, *ir.Meaning) func(*writer){
	"pool":   (*model).pool,
	"ladder": (*model).ladder,
	"bands":  (*model).bands,
	"chain":  (*model).chain,
	"pity":   (*model).pity,

	"translations": (*model).translations,
}

func (m *model) addMeanings(t *table) {
	for _, declared := range t.Meanings {
		form := meanings[declared.Name]
		if form == nil {
			m.err = message.Error("C# cannot be generated for a table that has {meaning:code}", declared.Name)
			return
		}
		t.methods = append(t.methods, form(m, t, declared))
	}
}

// role returns the field that has a role, or nil.
func (m *model) role(of *ir.Meaning, name string) *field { return m.fieldOf[of.Field(name)] }

// addGroups adds a lookup of one of the library's classes for each group. Its constructor takes the rows and the arguments.
func (t *table) addGroups(name string, by tuple, class string, args ...string) {
	t.addFinder(name, "OfGroups", by, class, "static rows => new "+class+"(rows, "+commas(args...)+")")
}

// writeAccess writes the method that returns what a group has.
func writeAccess(w *writer, name, noun, class, lookup string, by tuple) {
	if len(by.fields) == 0 {
		w.summary("Returns the table's %s, or null if it has no rows.", noun)
	} else {
		w.summary("Returns the %s of that %s, or null.", noun, by.prose())
	}
	s := by.signature()
	w.member(s.head(class+"?", name), "this."+lookup+".Get("+s.packed+")")
}

// search returns the head of a method that looks for a value in a group, and its call of the group's own method.
func search(result, name, lookup, method string, by tuple, param string, t *csType) (head, call string) {
	s := by.signature()
	arg := s.add(param, t)
	return s.head(result, name), fmt.Sprintf("this.%s.Get(%s)?.%s(%s)", lookup, s.packed, method, arg)
}

// poolArguments returns the type arguments of a table's pools and of their drops.
func (m *model) poolArguments(t *table) string {
	if entries := m.role(t.Pool(), "entries"); entries != nil {
		return "<" + commas(t.row.name, entries.typ.present().elem.name) + ">"
	}
	return "<" + t.row.name + ">"
}

func (m *model) pool(t *table, of *ir.Meaning) func(*writer) {
	by, pool, drop := m.tuple(of.Group), "Pool"+m.poolArguments(t), "Drop"+m.poolArguments(t)
	args := commas("reader", "rows", by.getter())
	if entries := m.role(of, "entries"); entries != nil {
		args = commas(args, ofRow(entries.as(entries.typ.present())))
	}
	t.lookups = append(t.lookups, lookup{"Finder<" + commas(by.typeName(), pool) + ">", "pools", pool + ".ReadAll(" + args + ")"})
	return func(w *writer) {
		writeAccess(w, "Pool", "pool", pool, "pools", by)
		if len(of.Group) == 0 {
			w.summary("Gives " + emit.PoolOpen + ".")
			w.member("public Opening<"+drop+"> Open(IRandomSource source)", "Pool()?.Open(source) ?? default")
			w.summary("Returns " + emit.PoolPick + ", or null if nothing is won.")
			w.member("public "+drop+"? Pick(IRandomSource source)", "Pool()?.Pick(source)")
		}
	}
}

func (m *model) ladder(t *table, of *ir.Meaning) func(*writer) {
	by, step, threshold := m.tuple(of.Group), m.role(of, "step"), m.role(of, "threshold")
	number, value, row := step.typ.present(), threshold.typ.plain(), t.row.name+"?"
	t.addGroups("ladders", by, "Ladder<"+commas(number.name, value.name, t.row.name)+">",
		ofRow(step.as(number)), ofRow(threshold.as(value)))
	return func(w *writer) {
		w.summary("Returns "+emit.LadderAt+", or null.", threshold.name)
		w.member(search(row, "At", "ladders", "At", by, "Value", value))
		w.summary("Returns "+emit.LadderNext+", or null.", threshold.name)
		w.member(search(row, "Next", "ladders", "Next", by, "Value", value))
		w.summary("Returns " + emit.LadderStep + ", or null.")
		w.member(search(row, "Step", "ladders", "Step", by, "Step", number))
	}
}

func (m *model) bands(t *table, of *ir.Meaning) func(*writer) {
	by, from, to := m.tuple(of.Group), m.role(of, "from"), m.role(of, "to")
	value, exclusive, overlaps := from.typ.plain(), of.Has("exclusive"), of.Has("overlaps")
	end := to.asNullable(value)
	if !exclusive && to.Type.Kind == ir.KindDate {
		// Any time of the last day is in the band. The midnight after it may be past the last that .NET has.
		end += " + new TimeSpan(TimeSpan.TicksPerDay - 1)"
	}
	t.addGroups("bands", by, "Bands<"+commas(value.name, t.row.name)+">", ofRow(from.asNullable(value)), ofRow(end),
		"exclusive: "+strconv.FormatBool(exclusive), "overlaps: "+strconv.FormatBool(overlaps))
	return func(w *writer) {
		if overlaps {
			head, call := search("IEnumerable<"+t.row.name+">", "AllAt", "bands", "AllAt", by, "Value", value)
			w.summary("Gives " + emit.BandsAllAt + ".")
			w.member(head, call+" ?? Array.Empty<"+t.row.name+">()")
			return
		}
		name := "At"
		if t.Meaning("ladder") != nil {
			name = "BandAt"
		}
		w.summary("Returns " + emit.BandAt + ", or null.")
		w.member(search(t.row.name+"?", name, "bands", "At", by, "Value", value))
	}
}

func (m *model) chain(t *table, of *ir.Meaning) func(*writer) {
	by, step, fallback := m.tuple(of.Group), m.role(of, "step"), "null"
	number := step.typ.present()
	if back := m.role(of, "fallback"); back != nil {
		fallback = back.asNullable(number)
	}
	class := "Chain<" + commas(number.name, t.row.name) + ">"
	t.addGroups("chains", by, class, ofRow(step.as(number)), ofRow(m.roleAs(of, "chance", ir.KindChance)), ofRow(fallback))
	return func(w *writer) { writeAccess(w, "Chain", "chain", class, "chains", by) }
}

// roleAs is a row's value in a role, or the kind's zero if no column has the role.
func (m *model) roleAs(of *ir.Meaning, role string, kind ir.Kind) string {
	if f := m.role(of, role); f != nil {
		return f.as(m.scalarType(kind))
	}
	return "default"
}

func (m *model) pity(t *table, of *ir.Meaning) func(*writer) {
	t.addFinder("pities", "OfRows", t.key, "Pity", ofRow("new Pity("+commas(m.roleAs(of, "base", ir.KindChance),
		m.roleAs(of, "softFrom", ir.KindInt), m.roleAs(of, "softStep", ir.KindChance), m.roleAs(of, "hard", ir.KindInt))+")"))
	if of.Field("featured") != nil {
		t.addFinder("featured", "OfRows", t.key, "Featured",
			ofRow("new Featured("+commas(m.roleAs(of, "featured", ir.KindChance), m.roleAs(of, "guarantee", ir.KindInt))+")"))
	}
	return func(w *writer) {
		s := t.key.signature()
		w.summary("Returns "+emit.PityBanner+", or null.", t.key.prose())
		w.member(s.head("Pity?", "Pity"), "this.pities.Get("+s.packed+")")
		if of.Field("featured") != nil {
			w.summary("Returns "+emit.PityFeatured+", or null.", t.key.prose())
			w.member(s.head("Featured?", "Featured"), "this.featured.Get("+s.packed+")")
		}
	}
}

func (m *model) translations(t *table, of *ir.Meaning) func(*writer) {
	source, in, text := m.role(of, "source"), t.row.members.Claim("In"), m.scalarType(ir.KindString)
	languages := []string{quoted(source.Name)}
	for _, into := range of.Roles["into"] {
		languages = append(languages, quoted(into.Name))
	}
	t.row.methods = append(t.row.methods, func(w *writer) {
		w.summary("Returns the text in a language. Where there is no such translation, it returns %s.", source.name)
		w.braces("public string "+in+"(string language) => language switch", "};", func() {
			for _, into := range m.tuple(of.Roles["into"]).fields {
				w.line("%s when %s is { Length: > 0 } text => text,", quoted(into.Name), into.valueAs(text, into.name))
			}
			w.line("_ => %s,", source.valueAs(text, source.name))
		})
	})
	return func(w *writer) {
		w.summary("The languages that the rows' %s knows, the source first.", in)
		w.line("public ValueList<string> Languages { get; } = new ValueList<string>(new[] { %s });", commas(languages...))
	}
}
