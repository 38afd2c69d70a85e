package lua

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// writeTypes writes the annotations of all that the library makes. The file is never run.
func (m *model) writeTypes() []byte {
	s := newSource()
	s.line("---@meta")
	s.class(m.prefix+"Tables", "Every table. Nothing in them can be changed.")
	for _, t := range m.Tables {
		s.field(t.Name, m.prefix+cmp.Or(m.types.Tables[t].Type, m.types.Records[&t.Record]), t.Doc)
	}
	s.field(m.digest, "fun(self): string", "Returns the SHA-256 of the tables' values, in hex.")
	for _, t := range m.Tables {
		if t.OwnID {
			writeDistinct(s, m.ids[t.Key[0]], m.valueType(t.Key[0].Type), "A key of the table "+t.Name+".")
		}
		m.writeRecord(s, &t.Record, emit.RowSummary(t))
		if !t.Constants {
			m.writeTable(s, t)
		}
	}
	for _, e := range m.Enums {
		m.writeEnum(s, e)
	}
	for _, r := range m.Structs {
		m.writeRecord(s, r, "The struct "+r.Name+".")
	}
	for _, u := range m.Unions {
		m.writeUnion(s, u)
	}
	return s.text
}

// writeDistinct writes a type that takes a plain value, but not one of another such type.
// A class that extends the plain type would take both.
func writeDistinct(s *source, name, plain string, doc ...string) {
	s.class(name + ".Own")
	s.line("")
	s.doc(doc...)
	s.line("---@alias %s %s|%[1]s.Own", name, plain)
}

func (m *model) writeEnum(s *source, e *ir.Enum) {
	name := m.prefix + m.types.Enums[e]
	writeDistinct(s, name, "integer", "A member of the enum "+e.Name+".", e.Doc)
	s.class(m.membersClass(e), "The number of each name in the enum "+e.Name+", and the name of each number.")
	for _, v := range e.Members {
		s.field(v.Name, name, v.Doc)
	}
	s.line("---@field [integer] string")
}

func (m *model) writeUnion(s *source, from *ir.Union) {
	u := m.unions[from]
	for i, r := range from.Structs {
		s.class(u.classes[i] + ": " + m.prefix + m.types.Records[r])
		s.field(u.field, quote(from.CaseName(i)))
	}
	s.line("")
	s.doc(fmt.Sprintf("What %s holds. Its field %s says which of these it is.", from.Field.Name, u.field))
	s.line("---@alias %s %s", u.name, strings.Join(u.classes, "|"))
}

func (m *model) writeRecord(s *source, from *ir.Record, summary string) {
	s.class(m.prefix+m.types.Records[from], summary, from.Doc)
	for _, f := range from.Fields {
		s.field(f.Name, m.fieldType(f), f.Doc)
	}
	r := m.records[from]
	for _, f := range r.followers {
		m.writeFollower(s, f)
	}
	if r.text != "" {
		s.field(r.text, "fun(self, language: string): string", "Returns the text in a language, or else in the source's.")
	}
}

func (m *model) rowType(t *ir.Table) string { return m.prefix + m.types.Records[&t.Record] }

func iterator(of string) string { return "fun(): " + of + "|nil" }

func (m *model) writeFollower(s *source, f follower) {
	result, to := m.rowType(f.To.Table), emit.Reached(f.To)
	if f.To.Pool {
		result = m.samplers[f.To.Table]["Pool"]
	}
	doc := fmt.Sprintf("Returns %s that %s refers to.", to, f.Field.Name)
	switch {
	case f.Each:
		result, doc = iterator(result), fmt.Sprintf("Iterates over %s that each of %s refers to.", to, f.Field.Name)
	case f.To.Finds() == ir.FoundRows:
		result, doc = iterator(result), fmt.Sprintf("Iterates over %s that %s refers to.", to, f.Field.Name)
	case f.MayMiss():
		result, doc = result+"|nil", fmt.Sprintf("Returns %s that %s refers to, or nil if it does not point there.", to, f.Field.Name)
	}
	s.field(f.method, "fun(self): "+result, doc)
}
