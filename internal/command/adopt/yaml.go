package adopt

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/glob"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema"
)

// The file is written as text, not marshalled, because people read its layout and comments.
const preamble = `# yaml-language-server: $schema=` + schemaFile + `
version: 1
go: {package: gamedata, out: gen/gamedata, standalone: true}
`

var plainScalar = lazy.Regexp(`^[\pL_][\pL\pN\pM_./<>-]*(?:[ #][\pL\pN\pM_./<>-]+)*$`)

// quoted returns a text as YAML that reads as that text, in a block or in braces.
func quoted(text string) string {
	if plainScalar().MatchString(text) && !oneOf(strings.ToLower(text), "true false null yes no on off y n") {
		return text
	}
	return strconv.Quote(text)
}

// literal is quoted for a cell's text, where a number or a boolean may stay bare.
func literal(text string) string {
	if n, err := strconv.Atoi(text); err == nil && strconv.Itoa(n) == text || text == "false" {
		return text
	}
	return quoted(text)
}

func sequence(items []string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = quoted(item)
	}
	return "[" + strings.Join(written, ", ") + "]"
}

// flow is a mapping on one line.
type flow []string

func (f *flow) add(key, value string) { *f = append(*f, key+": "+value) }

func (f *flow) addColumn(key string, c *column) {
	if c != nil {
		f.add(key, quoted(c.name))
	}
}

func (f *flow) String() string { return "{" + strings.Join(*f, ", ") + "}" }

type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { _, _ = fmt.Fprintf(p, format+"\n", args...) }

// comment wraps a text into comment lines.
func (p *page) comment(indent string, text message.Text) {
	const width = 100
	line := indent + "#"
	for word := range strings.FieldsSeq(termtext.Safe(text.String())) {
		if termtext.Width(line+word) >= width && line != indent+"#" {
			p.line("%s", line)
			line = indent + "#"
		}
		line += " " + word
	}
	p.line("%s", line)
}

func (d *draft) yaml() string {
	var p page
	p.line("%s", preamble)
	if len(d.enums) > 0 {
		p.line("enums:")
		for _, e := range d.enums {
			p.line("  %s: %s", quoted(e.name), sequence(e.members))
		}
		p.line("")
	}
	p.line("tables:")
	for i, t := range d.tables {
		if i > 0 {
			p.line("")
		}
		t.write(&p)
	}
	if len(d.skipped) > 0 {
		p.line("")
	}
	for _, note := range d.skipped {
		p.comment("", note)
	}
	return p.String()
}

func (t *table) write(p *page) {
	const indent = "    "
	setting := func(wanted bool, key string, value any) {
		if wanted {
			p.line(indent+"%s: %v", key, value)
		}
	}
	p.line("  %s:", quoted(t.name))
	for _, remark := range t.remarks {
		p.comment(indent, remark)
	}
	setting(true, "source", quoted(glob.Escape(t.source())))
	setting(t.reading.Encoding != "", "encoding", t.reading.Encoding)
	setting(t.reading.Decimal != 0, "decimal", `","`)
	setting(t.headerRow != 0, "headerRow", t.headerRow)
	setting(t.First > t.Names.Number()+1, "firstRow", t.First)
	setting(t.reading.Comment != nil, "comment", sequence(t.reading.Comment))
	setting(t.leftOut, "extraColumns", "ignore")
	setting(t.constants, "layout", "constants")
	var key []string
	for _, c := range t.key {
		key = append(key, c.name)
	}
	setting(len(key) == 1, "key", strings.Trim(sequence(key), "[]"))
	setting(len(key) > 1, "key", sequence(key))
	p.line(indent + "columns:")
	for _, c := range t.columns {
		line := indent + "  " + quoted(c.name) + ": " + c.settings()
		if !c.remark.IsZero() {
			line += " # " + termtext.Safe(c.remark.String())
		}
		p.line("%s", line)
	}
	for _, suggestion := range t.suggestions {
		p.line(indent+"# %s", suggestion)
	}
}

func (c *column) typeName() string {
	name := c.kind.String()
	switch {
	case c.enum != nil:
		name = c.enum.name
	case c.ref != nil && c.kind.Kind == schema.KindList:
		name = "list<ref<" + c.ref.name + ">>"
	case c.ref != nil:
		name = "ref<" + c.ref.name + ">"
	}
	if c.optional {
		name += "?"
	}
	return name
}

func (c *column) settings() string {
	var settings flow
	add := func(wanted bool, key, value string) {
		if wanted {
			settings.add(key, value)
		}
	}
	add(true, "type", quoted(c.typeName()))
	add(header.Normal(c.header) != header.Normal(c.name), "from", quoted(c.header))
	add(c.kind.Separator() != "|", "sep", quoted(c.kind.Separator()))
	add(c.none != "", "none", literal(c.none))
	add(c.fallback != "", "default", literal(c.fallback))
	add(c.doc != "", "doc", quoted(c.doc))
	if len(settings) == 1 && plainScalar().MatchString(strings.NewReplacer("?", "", ",", "").Replace(c.typeName())) {
		return c.typeName()
	}
	return settings.String()
}
