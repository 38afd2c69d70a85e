package constraint

import (
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// fieldsWhere lists the columns, or struct fields, at the site whose names match.
func (s site) fieldsWhere(match func(name string) bool) (fields []*schema.Column) {
	for _, t := range s.types {
		if t.Kind == schema.KindStruct {
			fields = append(fields, t.Struct.Fields...)
		}
	}
	return slices.DeleteFunc(fields, func(c *schema.Column) bool { return !match(c.Name) })
}

func (s site) fields(name string) []*schema.Column {
	return s.fieldsWhere(func(other string) bool { return other == name })
}

// valueSite returns the site for these fields, and the values of any map. It has no types if there are neither.
func (s site) valueSite(name message.Text, fields []*schema.Column) site {
	var types []*schema.Type
	for _, field := range fields {
		s.touched[field] = true
		types = append(types, field.Type)
	}
	for _, t := range s.types {
		if t.Kind == schema.KindMap {
			types = append(types, t.Elem)
		}
	}
	return s.at(name, types...)
}

// key returns a property's name as the JSON form has it, or refuses one that it never has.
func (s site) key(keyword, name string, line int) (string, bool) {
	if len(s.fields(name)) > 0 {
		return name, true
	}
	if t := s.first(onMaps); t != nil {
		value, err := s.parse(t.Key.Plain(), name)
		if err != nil {
			s.refuseValue(keyword, line, err)
			return "", false
		}
		return newInstance(t.Key, value).jsonText(), true
	}
	names := schema.Names(s.fieldsWhere(func(string) bool { return true }))
	if nearest := message.DidYouMean(name, names); s.isRow {
		s.fail(line, message.Join(nearest, message.New("The columns are {names:and}.", names)),
			"`{keyword}` names {name:quoted}, which is no column of {table}.", keyword, name, s.name)
	} else {
		s.fail(line, message.Join(nearest, message.New("The fields are {names:and}.", names)),
			"`{keyword}` names {name:quoted}, which is no field of {struct}.", keyword, name, s.name)
	}
	return "", false
}

func (s site) keys(keyword string, given *node) []string {
	names := []string{}
	for _, item := range given.Each() {
		if name, ok := s.key(keyword, item.Text, item.Line); ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (s site) recordTerm(n *node, entry yamltree.Entry) *term {
	switch entry.Key {
	case "properties":
		return s.properties(entry)
	case "patternProperties":
		return s.patternProperties(entry)
	case "additionalProperties", "unevaluatedProperties":
		return s.otherProperties(n, entry)
	case "required":
		return s.required(n, entry)
	case "propertyNames":
		key := s.first(onMaps).Key.Plain()
		if !onTexts.fits(key) {
			key = &schema.Type{Kind: schema.KindString}
		}
		c := s.at(message.New("a key of {map}", s.name), key).clause(entry.Value)
		return &term{argument: c, says: describe("a map whose keys are each {demand}", c.says())}
	}
	return s.dependencies(entry)
}

func (s site) properties(entry yamltree.Entry) *term {
	clauses := map[string]*clause{}
	var phrases []phrase
	for _, property := range entry.Value.Entries {
		if name, ok := s.key(entry.Key, property.Key, property.Line); ok {
			clauses[name] = s.valueSite(message.Verbatim(name), s.fields(name)).clause(property.Value)
			phrases = append(phrases, state("{name} is {demand}", name, clauses[name].says()))
		}
	}
	descend := eachChild(func(x instance, i int) *clause { return clauses[x.key(i)] })
	return &term{argument: clauses, says: join(phrases, both), descend: descend}
}

func (s site) patternProperties(entry yamltree.Entry) *term {
	clauses := map[string]*clause{}
	var phrases []phrase
	for _, property := range entry.Value.Entries {
		pattern := s.regexp(property.Key, property.Line)
		if pattern == nil {
			continue
		}
		inner := s.valueSite(message.New("what matches {pattern}", property.Key), s.fieldsWhere(pattern.MatchString))
		if inner.types == nil {
			s.fail(property.Line, noHint,
				"The pattern {pattern:quoted} matches no name in {name}, so it would check nothing.", property.Key, s.name)
			continue
		}
		c := inner.clause(property.Value)
		clauses[pattern.String()] = c
		phrases = append(phrases, state("whatever has a name that matches {pattern} is {demand}", property.Key, c.says()))
	}
	return &term{argument: clauses, says: join(phrases, both)}
}

// otherProperties compiles additionalProperties and unevaluatedProperties.
func (s site) otherProperties(n *node, entry yamltree.Entry) *term {
	// Mistakes in `properties` are reported there.
	quiet := s
	quiet.compiler = &compiler{Context: s.Context}
	named := map[string]bool{}
	for _, property := range n.Get("properties").Pairs() {
		name, _ := quiet.key("", property.Key, 0)
		named[name] = true
	}
	others := s.fieldsWhere(func(name string) bool { return !named[name] })
	inner := s.valueSite(message.New("a value of {name}", s.name), others)
	if inner.types == nil {
		return nil
	}
	c := inner.clause(entry.Value)
	t := &term{argument: c, says: state("each other value is {demand}", c.says())}
	if entry.Key == "unevaluatedProperties" || n.Has("patternProperties") {
		return t
	}
	if s.isRow && entry.Value.IsFalse() && !s.conditional {
		s.fail(entry.Line, message.New("Add it to `properties`, or take this out."),
			"`additionalProperties: false` would refuse every row, since `properties` lacks the column {column}.", others[0].Name)
	}
	t.descend = eachChild(func(x instance, i int) *clause {
		if len(named) > 0 && named[x.key(i)] {
			return nil
		}
		return c
	})
	return t
}

func (s site) required(n *node, entry yamltree.Entry) *term {
	names := s.keys(entry.Key, entry.Value)
	if len(s.types) > 1 || onMaps.fits(s.types[0]) {
		return s.validated(entry, names, describe("one with {keys:and}", names))
	}
	// A row or a struct always has all its fields. Schemas list them out of habit,
	// but a condition on one was meant to ask for a filled cell.
	for _, name := range names {
		if s.conditional && s.fields(name)[0].Type.Nullable() && !n.Get("properties").Has(name) {
			s.fail(entry.Line, message.New(`To ask for a filled cell, write properties: {{{name}: {{not: {{type: "null"}}}}}}.`, name),
				"`required` would check nothing: {name} is there even when it is blank.", name)
		}
	}
	return &term{argument: names, holds: func(instance) bool { return true }}
}

// dependencies compiles dependentRequired, dependentSchemas, and the draft 7 keyword that is both.
func (s site) dependencies(entry yamltree.Entry) *term {
	if len(entry.Value.Entries) == 0 {
		return nil
	}
	s.conditional = true
	keywords := map[string]map[string]any{"dependentRequired": {}, "dependentSchemas": {}}
	var phrases []phrase
	for _, given := range entry.Value.Entries {
		name, _ := s.key(entry.Key, given.Key, given.Line)
		if entry.Key == "dependentRequired" || entry.Key == "dependencies" && given.Value.Kind == yamltree.List {
			others := s.keys(entry.Key, given.Value)
			keywords["dependentRequired"][name] = others
			phrases = append(phrases, state("{key} comes only with {others:and}", name, others))
		} else {
			c := s.clause(given.Value)
			keywords["dependentSchemas"][name] = c
			phrases = append(phrases, state("{key} comes only when {statement}", name, c.says().stated()))
		}
	}
	maps.DeleteFunc(keywords, func(_ string, byKey map[string]any) bool { return len(byKey) == 0 })
	return &term{name: "allOf", argument: []any{keywords}, says: join(phrases, both)}
}
