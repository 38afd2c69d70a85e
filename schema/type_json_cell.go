package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/jsoncell"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

// jsonReader reads one cell that has `format: json`.
type jsonReader struct {
	// quoted reads what is in quotes as the sheet reads a cell; bare reads numbers, whose mark is always a point.
	quoted *parser
	bare   parser
}

func (p *parser) json(t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	given, bad := jsoncell.Parse(celltext.Written(cell))
	if bad != nil {
		return Value{}, bad
	}
	return p.jsonReader().value(t, given, owner)
}

func (p *parser) jsonReader() *jsonReader {
	return &jsonReader{quoted: p, bare: parser{numbers: numeral.Reader{Mark: '.'}, dates: p.dates, suggester: p.suggester}}
}

// suggestJSON changes the advice for a cell that could not be read, if it looks like JSON.
func suggestJSON(t *Type, cell ingest.Cell, bad *problem.Problem) {
	switch text := celltext.Trim(cell.Text); {
	case !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{"):
	case t.IsScalar():
		bad.Hint = message.Join(bad.Hint,
			message.New("If the cell is JSON, make the column a list, a map or a struct, with `format: json`."))
	default:
		bad.Hint = message.New("If the cell is JSON, set `format: json` on the column. If not, it must be {wanted}.", t.wanted())
	}
}

func (r *jsonReader) value(t *Type, given jsoncell.Value, owner *Vector) (Value, *problem.Problem) {
	switch {
	case given == "null" && (t.Nullable() || t.Kind == KindRef && t.Ref.By != nil):
		return Null(), nil
	case given == "null":
	case t.IsScalar() && !given.IsArray() && !given.IsObject():
		return r.scalar(t, given, owner)
	case (t.Kind == KindList || t.Kind == KindFlags) && given.IsArray():
		return r.list(t, given, owner)
	case t.Kind == KindMap && given.IsObject():
		return r.pairs(t, given, owner)
	case t.Kind == KindStruct && (given.IsObject() || given.IsArray()):
		return r.fields(t, given, owner)
	case t.Kind == KindUnion && t.Union.By == nil:
		return r.union(t, given, owner)
	}
	return Value{}, notJSONOf(t, given)
}

func notJSONOf(t *Type, given jsoncell.Value) *problem.Problem {
	if t.IsScalar() {
		return badcell.IsNot(t.wanted(), string(given), message.New("Give one value, or change the type in the project file."))
	}
	return badcell.IsNot(wantedJSON(t), string(given), message.New("Write it as in {form}.", t.JSONForm()))
}

func wantedJSON(t *Type) message.Text {
	switch t.Kind {
	case KindList, KindFlags:
		return message.New("a JSON array")
	case KindStruct:
		return message.New("a JSON object or array")
	default:
		return message.New("a JSON object")
	}
}

func (r *jsonReader) scalar(t *Type, given jsoncell.Value, owner *Vector) (Value, *problem.Problem) {
	text, ok := given.Text()
	switch kind := t.Plain().Kind; {
	case !ok:
		return Value{}, badcell.New(string(given), message.New("{@cell} has an escape that is only half of a character."),
			message.New("Type the character itself."))
	case kind == KindString && (given == "true" || given == "false"):
		return Value{}, badcell.IsNot(t.wanted(), text, message.New("Put it in double quotes."))
	case !given.IsString():
		return r.bare.cell(t, nil, celltext.Of(text), owner)
	case kind != KindString:
		return r.quoted.cell(t, nil, celltext.Of(text), owner)
	case text != "" && text == t.noneText():
		return Null(), nil
	}
	// The quotes say where a string starts and ends, and JSON has escapes of its own.
	return StringValue(text), nil
}

func (r *jsonReader) list(t *Type, given jsoncell.Value, owner *Vector) (Value, *problem.Problem) {
	parts := owner.arena()
	start, count := parts.length, 0
	for _, entry := range given.Parts() {
		count++
		value, bad := r.value(t.Elem, entry, parts)
		if bad != nil {
			return Value{}, badcell.In(message.New("entry {number}", count), bad)
		}
		appendElement(t, parts, value)
	}
	return finishList(t, parts, start, string(given))
}

func (r *jsonReader) pairs(t *Type, given jsoncell.Value, owner *Vector) (Value, *problem.Problem) {
	parts := owner.arena()
	start, seen := parts.length, map[Value]bool{}
	for name, entry := range given.Parts() {
		key, bad := r.scalar(t.Key, name, parts)
		if bad != nil {
			return Value{}, badcell.In(message.New("a key"), bad)
		}
		if seen[key] {
			return Value{}, repeatedKey(string(given), t.Key.TextIn(key, r.quoted.dates.Zone))
		}
		seen[key] = true
		value, bad := r.value(t.Elem, entry, parts)
		if bad != nil {
			return Value{}, badcell.In(message.New("the value for {key}", t.Key.TextIn(key, r.quoted.dates.Zone)), bad)
		}
		parts.append(key)
		parts.append(value)
	}
	return parts.since(start), nil
}

// fields reads a struct. A field that is left out is a blank.
func (r *jsonReader) fields(t *Type, given jsoncell.Value, owner *Vector) (Value, *problem.Problem) {
	entries, bad := r.byField(t, given)
	if bad != nil {
		return Value{}, bad
	}
	parts := owner.arena()
	start := parts.length
	for i, field := range t.Struct.Fields {
		var value Value
		if entries[i] == "" {
			value, bad = blank(field.Type, field.Default, parts)
		} else {
			value, bad = r.value(field.Type, entries[i], parts)
		}
		switch {
		case bad != nil && entries[i] == "":
			return Value{}, badcell.New(string(given), message.New("{@cell} lacks the field {field}.", field.Name),
				message.New("Write it as in {form}.", t.JSONForm()))
		case bad != nil:
			return Value{}, badcell.In(message.New("the {field}", field.Name), bad)
		}
		parts.append(value)
	}
	return parts.since(start), nil
}

// byField returns the JSON of each of a struct's fields, or "".
func (r *jsonReader) byField(t *Type, given jsoncell.Value) ([]jsoncell.Value, *problem.Problem) {
	fields := t.Struct.Fields
	entries, next, namesCase := make([]jsoncell.Value, len(fields)), 0, t.Case != ""
	for quoted, entry := range given.Parts() {
		at, name := next, caseKey
		if given.IsObject() {
			name, _ = quoted.Text()
			at = slices.IndexFunc(fields, func(field *Column) bool { return field.Name == name })
		}
		switch {
		case namesCase && name == caseKey:
			namesCase = false
			continue
		case at == len(fields):
			return nil, badcell.New(string(given), message.New("{@cell} has more entries than {struct} has fields.", t.Struct.Name),
				message.New("Write it as in {form}.", t.JSONForm()))
		case at < 0 && (t.Case == "" || name != caseKey):
			return nil, badcell.New(string(given),
				message.New("{@cell} names {name:quoted}, which is no field of {struct}.", name, t.Struct.Name),
				message.Join(r.quoted.didYouMean(name, Names(fields)), message.New("Write it as in {form}.", t.JSONForm())))
		case at < 0 || entries[at] != "":
			return nil, repeatedKey(string(given), name)
		}
		entries[at] = entry
		next++
	}
	return entries, nil
}

// union reads an object with "$type", an array that starts with the case, or the case alone.
func (r *jsonReader) union(t *Type, given jsoncell.Value, owner *Vector) (Value, *problem.Problem) {
	var named jsoncell.Value
	if given.IsString() {
		given = "[" + given + "]"
	}
	if given.IsArray() || given.IsObject() {
		for name, entry := range given.Parts() {
			if name == "" || name == `"`+caseKey+`"` {
				named = entry
				break
			}
		}
	}
	if named == "" {
		return Value{}, badcell.New(string(given), message.New("{@cell} does not name its case."),
			message.New("Write it as in {form}.", t.JSONForm()))
	}
	name, _ := named.Text()
	at, bad := r.quoted.caseNamed(t.Union, name)
	if bad != nil {
		return Value{}, bad
	}
	value, bad := r.fields(t.Union.Cases[at].Type, given, owner)
	value.variant = uint16(at)
	return value, bad
}

// JSONForm shows how a cell with `format: json` writes the type: [{"item": …, "count": …}, …].
func (t *Type) JSONForm() string {
	switch t.Kind {
	case KindList, KindFlags:
		return "[" + t.Elem.JSONForm() + ", …]"
	case KindMap:
		return `{"…": ` + t.Elem.JSONForm() + ", …}"
	case KindUnion:
		return t.Union.Cases[slices.IndexFunc(t.Union.Cases, func(c UnionCase) bool { return c.Type != nil })].Type.JSONForm()
	case KindStruct:
		var members []string
		if t.Case != "" {
			members = append(members, `"`+caseKey+`": `+string(AppendJSONString(nil, t.Case)))
		}
		for _, field := range t.Struct.Fields {
			members = append(members, string(AppendJSONString(nil, field.Name))+": …")
		}
		return "{" + strings.Join(members, ", ") + "}"
	default:
		return t.String()
	}
}

// appendJSONCell writes what jsonReader reads. It differs from the export in durations, where a bare number is in the `unit`.
func appendJSONCell(out []byte, t *Type, v Value) []byte {
	isDuration := func(t *Type) bool { return t.Plain().Kind == KindDuration }
	switch {
	case !v.IsSet() || !t.Holds(isDuration):
		return t.AppendJSON(out, v)
	case isDuration(t):
		return AppendJSONString(out, t.Text(v))
	case t.Kind == KindUnion:
		return appendJSONCell(out, t.Union.Cases[v.Case()].Type, v)
	}
	inner, brackets := t.inner(nil), "{}"
	if t.Kind == KindList {
		brackets = "[]"
	}
	out = append(out, brackets[0])
	if t.Case != "" {
		out = append(appendCase(out, t), ',')
	}
	for i := 0; i < v.Len(); i++ {
		if i > 0 {
			out = append(out, ',')
		}
		switch t.Kind {
		case KindStruct:
			out = append(AppendJSONString(out, inner[i].Column.Name), ':')
		case KindMap:
			out = append(AppendJSONString(out, t.Key.Text(v.Part(i))), ':')
			i++
		}
		out = appendJSONCell(out, inner[i%len(inner)].Type, v.Part(i))
	}
	return append(out, brackets[1])
}
