package luban

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// kind is a type as Luban writes it, such as "(list#sep=;),int#ref=TbItem".
type kind struct {
	// name is that of a built-in type or a container, or else empty.
	name       string
	enum       *enum
	bean       *bean
	key, elem  *kind
	isNullable bool
	attributes map[string]string
}

// scalars gives the project file's type for each of Luban's, and for the narrow ones their range.
var scalars = map[string]struct{ name, span string }{
	"bool": {name: "bool"}, "byte": {"int32", "[0,255]"}, "uint8": {"int32", "[0,255]"},
	"short": {"int32", "[-32768,32767]"}, "int16": {"int32", "[-32768,32767]"},
	"int": {name: "int32"}, "int32": {name: "int32"}, "long": {name: "int"}, "int64": {name: "int"}, "bigint": {name: "int"},
	"float": {name: "float"}, "float32": {name: "float"}, "double": {name: "float"}, "float64": {name: "float"},
	"string": {name: "string"}, "text": {name: "string"}, "datetime": {name: "datetime"}, "time": {name: "datetime"},
}

func (k *kind) scalar() string { return scalars[k.name].name }

func (k *kind) isNumber() bool { return strings.HasPrefix(k.scalar(), "int") || k.scalar() == "float" }

func (k *kind) isFlags() bool { return k.enum != nil && isTrue(k.enum.Flags) }

func (k *kind) hasParts() bool { return k.elem != nil || k.bean != nil || k.isFlags() }

func (k *kind) canBeKey() bool { return !k.hasParts() && !k.isNullable && k.scalar() != "float" }

// separators returns what cuts a value of the type, wherever it is.
func (k *kind) separators() string {
	if k.bean != nil && k.bean.Sep != "" {
		return k.bean.Sep
	}
	return k.attributes["sep"]
}

// deepest bounds the nesting of containers, as the project file does.
const deepest = 15

func (d *definitions) parseType(text, module string, depth int) (*kind, error) {
	text = unwrapped(text)
	first, rest, isCut := cutOutside(text, ",;")
	name, attributes, _ := cutOutside(unwrapped(first), "#")
	if isCut && depth < deepest && slices.Contains([]string{"list", "array", "set", "map"}, name) {
		k := &kind{name: name, attributes: parseAttributes(attributes)}
		var keyErr, err error
		if name == "map" {
			first, rest, _ = cutOutside(strings.TrimSpace(rest), ",;")
			k.key, keyErr = d.parseType(first, module, depth+1)
		}
		k.elem, err = d.parseType(rest, module, depth+1)
		return k, cmp.Or(keyErr, err)
	}
	name, attributes, _ = cutOutside(text, "#")
	bare := strings.TrimRight(name, "?!")
	k := &kind{attributes: parseAttributes(attributes), isNullable: strings.Contains(name, "?")}
	if strings.Contains(name, "!") {
		k.attributes["not-default"] = "1"
	}
	if _, isScalar := scalars[bare]; isScalar {
		k.name = bare
		return k, nil
	}
	k.enum, k.bean = lookUp(d.enums, module, bare), lookUp(d.beans, module, bare)
	if k.enum == nil && k.bean == nil {
		return nil, message.Error("no definition has the type {type:quoted}", text)
	}
	return k, nil
}

// cutOutside cuts a text at the first of the signs that is in no brackets, and has no backslash before it.
func cutOutside(text, signs string) (before, after string, found bool) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(signs, c) >= 0:
			return text[:i], text[i+1:], true
		case c == '\\':
			i++
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
			if depth == 0 && signs == "" {
				return text[:i], text[i+1:], true
			}
		}
	}
	return text, "", false
}

// unwrapped takes off the parentheses that are around the whole of a text.
func unwrapped(text string) string {
	for {
		text = strings.TrimSpace(text)
		inside, after, isClosed := cutOutside(text, "")
		if !isClosed || after != "" || text[0] != '(' || !strings.HasSuffix(text, ")") {
			return text
		}
		text = inside[1:]
	}
}

var escaped = lazy.Regexp(`\\(.)`)

func parseAttributes(text string) map[string]string {
	attributes := map[string]string{}
	for text != "" {
		var pair string
		pair, text, _ = cutOutside(text, "#")
		pair = escaped().ReplaceAllString(unwrapped(pair), "$1")
		if at := strings.IndexAny(pair, "=:"); at >= 0 {
			attributes[strings.TrimSpace(pair[:at])] = strings.TrimSpace(pair[at+1:])
		} else {
			attributes[pair] = pair
		}
	}
	return attributes
}

// fieldsWithin returns the fields of all the beans that these fields can hold, at any depth.
func (d *definitions) fieldsWithin(fields ...member) []member {
	return d.fieldsUnder(fields, map[*bean]bool{})
}

func (d *definitions) fieldsUnder(fields []member, seen map[*bean]bool) (within []member) {
	for _, field := range fields {
		if k, err := d.parseType(field.Type, field.module, 0); err == nil {
			within = append(within, d.fieldsOf(k, seen)...)
		}
	}
	return within
}

func (d *definitions) fieldsOf(k *kind, seen map[*bean]bool) []member {
	for k.elem != nil {
		k = k.elem
	}
	if k.bean == nil || seen[k.bean] {
		return nil
	}
	seen[k.bean] = true
	fields := slices.Concat(lists.Map(k.bean.cases(), (*bean).allFields)...)
	return append(fields, d.fieldsUnder(fields, seen)...)
}
