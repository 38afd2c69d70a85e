package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

func init() {
	list := behaviour{
		name:       func(t *Type) string { return "list<" + t.Elem.String() + ">" },
		wants:      func(t *Type) string { return "a list parted by " + words.Quote(t.Separator()) },
		parse:      parseList,
		text:       listText,
		appendJSON: appendList,
		jsonSchema: func(t *Type) *JSONSchema {
			items := t.Elem.JSONSchema()
			if !t.Elem.Optional && len(items.AnyOf) > 0 && t.Elem.Kind == KindRef && t.Elem.Ref.By == nil {
				items = items.AnyOf[0]
			}
			return &JSONSchema{Type: "array", Items: items, UniqueItems: t.Kind == KindFlags}
		},
	}
	behaviours[KindList] = list

	list.name = func(t *Type) string { return "flags<" + t.Elem.String() + ">" }
	behaviours[KindFlags] = list
}

// Separator returns what parts the elements of a list, flags or map.
func (t *Type) Separator() string { return cmp.Or(t.Sep, "|") }

// FieldSeparator returns what parts a struct's fields, or a map's key from its value.
func (t *Type) FieldSeparator() string { return cmp.Or(t.FieldSep, ":") }

func parseList(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *fault) {
	if f := p.gluedEntries(t, cell); f != nil {
		return Value{}, f
	}
	parts := owner.arena()
	start := parts.length
	f := eachEntry(t, cell, func(entry ingest.Cell) *fault {
		value, f := p.cell(t.Elem, nil, entry, parts)
		if f == nil {
			appendElement(t, parts, value)
		}
		return f
	})
	if f != nil {
		return Value{}, f
	}
	return finishList(t, parts, start, written(cell))
}

// appendElement leaves out a ref that says "none", unless the list may hold nulls.
func appendElement(t *Type, parts *Vector, value Value) {
	if !value.IsNull() || t.Elem.Optional {
		parts.append(value)
	}
}

// finishList returns the elements appended since start, for flags in the enum's order.
func finishList(t *Type, parts *Vector, start int, found string) (Value, *fault) {
	list := parts.since(start)
	if t.Kind != KindFlags {
		return list, nil
	}
	order := t.Elem.Enum.indexed().byNumber
	flags := make([]Value, list.Len())
	for i := range flags {
		flags[i] = list.Part(i)
	}
	slices.SortFunc(flags, func(a, b Value) int { return order[a.num] - order[b.num] })
	for i, flag := range flags {
		if i > 0 && flag.num == flags[i-1].num {
			return Value{}, typeFault(found, "names "+t.Elem.Text(flag)+" twice", "Take one out, or put in the name that was meant.")
		}
		parts.put(start+i, flag)
	}
	return list, nil
}

// eachEntry reads the entries of a list or a map. A separator at the end is forgiven.
func eachEntry(t *Type, cell ingest.Cell, read func(ingest.Cell) *fault) *fault {
	if cell.Kind != ingest.Text {
		return read(cell)
	}
	sep := t.Separator()
	rest := narrowSeparator(cell.Text, sep)
	for n := 1; rest != ""; n++ {
		entry, after, parted := strings.Cut(rest, sep)
		if trim(sep) == "" && trim(entry) == "" && !t.Elem.Optional && !t.Elem.KeepSpaces {
			// Two spaces, or a blank line, look just like one separator.
			rest = after
			continue
		}
		f := read(textCell(entry))
		switch {
		case f == nil:
			rest = after
			continue
		case trim(entry) == "":
			f.hint = "Fill it in, or take out the extra " + words.Quote(sep) + "."
		case !parted && n == 1:
			f.hint = cmp.Or(separatorHint(t, entry), f.hint)
		}
		return f.in("entry " + strconv.Itoa(n))
	}
	return nil
}

// narrowSeparator turns the full-width twin of a separator into the separator.
func narrowSeparator(text, sep string) string {
	// Each twin starts with this byte in UTF-8.
	if len(sep) != 1 || strings.IndexByte(text, 0xef) < 0 {
		return text
	}
	return strings.ReplaceAll(text, string(rune(sep[0])+widthShift), sep)
}

// separatorHint returns advice if the text seems to be parted by something else than the type's sep.
func separatorHint(t *Type, text string) string {
	for _, other := range []string{"|", ";", ",", "、", "\n", " "} {
		if other != t.Separator() && other != t.Elem.FieldSeparator() && strings.Contains(narrow(text), other) {
			return "Part the entries with " + words.Quote(t.Separator()) + ", or set `sep: " + words.Quote(other) + "` on the column."
		}
	}
	return ""
}

// gluedEntries refuses a cell that reads as one number, but may have been meant as several.
func (p *parser) gluedEntries(t *Type, cell ingest.Cell) *fault {
	if cell.Kind == ingest.Number {
		return gluedByExcel(t, cell, t.Separator())
	}
	if cell.Kind != ingest.Text || !t.Elem.IsExact() && t.Elem.Kind != KindFloat {
		return nil
	}
	text := narrow(cell.Text)
	if strings.Contains(text, t.Separator()) || !strings.ContainsAny(text, ", ") {
		return nil
	}
	hasDecimalComma := p.decimal == ',' && !t.Elem.IsInteger() && !strings.Contains(text, " ")
	if _, isNumber := canonical(text, '.'); hasDecimalComma || !isNumber && (p.decimal != 0 || !strings.Contains(text, ",")) {
		return nil
	}
	return typeFault(cell.Text, "could be one number or several",
		separatorHint(t, text)+" If it is one number, leave out the thousands separator, or set `decimal`.")
}

// gluedByExcel refuses a number that Excel has made of parts, by taking their separator for its thousands mark.
func gluedByExcel(t *Type, cell ingest.Cell, sep string) *fault {
	if (sep != "," && sep != ".") || !cell.Grouped() || cell.Digits() <= 3 {
		return nil
	}
	return typeFault(cell.Shown(), "is one number, not "+t.Wants()+": Excel has turned what was typed into a number", formatAsText)
}

func listText(t *Type, v Value) string {
	texts := make([]string, v.Len())
	for i := range texts {
		texts[i] = t.Elem.Text(v.Part(i))
	}
	return strings.Join(texts, t.Separator())
}

func appendList(out []byte, t *Type, v Value) []byte {
	out = append(out, '[')
	for i := range v.Len() {
		if i > 0 {
			out = append(out, ',')
		}
		out = t.Elem.AppendJSON(out, v.Part(i))
	}
	return append(out, ']')
}
