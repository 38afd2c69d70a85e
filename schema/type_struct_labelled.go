package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// A value is a text in quotes, a number or a word. A number needs no space before the next name.
const (
	bareWord  = `[\pL_][\pL\pN_]*`
	bareValue = `[-+]?[\d.]+|` + bareWord
)

var (
	labelledField = lazy.Regexp(`^(` + bareWord + `)\s*:\s*(?:"([^"]*)"|'([^']*)'|(` + bareValue + `))\s*`)
	needsNoQuotes = lazy.Regexp(`^(?:` + bareValue + `)$`)
	oneWord       = lazy.Regexp(`^` + bareWord + `$`)
)

// labelOf returns what a cell calls a field: its header, if that is one word.
func labelOf(field *Column) string {
	if field.From != "" && oneWord().MatchString(field.From) {
		return field.From
	}
	return field.Name
}

// parseLabelled reads a struct whose cell names its fields, in any order: `hp: 3 name: "Old Tom"`.
func parseLabelled(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	fields, written := t.Struct.Fields, celltext.Written(cell)
	hint := message.New("Write it as {form:quoted}, with quotes around a value that is not one number or one word.", t.StructForm())
	given := map[int]string{}
	for rest := written; rest != ""; {
		found := labelledField().FindStringSubmatch(rest)
		if found == nil {
			return Value{}, badcell.New(written,
				message.New("{@cell} has {text:quoted} where a field's name and its value are wanted.", rest), hint)
		}
		at := slices.IndexFunc(fields, func(f *Column) bool { return labelOf(f) == found[1] })
		if at < 0 {
			at = slices.Index(Names(fields), found[1])
		}
		if at < 0 {
			return Value{}, badcell.New(written,
				message.New("{@cell} names {field}, which {struct} does not have.", found[1], t.Struct.Name), hint)
		}
		if _, isRepeated := given[at]; isRepeated {
			return Value{}, badcell.New(written, message.New("{@cell} names {field} twice.", found[1]), message.New("Take one out."))
		}
		given[at], rest = found[2]+found[3]+found[4], rest[len(found[0]):]
	}
	parts := owner.arena()
	start := parts.length
	for i, field := range fields {
		value, bad := p.cell(field.Type, field.Default, celltext.Of(given[i]), parts)
		if bad != nil {
			return Value{}, badcell.In(message.New("the {field}", field.Name), bad)
		}
		parts.append(value)
	}
	return parts.since(start), nil
}

func (t *Type) joinLabelled(texts []string) string {
	pairs := make([]string, len(texts))
	for i, text := range texts {
		switch {
		case needsNoQuotes().MatchString(text):
		case strings.Contains(text, `"`):
			text = "'" + text + "'"
		default:
			text = `"` + text + `"`
		}
		pairs[i] = labelOf(t.Struct.Fields[i]) + ": " + text
	}
	return strings.Join(pairs, " ")
}
