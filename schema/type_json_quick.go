package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/jsoncell"
)

// jsonScanner appends the value at the front of a text, if it is written in the usual way, and returns what follows.
// It accepts only what jsonReader would, and leaves all else to it, since checking and cutting a cell cost more than reading it.
type jsonScanner func(v *Vector, text string) (rest string, ok bool)

// usualJSON is [parser.usual] for a type with `format: json`.
func (p *parser) usualJSON(t *Type) func(*Vector, ingest.Cell) bool {
	scan := p.jsonReader().scanner(t)
	if scan == nil {
		return nil
	}
	return func(v *Vector, cell ingest.Cell) bool {
		if cell.Kind != ingest.Text {
			return false
		}
		rest, ok := scan(v, cell.Text)
		if ok && rest != "" {
			v.truncate(v.length - 1)
		}
		return ok && rest == ""
	}
}

// scanner returns nil for a type that has no usual way.
func (r *jsonReader) scanner(t *Type) jsonScanner {
	switch {
	case t.IsScalar():
		return r.scalarScanner(t)
	case t.Kind == KindList:
		return listScanner(r.scanner(t.Elem))
	case t.Kind == KindStruct:
		return r.structScanner(t.Struct.Fields)
	}
	return nil
}

func (r *jsonReader) scalarScanner(t *Type) jsonScanner {
	bare, quoted := r.bare.quick(t), r.quoted.quick(t)
	isString := t.Plain().Kind == KindString && t.noneText() == ""
	if bare == nil && !isString {
		return nil
	}
	return func(v *Vector, text string) (string, bool) {
		token, isQuoted, rest := jsoncell.CutScalar(text)
		switch {
		case token == "", isString && !isQuoted:
			return "", false
		case isString:
			v.append(StringValue(token))
			return rest, true
		}
		quick := bare
		if isQuoted {
			quick = quoted
		}
		num, den, ok := quick(celltext.Of(token))
		if ok {
			v.appendNumber(num, den)
		}
		return rest, ok
	}
}

func listScanner(entry jsonScanner) jsonScanner {
	if entry == nil {
		return nil
	}
	return func(v *Vector, text string) (string, bool) {
		parts := v.arena()
		start := parts.length
		text, hasMore := jsoncell.CutSign(text, '[')
		if !hasMore {
			return "", false
		}
		for hasMore = !strings.HasPrefix(text, "]"); hasMore; {
			rest, ok := entry(parts, text)
			if !ok {
				return "", false
			}
			text, hasMore = jsoncell.CutSign(rest, ',')
		}
		return v.closeJSON(text, ']', start)
	}
}

// structScanner reads an array or an object that has every field, in the declared order.
func (r *jsonReader) structScanner(fields []*Column) jsonScanner {
	scanners, names := make([]jsonScanner, len(fields)), make([]string, len(fields))
	for i, field := range fields {
		scanners[i], names[i] = r.scanner(field.Type), string(AppendJSONString(nil, field.Name))
	}
	if len(fields) == 0 || slices.ContainsFunc(scanners, func(scan jsonScanner) bool { return scan == nil }) {
		return nil
	}
	return func(v *Vector, text string) (string, bool) {
		opening, closing := byte('['), byte(']')
		if strings.HasPrefix(text, "{") {
			opening, closing = '{', '}'
		}
		parts := v.arena()
		start := parts.length
		for i, field := range scanners {
			var ok bool
			text, ok = jsoncell.CutSign(text, opening)
			if ok && closing == '}' {
				text, ok = jsoncell.CutName(text, names[i])
			}
			if ok {
				text, ok = field(parts, text)
			}
			if !ok {
				return "", false
			}
			opening = ','
		}
		return v.closeJSON(text, closing, start)
	}
}

// closeJSON appends the value whose parts begin at start, if the text goes on with its closing bracket.
func (v *Vector) closeJSON(text string, closing byte, start int) (rest string, ok bool) {
	rest, ok = jsoncell.CutSign(text, closing)
	if ok {
		store(&v.tags, v.length, v.capacity, tag{state: stateCompound})
		v.appendNumber(int64(start), int64(v.parts.length-start))
	}
	return rest, ok
}
