package typescript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// meanings has the function that adds each meaning's fields and methods to a table's class.
var meanings = map[string]func(*model, *tableClass, *ir.Meaning){
	"pool":         (*model).pool,
	"ladder":       (*model).ladder,
	"bands":        (*model).bands,
	"chain":        (*model).chain,
	"pity":         (*model).pity,
	"translations": (*model).translations,
}

const noChance = "new rt.Chance(0)"

// orElse gives a value that may be null another in its place.
func orElse(value string, t *ir.Type, other string) string {
	if !t.Nullable {
		return value
	}
	return fmt.Sprintf("(%s ?? %s)", value, other)
}

// role returns the value that has a role in the row r, and another for a null or where no column has the role.
func (m *model) role(of *ir.Meaning, name, other string) string {
	switch f := of.Field(name); {
	case f == nil:
		return other
	case !f.Type.Nullable || other == "null":
		return "r." + m.fields[f]
	default:
		return "r." + m.fields[f] + " ?? " + other
	}
}

// addGroups declares the field that has what each group makes. The library's function of that name fills it.
func (m *model) addGroups(c *tableClass, of *ir.Meaning, field, holds string, args ...string) {
	c.addField(field, "rt.Groups<"+holds+">", "rt.%s(this, %s, %s)", field, m.keyGetter(of.Group), strings.Join(args, ", "))
}

// addGroupAccess writes the method that returns what a group holds.
func (m *model) addGroupAccess(c *tableClass, of *ir.Meaning, field, holds string) {
	summary := fmt.Sprintf("Returns the %s of that %s.", of.Name, m.listed(of.Group))
	if len(of.Group) == 0 {
		summary = fmt.Sprintf("Returns the table's %s, unless it has no rows.", of.Name)
	}
	s := m.signature(of.Group, m.fieldType)
	c.addMethod(summary, of.Name, s, holds+" | undefined", fmt.Sprintf("this.%s.get(%s)", field, s.key))
}

// search returns the parameters of a method that looks in a group for one value, and the call that does so.
func (m *model) search(of *ir.Meaning, field, method, param, typ string) (*signature, string) {
	s := m.signature(of.Group, m.fieldType)
	return s, fmt.Sprintf("this.%s.get(%s)?.%s(%s)", field, s.key, method, s.add(param, typ))
}

func (m *model) dropType(t *ir.Table) string {
	if entries := t.Pool().Field("entries"); entries != nil {
		return fmt.Sprintf("rt.EntryDrop<%s, %s>", m.row(t), m.typeOf(entries.Type.Elem))
	}
	return "rt.Drop<" + m.row(t) + ">"
}

func (m *model) pool(c *tableClass, of *ir.Meaning) {
	drop, field, args := m.dropType(c.Table), "pools", []string{"d"}
	if of.Field("entries") != nil {
		field = "entryPools"
		args = append(args, "(r) => "+m.role(of, "entries", "[]"))
	}
	m.addGroups(c, of, field, "rt.Pool<"+drop+">", args...)
	m.addGroupAccess(c, of, field, "rt.Pool<"+drop+">")
	if len(of.Group) == 0 {
		s, open := m.search(of, field, "open", "source", "rt.Source")
		c.addMethod("Yields "+emit.PoolOpen+".", "open", s, "IterableIterator<"+drop+">", open+" ?? [].values()")
		s, pick := m.search(of, field, "pick", "source", "rt.Source")
		c.addMethod("Returns "+emit.PoolPick+", if there is one.", "pick", s, drop+" | undefined", pick)
	}
}

func (m *model) ladder(c *tableClass, of *ir.Meaning) {
	threshold := of.Field("threshold")
	m.addGroups(c, of, "ladders", "rt.Ladder<"+c.row+">", "(r) => "+m.role(of, "step", "0"), "(r) => "+m.role(of, "threshold", "0"))
	add := func(name, returns, param, typ string) {
		s, found := m.search(of, "ladders", name, param, typ)
		c.addMethod("Returns "+returns+".", name, s, c.row+" | undefined", found)
	}
	add("at", fmt.Sprintf(emit.LadderAt, m.fields[threshold]), "value", m.plain(threshold.Type))
	add("next", fmt.Sprintf(emit.LadderNext, m.fields[threshold]), "value", m.plain(threshold.Type))
	add("step", emit.LadderStep, "step", m.present(of.Field("step")))
}

func (m *model) bands(c *tableClass, of *ir.Meaning) {
	to, exclusive := m.role(of, "to", "null"), of.Has("exclusive")
	// Any time of the last day is in the band.
	if end := of.Field("to").Type; !exclusive && end.Kind == ir.KindDate && end.Nullable {
		to, exclusive = to+"?.dayAfter() ?? null", true
	} else if !exclusive && end.Kind == ir.KindDate {
		to, exclusive = to+".dayAfter()", true
	}
	span := fmt.Sprintf("(r) => ({ from: %s, to: %s, exclusive: %t })", m.role(of, "from", "null"), to, exclusive)
	value := m.plain(of.Field("from").Type)
	if of.Has("overlaps") {
		m.addGroups(c, of, "overlappingBands", "rt.OverlappingBands<"+c.row+">", span)
		s, found := m.search(of, "overlappingBands", "allAt", "value", value)
		c.addMethod("Returns "+emit.BandsAllAt+".", "allAt", s, listOf(c.row), found+" ?? []")
		return
	}
	name := "at"
	if c.Meaning("ladder") != nil {
		name = "bandAt"
	}
	m.addGroups(c, of, "bands", "rt.Bands<"+c.row+">", span)
	s, found := m.search(of, "bands", "at", "value", value)
	c.addMethod("Returns "+emit.BandAt+".", name, s, c.row+" | undefined", found)
}

func (m *model) chain(c *tableClass, of *ir.Meaning) {
	chain, fallback := fmt.Sprintf("rt.Chain<%s, %s>", m.present(of.Field("step")), c.row), "() => null"
	if of.Field("fallback") != nil {
		fallback = "(r) => " + m.role(of, "fallback", "null")
	}
	m.addGroups(c, of, "chains", chain, "(r) => "+m.role(of, "step", "0"), "(r) => "+m.role(of, "chance", noChance), fallback)
	m.addGroupAccess(c, of, "chains", chain)
}

func (m *model) pity(c *tableClass, of *ir.Meaning) {
	s := m.signature(c.Key, m.fieldType)
	add := func(name, returns string, args ...string) {
		class := "rt." + emit.Pascal(name)
		c.methods.method("Returns "+fmt.Sprintf(returns, m.listed(c.Key))+".", s.declare(name, class+" | undefined"),
			"const r = this.get("+s.arguments()+");", "return r && new "+class+"("+strings.Join(args, ", ")+");")
	}
	add("pity", emit.PityBanner,
		m.role(of, "base", noChance), m.role(of, "softFrom", "0"), m.role(of, "softStep", noChance), m.role(of, "hard", "0"))
	if of.Field("featured") != nil {
		add("featured", emit.PityFeatured, m.role(of, "featured", noChance), m.role(of, "guarantee", "0"))
	}
}

func (m *model) translations(c *tableClass, of *ir.Meaning) {
	names := lists.Map(slices.Concat(of.Roles["source"], of.Roles["into"]), func(f *ir.Field) string { return quote(f.Name) })
	c.methods.method("The languages that the rows know, the source first.", "get languages(): readonly string[]",
		"return ["+strings.Join(names, ", ")+"];")
}

// writeTranslator writes the method of a row of translations.
func (m *model) writeTranslator(w *writer, r *ir.Record, of *ir.Meaning) {
	source, param := of.Field("source"), "_language"
	var body []string
	for _, into := range of.Roles["into"] {
		param = "language"
		body = append(body, fmt.Sprintf("if (language === %s && this.%s) return this.%[2]s;", quote(into.Name), m.fields[into]))
	}
	w.method(fmt.Sprintf("Returns the text in a language. Where there is no such translation, it returns %s.", m.fields[source]),
		fmt.Sprintf("%s(%s: string): string", m.members[r].Claim("in"), param),
		append(body, "return "+strings.Trim(orElse("this."+m.fields[source], source.Type, `""`), "()")+";")...)
}
