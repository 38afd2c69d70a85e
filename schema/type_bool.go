package schema

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

func init() {
	behaviours[KindBool] = behaviour{
		word:  "bool",
		wants: always(message.New("true or false")),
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
		vectorJSON: func(_ *Type, v *Vector) jsonAppender {
			return func(out []byte, row int) []byte { return strconv.AppendBool(out, v.IntAt(row) != 0) }
		},
	}
}

func parseBool(_ *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
	text, ok := celltext.Scalar(cell)
	if !ok {
		return Value{}, badcell.Converted(t.wanted(), cell)
	}
	number, ok := boolNamed(strings.ToLower(text))
	if !ok {
		return Value{}, badcell.Mismatch(t.wanted(), celltext.Written(cell),
			message.New("Type true or false, yes or no, y or n, 1 or 0, or 是 or 否."))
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
