package tableau

import (
	"cmp"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// heading is a name with its type and its note.
type heading struct {
	name, typeText, note string
	at                   plan.Area
}

// parser makes fields of a run of headings. The first of a list, a map or a struct opens it, and has its first field's type too.
type parser struct {
	*migration
	headings []heading
	// next is the first heading that is not read yet.
	next int
	// isNested says that the names in a vertical list or map start with its struct's.
	isNested bool
	locals   map[string]*kind
}

func (m *migration) parseHeadings(headings []heading, isNested bool) []*field {
	p := &parser{migration: m, headings: headings, isNested: isNested, locals: map[string]*kind{}}
	return p.fields("", func(string) bool { return true })
}

// fields reads on for as long as the names belong. A heading with no name or no type is passed over.
func (p *parser) fields(prefix string, belongs func(name string) bool) (fields []*field) {
	for p.next < len(p.headings) {
		switch h := p.headings[p.next]; {
		case h.name == "" || h.typeText == "":
			p.next++
		case !belongs(h.name):
			return fields
		default:
			text, rest, _ := strings.Cut(h.typeText, "|")
			inBraces := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(rest), "{"), "}")
			fields = append(fields, p.field(prefix, text, parseProps(inBraces)))
		}
	}
	return fields
}

var (
	mapForm    = lazy.Regexp(`^map<([^,]+),(.+)>$`)
	listForm   = lazy.Regexp(`^\[([^\]]*)\](.+)$`)
	structForm = lazy.Regexp(`^\{([^{}()]*)(?:\((\w*)\))?\}(.*)$`)
)

// field reads the next heading as if it had this type, and all those that it opens.
func (p *parser) field(prefix, text string, given props) *field {
	h, text := p.headings[p.next], strings.TrimSpace(text)
	f := &field{name: strings.TrimPrefix(h.name, prefix), doc: h.note, props: given, at: h.at}
	if parts := mapForm().FindStringSubmatch(text); parts != nil {
		key, value := strings.TrimSpace(parts[1]), strings.TrimSpace(parts[2])
		if !p.isSingle(value) {
			f.isList, f.isKeyed = true, true
			return p.entries(f, prefix, value, key)
		}
		f.key, text = p.kindNamed(key, ""), value
	} else if parts := listForm().FindStringSubmatch(text); parts != nil {
		f.isList, text = true, strings.TrimSpace(parts[2])
		f.isKeyed = strings.HasPrefix(text, "<")
		if f.isKeyed {
			text = strings.TrimSuffix(text[1:], ">")
		}
		if parts[1] != "" {
			return p.entries(f, prefix, strings.TrimSpace(parts[1]), text)
		}
		if p.isNumbered(f, prefix, p.isSingle(text)) {
			f.of, f.hasEntryCells = p.inCell(text), true
			p.skipEntries(prefix + f.name)
			return f
		}
	} else if parts := structForm().FindStringSubmatch(text); parts != nil && parts[3] != "" && !hasFieldList(parts[1]) {
		return p.structAcross(f, prefix, parts)
	}
	f.of = p.inCell(text)
	p.next++
	return f
}

func hasFieldList(text string) bool { return strings.Contains(strings.TrimSpace(text), " ") }

// inCell returns the type of what one cell holds: int32, {.Item} or {int32 ID, int32 Num}Item.
func (p *parser) inCell(text string) *kind {
	parts := structForm().FindStringSubmatch(text)
	if parts == nil {
		return p.kindNamed(text, "")
	}
	if !hasFieldList(parts[1]) {
		return cmp.Or(p.locals[strings.TrimSpace(parts[1])], p.kindNamed(parts[1], ""))
	}
	k := &kind{name: strings.TrimSpace(parts[3]), isLocal: true}
	for pair := range strings.SplitSeq(parts[1], ",") {
		typeName, name, _ := strings.Cut(strings.TrimSpace(pair), " ")
		k.fields = append(k.fields, &field{name: strings.TrimSpace(name), of: p.kindNamed(typeName, ""), at: p.headings[p.next].at})
	}
	p.locals[k.name] = k
	return k
}

// isNumbered makes a field horizontal if its name has a 1 in it. Scalars also need a next column with a 2 that is no list.
func (p *parser) isNumbered(f *field, prefix string, isScalar bool) bool {
	at := strings.IndexByte(f.name, '1')
	if at <= 0 {
		return false
	}
	for _, h := range p.headings[p.next+1:] {
		if h.name == "" {
			continue
		}
		if isScalar && (strings.IndexByte(strings.TrimPrefix(h.name, prefix), '2') <= 0 || strings.HasPrefix(h.typeText, "[")) {
			return false
		}
		break
	}
	f.layout, f.name = horizontal, f.name[:at]
	f.doc, _, _ = strings.Cut(f.doc, "1")
	return true
}

func (p *parser) skipEntries(prefix string) {
	for p.next < len(p.headings) && (p.headings[p.next].typeText == "" || strings.HasPrefix(p.headings[p.next].name, prefix)) {
		p.next++
	}
}

// entries reads a list or a map of structs that have a column for each field.
func (p *parser) entries(f *field, prefix, structName, firstType string) *field {
	if p.isNumbered(f, prefix, false) {
		first := prefix + f.name + "1"
		f.of = p.structOf(structName, first, firstType, f.props, func(name string) bool {
			rest, has := strings.CutPrefix(name, first)
			return has && rest != "" && (rest[0] < '0' || rest[0] > '9')
		})
		p.skipEntries(prefix + f.name)
		return f
	}
	f.layout, f.name, f.doc = vertical, "", ""
	if p.isNested {
		f.name = lastName(structName)
	}
	f.of = p.structOf(structName, prefix+f.name, firstType, f.props, func(name string) bool {
		return !p.isNested || strings.HasPrefix(name, prefix+f.name)
	})
	return f
}

func lastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// structAcross reads {Item}int32 or {Item(Reward)}int32, from the parts of structForm.
func (p *parser) structAcross(f *field, prefix string, parts []string) *field {
	structName := strings.TrimSpace(parts[1])
	name := cmp.Or(parts[2], lastName(structName))
	first := p.kindNamed(structName, "").first
	if first != "" && strings.Contains(structName, ".") && strings.Contains(f.name, first) {
		name = f.name[:strings.LastIndex(f.name, first)]
	}
	f.layout, f.name, f.doc = across, name, ""
	f.of = p.structOf(structName, prefix+name, parts[3], f.props, func(other string) bool {
		return strings.HasPrefix(other, prefix+name)
	})
	return f
}

// structOf reads the fields under a struct. One that is defined elsewhere has those of its definition, if that is at hand.
func (p *parser) structOf(name, prefix, firstType string, given props, belongs func(string) bool) *kind {
	k := &kind{name: lastName(name), isLocal: true}
	k.fields = append([]*field{p.field(prefix, firstType, given)}, p.fields(prefix, belongs)...)
	if defined := p.kindNamed(name, ""); strings.Contains(name, ".") && defined.first != "" {
		return defined
	}
	p.locals[name] = k
	return k
}
