package typescript

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// class returns the type of a table's member of Tables.
func (m *model) class(t *ir.Table) string { return cmp.Or(m.types.Tables[t].Type, m.row(t)) }

func (m *model) writeTables(w *writer) {
	w.blank()
	w.doc("Every table of a game's rules. Nothing in it may be changed.", "")
	w.open("export interface Tables {")
	w.doc("The SHA-256 of the tables' values, in hex.", "")
	w.line("readonly digest: string;")
	for _, t := range m.Tables {
		w.doc("", t.Doc)
		w.line("readonly %s: %s;", m.tables[t], m.class(t))
	}
	w.close("}")
}

func (m *model) writeLoad(w *writer) {
	w.blank()
	w.doc("Reads "+emit.DataName+", or a later snapshot that fits. It keeps nothing of the bytes. "+
		"It throws a DamagedError or a MismatchError if they cannot be read.", "")
	w.open("export function load(bytes: ArrayBufferView | ArrayBuffer): Tables {")
	w.line("const snapshot = schema.open(bytes);")
	w.line("snapshot.verify();")
	w.line("const t = Object.freeze({ ...tablesOf(snapshot) });")
	for _, t := range lists.Filter(m.Tables, (*ir.Table).HasRefs) {
		rows := "t." + m.tables[t] + ".rows"
		if t.Constants {
			rows = "[t." + m.tables[t] + "]"
		}
		w.line("rt.checkRefs(t, %s, %s, %s);", quote(t.Name), rows, m.refCheck(&t.Record))
	}
	w.line("return t;")
	w.close("}")
}

func (m *model) writeLoadLazy(w *writer) {
	w.method("Is like `load`, but keeps the bytes, and decodes and checks each table when it is first used. It does not check refs.",
		"export function loadLazy(bytes: ArrayBufferView | ArrayBuffer): Tables", "return Object.freeze(tablesOf(schema.open(bytes)));")
	w.blank()
	w.open("function tablesOf(snapshot: rt.Snapshot): Tables {")
	w.open("return {")
	w.line("digest: snapshot.digest,")
	for i, t := range m.Tables {
		w.line("get %s() { return snapshot.table(%d, %s); },", m.tables[t], i, m.class(t))
	}
	w.close("};")
	w.close("}")
}

// tableClass gathers the parts of a table's class, which each lookup and meaning adds to.
type tableClass struct {
	*ir.Table
	row                 string
	fields, assignments []string
	methods             *writer
}

// addField declares a private field, and the expression that the constructor gives it.
func (c *tableClass) addField(name, typ, format string, args ...any) {
	c.fields = append(c.fields, fmt.Sprintf("private readonly %s: %s;", name, typ))
	c.assignments = append(c.assignments, fmt.Sprintf("this.%s = %s;", name, fmt.Sprintf(format, args...)))
}

// addMethod writes one that returns an expression.
func (c *tableClass) addMethod(summary, name string, s *signature, result, value string) {
	c.methods.method(summary, s.declare(name, result), "return "+value+";")
}

func (m *model) writeTable(w *writer, t *ir.Table) {
	m.writeKeys(w, t)
	m.writeRecord(w, &t.Record, t, emit.RowSummary(t))
	if t.Constants {
		return
	}
	c := &tableClass{Table: t, row: m.row(t), methods: &writer{depth: 1}}
	m.addKey(c)
	m.addIndexes(c)
	for _, declared := range t.Meanings {
		if form := meanings[declared.Name]; form != nil {
			form(m, c, declared)
		} else {
			m.err = message.Error("TypeScript cannot be generated for a table that has {meaning:code}", declared.Name)
		}
	}
	w.blank()
	w.doc("The table "+t.Name+".", "")
	w.open("export class %s extends rt.Table<%s> {", m.class(t), c.row)
	for _, field := range c.fields {
		w.line("%s", field)
	}
	w.method("", "constructor(d: rt.Decoder)", append([]string{"super(d, " + c.row + ");"}, c.assignments...)...)
	w.Write(c.methods.Bytes())
	w.close("}")
}

// writeKeys writes the type of a table's ids, and its named keys.
func (m *model) writeKeys(w *writer, t *ir.Table) {
	id := m.types.Tables[t].ID
	if id != "" {
		plain := m.plain(t.Key[0].Type)
		w.blank()
		w.doc("A key of the table "+t.Name+".", "")
		w.line("export type %s = rt.ID<%s, %s>;", id, plain, quote(id))
		w.line("export const %s = (key: %s): %[1]s => key as %[1]s;", id, plain)
	}
	for i, named := range t.Names {
		if i == 0 {
			w.blank()
		}
		key := t.Key[0]
		w.line("export const %s: %s = %s;", m.constants[t][i], m.present(key), cast(m.literal(key.Type, named.Key), m.id(key)))
	}
}

func (m *model) addKey(c *tableClass) {
	if c.Key == nil {
		return
	}
	s := m.signature(c.Key, m.fieldType)
	c.addField("key", "rt.Key<"+c.row+">", "new rt.Key(this, %s)", m.keyGetter(c.Key))
	c.addMethod("Returns the row with that "+m.listed(c.Key)+".", "get", s, c.row+" | undefined", "this.key.get("+s.key+")")
	c.addMethod("Is `get` for a key that is known to exist, as a ref's does. It throws a RangeError for any other.", "mustGet", s,
		c.row, fmt.Sprintf("this.get(%s) ?? rt.missing(this, %[1]s)", s.arguments()))
}

func (m *model) addIndexes(c *tableClass) {
	for _, x := range c.Indexes {
		names, s := m.indexes[x], m.signature(x.Fields, m.fieldType)
		if len(x.Fields) == 1 {
			s = m.signature(x.Fields, m.present)
		}
		c.addField(names.field, "rt.Index<"+c.row+">", "new rt.Index(this, %s)", m.keyGetter(x.Fields))
		found := fmt.Sprintf("this.%s.all(%s)", names.field, s.key)
		if names.all != "" {
			c.addMethod("Returns the rows with that "+m.listed(x.Fields)+", in sheet order.", names.all, s, listOf(c.row), found)
		}
		if names.one != "" {
			c.addMethod("Returns the row with that "+m.listed(x.Fields)+".", names.one, s, c.row+" | undefined", found+"[0]")
		}
	}
}

// keyOf makes one value that a Map can find, of the values of some fields.
func keyOf(fields []*ir.Field, values []string) string {
	switch {
	case len(fields) == 0:
		return "null"
	case len(fields) == 1 && !isMeasure(fields[0].Type):
		return values[0]
	}
	return "rt.key(" + strings.Join(values, ", ") + ")"
}

func (m *model) keyGetter(fields []*ir.Field) string {
	if len(fields) == 0 {
		return "() => null"
	}
	return "(r) => " + keyOf(fields, lists.Map(fields, func(f *ir.Field) string { return "r." + m.fields[f] }))
}

// signature is a method's parameters: those that find a key or a group, and perhaps more.
type signature struct {
	params, names []string
	// key is the expression that finds it.
	key   string
	scope *emit.Scope
}

func (m *model) signature(fields []*ir.Field, typeOf func(*ir.Field) string) *signature {
	s := &signature{scope: emit.NewScope(keywords)}
	for _, f := range fields {
		s.add(m.fields[f], typeOf(f))
	}
	s.key = keyOf(fields, s.names)
	return s
}

// add appends a parameter, and returns its name.
func (s *signature) add(name, typ string) string {
	if s.scope.Has(name) {
		name += "_"
	}
	name = s.scope.Claim(name)
	s.params = append(s.params, name+": "+typ)
	s.names = append(s.names, name)
	return name
}

func (s *signature) arguments() string { return strings.Join(s.names, ", ") }

func (s *signature) declare(name, result string) string {
	return fmt.Sprintf("%s(%s): %s", name, strings.Join(s.params, ", "), result)
}
