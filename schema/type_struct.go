package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// Struct is a named record.
type Struct struct {
	Name, Doc string
	Fields    []*Column
	Line      int
}

// Field returns the field of that name, or nil.
func (s *Struct) Field(name string) *Column { return columnNamed(s.Fields, name) }

func init() {
	behaviours[KindStruct] = behaviour{
		name:       func(t *Type) string { return t.Struct.Name },
		wants:      func(t *Type) message.Text { return message.New("{form:quoted}", t.StructForm()) },
		parse:      parseStruct,
		text:       func(t *Type, v Value) string { return t.JoinFields(partTexts(t, v)) },
		appendJSON: appendStruct,
		jsonSchema: structSchema,
	}
}

// JoinFields writes a struct's cell, given its fields' texts.
func (t *Type) JoinFields(texts []string) string {
	if t.Labelled {
		return t.joinLabelled(texts)
	}
	if t.Case != "" {
		texts = append([]string{t.Case}, texts...)
	}
	return strings.Join(texts, t.FieldSeparator())
}

func appendStruct(out []byte, t *Type, v Value) []byte {
	if t.Case == "" {
		return appendRecord(out, t.Struct.Fields, v.Part)
	}
	out = appendCase(append(out, '{'), t)
	if len(t.Struct.Fields) == 0 {
		return append(out, '}')
	}
	brace := len(out)
	out = appendRecord(out, t.Struct.Fields, v.Part)
	out[brace] = ','
	return out
}

func structSchema(t *Type) *JSONSchema {
	record := RecordSchema(t.Struct.Name, t.Struct.Doc, t.Struct.Fields)
	if t.Case != "" {
		record.Required = append([]string{caseKey}, record.Required...)
		record.Properties = append(Properties{{caseKey, &JSONSchema{Type: "string", Enum: []string{t.Case}}}}, record.Properties...)
	}
	return record
}

// StructForm shows how a cell writes a struct: "item:count".
func (t *Type) StructForm() string {
	if t.Labelled {
		return strings.Join(lists.Map(t.Struct.Fields, labelOf), ": … ") + ": …"
	}
	return t.JoinFields(Names(t.Struct.Fields))
}

// notInParts refuses a cell that Excel has read as one date, time or number, where parts are wanted.
func notInParts(t *Type, cell ingest.Cell) *problem.Problem {
	switch cell.Kind {
	case ingest.Date, ingest.Time:
		return badcell.Converted(t.wanted(), cell)
	case ingest.Number:
		return gluedByExcel(t, cell, t.FieldSeparator())
	default:
		return nil
	}
}

// orConverted returns the problem of a text with parts, unless Excel seems to have made a time of them.
func orConverted(bad *problem.Problem, t *Type, cell ingest.Cell) *problem.Problem {
	if bad == nil || t.FieldSeparator() != ":" || !badcell.IsTimeText(cell.Text) {
		return bad
	}
	return badcell.MadeTime(t.wanted(), cell.Text)
}

// parseStruct reads the fields in order. Those at the end may be left out, if they may be blank.
func parseStruct(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	if t.Labelled {
		return parseLabelled(p, t, cell, owner)
	}
	fields, sep := t.Struct.Fields, t.FieldSeparator()
	if bad := notInParts(t, cell); bad != nil && len(fields) > 1 {
		return Value{}, bad
	}
	rest, given := "", 1
	if cell.Kind == ingest.Text && len(fields) > 1 {
		rest = cell.Text
		if strings.Count(rest, sep) < len(fields)-1 {
			rest = celltext.NarrowSeparator(rest, sep)
		}
		given += strings.Count(rest, sep)
	}
	if given > len(fields) {
		return Value{}, orConverted(wrongFieldCount(t, cell, given), t, cell)
	}
	parts := owner.arena()
	start := parts.length
	for i, field := range fields {
		part := cell
		if given > 1 || i > 0 {
			part = celltext.Of("")
			if i < given {
				part.Text, rest, _ = strings.Cut(rest, sep)
			}
		}
		value, bad := p.cell(field.Type, field.Default, part, parts)
		switch {
		case bad == nil:
			parts.append(value)
		case i >= given, given == 1 && leastFields(fields) > 1:
			return Value{}, wrongFieldCount(t, cell, given)
		default:
			return Value{}, badcell.In(message.New("the {field}", field.Name), bad)
		}
	}
	return parts.since(start), nil
}

// leastFields counts the fields up to the last that may not be blank.
func leastFields(fields []*Column) int {
	for n := len(fields); n > 0; n-- {
		if _, bad := blank(fields[n-1].Type, fields[n-1].Default, &Vector{}); bad != nil {
			return n
		}
	}
	return 0
}

func wrongFieldCount(t *Type, cell ingest.Cell, given int) *problem.Problem {
	fields := t.Struct.Fields
	least := max(1, leastFields(fields))
	text := message.New("{@cell} has {given:# part|# parts}, but {struct} has {fields}.", given, t.Struct.Name, len(fields))
	if least < len(fields) {
		text = message.New("{@cell} has {given:# part|# parts}, but {struct} has {least} to {most}.",
			given, t.Struct.Name, least, len(fields))
	}
	return badcell.New(celltext.Written(cell), text,
		message.New("Write it as {form:quoted}{?, where {fields:and} may be left out}. If the parts are parted by something else, set `fieldSep` on the column.",
			t.StructForm(), Names(fields[least:])))
}

func appendRecord(out []byte, columns []*Column, value func(index int) Value) []byte {
	out = append(out, '{')
	for i, column := range columns {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(AppendJSONString(out, column.Name), ':')
		out = column.Type.AppendJSON(out, value(i))
	}
	return append(out, '}')
}
