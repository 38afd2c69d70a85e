package tabtoy

import (
	"cmp"
	"slices"
	"strings"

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
	case f.isStruct:
		return message.New(
			"The cells of {name} name the fields of {type}, as in \"X: 1 Y: 2\", which rulesheet does not read. Write them as 1:2 or as JSON, and declare the struct.",
			f.name, f.typeName)
	case f.scalar == nil:
		return message.New("{name} has the type {type:quoted}, which is neither built in nor an enum in these sheets.",
			f.name, f.typeName)
	case f.scalar.IsAmbiguous():
		return message.New(
			"A member of {type} is spelt as another's number, so a cell of {name} could mean either. Rename it, and run init again.",
			f.typeName, f.name)
	case f.fallback != "" && !f.scalar.Reads(f.fallback):
		return message.New("The default of {name}, {default:quoted}, is not a valid {type}.", f.name, f.fallback, f.typeName)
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

var bounds = map[string]plan.Map{"int16": {"minimum: -32768", "maximum: 32767"}, "uint16": {"maximum: 65535"}}

// column returns the declaration of a field.
func (d *draft) column(f *field, name string) string {
	var settings plan.Map
	from := cmp.Or(append(d.headers(f), f.name)...)
	d.read[from] = true
	settings.Add(from != name, "from", plan.Quote(from))
	typeName, blank := d.types.Declare(f.scalar), plan.Literal(cmp.Or(f.fallback, f.scalar.Zero))
	isLacking := d.constants == nil && slices.ContainsFunc(d.parts, func(p *part) bool { return p.cols[f] == nil })
	isRequired := f == d.key || f.isRequired && f.fallback == ""
	if f.isList {
		typeName = "list<" + typeName + ">"
		d.addListSettings(f, name, blank, &settings)
		settings.Add(isRequired && !isLacking, "minItems", "1")
	} else {
		settings.Add(!isRequired || isLacking, "default", blank)
		settings = append(settings, bounds[f.typeName]...)
	}
	settings.Add(isLacking, "omissible", "true")
	settings.Add(d.hasEscapesIn(f, name), "escapes", "true")
	d.addLookups(f, name, &settings)
	settings.Add(f.doc != "" && f.doc != from, "doc", plan.Quote(carry.Line(f.doc)))
	return plan.Column(typeName, settings)
}

func (d *draft) addListSettings(f *field, name, blank string, settings *plan.Map) {
	isSpread := d.isSpread(f)
	settings.Add(isSpread, "spread", "true")
	settings.Add(isSpread && f.padsBlanks && !f.isRequired, "blankEntry", blank)
	settings.Add(!isSpread && f.sep != "|", "sep", plan.Quote(f.sep))
	settings.Add(bounds[f.typeName] != nil, "items", bounds[f.typeName].InBraces())
	if at, found := d.find(f, func(text string) bool { return !isSpread && strings.HasSuffix(text, f.sep) }); found {
		d.Doubt(d.name, name,
			"In {file}, {cell} ends in {separator:quoted}, which gave tabtoy one more entry and now gives none. If that entry is wanted, type it.",
			at.File, at.Range(), f.sep)
	}
}

// hasEscapesIn reports whether \n must be read as a line break, as tabtoy 2 does. It leaves other backslashes alone.
func (d *draft) hasEscapesIn(f *field, name string) bool {
	if !f.hasEscapes || f.typeName != "string" {
		return false
	}
	at, hasBreak := d.find(f, func(text string) bool { return strings.Contains(text, `\n`) || strings.Contains(text, `\r`) })
	_, hasOther := d.find(f, func(text string) bool { return strings.Count(text, `\`) > strings.Count(text, `\n`) })
	if hasBreak && hasOther {
		d.Doubt(d.name, name,
			"In {file}, {cell} has an escape that tabtoy made a line break. It stays as typed, because `escapes: true` would misread the column's other backslashes.",
			at.File, at.Range())
	}
	return hasBreak && !hasOther
}

// addLookups carries over a field's index, its uniqueness and who gets it.
func (d *draft) addLookups(f *field, name string, settings *plan.Map) {
	isIndexed := f != d.key && f.isIndex && d.canIndex(f)
	if isIndexed && f.only == nil {
		d.indexes = append(d.indexes, name)
	} else if f.isIndex && f != d.key {
		d.Leave(f.at, "{name} has no index, which takes one value that is no float, in every target.", f.name)
	}
	switch {
	case f == d.key || !f.isUnique || d.constants != nil:
	case f.isList || d.hasBlank(f):
		d.Leave(f.at, "{name} is not checked to be unique, since it is a list or has blanks.", f.name)
	default:
		settings.Add(true, "unique", "true")
	}
	switch {
	case f.only == nil || slices.Equal(f.only, d.only):
	case f == d.key || d.only != nil:
		d.Leave(f.at,
			"{name} is tagged for one side, but goes wherever its table does: it is the key, or the table is tagged for the other.",
			f.name)
	default:
		settings.Add(true, "only", plan.Sequence(f.only))
	}
}
