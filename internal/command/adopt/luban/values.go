package luban

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// value is a column or a field as the project file declares it.
type value struct {
	name     string
	settings plan.Map
}

// place says where a value is.
type place struct {
	isColumn, isKey bool
	habits
}

// habits are what the cells of a value have that needs a setting. The fields within those cells share them.
type habits struct {
	// keepsSpaces says that there are texts with spaces at an end.
	keepsSpaces bool
	// constants is the `aliases` for the names of numbers, or empty.
	constants string
}

// shape gathers the settings of a value's levels, from the outside in.
type shape struct {
	place
	separators       []string
	isSpread, isJSON bool
	cases            string
	// entryHeaders is the `from` of a map that has its keys in a column of their own.
	entryHeaders string
	// scalars holds the settings that its single values need.
	scalars      plan.Map
	hasConstants bool
	// cells is the title that is over its cells, if it has its own.
	cells *title
}

// field declares a column or a bean's field. Its title is nil if the sheet has none.
func (d *draft) field(field member, at *title, p place) (value, error) {
	k, err := d.parseType(field.Type, field.module, 0)
	if err != nil {
		return value{}, err
	}
	if at == nil {
		at = &title{header: field.Name}
	}
	if p.isKey && !k.canBeKey() {
		return value{}, message.Error("it is {type}", field.Type)
	}
	s := &shape{place: p}
	d.look(k, at, s)
	var v value
	v.name, err = d.level(k, at, s, at.isDown())
	if err != nil {
		return v, err
	}
	d.doubtCells(k, at)
	v.settings.Add(at.header != field.Name && s.entryHeaders == "", "from", plan.Quote(at.header))
	v.settings.Add(s.entryHeaders != "", "from", s.entryHeaders)
	v.settings.Add(at.isDown(), "down", "true")
	v.settings.Add(at.isDown(), "skipBlanks", "true")
	v.settings = slices.Concat(v.settings, s.format(k, at), lists.Distinct(s.scalars))
	v.settings.Add(s.cases != "", "to", s.cases)
	if fallback, ok := d.blank(k, at, v.name); ok && (!p.isKey || at.options["default"] != "") {
		v.settings.Add(true, "default", plan.Literal(fallback))
	}
	v.settings = append(v.settings, d.constraints(k, field.Name)...)
	v.settings.Add(strings.TrimSpace(field.Comment) != "", "doc", plan.Quote(strings.TrimSpace(field.Comment)))
	return v, nil
}

// level returns the type of one level of a value. With isDown, the title is that of one row's entry.
func (d *draft) level(k *kind, at *title, s *shape, isDown bool) (string, error) {
	d.read[at] = true
	switch {
	case isDown && k.elem == nil:
		return "", message.Error("{header:quoted} takes several rows, and is no list or map", at.header)
	case isDown && k.key == nil:
		elem, err := d.level(k.elem, at, s, false)
		return "list<" + elem + ">", err
	case isDown && at.subs != nil:
		return d.keyedRows(k, at, s)
	case at.subs != nil:
		return d.named(k, at, s)
	case at.options["default"] != "" && at.isWide() && k.hasParts():
		return "", message.Error("{header:quoted} has a default for each of several cells", at.header)
	}
	switch format := at.options["format"]; {
	case format == "json" && k.hasParts() && !k.isFlags():
		if d.holdsMap(k) {
			return "", message.Error("its JSON has a map as a list of pairs, where an object is needed")
		}
		s.isJSON, s.habits = true, habits{}
	case format != "" && format != "stream" && k.hasParts():
		return "", message.Error("its cells are in the format {format:quoted}, which is not read; JSON is", format)
	}
	own := k.separators()
	if isDown {
		own = ""
	}
	return d.streamedLevel(k, s, string(lists.Distinct([]rune(at.options["sep"]+own))))
}

func (d *draft) holdsMap(k *kind) bool {
	isMap := func(k *kind) bool {
		for k.key == nil && k.elem != nil {
			k = k.elem
		}
		return k.key != nil
	}
	return isMap(k) || slices.ContainsFunc(d.fieldsOf(k, map[*bean]bool{}), func(field member) bool {
		inner, err := d.parseType(field.Type, field.module, 0)
		return err == nil && isMap(inner)
	})
}

// streamedLevel returns the type of a level that has no names under it.
func (d *draft) streamedLevel(k *kind, s *shape, separators string) (string, error) {
	if !k.hasParts() {
		return d.single(k, s)
	}
	s.separators = append(s.separators, separators)
	switch {
	case k.bean != nil:
		return d.record(k, nil, s)
	case k.isFlags():
		return d.flags(k)
	}
	elem, err := d.streamedLevel(k.elem, s, k.elem.separators())
	return d.container(k, s, elem, err)
}

// container returns the type of a list or a map, given that of its entries.
func (d *draft) container(k *kind, s *shape, elem string, err error) (string, error) {
	switch {
	case err != nil || k.key == nil:
		return "list<" + elem + ">", err
	case !k.key.canBeKey():
		return "", message.Error("a map's keys must be whole numbers, texts or enums")
	}
	// A key cannot be null, so one that may be 0 in place of a ref is no ref.
	keyShape := &shape{place: s.place}
	key, err := d.single(k.key, keyShape)
	if strings.HasSuffix(key, "?") {
		d.leaveRule("The check of a map's keys in {table} is not carried over, since they may be blank or 0.", d.names[d.current])
		return "map<" + cmp.Or(k.key.scalar(), "string") + "," + elem + ">", err
	}
	s.scalars, s.hasConstants = append(s.scalars, keyShape.scalars...), s.hasConstants || keyShape.hasConstants
	return "map<" + key + "," + elem + ">", err
}

// keyedRows returns the type of a map with an entry in each row, whose key is in the column `$key`.
func (d *draft) keyedRows(k *kind, at *title, s *shape) (string, error) {
	key := at.sub("$key")
	if key == nil || k.elem.bean == nil || !s.isColumn {
		return "", message.Error("a map of several rows with names under it must be a column of beans, with `$key`")
	}
	d.read[key] = true
	s.entryHeaders = plan.Map{"key: " + plan.Quote(at.header+"."+key.header), "value: " + plan.Quote(at.header)}.InBraces()
	s.separators = append(s.separators, "")
	elem, err := d.named(k.elem, at, s)
	return d.container(k, s, elem, err)
}

// named returns the type of a level that has names under it: fields, flags, keys, or any names for a list's entries.
func (d *draft) named(k *kind, at *title, s *shape) (string, error) {
	if k.bean != nil {
		return d.namedFields(k, at, s)
	}
	first := at.subs[0]
	isAlike := func(sub *title) bool {
		d.readAll(sub)
		return maps.Equal(sub.options, first.options) && (sub.subs == nil) == (first.subs == nil) && first.agreesWith(sub)
	}
	switch {
	case !k.hasParts():
		return "", message.Error("{header:quoted} has names under it, and is one value", at.header)
	case s.isSpread, !lists.All(at.subs, isAlike), first.isDown(), first.options["default"] != "",
		first.header != first.name && k.key != nil:
		return "", message.Error("the entries under {header:quoted} have options of their own, or further entries under them",
			at.header)
	}
	s.isSpread, s.separators = true, append(s.separators, "")
	if k.isFlags() {
		return d.flags(k)
	}
	// The first entry stands for them all.
	entry := *first
	entry.elsewhere = slices.Concat(lists.Map(at.subs, (*title).everywhere)...)
	d.look(k.elem, &entry, s)
	elem, err := d.level(k.elem, &entry, s, false)
	return d.container(k, s, elem, err)
}

func (d *draft) readAll(at *title) {
	d.read[at] = true
	for _, sub := range at.subs {
		d.readAll(sub)
	}
}

func (d *draft) namedFields(k *kind, at *title, s *shape) (string, error) {
	name, fields := at.sub("$type", "__type__"), at.sub("$value")
	switch {
	case k.bean.children != nil && name == nil:
		return "", message.Error("{header:quoted} is one of several beans, and no column `$type` says which", at.header)
	case k.bean.children != nil && fields != nil:
		if format := cmp.Or(at.options["format"], "stream"); format != "stream" {
			return "", message.Error("its `$value` is in the format {format:quoted}, which is not read", format)
		}
		d.readAll(at)
		d.look(k, fields, s)
		separators := fields.options["sep"] + strings.Join(lists.Map(k.bean.cases(), func(b *bean) string { return b.Sep }), "")
		return d.streamedLevel(k, s, string(lists.Distinct([]rune(separators))))
	case k.bean.children == nil && k.isNullable && name != nil:
		if !saysOnlyWhatIsFilled(name, at) {
			return "", message.Error("its `$type` makes a filled value null, or a blank one not null")
		}
		for _, each := range name.everywhere() {
			d.out.Explained = append(d.out.Explained, each.area())
		}
	}
	s.separators = append(s.separators, "")
	return d.record(k, at, s)
}

// saysOnlyWhatIsFilled reports whether a nullable bean's `$type` is null in just those rows where its fields are all blank.
func saysOnlyWhatIsFilled(name, at *title) bool {
	for _, each := range at.everywhere() {
		own := each.sub(name.name)
		for _, row := range each.sheet.data {
			isFilled := own != nil && len(each.cellsIn(row)) > len(own.cellsIn(row))
			if says := own.textIn(row); isFilled == (says == "" || says == "null") {
				return false
			}
		}
	}
	return true
}

func optional(name string, isOptional bool) string {
	if isOptional {
		return name + "?"
	}
	return name
}

func (d *draft) flags(k *kind) (string, error) {
	name, err := d.enumName(k.enum)
	return optional("flags<"+name+">", k.isNullable), err
}

func (d *draft) enumName(e *enum) (string, error) {
	if d.declaredEnums[e] == nil {
		return "", message.Error("its enum {enum} is not", e.Name)
	}
	return d.declaredEnums[e].name, nil
}
