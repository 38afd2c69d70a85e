package luban

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

type streamedID struct {
	table  *table
	bean   *bean
	habits habits
}

// record returns the type of a bean: a struct, or a union of those that descend from it. Its title is nil in a stream.
func (d *draft) record(k *kind, at *title, s *shape) (name string, err error) {
	var inner place
	if at == nil {
		inner.habits = s.habits
	}
	if k.bean.children != nil {
		s.cases, err = d.cases(k.bean, at, inner, 0)
		return optional("union", k.isNullable), err
	}
	name, err = d.declareStruct(k.bean, at, inner, 0)
	if name == "" && err == nil {
		err = message.Error("the bean {bean} has no fields", k.bean.Name)
	}
	return optional(name, k.isNullable), err
}

// cases returns a union's `to`. Each case has the name that Luban exports, and takes the others that a cell may give it.
func (d *draft) cases(base *bean, at *title, p place, shared int) (string, error) {
	var cases plan.Map
	taken := map[string]bool{}
	d.read[at.sub("$type", "__type__")] = true
	for _, b := range base.cases() {
		name, err := d.declareStruct(b, at, p, shared)
		if err != nil {
			return "", err
		}
		spellings := []string{b.Name, fullName(b.module, b.Name), strings.TrimSpace(b.Alias)}
		if b.module != base.module {
			spellings[0], spellings[1] = spellings[1], spellings[0]
		}
		spellings = lists.Filter(spellings, func(spelling string) bool {
			isNew := spelling != "" && !taken[spelling]
			taken[spelling] = true
			return isNew
		})
		if spellings == nil {
			return "", message.Error("two of the beans under {base} are named {bean}", base.Name, b.Name)
		}
		text := "null"
		if name != "" {
			text = plan.Quote(name)
		}
		if len(spellings) > 1 {
			text = plan.Map{"type: " + text, "aliases: " + plan.Sequence(spellings[1:])}.InBraces()
		}
		cases.Add(true, spellings[0], text)
	}
	return cases.InBraces(), nil
}

// declareStruct returns the struct for a bean's fields after the shared ones, or "" if there are none.
// A field says how it lies in the sheet, so a bean that lies in two ways becomes two structs.
func (d *draft) declareStruct(b *bean, at *title, p place, shared int) (string, error) {
	switch name := d.streamed[streamedID{d.current, b, p.habits}]; {
	case slices.Contains(d.within, b):
		return "", message.Error("the bean {bean} holds itself, which a struct cannot", b.Name)
	case b.Parent != "" && b.parent == nil:
		return "", message.Error("no definition has the type {type:quoted}", b.Parent)
	case at == nil && name != "":
		return name, nil
	case len(b.allFields()) == shared:
		return "", nil
	}
	d.within = append(d.within, b)
	defer func() { d.within = d.within[:len(d.within)-1] }()
	var fields plan.Map
	for _, field := range b.allFields()[shared:] {
		v, err := d.field(field, at.sub(field.Name, field.Alias), p)
		if err != nil {
			return "", err
		}
		fields.Add(true, field.Name, plan.Field(v.name, v.settings))
	}
	name := d.types.DocumentedStruct(b.Name, b.Comment, fields)
	if at == nil {
		d.streamed[streamedID{d.current, b, p.habits}] = name
	}
	return name, nil
}
