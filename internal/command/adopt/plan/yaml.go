package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/glob"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// The file is written as text, not marshalled, because people read its layout and comments.

var (
	plainScalar = lazy.Regexp(`^[\pL_][\pL\pN\pM_./<>-]*(?:[ #][\pL\pN\pM_./<>-]+)*$`)
	yamlWords   = strings.Fields("true false null yes no on off y n")
	// plainInBlock drops the signs of a type that need quotes only in braces.
	plainInBlock = strings.NewReplacer("?", "", ",", "")
)

// Quote returns a text as YAML that reads as that text, in a block or in braces.
func Quote(text string) string {
	if plainScalar().MatchString(text) && !slices.Contains(yamlWords, strings.ToLower(text)) {
		return text
	}
	return strconv.Quote(text)
}

// Literal is Quote for a cell's text, where a number or a boolean may stay bare.
func Literal(text string) string {
	if n, err := strconv.Atoi(text); err == nil && strconv.Itoa(n) == text || text == "false" {
		return text
	}
	return Quote(text)
}

// Sequence returns texts as a list.
func Sequence(items []string) string { return "[" + strings.Join(lists.Map(items, Quote), ", ") + "]" }

// OneOrMore is Sequence, but one text stands without brackets.
func OneOrMore(items []string) string {
	if len(items) == 1 {
		return Quote(items[0])
	}
	return Sequence(items)
}

// Source returns the text of a source that names just this sheet. The tab may be empty.
func Source(file, tab string) string {
	if tab != "" {
		file += "#" + tab
	}
	return glob.Escape(file)
}

// Map holds settings such as "key: id", in order.
type Map []string

// Add adds a setting if it is wanted. Its value is YAML.
func (m *Map) Add(wanted bool, key, value string) {
	if wanted {
		*m = append(*m, Quote(key)+": "+value)
	}
}

// InBraces returns the map on one line.
func (m Map) InBraces() string { return "{" + strings.Join(m, ", ") + "}" }

// Column returns the value of a column that has this type and these other settings.
func Column(typeName string, settings Map) string {
	if len(settings) == 0 && plainScalar().MatchString(plainInBlock.Replace(typeName)) {
		return typeName
	}
	return append(Map{"type: " + Quote(typeName)}, settings...).InBraces()
}

// Field is Column for a value that itself stands in braces.
func Field(typeName string, settings Map) string {
	if len(settings) == 0 {
		return Quote(typeName)
	}
	return Column(typeName, settings)
}

// YAML returns the file's text after its first lines.
func (p *Project) YAML() string {
	var out strings.Builder
	settings := slices.Clone(p.Settings)
	settings.Add(len(p.Targets) > 0, "targets", Sequence(p.Targets))
	for _, line := range settings {
		out.WriteString(line + "\n")
	}
	writeSection(&out, "editions", p.Editions)
	writeSection(&out, "enums", p.Enums)
	writeSection(&out, "structs", p.Structs)
	doubts := map[string][]Doubt{}
	for _, doubt := range p.Doubts {
		doubts[doubt.Table] = append(doubts[doubt.Table], doubt)
	}
	out.WriteString("\ntables:")
	for _, t := range p.Tables {
		t.write(&out, doubts[t.Name])
	}
	for _, doubt := range doubts[""] {
		writeComment(&out, "", doubt.Message)
	}
	return out.String()
}

// LeftOutYAML returns the comments that end the file.
func (p *Project) LeftOutYAML() string {
	var out strings.Builder
	for i, left := range p.LeftOut {
		if i == 0 {
			out.WriteString("\n")
		}
		writeComment(&out, "", left.Text())
	}
	return out.String()
}

// Text says where and why.
func (l LeftOut) Text() message.Text {
	if l.IsWhole {
		return message.New("Skipped {file}{?#{sheet}}{?, line {line}}: {reason}", l.File, l.Sheet, l.Line, l.Reason)
	}
	return message.New("Left out {file}{?, sheet {sheet}}{?, {range}}: {reason}", l.File, l.Sheet, l.Range(), l.Reason)
}

func writeSection(out *strings.Builder, name string, entries []Entry) {
	if len(entries) > 0 {
		out.WriteString("\n" + name + ":\n")
		writeEntries(out, "  ", entries)
	}
}

func writeEntries(out *strings.Builder, indent string, entries []Entry) {
	for _, entry := range entries {
		out.WriteString(indent + Quote(entry.Name) + ": " + entry.Value)
		if !entry.Remark.IsZero() {
			out.WriteString(" # " + termtext.Safe(entry.Remark.String()))
		}
		out.WriteString("\n")
	}
}

func (t *Table) write(out *strings.Builder, doubts []Doubt) {
	const indent = "    "
	out.WriteString("\n  " + Quote(t.Name) + ":\n")
	for _, doubt := range doubts {
		writeComment(out, indent, doubt.Message)
	}
	for _, line := range t.Settings {
		out.WriteString(indent + line + "\n")
	}
	out.WriteString(indent + "columns:\n")
	writeEntries(out, indent+"  ", t.Columns)
	for _, line := range t.Suggestions {
		out.WriteString(indent + "# " + line + "\n")
	}
}

func writeComment(out *strings.Builder, indent string, text message.Text) {
	const width = 100
	words := strings.Fields(termtext.Safe(text.String()))
	out.WriteString(termtext.Wrap(indent+"# ", indent+"# ", strings.Join(words, " "), width))
}
