package adopt

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/glob"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema"
)

// The file is written as text, not marshalled, because people read its layout and comments.
const preamble = `# yaml-language-server: $schema=` + schemaFile + `
version: 1
snapshot: 2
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

func sequence(items []string) string { return "[" + strings.Join(lists.Map(items, quoted), ", ") + "]" }

// mapping holds entries such as "key: id".
type mapping []string

func (m *mapping) add(wanted bool, key, value string) {
	if wanted {
		*m = append(*m, key+": "+value)
	}
}

func (m *mapping) addColumn(key string, c *column) {
	if c != nil {
		m.add(true, key, quoted(c.name))
	}
}

func (m *mapping) inBraces() string { return "{" + strings.Join(*m, ", ") + "}" }

// comments wraps each text into comment lines.
func comments(indent string, texts []message.Text) (lines string) {
	const width = 100
	for _, text := range texts {
		words := strings.Fields(termtext.Safe(text.String()))
		lines += termtext.Wrap(indent+"# ", indent+"# ", strings.Join(words, " "), width)
	}
	return lines
}

func (d *draft) yaml() string {
	sections := []string{preamble}
	if len(d.enums) > 0 {
		enums := lists.Map(d.enums, func(e *enum) string { return "  " + quoted(e.name) + ": " + sequence(e.members) + "\n" })
		sections = append(sections, "enums:\n"+strings.Join(enums, ""))
	}
	sections = append(sections, "tables:\n"+strings.Join(lists.Map(d.tables, (*table).yaml), "\n"))
	if len(d.skipped) > 0 {
		sections = append(sections, comments("", d.skipped))
	}
	return strings.Join(sections, "\n")
}

func (t *table) yaml() string {
	key := lists.Map(t.key, func(c *column) string { return c.name })
	var lines mapping
	lines.add(true, "source", quoted(glob.Escape(t.source())))
	lines.add(t.reading.Encoding != "", "encoding", t.reading.Encoding)
	lines.add(t.reading.Decimal != 0, "decimal", `","`)
	lines.add(t.headerRow != 0, "headerRow", strconv.Itoa(t.headerRow))
	lines.add(t.First > t.Names.Number()+1, "firstRow", strconv.Itoa(t.First))
	lines.add(t.reading.Comment != nil, "comment", sequence(t.reading.Comment))
	lines.add(t.leftOut, "extraColumns", "ignore")
	lines.add(t.constants, "layout", "constants")
	lines.add(len(key) == 1, "key", strings.Trim(sequence(key), "[]"))
	lines.add(len(key) > 1, "key", sequence(key))
	lines = append(lines, "columns:")
	for _, c := range t.columns {
		line := "  " + quoted(c.name) + ": " + c.settings()
		if !c.remark.IsZero() {
			line += " # " + termtext.Safe(c.remark.String())
		}
		lines = append(lines, line)
	}
	for _, suggestion := range t.suggestions {
		lines = append(lines, "# "+suggestion)
	}
	const indent = "    "
	return "  " + quoted(t.name) + ":\n" + comments(indent, t.remarks) + indent + strings.Join(lines, "\n"+indent) + "\n"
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
	var settings mapping
	settings.add(true, "type", quoted(c.typeName()))
	settings.add(header.Normal(c.header) != header.Normal(c.name), "from", quoted(c.header))
	settings.add(c.kind.Separator() != "|", "sep", quoted(c.kind.Separator()))
	settings.add(c.none != "", "none", literal(c.none))
	settings.add(c.fallback != "", "default", literal(c.fallback))
	settings.add(c.doc != "", "doc", quoted(c.doc))
	if len(settings) == 1 && plainScalar().MatchString(strings.NewReplacer("?", "", ",", "").Replace(c.typeName())) {
		return c.typeName()
	}
	return settings.inBraces()
}
