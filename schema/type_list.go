package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

func init() {
	list := behaviour{
		name:       func(t *Type) string { return "list<" + t.Elem.String() + ">" },
		wants:      func(t *Type) message.Text { return message.New("a list parted by {separator:quoted}", t.Separator()) },
		parse:      parseList,
		text:       func(t *Type, v Value) string { return strings.Join(partTexts(t, v), t.Separator()) },
		appendJSON: appendList,
		jsonSchema: func(t *Type) *JSONSchema {
			items := t.Elem.JSONSchema()
			if !t.Elem.Optional && len(items.AnyOf) > 0 && t.Elem.Kind == KindRef && t.Elem.Ref.By == nil {
				items = items.AnyOf[0]
			}
			return &JSONSchema{Type: "array", Items: items, UniqueItems: t.Kind == KindFlags}
		},
		vectorJSON: listAppender,
		blank:      noEntries,
	}
	behaviours[KindList] = list

	list.name = func(t *Type) string { return "flags<" + t.Elem.String() + ">" }
	behaviours[KindFlags] = list
}

// Separator returns what parts the elements of a list, flags or map.
func (t *Type) Separator() string { return cmp.Or(t.Sep, "|") }

// FieldSeparator returns what parts a struct's fields, or a map's key from its value.
func (t *Type) FieldSeparator() string { return cmp.Or(t.FieldSep, ":") }

func noEntries(_ *Type, owner *Vector) (Value, bool) {
	parts := owner.arena()
	return parts.since(parts.length), true
}

func parseList(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	if bad := p.gluedEntries(t, cell); bad != nil {
		return Value{}, bad
	}
	parts := owner.arena()
	start := parts.length
	bad := eachEntry(t, cell, func(entry ingest.Cell) *problem.Problem {
		value, bad := p.cell(t.Elem, nil, entry, parts)
		if bad == nil {
			appendElement(t, parts, value)
		}
		return bad
	})
	if bad != nil {
		return Value{}, bad
	}
	return finishList(t, parts, start, celltext.Written(cell))
}

// appendElement leaves out a ref that says "none", unless the list may hold nulls.
func appendElement(t *Type, parts *Vector, value Value) {
	if !value.IsNull() || t.Elem.Optional {
		parts.append(value)
	}
}

// finishList returns the elements appended since start, for flags in the enum's order.
func finishList(t *Type, parts *Vector, start int, found string) (Value, *problem.Problem) {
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
			return Value{}, badcell.New(found, message.New("{@cell} names {flag} twice.", t.Elem.Text(flag)),
				message.New("Take one out, or put in the name that was meant."))
		}
		parts.put(start+i, flag)
	}
	return list, nil
}

// eachEntry reads the entries of a list or a map. A separator at the end is forgiven.
func eachEntry(t *Type, cell ingest.Cell, read func(ingest.Cell) *problem.Problem) *problem.Problem {
	if cell.Kind != ingest.Text {
		return read(cell)
	}
	sep := t.Separator()
	rest := celltext.NarrowSeparator(cell.Text, sep)
	for n := 1; rest != ""; n++ {
		entry, after, parted := strings.Cut(rest, sep)
		if celltext.Trim(sep) == "" && celltext.Trim(entry) == "" && !t.Elem.Optional && !t.Elem.KeepSpaces {
			// Two spaces, or a blank line, look just like one separator.
			rest = after
			continue
		}
		bad := read(celltext.Of(entry))
		switch {
		case bad == nil:
			rest = after
			continue
		case celltext.Trim(entry) == "":
			bad.Hint = message.New("Fill it in, or take out the extra {separator:quoted}.", sep)
		case !parted && n == 1 && !separatorHint(t, entry).IsZero():
			bad.Hint = separatorHint(t, entry)
		}
		return badcell.In(message.New("entry {number}", n), bad)
	}
	return nil
}

// separatorHint returns advice if the text seems to be parted by something else than the type's sep.
func separatorHint(t *Type, text string) message.Text {
	for _, other := range []string{"|", ";", ",", "、", "\n", " "} {
		if other != t.Separator() && other != t.Elem.FieldSeparator() && strings.Contains(celltext.Narrow(text), other) {
			return message.New("Part the entries with {separator:quoted}, or set `sep: {other:quoted}` on the column.",
				t.Separator(), other)
		}
	}
	return message.Text{}
}

// gluedEntries refuses a cell that reads as one number, but may have been meant as several.
func (p *parser) gluedEntries(t *Type, cell ingest.Cell) *problem.Problem {
	if cell.Kind == ingest.Number {
		return gluedByExcel(t, cell, t.Separator())
	}
	if cell.Kind != ingest.Text || !t.Elem.IsExact() && t.Elem.Kind != KindFloat {
		return nil
	}
	text := celltext.Narrow(cell.Text)
	if strings.Contains(text, t.Separator()) || !strings.ContainsAny(text, ", ") {
		return nil
	}
	mark := p.numbers.Mark
	hasDecimalComma := mark == ',' && !t.Elem.IsInteger() && !strings.Contains(text, " ")
	if _, isNumber := numeral.Canonical(text, '.'); hasDecimalComma || !isNumber && (mark != 0 || !strings.Contains(text, ",")) {
		return nil
	}
	return badcell.New(cell.Text, message.New("{@cell} could be one number or several."), message.Join(separatorHint(t, text),
		message.New("If it is one number, leave out the thousands separator, or set `decimal`.")))
}

// gluedByExcel refuses a number that Excel has made of parts, by taking their separator for its thousands mark.
func gluedByExcel(t *Type, cell ingest.Cell, sep string) *problem.Problem {
	if (sep != "," && sep != ".") || !cell.Grouped() || cell.Digits() <= 3 {
		return nil
	}
	return badcell.Glued(t.wanted(), cell)
}

// partTexts writes each part of a list or a struct.
func partTexts(t *Type, v Value) []string {
	inner, texts := t.inner(nil), make([]string, v.Len())
	for i := range texts {
		texts[i] = inner[i%len(inner)].Type.Text(v.Part(i))
	}
	return texts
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

func listAppender(t *Type, v *Vector) jsonAppender {
	if v.parts == nil {
		return nil
	}
	element := v.parts.JSONAppender(t.Elem)
	return func(out []byte, row int) []byte {
		out = append(out, '[')
		start := int(v.IntAt(row))
		for i := range int(fieldAt(v.dens, row)) {
			if i > 0 {
				out = append(out, ',')
			}
			out = element(out, start+i)
		}
		return append(out, ']')
	}
}
