package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
)

func init() {
	text := behaviour{
		word:       "string",
		wants:      always("a text"),
		parse:      parseString,
		text:       func(_ *Type, v Value) string { return v.text },
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return AppendJSONString(out, v.text) },
		jsonSchema: describedAs(JSONSchema{Type: "string"}),
		compare:    func(a, b Value) int { return strings.Compare(a.text, b.text) },
	}
	behaviours[KindString] = text

	text.word, text.wants = "path", always("a file's path")
	behaviours[KindPath] = text
}

func parseString(_ *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	if hasLostDigits(cell) && (cell.Kind == ingest.Number || strings.Contains(cell.Text, "E+")) {
		return Value{}, lostDigits(written(cell))
	}
	switch cell.Kind {
	case ingest.Number:
		shown := trim(cell.Shown())
		if hasLostDigits(textCell(shown)) {
			return Value{}, lostDigits(shown)
		}
		return Value{text: shown}, nil
	case ingest.Date, ingest.Time:
		// A date shown in ISO form was typed so; any other may once have been "1-2" or "MARCH1".
		if shown := cell.Shown(); cell.Kind == ingest.Date && strings.Replace(shown, " ", "T", 1) == cell.Plain() {
			return Value{text: shown}, nil
		}
		return Value{}, converted(t, cell)
	default:
		return Value{text: cell.Text}, nil
	}
}
