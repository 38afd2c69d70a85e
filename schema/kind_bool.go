package schema

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
)

func init() {
	behaviours[KindBool] = behaviour{
		word:  "bool",
		wants: always("true or false"),
		parse: parseBool,
		quick: func(*parser, *Type) quickReader {
			return func(cell ingest.Cell) (num, den int64, ok bool) {
				num, ok = boolNamed(cell.Text)
				return num, 0, ok && (cell.Kind == ingest.Text || cell.Kind == ingest.Bool || cell.Kind == ingest.Number)
			}
		},
		text:       jsonAsText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return strconv.AppendBool(out, v.Bool()) },
		jsonSchema: describedAs(JSONSchema{Type: "boolean"}),
		compare:    compareNumbers,
	}
}

func parseBool(_ *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	text, f := scalarText(t, cell)
	if f != nil {
		return Value{}, f
	}
	number, ok := boolNamed(strings.ToLower(text))
	if !ok {
		return Value{}, mismatch(t, written(cell), "Type true or false, yes or no, y or n, 1 or 0, or 是 or 否.")
	}
	return Value{num: number}, nil
}

func boolNamed(text string) (number int64, ok bool) {
	switch text {
	case "true", "TRUE", "yes", "y", "1", "是":
		return 1, true
	case "false", "FALSE", "no", "n", "0", "否":
		return 0, true
	}
	return 0, false
}
