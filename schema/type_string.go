package schema

import (
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

func init() {
	text := behaviour{
		word:       "string",
		wants:      always(message.New("a text")),
		parse:      parseString,
		text:       func(_ *Type, v Value) string { return v.text },
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return AppendJSONString(out, v.text) },
		jsonSchema: describedAs(JSONSchema{Type: "string"}),
		compare:    func(a, b Value) int { return strings.Compare(a.text, b.text) },
		vectorJSON: func(_ *Type, v *Vector) jsonAppender {
			return func(out []byte, row int) []byte { return AppendJSONString(out, v.StrAt(row)) }
		},
	}
	behaviours[KindString] = text

	text.word = "path"
	text.wants = always(message.New("a file's path"))
	behaviours[KindPath] = text
}

func isText(t *Type) bool { return t.Plain().Kind == KindString || t.Plain().Kind == KindPath }

func parseString(_ *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
	if numeral.HasLostDigits(cell) && (cell.Kind == ingest.Number || strings.Contains(cell.Text, "E+")) {
		return Value{}, badcell.LostDigits(celltext.Written(cell))
	}
	if (cell.Kind == ingest.Number || cell.Kind == ingest.Text) && !cell.ShownIsSure() {
		return Value{}, badcell.UnsureFormat(celltext.Written(cell))
	}
	switch cell.Kind {
	case ingest.Number:
		shown := celltext.Trim(cell.Shown())
		if numeral.HasLostDigits(celltext.Of(shown)) {
			return Value{}, badcell.LostDigits(shown)
		}
		return Value{text: shown}, nil
	case ingest.Date, ingest.Time:
		// A date shown in ISO form was typed so; any other may once have been "1-2" or "MARCH1".
		if shown := cell.Shown(); cell.Kind == ingest.Date && strings.Replace(shown, " ", "T", 1) == cell.Plain() {
			return Value{text: shown}, nil
		}
		return Value{}, badcell.Converted(t.wanted(), cell)
	default:
		if shown := cell.Shown(); shown != cell.Text { // a format such as "item_"@
			cell.Text = celltext.Trim(shown)
		}
		if t.Escapes && strings.Contains(cell.Text, `\`) {
			return unescape(cell.Text)
		}
		return Value{text: cell.Text}, nil
	}
}

func unescape(text string) (Value, *problem.Problem) {
	var plain strings.Builder
	for rest := text; ; {
		before, after, found := strings.Cut(rest, `\`)
		plain.WriteString(before)
		if !found {
			return Value{text: plain.String()}, nil
		}
		next, size := utf8.DecodeRuneInString(after)
		at := strings.IndexRune(`nt\`, next)
		if at < 0 {
			return Value{}, badcell.New(text, message.New("{@cell} has {escape}, which is no escape.", `\`+after[:size]),
				message.New(`Type \n for a line break, \t for a tab, and \\ for a backslash.`))
		}
		plain.WriteByte("\n\t\\"[at])
		rest = after[size:]
	}
}
