package lua

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// writeSchema writes the description that lib/loader.lua declares.
func (m *model) writeSchema(described []byte) []byte {
	const bytesOnALine = 32
	var pieces []string
	for piece := range slices.Chunk(described, bytesOnALine) {
		pieces = append(pieces, quoteUpTo(string(piece), unicode.MaxASCII))
	}
	tables := lists.Map(m.Tables, func(t *ir.Table) string { return key(t.Name) + " = " + block(m.tableShape(t)...) })
	structs := lists.Map(m.Structs, func(r *ir.Record) string { return key(m.types.Records[r]) + " = " + block(m.shape(r)...) })
	s := newSource()
	s.line("\n-- What this code expects of a snapshot, and the methods that it gives the tables.\n\n---@type rulesheet.Schema")
	s.line("return %s", block(
		text("digest", m.digest), "tables = "+block(tables...), "structs = "+block(structs...), "file = "+block(pieces...)))
	return s.text
}

func text(name, value string) string { return name + " = " + quote(value) }

// appendBlock adds a field that has the items, unless there are none.
func appendBlock(fields []string, name string, items []string) []string {
	if len(items) == 0 {
		return fields
	}
	return append(fields, name+" = "+block(items...))
}

func (m *model) tableShape(t *ir.Table) []string {
	var indexes []string
	for _, x := range t.Indexes {
		fields := []string{"columns = " + inline(lists.Map(fieldNames(x.Fields), quote)...)}
		if name := m.indexes[x].all; name != "" {
			fields = append(fields, text("all", name))
		}
		if name := m.indexes[x].one; name != "" {
			fields = append(fields, text("one", name))
		}
		if len(fields) > 1 {
			indexes = append(indexes, inline(fields...))
		}
	}
	shape := appendBlock(m.shape(&t.Record), "indexes", indexes)
	if of := t.Meaning("translations"); of != nil {
		languages := lists.Map(fieldNames(slices.Concat(of.Roles["source"], of.Roles["into"])), quote)
		shape = append(shape, "translations = "+inline(text("method", m.records[&t.Record].text), "languages = "+inline(languages...)))
	}
	return shape
}

func (m *model) shape(r *ir.Record) []string {
	var holds, tagged []string
	for _, f := range r.Fields {
		if inner := innermost(f.Type); inner.Struct != nil {
			holds = append(holds, text(key(f.Name), m.types.Records[inner.Struct]))
		} else if inner.Union != nil {
			holds = append(holds, key(f.Name)+" = "+m.unionShape(inner.Union))
		}
		if ref := taggedRef(f.Type); ref != nil {
			tagged = append(tagged, taggedShape(f, ref))
		}
	}
	shape := appendBlock(nil, "holds", holds)
	shape = appendBlock(shape, "followers", lists.Map(m.records[r].followers, followerShape))
	return appendBlock(shape, "tagged", tagged)
}

func (m *model) unionShape(from *ir.Union) string {
	u, cases := m.unions[from], make([]string, len(from.Structs))
	for i, s := range from.Structs {
		cases[i] = text(key(from.CaseName(i)), m.types.Records[s])
	}
	return inline(text("field", u.field), "cases = "+inline(cases...))
}

func targetShape(to ir.Target) string {
	return text("table", to.Table.Name) + ", " + text("column", to.Field.Name)
}

func followerShape(f follower) string {
	fields := []string{text("method", f.method), text("field", f.Field.Name), targetShape(f.To), text("gives", string(f.To.Finds()))}
	if f.Each {
		fields = append(fields, "each = true")
	}
	return inline(fields...)
}

// taggedRef returns the ref with a By that a field is or holds, or nil.
func taggedRef(t *ir.Type) *ir.Ref {
	switch {
	case t == nil:
		return nil
	case t.Ref.Followable() && t.Ref.By != nil:
		return t.Ref
	}
	return cmp.Or(taggedRef(t.Key), taggedRef(t.Elem))
}

func taggedShape(f *ir.Field, ref *ir.Ref) string {
	kind := ref.By.Type.Kind
	cases := lists.Map(ref.Cases, func(c ir.Case) string { return inline("tag = "+literal(kind, c.Tag), targetShape(c.Target)) })
	return block(text("field", f.Name), text("by", ref.By.Name), text("kind", string(kind)), "cases = "+block(cases...))
}
