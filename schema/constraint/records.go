package constraint

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// fieldsWhere lists the columns, or struct fields, at the site whose names match.
func (s site) fieldsWhere(match func(name string) bool) (fields []*schema.Column) {
	for _, t := range s.types {
		if t.Kind == schema.KindStruct {
			fields = append(fields, slices.DeleteFunc(slices.Clone(t.Struct.Fields), func(c *schema.Column) bool { return !match(c.Name) })...)
		}
	}
	if len(fields) == 0 {
		return nil
	}
	return fields
}

func (s site) fields(name string) []*schema.Column {
	return s.fieldsWhere(func(other string) bool { return other == name })
}

func (s site) touch(columns ...*schema.Column) {
	for _, column := range columns {
		s.touched[column] = true
	}
}

// valueSite returns the site for these fields, and the values of any map. It has no types if there are neither.
func (s site) valueSite(name string, fields []*schema.Column) site {
	s.touch(fields...)
	var types []*schema.Type
	for _, field := range fields {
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
	if s.fields(name) != nil {
		return name, true
	}
	if at := slices.IndexFunc(s.types, onMaps.fits); at >= 0 {
		key := s.types[at].Key.Plain()
		value, err := s.parse(key, name)
		if err != nil {
			s.refuseValue(yamltree.Entry{Key: keyword}, line, err)
			return "", false
		}
		return instance{t: key, value: value}.jsonText(), true
	}
	names, noun := schema.Names(s.fieldsWhere(func(string) bool { return true })), "field"
	if s.isRow {
		noun = "column"
	}
	s.fail(line, words.DidYouMean(name, names)+"The "+noun+"s are "+words.And(names)+".", "`%s` names %s, which is no %s of %s.", keyword, words.Quote(name), noun, s.name)
	return "", false
}

func (s site) keys(keyword string, given *node) (names []string) {
	names = []string{}
	for _, item := range given.Each() {
		if name, ok := s.key(keyword, item.Text, item.Line); ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (s site) recordTerm(name string, n *node, entry yamltree.Entry) *term {
	switch name {
	case "properties":
		return s.properties(entry)
	case "patternProperties":
		return s.patternProperties(entry)
	case "required":
		return s.required(n, entry)
	case "propertyNames":
		c := s.at("a key of "+s.name, s.keyType()).clause(entry.Value)
		return holding(name, c, phrase{text: "a map whose keys are each " + c.says().String()})
	case "dependentRequired", "dependentSchemas":
		return s.dependent(name, entry.Value.Entries)
	}
	return s.otherProperties(n, entry)
}

// keyType returns the type of a map's keys in JSON, where they are text.
func (s site) keyType() *schema.Type {
	if key := s.types[slices.IndexFunc(s.types, onMaps.fits)].Key.Plain(); jsonKind(key) == "string" {
		return key
	}
	return &schema.Type{Kind: schema.KindString}
}

func (s site) properties(entry yamltree.Entry) *term {
	t := &term{name: "properties"}
	clauses, documents := map[string]*clause{}, map[string]any{}
	var phrases []phrase
	for _, property := range entry.Value.Entries {
		if name, ok := s.key(entry.Key, property.Key, property.Line); ok {
			c := s.valueSite(name, s.fields(name)).clause(property.Value)
			clauses[name], documents[name], t.private = c, c.document(), t.private || c.private()
			phrases = append(phrases, phrase{text: name + " is " + c.says().String(), statement: true})
		}
	}
	t.argument, t.says = documents, join(phrases, " and ")
	t.applyToChildren(onRecords, func(x instance, i int) *clause { return clauses[x.key(i)] })
	if only := s.types[0]; len(s.types) == 1 && only.Kind == schema.KindStruct {
		byIndex := make([]*clause, len(only.Struct.Fields))
		for i, field := range only.Struct.Fields {
			byIndex[i] = clauses[field.Name]
		}
		t.applyToChildren(onRecords, func(_ instance, i int) *clause { return byIndex[i] })
	}
	return t
}

func (s site) patternProperties(entry yamltree.Entry) *term {
	t := &term{name: entry.Key}
	documents := map[string]any{}
	var phrases []phrase
	for _, property := range entry.Value.Entries {
		pattern := s.regexp(property.Key, property.Line)
		if pattern == nil {
			continue
		}
		inner := s.valueSite("what matches "+property.Key, s.fieldsWhere(pattern.MatchString))
		if inner.types == nil {
			s.fail(property.Line, "", "The pattern %s matches no name in %s, so it would check nothing.", words.Quote(property.Key), s.name)
			continue
		}
		c := inner.clause(property.Value)
		documents[portable(property.Key)], t.private = c.document(), t.private || c.private()
		phrases = append(phrases, phrase{text: "whatever has a name that matches " + property.Key + " is " + c.says().String(), statement: true})
	}
	t.argument, t.says = documents, join(phrases, " and ")
	return t
}

// otherProperties compiles additionalProperties and unevaluatedProperties.
func (s site) otherProperties(n *node, entry yamltree.Entry) *term {
	named := map[string]bool{}
	for _, property := range n.Get("properties").Pairs() {
		quiet := s
		quiet.compiler = &compiler{Context: s.Context}
		name, _ := quiet.key("", property.Key, 0)
		named[name] = true
	}
	isTyped := entry.Key == "additionalProperties" && !n.Has("patternProperties")
	others := s.fieldsWhere(func(name string) bool { return !named[name] })
	inner := s.valueSite("a value of "+s.name, others)
	if inner.types == nil {
		return nil
	}
	if isTyped && s.isRow && entry.Value.IsFalse() && !s.conditional {
		s.fail(entry.Line, "Add it to `properties`, or take this out.", "`additionalProperties: false` would refuse every row, since `properties` lacks the column %s.", others[0].Name)
	}
	c := inner.clause(entry.Value)
	t := holding(entry.Key, c, phrase{text: "each other value is " + c.says().String(), statement: true})
	if isTyped {
		t.applyToChildren(onRecords, func(x instance, i int) *clause {
			if len(named) > 0 && named[x.key(i)] {
				return nil
			}
			return c
		})
	}
	return t
}
