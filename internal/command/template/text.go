package template

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/schema"
)

// text returns a slot's value as a text cell: as it is typed today, if a workbook reads that the same.
func (t *tab) text(s *slot, c cell) string {
	kind, value, reading := c.kind, c.value, t.table.Reading
	switch plain := kind.Plain(); {
	case kind.Luban && plain.Kind == schema.KindString && value.IsSet() && value.Str() == "":
		return `""`
	case kind.Luban && kind.Optional && value.IsNull() && s.field.Default != nil:
		return "null"
	case !value.IsSet(), kind.IsInteger(), plain.Kind == schema.KindString, plain.Kind == schema.KindPath:
		return formatValue(kind, value, reading.Decimal)
	case plain.Kind == schema.KindEnum:
		member := plain.Enum.Member(value.Int())
		if typed := t.typed(s, c); slices.Contains(member.Aliases, typed) {
			return typed
		}
		return member.Name
	case kind.Kind == schema.KindUnion && kind.Union.By != nil:
		kind = kind.CaseType(value.Case())
	}
	if typed := t.typed(s, c); typed != "" && readsAs(kind, typed, reading, value) {
		return typed
	}
	return formatValue(kind, value, reading.Decimal)
}

// readsAs reports whether a text is the value, whichever decimal mark the cells around it seem to use.
func readsAs(t *schema.Type, text string, reading schema.Reading, want schema.Value) bool {
	read := func(reading schema.Reading) (isValid, isSame bool) {
		got, err := t.ParseText(text, reading)
		return err == nil, err == nil && bytes.Equal(t.AppendJSON(nil, got), t.AppendJSON(nil, want))
	}
	if _, isSame := read(reading); !isSame || reading.Decimal != 0 {
		return isSame
	}
	reading.Decimal = ','
	isValid, isSame := read(reading)
	return isSame || !isValid
}

// likeThousands finds a number that is another under the other decimal mark.
var likeThousands = lazy.Regexp(`\b[1-9]\d{0,2}\.\d{3}(\D|$)`)

// formatValue writes a value so that it has one reading. The decimal mark is a point, unless it is set to a comma.
func formatValue(t *schema.Type, v schema.Value, mark byte) string {
	if !v.IsSet() {
		if t.Kind == schema.KindRef {
			return t.Ref.None
		}
		return t.None
	}
	if t.JSON {
		return t.Text(v)
	}
	parts := make([]string, 0, v.Len())
	t = t.Plain()
	switch t.Kind {
	case schema.KindList, schema.KindFlags:
		for i := range v.Len() {
			parts = append(parts, formatValue(t.Elem, v.Part(i), mark))
		}
		// One separator at the end is ignored, so a blank last entry needs its own.
		if len(parts) > 0 && parts[len(parts)-1] == "" {
			parts = append(parts, "")
		}
		return strings.Join(parts, t.Separator())
	case schema.KindMap:
		for i := range v.Len() / 2 {
			parts = append(parts, formatPair(t, v, i, mark))
		}
		return strings.Join(parts, t.Separator())
	case schema.KindUnion:
		return formatValue(t.CaseType(v.Case()), v, mark)
	case schema.KindStruct:
		for i, field := range t.Struct.Fields {
			parts = append(parts, formatValue(field.Type, v.Part(i), mark))
		}
		return t.JoinFields(parts)
	}
	if t.Escapes {
		return escaper.Replace(v.Str())
	}
	if storages[t.Kind].hasDecimalMark {
		return formatNumber(t.Text(v), mark)
	}
	return t.Text(v)
}

var escaper = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\t", `\t`)

func formatPair(t *schema.Type, pairs schema.Value, i int, mark byte) string {
	return formatValue(t.Key, pairs.Part(2*i), mark) + t.FieldSeparator() + formatValue(t.Elem, pairs.Part(2*i+1), mark)
}

func formatNumber(text string, mark byte) string {
	if mark == ',' {
		return strings.Replace(text, ".", ",", 1)
	}
	point := strings.IndexByte(text, '.')
	// In a duration, the number with the point follows the last unit before it.
	number := strings.TrimLeft(text[strings.LastIndexAny(text[:point+1], "dhm")+1:], "-")
	if mark == 0 && likeThousands().MatchString(number) {
		return text[:point+4] + "0" + text[point+4:]
	}
	return text
}
