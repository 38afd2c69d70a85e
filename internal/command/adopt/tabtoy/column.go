package tabtoy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// canCarry reports whether a field can be a column, and lists its cells as left out if not.
func (d *draft) canCarry(f *field) bool {
	reason := d.obstacle(f)
	if reason.IsZero() {
		return true
	}
	listed := len(d.LeftOut)
	for _, p := range d.parts {
		for _, col := range p.cols[f] {
			area := p.At(0, col)
			if d.constants != nil {
				area = p.At(p.row[f].Number(), 0)
			}
			d.LeftOut = append(d.LeftOut, plan.LeftOut{Area: area, Reason: reason})
		}
	}
	if len(d.LeftOut) == listed {
		d.LeftOut = append(d.LeftOut, plan.LeftOut{Area: f.at, Reason: reason})
	}
	return false
}

func (d *draft) obstacle(f *field) message.Text {
	switch {
	case f.name == "":
		return message.New("The field has no name.")
	case f.isRepeated:
		return message.New("{name} is set in several rows, and a constant has one.", f.name)
	case !f.typeObstacle().IsZero():
		return f.typeObstacle()
	case f.isList && f.scalar == nil && f.sep == ":":
		return message.New("The entries of {name} are parted by a colon, as its fields' names and values are.", f.name)
	case len(d.headers(f)) > 1:
		return message.New("{name} is headed both {headers:quoted:and}. Use one of them in all its sheets, and run init again.",
			f.name, d.headers(f))
	case !d.isSpread(f) || f.sep == "":
		return message.Text{}
	}
	if at, found := d.find(f, func(text string) bool { return strings.Contains(text, f.sep) }); found {
		return message.New(
			"The list {name} has several columns, and {cell} has several entries too. Give each entry a cell, and run init again.",
			f.name, at.Range())
	}
	return message.Text{}
}

func (f *field) typeObstacle() message.Text {
	switch {
	case f.scalar == nil && f.fields != nil:
		return f.structObstacle()
	case f.scalar == nil:
		return message.New("{name} has the type {type:quoted}, which is not defined in these sheets.", f.name, f.typeName)
	case f.scalar.IsAmbiguous():
		return message.New(
			"A member of {type} is spelt as another's number, so a cell of {name} could mean either. Rename it, and run init again.",
			f.typeName, f.name)
	case f.fallback != "" && !f.scalar.Reads(f.fallback):
		return message.New("The default of {name}, {default:quoted}, is not a valid {type}.", f.name, f.fallback, f.typeName)
	}
	return message.Text{}
}

func (f *field) structObstacle() message.Text {
	if f.fallback != "" {
		return message.New("{name} has a default for its whole struct. Give the fields their own, and run init again.", f.name)
	}
	var spellings []string
	for _, part := range f.fields {
		own := lists.Distinct([]string{part.name, cmp.Or(part.alias, part.name)})
		isTaken := slices.ContainsFunc(own, func(text string) bool { return slices.Contains(spellings, text) })
		if part.scalar == nil || isTaken || part.name != carry.Line(part.name) {
			return message.New("The field {field} of {type} is not a single value with a name of its own.", part.name, f.typeName)
		}
		if reason := part.typeObstacle(); !reason.IsZero() {
			return reason
		}
		spellings = append(spellings, own...)
	}
	return message.Text{}
}

// declare returns the name of a field's type, and what its blank is. That of a struct with no defaults is nothing.
func (d *draft) declare(f *field) (typeName, blank string) {
	if f.scalar != nil {
		return d.types.Declare(f.scalar), plan.Literal(cmp.Or(f.fallback, f.scalar.Zero))
	}
	var fields plan.Map
	for _, part := range f.fields {
		var settings plan.Map
		partType, partBlank := d.declare(part)
		settings.Add(true, "default", partBlank)
		settings.Add(part.alias != part.name && part.alias == carry.Name(part.alias), "from", plan.Quote(part.alias))
		settings.Add(part.doc != "", "doc", plan.Quote(carry.Line(part.doc)))
		fields.Add(true, part.name, plan.Field(partType, settings))
		if part.fallback != "" && part.name == carry.Name(part.name) {
			blank = plan.Quote(part.name + `: ""`)
		}
	}
	return d.types.Struct(f.typeName, fields), blank
}

var bounds = map[string]plan.Map{"int16": {"minimum: -32768", "maximum: 32767"}, "uint16": {"maximum: 65535"}}

// column returns the declaration of a field.
func (d *draft) column(f *field, name string) string {
	var settings plan.Map
	from := cmp.Or(append(d.headers(f), f.name)...)
	d.read[from] = true
	settings.Add(from != name, "from", plan.Quote(from))
	typeName, blank := d.declare(f)
	settings.Add(f.scalar == nil, "format", "labelled")
	isLacking := d.constants == nil && slices.ContainsFunc(d.parts, func(p *part) bool { return p.cols[f] == nil })
	isRequired := f == d.key || f.isRequired && f.fallback == ""
	switch {
	case f.isList:
		typeName = "list<" + typeName + ">"
		d.addListSettings(f, name, blank, &settings)
		settings.Add(isRequired && !isLacking, "minItems", "1")
	case isRequired && !isLacking:
	case blank == "":
		typeName += "?"
	default:
		settings.Add(true, "default", blank)
	}
	if !f.isList {
		settings = append(settings, bounds[f.typeName]...)
	}
	settings.Add(isLacking, "omissible", "true")
	settings.Add(d.hasEscapesIn(f, name), "escapes", "true")
	d.doubtCells(f, name)
	d.doubtParked(name, from)
	d.addLookups(f, name, &settings)
	settings.Add(f.doc != "" && f.doc != from, "doc", plan.Quote(carry.Line(f.doc)))
	return plan.Column(typeName, settings)
}

func (d *draft) addListSettings(f *field, name, blank string, settings *plan.Map) {
	isSpread := d.isSpread(f)
	settings.Add(isSpread, "spread", "true")
	settings.Add(isSpread && f.padsBlanks && !f.isRequired && blank != "", "blankEntry", blank)
	settings.Add(!isSpread && f.sep != "|", "sep", plan.Quote(f.sep))
	settings.Add(bounds[f.typeName] != nil, "items", bounds[f.typeName].InBraces())
	if at, found := d.find(f, func(text string) bool { return !isSpread && strings.HasSuffix(text, f.sep) }); found {
		d.Doubt(d.name, name,
			"In {place}, the list ends in {separator:quoted}, which gave tabtoy one more entry and now gives none. If that entry is wanted, type it.",
			carry.Place(at), f.sep)
	}
}

func hasLineEscape(text string) bool {
	return strings.Contains(text, `\n`) || strings.Contains(text, `\r`)
}

// hasEscapesIn reports whether \n must be read as a line break, as tabtoy 2 does. It leaves other backslashes alone.
func (d *draft) hasEscapesIn(f *field, name string) bool {
	if !f.isVersion2 || f.typeName != "string" {
		return false
	}
	at, hasBreak := d.find(f, hasLineEscape)
	_, hasOther := d.find(f, func(text string) bool { return strings.Count(text, `\`) > strings.Count(text, `\n`) })
	if hasBreak && hasOther {
		d.Doubt(d.name, name,
			"In {place}, the text has an escape that tabtoy made a line break. It stays as typed, because `escapes: true` would misread the column's other backslashes.",
			carry.Place(at))
	}
	return hasBreak && !hasOther
}

// addLookups carries over a field's index, its uniqueness and who gets it.
func (d *draft) addLookups(f *field, name string, settings *plan.Map) {
	isIndexed := f != d.key && f.isIndex && d.canIndex(f)
	only := d.getters(f.barred)
	isForAll := len(only) == len(d.getters(nil))
	if isIndexed && isForAll {
		d.indexes = append(d.indexes, name)
	} else if f.isIndex && f != d.key {
		d.Leave(f.at, "{name} has no index, which takes one value that is no float, in every target.", f.name)
	}
	switch {
	case f == d.key || !f.isUnique || d.constants != nil:
	case f.isList || f.scalar == nil || d.hasBlank(f):
		d.Leave(f.at, "{name} is not checked to be unique, since it has parts or blanks.", f.name)
	default:
		settings.Add(true, "unique", "true")
	}
	switch {
	case isForAll:
	case f == d.key || len(only) == 0:
		d.Leave(f.at,
			"{name} is tagged, but goes wherever its table does: it is the key, or no target would get it.",
			f.name)
	default:
		settings.Add(true, "only", plan.Sequence(only))
	}
}
