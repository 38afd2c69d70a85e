package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

func init() {
	behaviours[KindMap] = behaviour{
		name: func(t *Type) string { return "map<" + t.Key.String() + "," + t.Elem.String() + ">" },
		wants: func(t *Type) message.Text {
			return message.New("pairs written as {form:quoted}", pairForm(t)+t.Separator()+pairForm(t))
		},
		parse:      parseMap,
		text:       mapText,
		appendJSON: appendMap,
		jsonSchema: func(t *Type) *JSONSchema {
			described := &JSONSchema{Type: "object", AdditionalProperties: t.Elem.JSONSchema()}
			if key := t.Key.JSONSchema(); key.Type == "string" {
				described.PropertyNames = key
			} else if t.Key.IsInteger() {
				described.PropertyNames = &JSONSchema{Pattern: "^-?[0-9]+$"}
			}
			return described
		},
		blank: noEntries,
	}
}

func pairForm(t *Type) string { return message.String("key{separator}value", t.FieldSeparator()) }

func parseMap(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	if bad := notInParts(t, cell); bad != nil {
		return Value{}, bad
	}
	parts := owner.arena()
	start := parts.length
	seen := map[Value]bool{}
	bad := eachEntry(t, cell, func(entry ingest.Cell) *problem.Problem {
		key, value, bad := p.pair(t, entry.Text, parts)
		if bad != nil {
			return bad
		}
		if seen[key] {
			return repeatedKey(celltext.Trim(entry.Text), t.Key.TextIn(key, p.dates.Zone))
		}
		seen[key] = true
		parts.append(key)
		parts.append(value)
		return nil
	})
	return parts.since(start), orConverted(bad, t, cell)
}

func repeatedKey(found, key string) *problem.Problem {
	return badcell.New(found, message.New("{@cell} repeats the key {key}.", key), message.New("Give each key once."))
}

func nullKey(found string) *problem.Problem {
	return badcell.New(found, message.New("{@cell} means nothing, so it cannot be a key."), message.New("Take the pair out."))
}

func (p *parser) pair(t *Type, text string, parts *Vector) (key, value Value, bad *problem.Problem) {
	sep := t.FieldSeparator()
	if !strings.Contains(text, sep) {
		text = celltext.NarrowSeparator(text, sep)
	}
	keyText, valueText, found := strings.Cut(text, sep)
	if !found {
		return key, value, badcell.New(celltext.Trim(text), message.New("{@cell} is not a pair."),
			message.New("Write it as {form:quoted}, or set `fieldSep` on the column.", pairForm(t)))
	}
	key, bad = p.cell(t.Key, nil, celltext.Of(keyText), parts)
	if bad == nil && key.IsNull() {
		bad = nullKey(celltext.Trim(keyText))
	}
	if bad != nil {
		return key, value, badcell.In(message.New("the key"), bad)
	}
	value, bad = p.cell(t.Elem, nil, celltext.Of(valueText), parts)
	if bad != nil {
		return key, value, badcell.In(message.New("the value"), bad)
	}
	return key, value, nil
}

func mapText(t *Type, v Value) string {
	pairs := make([]string, v.Len()/2)
	for i := range pairs {
		pairs[i] = t.Key.Text(v.Part(2*i)) + t.FieldSeparator() + t.Elem.Text(v.Part(2*i+1))
	}
	return strings.Join(pairs, t.Separator())
}

func appendMap(out []byte, t *Type, v Value) []byte {
	out = append(out, '{')
	for i := 0; i < v.Len(); i += 2 {
		if i > 0 {
			out = append(out, ',')
		}
		// A JSON key is a string, so a number or a bool gains quotes.
		start := len(out)
		out = t.Key.AppendJSON(out, v.Part(i))
		if out[start] != '"' {
			out = AppendJSONString(out[:start], string(out[start:]))
		}
		out = t.Elem.AppendJSON(append(out, ':'), v.Part(i+1))
	}
	return append(out, '}')
}
