package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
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
	var scan jsonScanner
	switch {
	case t.IsScalar():
		return r.scalarScanner(t)
	case t.Kind == KindList, t.Kind == KindFlags:
		scan = listScanner(t, r.scanner(t.Elem))
	case t.Kind == KindMap:
		scan = mapScanner(r.scanner(t.Key), r.scanner(t.Elem))
	case t.Kind == KindStruct:
		scan = r.structScanner(t)
	case t.Kind == KindUnion && t.Union.By == nil:
		scan = r.unionScanner(t.Union)
	}
	if scan == nil || !t.Nullable() {
		return scan
	}
	return func(v *Vector, text string) (string, bool) {
		if rest, isNull := strings.CutPrefix(text, "null"); isNull {
			v.append(Null())
			return rest, true
		}
		return scan(v, text)
	}
}

func (r *jsonReader) scalarScanner(t *Type) jsonScanner {
	bare, quoted := r.bare.quick(t), r.quoted.quick(t)
	isString := t.Plain().Kind == KindString && t.noneText() == ""
	return func(v *Vector, text string) (string, bool) {
		given, says, rest := jsoncell.CutScalar(text)
		quick := bare
		switch {
		case given == "":
			return "", false
		case given == "null":
			quick = nil
		case given.IsString() && isString:
			v.append(StringValue(says))
			return rest, true
		case given.IsString():
			quick = quoted
		}
		if quick != nil {
			if num, den, ok := quick(celltext.Of(says)); ok {
				v.appendNumber(num, den)
				return rest, true
			}
		}
		value, bad := r.value(t, given, v)
		if bad == nil {
			v.append(value)
		}
		return rest, bad == nil
	}
}

func listScanner(t *Type, entry jsonScanner) jsonScanner {
	if entry == nil {
		return nil
	}
	dropsNulls := !t.Elem.Optional && (t.Elem.Nullable() || t.Elem.Kind == KindRef)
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
			if dropsNulls && !parts.isSet(parts.length-1) {
				parts.truncate(parts.length - 1)
			}
			text, hasMore = jsoncell.CutSign(rest, ',')
		}
		if t.Kind == KindFlags {
			if _, bad := finishList(t, parts, start, ""); bad != nil {
				return "", false
			}
		}
		return v.closeJSON(text, ']', start)
	}
}

func mapScanner(key, entry jsonScanner) jsonScanner {
	if entry == nil {
		return nil
	}
	seen := map[Value]bool{}
	return func(v *Vector, text string) (string, bool) {
		parts := v.arena()
		start := parts.length
		text, hasMore := jsoncell.CutSign(text, '{')
		if !hasMore {
			return "", false
		}
		clear(seen)
		for hasMore = !strings.HasPrefix(text, "}"); hasMore; {
			ok := strings.HasPrefix(text, `"`)
			if ok {
				text, ok = key(parts, text)
			}
			if ok {
				seen[parts.At(parts.length-1)] = true
				text, ok = jsoncell.CutSign(text, ':')
			}
			if ok {
				text, ok = entry(parts, text)
			}
			if !ok || 2*len(seen) != parts.length-start {
				return "", false
			}
			text, hasMore = jsoncell.CutSign(text, ',')
		}
		return v.closeJSON(text, '}', start)
	}
}

// fieldScanner reads the fields of one struct. A struct cannot hold itself, so it is never inside two values at once.
type fieldScanner struct {
	fields   []*Column
	scanners []jsonScanner
	// names are in their quotes.
	names []string
	// places says where among the parts each field has been put, or is -1; values is room to put them in order.
	places []int
	values []Value
}

// fieldScanner returns nil if a field has no usual way.
func (r *jsonReader) fieldScanner(fields []*Column) *fieldScanner {
	s := &fieldScanner{fields: fields, places: make([]int, len(fields)), values: make([]Value, len(fields))}
	for _, field := range fields {
		scan := r.scanner(field.Type)
		if scan == nil {
			return nil
		}
		s.scanners = append(s.scanners, scan)
		s.names = append(s.names, string(AppendJSONString(nil, field.Name)))
	}
	return s
}

// scan reads the fields from the sign before the first, which is the bracket or the comma after a union's case.
func (s *fieldScanner) scan(v *Vector, text string, before, closing byte) (string, bool) {
	parts := v.arena()
	start, inOrder := parts.length, true
	for i := range s.places {
		s.places[i] = -1
	}
	text, hasMore := jsoncell.CutSign(text, before)
	for next := 0; hasMore; next++ {
		at, ok := next, next < len(s.fields)
		if ok && closing == '}' {
			at, text, ok = s.cutName(text, next)
		}
		if !ok || s.places[at] >= 0 {
			return "", false
		}
		s.places[at], inOrder = parts.length, inOrder && at == next
		text, ok = s.scanners[at](parts, text)
		if !ok {
			return "", false
		}
		text, hasMore = jsoncell.CutSign(text, ',')
	}
	if (!inOrder || parts.length-start < len(s.fields)) && !s.arrange(parts, start) {
		return "", false
	}
	return v.closeJSON(text, closing, start)
}

// cutName takes a field's name, and tries the likeliest first.
func (s *fieldScanner) cutName(text string, likeliest int) (at int, rest string, ok bool) {
	if rest, ok := jsoncell.CutName(text, s.names[likeliest]); ok {
		return likeliest, rest, true
	}
	for at, name := range s.names {
		if rest, ok := jsoncell.CutName(text, name); ok {
			return at, rest, true
		}
	}
	return 0, "", false
}

// arrange puts the fields in their declared order, with a blank for each that was left out.
func (s *fieldScanner) arrange(parts *Vector, start int) (ok bool) {
	for i, field := range s.fields {
		if s.places[i] >= 0 {
			s.values[i] = parts.At(s.places[i])
			continue
		}
		value, bad := blank(field.Type, field.Default, parts)
		if bad != nil {
			return false
		}
		s.values[i] = value
	}
	parts.length = start + len(s.fields)
	for i, value := range s.values {
		parts.put(start+i, value)
	}
	return true
}

func (r *jsonReader) structScanner(t *Type) jsonScanner {
	fields := r.fieldScanner(t.Struct.Fields)
	if fields == nil {
		return nil
	}
	return func(v *Vector, text string) (string, bool) {
		switch {
		case strings.HasPrefix(text, "{"):
			return fields.scan(v, text, '{', '}')
		case strings.HasPrefix(text, "["):
			return fields.scan(v, text, '[', ']')
		}
		return "", false
	}
}

// unionScanner reads an array or an object that starts with the case's own name.
func (r *jsonReader) unionScanner(u *Union) jsonScanner {
	cases := lists.Map(u.Cases, func(c UnionCase) *fieldScanner { return r.fieldScanner(c.Type.Struct.Fields) })
	byName := u.Names.indexed().byName
	return func(v *Vector, text string) (string, bool) {
		closing := byte(']')
		text, ok := jsoncell.CutSign(text, '[')
		if rest, isObject := jsoncell.CutSign(text, '{'); !ok && isObject {
			closing = '}'
			text, ok = jsoncell.CutName(rest, `"`+caseKey+`"`)
		}
		named, name, text := jsoncell.CutScalar(text)
		at, isCase := byName[name]
		if !ok || named == "" || !isCase || cases[at] == nil {
			return "", false
		}
		text, ok = cases[at].scan(v, text, ',', closing)
		if ok {
			v.tags[v.length-1].variant = uint16(at)
		}
		return text, ok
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
