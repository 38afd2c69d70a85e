package adopt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
	"github.com/rulesheet/rulesheet/schema"
)

// add puts a guessed table in the project.
func (d *draft) add(t *table) {
	planned := &plan.Table{Name: t.name, Settings: d.tableSettings(t), Suggestions: t.suggestions}
	for _, c := range t.columns {
		planned.Columns = append(planned.Columns, plan.Entry{Name: c.name, Value: d.columnValue(t, c), Remark: c.remark})
	}
	d.Tables = append(d.Tables, planned)
	if !t.transposed {
		d.DoubtEncoding(t.name, t.book, t.sheet)
	}
	if slices.Contains(t.book.Tabs(), ingest.Tab{Name: t.tab, Hidden: true}) {
		t.doubt("", "The tab {tab} is hidden in Excel. If it is out of use, take the table out.", t.tab)
	}
	for _, doubt := range t.notes.Doubts {
		doubt.Table = t.name
		d.Doubts = append(d.Doubts, doubt)
	}
	d.LeftOut = append(d.LeftOut, t.notes.LeftOut...)
	d.Explained = append(d.Explained, t.notes.Explained...)
}

func (d *draft) tableSettings(t *table) (settings plan.Map) {
	tab, top := t.tab, t.Names
	if len(t.book.Names()) == 1 {
		tab = ""
	}
	if t.Upper.Number() > 0 {
		top = t.Upper
	}
	key := lists.Map(t.key, func(c *column) string { return c.name })
	settings.Add(true, "source", plan.Quote(plan.Source(t.file, tab)))
	settings.Add(t.reading.Encoding != "", "encoding", t.reading.Encoding)
	settings.Add(t.reading.Decimal != 0, "decimal", `","`)
	settings.Add(t.transposed, "transpose", "true")
	settings.Add(top != t.sheet.Row(0), "headerRow", strconv.Itoa(top.Number()))
	settings.Add(t.Upper.Number() > 0, "headerRows", "2")
	settings.Add(t.First > t.Names.Number()+1, "firstRow", strconv.Itoa(t.First))
	settings.Add(t.reading.Comment != nil, "comment", plan.Sequence(t.reading.Comment))
	settings.Add(t.skipRows != nil, "skipRows", t.skipRows.InBraces())
	settings.Add(t.undeclared, "extraColumns", "ignore")
	settings.Add(t.layout != "", "layout", t.layout)
	settings.Add(len(key) > 0 && t.layout != "matrix", "key", plan.OneOrMore(key))
	d.addAudience(&settings, t.shared())
	return settings
}

// shared returns who gets the table: whom its own mark names, or the one side that all of its columns do.
func (t *table) shared() preamble.Mark {
	first := t.columns[0].audience
	if t.audience <= preamble.Everyone && lists.All(t.columns, func(c *column) bool { return c.audience == first }) {
		return first
	}
	return t.audience
}

func (d *draft) addAudience(settings *plan.Map, audience preamble.Mark) {
	if target := map[preamble.Mark]string{preamble.Client: "client", preamble.Server: "server"}[audience]; target != "" {
		d.AddTarget("client")
		d.AddTarget("server")
		settings.Add(true, "only", "["+target+"]")
	}
}

func (d *draft) columnValue(t *table, c *column) string {
	var settings plan.Map
	isNamed := c.header == "" || header.Normal(c.header) == header.Normal(c.name) && !strings.HasPrefix(c.header, "#")
	settings.Add(!isNamed || c.needsExactHeader, "from", plan.Quote(c.header))
	typeName := c.entryType()
	switch {
	case c.json != nil:
		typeName = d.jsonType(c.json, singular(t.name)+"_"+c.name)
		settings.Add(true, "format", "json")
	case c.fields != nil:
		typeName = d.structOf(t, c, &settings)
	}
	if c.gathered != oneCell {
		typeName = "list<" + typeName + ">"
	} else if c.optional {
		typeName += "?"
	}
	settings.Add(c.nth > 0, "nth", strconv.Itoa(c.nth))
	settings.Add(c.gathered == spread, "spread", "true")
	settings.Add(c.gathered == down, "down", "true")
	settings.Add(c.skipBlanks, "skipBlanks", "true")
	settings.Add(c.fill, "fill", "true")
	c.addValueSettings(&settings)
	d.addColumnAudience(t, c, &settings)
	return plan.Column(typeName, settings)
}

func (d *draft) addColumnAudience(t *table, c *column, settings *plan.Map) {
	shared := t.shared()
	switch {
	case c.audience <= preamble.Everyone || c.audience == shared:
	case shared > preamble.Everyone || slices.Contains(t.key, c):
		t.doubt(c.name, "{column}, in {cell}, is marked for one side, but goes wherever its table does: it is a key, or the table is marked for the other.",
			c.name, t.place(t.Names.Number(), c.col).Cell())
	default:
		d.addAudience(settings, c.audience)
	}
}

// entryType returns the type of one of the column's cells.
func (c *column) entryType() string {
	switch {
	case c.fields != nil:
		return ""
	case c.enum != nil:
		return c.enum.name
	case c.ref != nil && c.kind.Kind == schema.KindList:
		return "list<ref<" + c.ref.name + ">>"
	case c.ref != nil:
		return "ref<" + c.ref.name + ">"
	}
	return c.kind.String()
}

func (c *column) addValueSettings(settings *plan.Map) {
	settings.Add(c.kind.Separator() != "|", "sep", plan.Quote(c.kind.Separator()))
	settings.Add(c.none != "", "none", plan.Literal(c.none))
	settings.Add(c.fallback != "", "default", plan.Literal(c.fallback))
	settings.Add(c.doc != "", "doc", plan.Quote(c.doc))
}

// structOf declares the struct that a column's fields make, and adds their headers to its settings.
func (d *draft) structOf(t *table, c *column, settings *plan.Map) string {
	var fields, headers plan.Map
	isNamed := true
	for _, field := range c.fields {
		var own plan.Map
		field.addValueSettings(&own)
		typeName := field.entryType()
		if field.optional {
			typeName += "?"
		}
		fields.Add(true, field.name, plan.Field(typeName, own))
		headers.Add(true, field.name, plan.Quote(field.header))
		isNamed = isNamed && header.Normal(field.header) == header.Normal(c.name+"."+field.name)
	}
	settings.Add(!isNamed, "from", headers.InBraces())
	return d.addStruct(singular(t.name)+"_"+singular(c.name), fields)
}

func (d *draft) addStruct(name string, fields plan.Map) string {
	name = d.TypeName(name)
	d.Structs = append(d.Structs, plan.Entry{Name: name, Value: fields.InBraces()})
	return name
}
