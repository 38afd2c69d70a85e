package tableau

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/emicklei/proto"

	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// protoFile reads the types that one .proto file predefines.
type protoFile struct {
	*migration
	at     plan.Area
	prefix string
	// later holds what must wait until every type has its name.
	later []func()
}

func (m *migration) readProtoFiles() {
	var later []func()
	files, texts := m.contents(".proto")
	for i, file := range files {
		parsed, err := proto.NewParser(bytes.NewReader(texts[i])).Parse()
		if err != nil {
			m.Leave(plan.Area{File: file}, "Its types cannot be read: {reason}", err)
			continue
		}
		// Tableau makes such a file from a book, whose own definitions are the newer.
		if _, isGenerated := optionsIn(parsed.Elements)["(tableau.workbook)"]; isGenerated {
			continue
		}
		p := &protoFile{migration: m, at: plan.Area{File: file}}
		p.declare(parsed.Elements, "")
		later = append(later, p.later...)
	}
	for _, read := range later {
		read()
	}
	for _, k := range m.kinds {
		if k.fields != nil {
			k.first = firstHeader(k, "")
		}
	}
}

// firstHeader goes on through a first field that is a struct itself.
func firstHeader(k *kind, prefix string) string {
	switch {
	case k.fields == nil || len(prefix) > deepestName:
		return prefix + k.first
	case k.fields[0].layout == across && k.fields[0].name != "":
		return firstHeader(k.fields[0].of, prefix+k.fields[0].name)
	}
	return prefix + k.fields[0].name
}

func optionsIn(elements []proto.Visitee) props {
	found := props{}
	for _, element := range elements {
		if option, isOption := element.(*proto.Option); isOption {
			flatten(found, option.Name, &option.Constant)
		}
	}
	return found
}

// declare names the enums and messages in a scope, with their package and without.
func (p *protoFile) declare(elements []proto.Visitee, scope string) {
	add := func(name string, k *kind) {
		k.name = strings.ReplaceAll(scope+name, ".", "")
		p.kinds[p.prefix+scope+name] = k
		p.kinds[scope+name] = cmp.Or(p.kinds[scope+name], k)
	}
	for _, element := range elements {
		switch e := element.(type) {
		case *proto.Package:
			p.prefix = e.Name + "."
		case *proto.Enum:
			k := &kind{}
			add(e.Name, k)
			k.scalar = enumOf(k.name, membersOf(e), upperSnake(e.Name)+"_INVALID")
		case *proto.Message:
			k := &kind{}
			add(e.Name, k)
			p.declare(e.Elements, scope+e.Name+".")
			p.later = append(p.later, func() { p.readMessage(k, e, p.prefix+scope+e.Name) })
		}
	}
}

func membersOf(enum *proto.Enum) (members []carry.Member) {
	for _, element := range enum.Elements {
		if value, isValue := element.(*proto.EnumField); isValue {
			alias := optionsIn(value.Elements)["(tableau.evalue).name"]
			members = append(members, carry.Member{Name: value.Name, Alias: alias, Number: int64(value.Integer)})
		}
	}
	return members
}

func (p *protoFile) readMessage(k *kind, message *proto.Message, scope string) {
	var oneof *proto.Oneof
	for _, element := range message.Elements {
		switch e := element.(type) {
		case *proto.NormalField:
			k.fields = append(k.fields, p.fieldOf(e.Field, e.Repeated, "", scope))
		case *proto.MapField:
			k.fields = append(k.fields, p.fieldOf(e.Field, false, e.KeyType, scope))
		case *proto.Oneof:
			oneof = e
		}
	}
	if k.fields == nil {
		return
	}
	k.first = k.fields[0].name
	if tag := k.fields[0]; oneof != nil && tag.of.scalar != nil {
		k.fields, k.hasDefaultCase = nil, tag.props["default"] != ""
		for _, member := range tag.of.scalar.Members {
			c := unionCase{name: member.Name, aliases: []string{member.Alias, strconv.FormatInt(member.Number, 10)}}
			for _, element := range oneof.Elements {
				if value, isValue := element.(*proto.OneOfField); isValue && int64(value.Sequence) == member.Number {
					c.of = p.kindNamed(value.Type, scope)
				}
			}
			k.cases = append(k.cases, c)
		}
	}
}

func (p *protoFile) fieldOf(declared *proto.Field, isRepeated bool, keyType, scope string) *field {
	given := props{}
	for _, option := range declared.Options {
		flatten(given, option.Name, &option.Constant)
	}
	f := &field{of: p.kindNamed(declared.Type, scope), isList: isRepeated, props: props{}, at: p.at}
	for name, value := range given {
		if prop, isProp := strings.CutPrefix(name, "(tableau.field).prop."); isProp {
			f.props[prop] = value
		}
	}
	option := func(name string) string { return given["(tableau.field)."+name] }
	f.name, f.doc = option("name"), option("note")
	if f.name == "" && option("key") == "" && option("layout") != "LAYOUT_VERTICAL" {
		f.name = camel(declared.Name, isRepeated || keyType != "")
	}
	isSingle := f.of.scalar != nil
	switch lies := option("layout"); {
	case keyType != "" && (lies == "LAYOUT_INCELL" || isSingle || len(given) == 0):
		f.key = p.kindNamed(keyType, scope)
	case lies == "LAYOUT_INCELL", !isRepeated && keyType == "" && (isSingle || option("span") == "SPAN_INNER_CELL"):
	case !isRepeated && keyType == "":
		f.layout = across
	case lies == "LAYOUT_VERTICAL" || keyType != "" && lies != "LAYOUT_HORIZONTAL":
		f.layout, f.isList, f.isKeyed = vertical, true, option("key") != ""
	default:
		f.layout, f.isList, f.isKeyed = horizontal, true, option("key") != ""
		f.hasEntryCells = isSingle || option("span") == "SPAN_INNER_CELL"
	}
	return f
}

// camel returns the header that a field has by default: item_id is ItemId, and the list item_list is Item.
func camel(name string, hasEntries bool) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	if last := len(words) - 1; hasEntries && last > 0 && slices.Contains([]string{"list", "map"}, words[last]) {
		words = words[:last]
	}
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}
