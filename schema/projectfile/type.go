package projectfile

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// readType gives a member its type. Refs are resolved later, once all keys are known.
func (l *loader) readType(m *member) {
	given := mainSetting(m.node, "type")
	expr, wrong := parseType(given.Text)
	switch {
	case !wrong.IsZero():
		l.report(given.Line, wrong.With("type", given.Text)).
			hint("Types look like int, string?, list<int>, map<string,int> and ref<items>.")
	case expr.name == "union" && expr.args == nil && m.node.Has("by"):
		m.Type = l.unionType(m, expr)
	case expr.name == "ref" && expr.args == nil:
		m.Type = l.taggedRefType(m, expr)
	default:
		m.Type = l.buildType(m, expr, given.Line)
		for _, key := range []string{"by", "to"} {
			if m.Type != nil && m.node.Has(key) && !slices.ContainsFunc(within(m.Type), isUnion) {
				l.fail(m.node.LineOf(key), "{setting} has no effect on the type {text}.", code(key), given.Text).
					hint("`by` and `to` go with `type: union`, or with a bare `type: ref`.")
				break
			}
		}
	}
	m.broken = m.Type == nil
}

func isUnion(t *schema.Type) bool { return t.Kind == schema.KindUnion }

var compoundForms = map[string]string{
	"list": "list<int>", "map": "map<string,int>", "flags": "flags<element>", "ref": "ref<items>",
}

// buildType returns nil if the type has a mistake.
func (l *loader) buildType(m *member, expr typeExpr, line int) *schema.Type {
	var t *schema.Type
	switch {
	case expr.name == "union" && expr.args == nil && !m.node.Has("by"):
		t = l.namedUnionType(m)
	case expr.args == nil:
		t = l.namedType(expr.name, line)
	case expr.name == "ref" && expr.sep != ',':
		t = l.refType(m, expr, line)
	case expr.name == "map" && len(expr.args) == 2 && expr.sep == ',':
		key, elem := l.buildType(m, expr.args[0], line), l.buildType(m, expr.args[1], line)
		if key != nil && elem != nil && l.checkMapKey(key, line) {
			t = &schema.Type{Kind: schema.KindMap, Key: key, Elem: elem}
		}
	case (expr.name == "list" || expr.name == "flags") && len(expr.args) == 1:
		t = l.listType(m, expr, line)
	case compoundForms[expr.name] != "":
		l.fail(line, "This {keyword} has the wrong things between < and >.", expr.name).
			hint("Write it as in {example}.", strings.Replace(compoundForms[expr.name], "<items>", "<items|heroes>", 1))
	default:
		compound := []string{"list", "map", "flags", "ref"}
		l.fail(line, "{keyword} takes nothing between < and >.", code(expr.name)).
			offer(expr.name, compound, "The types that do are {names:and}.", compound)
	}
	if t != nil {
		t.Optional = expr.optional
	}
	return t
}

func (l *loader) listType(m *member, expr typeExpr, line int) *schema.Type {
	elem := l.buildType(m, expr.args[0], line)
	switch {
	case elem == nil:
		return nil
	case expr.name == "list":
		return &schema.Type{Kind: schema.KindList, Elem: elem}
	case elem.Kind != schema.KindEnum || elem.Optional:
		l.fail(line, "Flags are a set of an enum's names, so only an enum can go between < and >.").
			hint("Use a list, with `uniqueItems: true`.")
		return nil
	}
	return &schema.Type{Kind: schema.KindFlags, Elem: elem}
}

func (l *loader) checkMapKey(key *schema.Type, line int) bool {
	switch {
	case key.Optional:
		l.fail(line, "A map's keys cannot be optional.").hint("Take the ? off the keys' type.")
	case key.Kind == schema.KindFloat:
		l.fail(line, "A map's keys cannot be floats, which do not compare exactly.").hint("Use decimal.")
	case key.Kind != schema.KindRef && !key.IsScalar():
		l.fail(line, "A map's keys must be single values, such as ints, strings, enums or refs.")
	default:
		return true
	}
	return false
}

// otherTypeNames holds what other languages call our types.
var otherTypeNames = map[string]string{
	"int64": "int", "long": "int", "integer": "int", "short": "int32", "byte": "int32", "uint": "uint64", "number": "decimal",
	"double": "float", "float32": "float", "float64": "float", "boolean": "bool", "str": "string", "text": "string",
	"percent": "chance", "probability": "chance", "time": "datetime", "timestamp": "datetime",
}

func (l *loader) namedType(name string, line int) *schema.Type {
	switch kind, builtIn := schema.KindNamed(name); {
	case builtIn && kind == schema.KindPath:
		return &schema.Type{Kind: kind, Root: "."}
	case builtIn:
		return &schema.Type{Kind: kind}
	case l.enums[name] != nil:
		return &schema.Type{Kind: schema.KindEnum, Enum: l.enums[name]}
	case l.structs[name] != nil:
		return &schema.Type{Kind: schema.KindStruct, Struct: l.structs[name].record}
	}
	l.unknownType(name, line)
	return nil
}

// unknownType reports a name, unless its declaration has a mistake of its own.
func (l *loader) unknownType(name string, line int) {
	enums, structs := l.root.Get("enums"), l.root.Get("structs")
	declared := slices.Concat(keys(enums), keys(structs))
	unread := enums == nil && !l.root.Lacks("enums") || structs == nil && !l.root.Lacks("structs")
	if unread || slices.Contains(declared, name) {
		return
	}
	mistake := l.fail(line, "There is no type {name}.", code(name))
	switch elem, isArray := strings.CutSuffix(name, "[]"); {
	case name == "union" || name == "ref":
		mistake.Message = message.New("A {keyword} that is chosen `by` another column cannot be inside a list or a map.", name)
		mistake.hint("A plain ref names its table, as in ref<items>; a tagged one can be a field of a struct. A union with no `by` names its case in the cell.")
	case compoundForms[name] != "":
		mistake.hint("Say what it holds, as in {example}.", compoundForms[name])
	case isArray:
		mistake.hint("Write list<{type}>.", elem)
	case l.tables[name] != nil:
		mistake.hint("To refer to a row of that table, write ref<{name}>.", name)
	case otherTypeNames[name] != "":
		mistake.hint("Did you mean {nearest:quoted}?", otherTypeNames[name])
	default:
		types := slices.Concat(declared, schema.KindNames())
		mistake.offer(name, types, "The types are {builtIn:commas}.{? The project adds {declared:and}.}", schema.KindNames(), declared)
	}
}

// parts returns the types written inside a type: not a struct's fields.
func parts(t *schema.Type) []*schema.Type {
	inner := []*schema.Type{t.Key, t.Elem}
	if t.Union != nil {
		for _, c := range t.Union.Cases {
			// A named case with no fields has a struct that nothing declares.
			if c.Type != nil && c.Type.Struct.Line > 0 {
				inner = append(inner, c.Type)
			}
		}
	}
	return slices.DeleteFunc(inner, func(part *schema.Type) bool { return part == nil })
}

// within returns a type and all that are written inside it, outermost first.
func within(t *schema.Type) []*schema.Type {
	all := []*schema.Type{t}
	for i := 0; i < len(all); i++ {
		all = append(all, parts(all[i])...)
	}
	return all
}
