package constraint

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// parse reads a keyword's argument as a cell, but a bare number as in JSON: with no scale, and in seconds.
func (s site) parse(t *schema.Type, text string) (schema.Value, error) {
	if t.Kind == schema.KindString || t.Kind == schema.KindPath {
		return schema.StringValue(text), nil
	}
	bare := *t
	bare.Optional, bare.Scale, bare.Unit, bare.KeepSpaces = false, 1, time.Second, true
	bare.None = ""
	return bare.ParseText(strings.TrimSpace(text), schema.Reading{Zone: s.Zone})
}

// refuseValue reports an error of parse, which is always a diagnostic.
func (s site) refuseValue(keyword string, line int, err error) {
	d, _ := errors.AsType[*diag.Diagnostic](err)
	s.fail(line, message.Verbatim(d.Hint), "`{keyword}` does not suit {value}. {reason}", keyword, s.subject(),
		message.Worded(d.Message, d.MessageID))
}

// choices compiles enum and const.
func (s site) choices(entry yamltree.Entry) *term {
	given := []*node{entry.Value}
	if entry.Key == "enum" {
		given = entry.Value.Each()
		if len(entry.Value.Items) == 0 {
			s.fail(entry.Line, message.New("List the values that are allowed."), "`enum` is empty.")
		}
	}
	var forms []json.RawMessage
	var shown []message.Text
	values := map[schema.Value]bool{}
	for _, n := range given {
		for _, o := range s.options(entry.Key, n) {
			if !slices.ContainsFunc(forms, func(form json.RawMessage) bool { return bytes.Equal(form, o.form) }) {
				forms, shown = append(forms, o.form), append(shown, o.shown)
				values[o.value.Bare()] = true
			}
		}
	}
	t := &term{argument: forms, says: describe("{values:or}", shown)}
	t.says.onlyBlank = len(forms) == 1 && values[schema.Null()]
	if entry.Key == "const" && len(forms) == 1 {
		t.argument = forms[0]
	} else if entry.Key == "const" {
		t.name, t.argument = "allOf", []any{map[string]any{"enum": forms}}
	}
	if len(s.types) == 1 && s.types[0].IsScalar() {
		t.holds = func(x instance) bool { return values[x.value.Bare()] }
	}
	return t
}

// option is an allowed value. Value is known for scalars only.
type option struct {
	value schema.Value
	form  json.RawMessage
	shown message.Text
}

// options reads an allowed value as each of the types that it suits.
func (s site) options(keyword string, n *node) (options []option) {
	isText := func(t *schema.Type) bool { return t.Kind == schema.KindString || t.Kind == schema.KindEnum }
	if n.IsNull() && (s.nullable || !slices.ContainsFunc(s.types, isText) || n.IsEmpty()) {
		if keyword == "const" && !s.nullable && !s.inBranch {
			s.fail(n.Line, noHint, "`const` is null, and {name} is never blank where it applies.", s.name)
		}
		return []option{{schema.Null(), json.RawMessage("null"), message.New("blank")}}
	}
	var refusal error
	for _, t := range s.types {
		if n.Kind == yamltree.Scalar {
			value, err := s.parse(t, n.Text)
			if err != nil || s.isRow {
				refusal = err
				continue
			}
			s.checkUnit(keyword, t, n)
			x := instance{t: t, value: value}
			options = append(options, option{value, x.json(), x.shown(s.Zone)})
		} else if n.Is(jsonKind(t)) {
			form := toJSON(n.JSON())
			options = append(options, option{form: []byte(form), shown: message.Verbatim(form)})
		}
	}
	if options == nil && refusal != nil {
		s.refuseValue(keyword, n.Line, refusal)
	} else if options == nil {
		s.fail(n.Line, noHint, "`{keyword}` has {found}, which could never equal {value}.", keyword, n.Describe(), s.subject())
	}
	return options
}

var jsonTypes = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// typeNames reads the argument of `type`, where YAML's null means "null".
func typeNames(given *node) []string {
	return lists.Distinct(lists.Map(given.Each(), func(n *node) string {
		if n.IsNull() {
			return "null"
		}
		return n.Text
	}))
}

// canBe reports whether some value at the site has one of these JSON types. Unknown ones count, to be refused later.
func (s site) canBe(given *node) bool {
	return slices.ContainsFunc(typeNames(given), func(name string) bool {
		has := func(t *schema.Type) bool { return jsonKind(t) == name || jsonKind(t) == "number" && name == "integer" }
		return !slices.Contains(jsonTypes, name) || name == "null" && s.nullable || slices.ContainsFunc(s.types, has)
	})
}

func (s site) typeTerm(entry yamltree.Entry) *term {
	names := typeNames(entry.Value)
	for _, name := range names {
		if !slices.Contains(jsonTypes, name) {
			all := message.New("Here the types are JSON's: {names:and}.", jsonTypes)
			s.fail(entry.Line, message.Join(message.DidYouMean(name, jsonTypes), all), "There is no JSON type {name:quoted}.", name)
			return nil
		}
	}
	if !s.canBe(entry.Value) {
		s.fail(entry.Line, message.New("Take `type` out: the column's own type says it."),
			"`type` could never be satisfied by {value}: in JSON that is of type {type}.", s.subject(), jsonKind(s.types[0]))
	}
	says := phrase{text: yamltree.DescribeTypes(names), onlyBlank: slices.Equal(names, []string{"null"})}
	return &term{argument: names, says: says, holds: func(x instance) bool {
		if !x.value.IsSet() {
			return slices.Contains(names, "null")
		}
		kind := jsonKind(x.t)
		return slices.Contains(names, kind) || kind == "number" && slices.Contains(names, "integer") && x.t.Exact(x.value).IsInt()
	}}
}
