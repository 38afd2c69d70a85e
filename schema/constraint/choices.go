package constraint

import (
	"encoding/json"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// choices compiles enum and const.
func (s site) choices(entry yamltree.Entry) *term {
	given := []*node{entry.Value}
	if entry.Key == "enum" {
		if given = entry.Value.Each(); len(entry.Value.Items) == 0 {
			s.fail(entry.Line, "List the values that are allowed.", "`enum` is empty.")
		}
	}
	var forms []json.RawMessage
	var shown []string
	values, typed := map[schema.Value]bool{}, len(s.types) == 1 && s.types[0].IsScalar()
	for _, n := range given {
		for _, c := range s.choice(entry, n) {
			if !slices.ContainsFunc(forms, func(form json.RawMessage) bool { return string(form) == string(c.form) }) {
				forms, shown, values[c.value.Bare()] = append(forms, c.form), append(shown, c.shown), true
			}
		}
	}
	t := &term{name: "enum", argument: forms, says: phrase{text: words.Or(shown)}}
	if entry.Key == "const" && len(forms) > 0 {
		t.name, t.argument = "allOf", []any{map[string]any{"enum": forms}}
		if len(forms) == 1 {
			t.name, t.argument = "const", forms[0]
		}
	}
	if typed {
		t.holds = func(x instance) bool { return values[x.value.Bare()] }
		t.clears = choiceScan(values)
	}
	return t
}

// option is an allowed value. Value is known for scalars only.
type option struct {
	value schema.Value
	form  json.RawMessage
	shown string
}

// choice reads an allowed value as each of the types that it suits.
func (s site) choice(entry yamltree.Entry, n *node) (options []option) {
	isText := slices.ContainsFunc(s.types, func(t *schema.Type) bool { return t.Kind == schema.KindString || t.Kind == schema.KindEnum })
	if n.IsNull() && (s.nullable || !isText || n.IsEmpty()) {
		if entry.Key == "const" && !s.nullable && !s.inBranch {
			s.fail(n.Line, "", "`const` is null, and %s is never blank where it applies.", s.name)
		}
		return []option{{schema.Null(), json.RawMessage("null"), "blank"}}
	}
	var refusal error
	for _, t := range s.types {
		if n.Kind == yamltree.Scalar {
			value, err := s.parse(t, n.Text)
			if err != nil || s.isRow {
				refusal = err
				continue
			}
			x := instance{t: t, value: value}
			options = append(options, option{value, x.json(), x.shown()})
		} else if n.Is(jsonKind(t)) {
			form, _ := json.Marshal(n.JSON())
			options = append(options, option{form: form, shown: string(form)})
		}
	}
	switch {
	case options != nil:
	case refusal != nil:
		s.refuseValue(entry, n.Line, refusal)
	default:
		s.fail(n.Line, "", "`%s` has %s, which could never equal %s.", entry.Key, n.Describe(), s.subject())
	}
	return options
}

var jsonTypes = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// typeNames reads the argument of `type`, where YAML's null means "null".
func typeNames(given *node) (names []string) {
	for _, n := range given.Each() {
		if name := map[bool]string{true: "null", false: n.Text}[n.IsNull()]; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// canBe reports whether some value at the site has one of these JSON types. Unknown ones count, to be refused later.
func (s site) canBe(given *node) bool {
	return slices.ContainsFunc(typeNames(given), func(name string) bool {
		return !slices.Contains(jsonTypes, name) || name == "null" && s.nullable || slices.ContainsFunc(s.types, func(t *schema.Type) bool {
			return jsonKind(t) == name || jsonKind(t) == "number" && name == "integer"
		})
	})
}

func (s site) typeTerm(entry yamltree.Entry) *term {
	names := typeNames(entry.Value)
	for _, name := range names {
		if !slices.Contains(jsonTypes, name) {
			s.fail(entry.Line, words.DidYouMean(name, jsonTypes)+"Here the types are JSON's: "+words.And(jsonTypes)+".", "There is no JSON type %s.", words.Quote(name))
			return nil
		}
	}
	if !s.canBe(entry.Value) {
		s.fail(entry.Line, "Take `type` out: the column's own type says it.", "`type` could never be satisfied by %s: in JSON that is of type %s.", s.subject(), jsonKind(s.types[0]))
	}
	return &term{
		name: "type", argument: names, says: phrase{text: yamltree.DescribeTypes(names).String()},
		holds: func(x instance) bool {
			if !x.value.IsSet() {
				return slices.Contains(names, "null")
			}
			kind := jsonKind(x.t)
			return slices.Contains(names, kind) || kind == "number" && slices.Contains(names, "integer") && x.t.Exact(x.value).IsInt()
		},
	}
}
