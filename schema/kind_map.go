package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

func init() {
	behaviours[KindMap] = behaviour{
		name:       func(t *Type) string { return "map<" + t.Key.String() + "," + t.Elem.String() + ">" },
		wants:      func(t *Type) string { return "pairs written as " + words.Quote(pairForm(t)+t.Separator()+pairForm(t)) },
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
	}
}

func pairForm(t *Type) string { return "key" + t.FieldSeparator() + "value" }

func parseMap(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *fault) {
	if f := notInParts(t, cell); f != nil {
		return Value{}, f
	}
	parts := owner.arena()
	start := parts.length
	seen := map[Value]bool{}
	f := eachEntry(t, cell, func(entry ingest.Cell) *fault {
		key, value, f := p.pair(t, entry.Text, parts)
		if f != nil {
			return f
		}
		if seen[key] {
			return typeFault(trim(entry.Text), "repeats the key "+t.Key.Text(key), "Give each key once.")
		}
		seen[key] = true
		parts.append(key)
		parts.append(value)
		return nil
	})
	return parts.since(start), orConverted(f, t, cell)
}

func (p *parser) pair(t *Type, text string, parts *Vector) (key, value Value, f *fault) {
	sep := t.FieldSeparator()
	if !strings.Contains(text, sep) {
		text = narrowSeparator(text, sep)
	}
	keyText, valueText, found := strings.Cut(text, sep)
	if !found {
		return key, value, typeFault(trim(text), "is not a pair", "Write it as "+words.Quote(pairForm(t))+", or set `fieldSep` on the column.")
	}
	if key, f = p.cell(t.Key, nil, textCell(keyText), parts); f == nil && key.IsNull() {
		f = typeFault(trim(keyText), "means nothing, so it cannot be a key", "Take the pair out.")
	}
	if f != nil {
		return key, value, f.in("the key")
	}
	if value, f = p.cell(t.Elem, nil, textCell(valueText), parts); f != nil {
		return key, value, f.in("the value")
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
		if out = t.Key.AppendJSON(out, v.Part(i)); out[start] != '"' {
			out = AppendJSONString(out[:start], string(out[start:]))
		}
		out = t.Elem.AppendJSON(append(out, ':'), v.Part(i+1))
	}
	return append(out, '}')
}
