package tableau

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// deepestName bounds the names under a struct that holds itself.
const deepestName = 200

// addField adds a field's column, or lists its cells as left out.
func (t *table) addField(f *field, prefix string, as role) {
	name := prefix + f.name
	isPlain := func(part *field) bool { return part.layout == oneCell }
	if f.layout == across && !lists.All(f.of.fields, isPlain) && t.hasNameUnder(name) && len(name) < deepestName && f.name != "" {
		t.note(f.at,
			"The struct {name} has parts that lie across columns themselves, so each of its fields is a column of the table.",
			name)
		for _, part := range f.of.fields {
			t.addField(part, name, asValue)
		}
		return
	}
	c, doubted := &column{field: f, header: name}, len(t.Doubts)
	var err error
	switch {
	case f.layout == oneCell:
		err = t.inOneCell(c, as)
	case f.layout == vertical && !t.isRecord():
		err = message.Error("{name} is one of several vertical lists, or stands beside values that are for the whole sheet.",
			cmp.Or(name, f.of.name))
	default:
		err = t.inColumns(c)
	}
	if err != nil {
		t.Doubts = t.Doubts[:doubted]
		t.leaveField(f, name, err)
		return
	}
	taken := map[string]bool{}
	for _, other := range t.columns {
		taken[strings.ToLower(other.name)] = true
	}
	c.name = plan.UniqueName(carry.Name(cmp.Or(name, f.of.name)), taken)
	for i := doubted; i < len(t.Doubts); i++ {
		t.Doubts[i].Column = c.name
	}
	if from := t.headerText(name); f.layout == oneCell && from != "" && from != c.name {
		c.settings = append(plan.Map{"from: " + plan.Quote(from)}, c.settings...)
	}
	c.settings.Add(carry.Line(f.doc) != "" && f.doc != name, "doc", plan.Quote(carry.Line(f.doc)))
	t.columns = append(t.columns, c)
	if f.isKeyed && f.layout != oneCell && !f.hasEntryCells {
		t.checkKeys(c)
	}
}

var capitalised = lazy.Regexp(`^[A-Z]\w*$`)

// checkKeys keeps the keys of a map apart, since its entries are read as a list.
func (t *table) checkKeys(c *column) {
	t.note(c.at, "{name} is read as a list, whose entries start with their keys, and not as a map.", c.name)
	parts := c.of.fields
	isFlat := parts != nil && lists.All(parts, func(f *field) bool { return f.layout == oneCell })
	if !isFlat || c.props["unique"] == "false" || !parts[0].isScalar() {
		return
	}
	key := carry.Name(parts[0].name)
	hasKey := strings.Contains(c.settings[0], "{"+key+": ")
	if hasKey && capitalised().MatchString(c.name) && capitalised().MatchString(key) {
		t.asserts = append(t.asserts, "len(uniq(map("+c.name+", ."+key+"))) == len("+c.name+")")
	}
}

func (t *table) hasNameUnder(prefix string) bool {
	return slices.ContainsFunc(slices.Concat(t.names...), func(name string) bool { return strings.HasPrefix(name, prefix) })
}

// leaveField lists the columns of a field, which may have a number in its name.
func (t *table) leaveField(f *field, name string, reason error) {
	listed := len(t.LeftOut)
	for i, s := range t.sheets {
		for col, text := range t.names[i] {
			if rest, fits := cutPattern(text, name); fits && !t.read[text] && text != "" && (rest == "" || f.layout != oneCell) {
				t.LeaveUnreadable(s.At(0, col+1), reason)
			}
		}
	}
	if len(t.LeftOut) == listed {
		t.LeaveUnreadable(f.at, reason)
	}
}

// cutPattern is strings.CutPrefix for a prefix that may have {n} in it.
func cutPattern(name, pattern string) (rest string, fits bool) {
	before, after, isNumbered := strings.Cut(pattern, header.NumberMark)
	rest, fits = strings.CutPrefix(name, before)
	if !fits || !isNumbered {
		return rest, fits
	}
	tail := strings.TrimLeft(rest, "0123456789")
	if tail == rest {
		return rest, false
	}
	return strings.CutPrefix(tail, after)
}

// presence counts the columns that have a name in the sheet with the most, and says whether some sheet has none.
func (t *table) presence(pattern string) (most int, isLacking bool) {
	for _, names := range t.names {
		count := lists.Count(names, func(name string) bool { return isNamed(name, pattern) })
		most, isLacking = max(most, count), isLacking || count == 0
	}
	return most, isLacking
}

func isNamed(name, pattern string) bool {
	rest, fits := cutPattern(name, pattern)
	return fits && rest == ""
}

// claim takes the columns that have some names, and returns their headers.
func (t *table) claim(c *column, patterns ...string) (headers []string, err error) {
	isOmissible := c.props.isSet("optional") || t.entry.isSet("optional")
	var claimed []string
	for _, pattern := range patterns {
		count, isLacking := t.presence(pattern)
		if count == 0 && !isOmissible {
			return nil, message.Error("The sheet has no column {name}.", pattern)
		}
		isOmissible = isOmissible || isLacking
		from := cmp.Or(t.headerText(pattern), pattern)
		for _, name := range lists.Filter(slices.Concat(t.names...), func(name string) bool { return isNamed(name, pattern) }) {
			if t.read[name] {
				return nil, message.Error("Two fields would read the column {name}.", name)
			}
			if name != pattern && header.Normal(t.headerText(name)) != header.Normal(name) {
				return nil, message.Error("The header of {name} has more lines than its name, so its number cannot be found.", name)
			}
			claimed = append(claimed, name)
		}
		headers = append(headers, from)
	}
	for _, name := range claimed {
		t.read[name] = true
	}
	isDefault := func(setting string) bool { return strings.HasPrefix(setting, "default: ") }
	canBeBlank := c.isList || c.key != nil || strings.HasSuffix(c.typeName, "?") || slices.ContainsFunc(c.settings, isDefault)
	c.settings.Add(isOmissible && canBeBlank, "omissible", "true")
	return headers, nil
}

func (t *table) inOneCell(c *column, as role) (err error) {
	c.typeName, c.settings, err = t.cellType(c.field, c.header, as)
	if err != nil {
		return err
	}
	t.doubtCells(c.field, t.cellsUnder(c.header))
	c.settings.Add(as == asFilledKey, "fill", "true")
	_, err = t.claim(c, c.header)
	return err
}

// inColumns declares a struct or a union with a column for each field, or a list that lies in several columns or rows.
func (t *table) inColumns(c *column) (err error) {
	prefix := c.header
	if c.layout == horizontal {
		prefix += header.NumberMark
	}
	var names, parts []string
	blank := ""
	switch {
	case c.hasEntryCells:
		names = []string{prefix}
		c.typeName, c.settings, err = t.entryType(c.field, prefix, t.separator(c.field, "sep"))
		t.doubtCells(c.field, t.cellsUnder(prefix))
		if c.of.scalar != nil {
			blank = c.of.scalar.Zero
		}
	case c.of.cases != nil:
		names = []string{prefix + "Type"}
		for n := 1; t.hasNameUnder(strings.Replace(prefix, header.NumberMark, "1", 1) + "Field" + strconv.Itoa(n)); n++ {
			names = append(names, prefix+"Field"+strconv.Itoa(n))
		}
		c.typeName, c.settings, err = t.unionType(c.field)
		t.doubtCases(c.of, names)
	default:
		var fields plan.Map
		fields, parts, names = t.structAcross(c.of, prefix, "")
		if fields == nil {
			return message.Error("No field of {name} can be carried over.", c.of.name)
		}
		c.typeName = t.declareStruct(c.of, fields)
	}
	if err != nil {
		return err
	}
	if err := t.wrap(c, names[0], blank, len(names)); err != nil {
		return err
	}
	headers, err := t.claim(c, names...)
	if err != nil {
		return err
	}
	from := plan.Sequence(headers)
	if c.hasEntryCells {
		from = plan.Quote(headers[0])
	} else if parts != nil {
		var byField plan.Map
		for i, part := range parts {
			byField.Add(true, part, plan.Quote(headers[i]))
		}
		from = byField.InBraces()
	}
	c.settings = append(plan.Map{"from: " + from}, c.settings...)
	return nil
}

// wrap makes a list of a column's type, or lets it be blank. An entry has so many cells, the first under a name.
func (t *table) wrap(c *column, first, blank string, cells int) error {
	t.noteProps(c.field)
	hasDefault := slices.ContainsFunc(c.of.fields, func(f *field) bool { return f.props["default"] != "" })
	if !c.isList {
		if !hasDefault && !c.props.isSet("present") {
			c.typeName += "?"
		}
		return nil
	}
	c.typeName = "list<" + c.typeName + ">"
	c.settings.Add(c.layout == vertical, "down", "true")
	c.settings.Add(c.layout == vertical, "skipBlanks", "true")
	c.settings.Add(c.props.isSet("present"), "minItems", "1")
	c.settings.Add(c.isKeyed && c.hasEntryCells, "uniqueItems", "true")
	entries, _ := t.presence(first)
	size := options(c.props).number("size")
	switch {
	case c.layout == vertical, size == 0 && !c.props.isSet("fixed") && !hasDefault:
		return nil
	case size > 0 && size != entries:
		return message.Error("{name} has the size {size}, and columns for {count}. Make them agree, and run init again.",
			c.header, size, entries)
	case c.isKeyed:
		if t.hasBlank(first) {
			t.note(c.at, "A blank entry of {name} is now no entry, where Tableau gave one with a key of zero.", c.header)
		}
	case c.of.scalar != nil && (blank != "" || c.of.name == "string") && c.props["refer"] == "":
		c.settings.Add(true, "blankEntry", plan.Literal(blank))
	case cells > 1 && c.of.cases == nil &&
		!slices.ContainsFunc(c.of.fields, func(f *field) bool { return f.props.isSet("present") }):
		c.settings.Add(true, "blankEntry", `":"`)
	default:
		return message.Error("A blank entry of {name} keeps its place, and no value can stand for it.", c.header)
	}
	return nil
}

// structAcross returns the fields of a struct that have a cell each, with their names and those of their columns.
// The fields of a struct within it become its own.
func (t *table) structAcross(k *kind, prefix, within string) (fields plan.Map, parts, names []string) {
	for _, f := range k.fields {
		name, part := prefix+f.name, carry.Name(within+f.name)
		count, _ := t.presence(name)
		switch {
		case f.layout == across && f.of.fields != nil && f.name != "" && len(name) < deepestName:
			t.note(f.at, "The struct {name} lies across the columns of another, which takes its fields.", f.name)
			innerFields, innerParts, innerNames := t.structAcross(f.of, name, within+f.name)
			fields, parts, names = append(fields, innerFields...), append(parts, innerParts...), append(names, innerNames...)
		case f.layout != oneCell:
			t.leaveField(f, name, message.Error("{name} lies in several columns inside {outer}, whose fields can have one each.",
				cmp.Or(f.name, f.of.name), k.name))
		case count == 0 || slices.Contains(parts, part):
			t.note(f.at, "The field {name} of {struct} has no column of its own.", f.name, k.name)
		default:
			typeName, settings, err := t.cellType(f, name, asValue)
			if err != nil {
				t.leaveField(f, name, err)
				continue
			}
			t.doubtCells(f, t.cellsUnder(name))
			fields.Add(true, part, plan.Field(typeName, settings))
			parts, names = append(parts, part), append(names, name)
		}
	}
	return fields, parts, names
}
