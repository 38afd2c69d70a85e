package projectfile

import (
	"errors"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// cellValue reads a setting as a cell of that type. what names the setting in a message.
func (l *loader) cellValue(o *owner, t *schema.Type, given *node, what message.Text) (schema.Value, bool) {
	value, err := t.ParseText(given.Text, o.reading)
	if d, failed := errors.AsType[*diag.Diagnostic](err); failed {
		invalid := message.New("{setting:capital} is not a valid {type}.", what, t)
		l.report(given.Line, message.Join(invalid, message.Worded(d.Message, d.MessageID))).Hint = message.Verbatim(d.Hint)
		return value, false
	}
	return value, l.checkDecimalMark(t, given, value, what)
}

// checkDecimalMark refuses an unquoted 1.250 that YAML and a sheet with decimal commas would read as different numbers.
func (l *loader) checkDecimalMark(t *schema.Type, given *node, value schema.Value, what message.Text) bool {
	if _, err := strconv.ParseFloat(given.Text, 64); err != nil || !given.Plain || !t.IsMeasurable() {
		return true
	}
	withPoint, err := t.ParseText(given.Text, schema.Reading{})
	if err != nil || withPoint.Equal(value) || !strings.Contains(given.Text, ".") {
		return true
	}
	l.fail(given.Line, "{setting:capital} is read as a cell would be, where the decimal mark is a comma, so {text} is {value}.",
		what, given.Text, t.Text(value)).
		hint("Write {fraction:quoted} for a fraction, or leave out the point.", strings.Replace(given.Text, ".", ",", 1))
	return false
}

// readValueRules reads what a member's values may be, and who gets them.
func (l *loader) readValueRules(m *member) {
	m.Fill = m.node.Get("fill").IsTrue()
	m.Only = l.only(m.node.Get("only"))
	if t := m.Type; t.Kind == schema.KindMap && t.Key.Nullable() {
		l.fail(m.node.LineOf("none"), "`none` would let a key of the map be null.").hint("Take it out.")
	}
	constraints, mistakes := l.keywordContext(m.owner).Column(m.Column, m.keywords())
	m.Constraints = constraints
	l.mistakes = append(l.mistakes, mistakes...)
}

func (l *loader) readDefault(m *member) {
	given := m.node.Get("default")
	switch {
	case given == nil:
	case given.IsEmpty():
		l.fail(given.Line, "`default` has no value.").
			hint(`Give one, or "" for an empty string. (A value that starts with # needs quotes.)`)
	case m.Type.Optional && given.Text == "null":
		l.fail(given.Line, "The ? already makes a blank {column} null.", code(m.Name)).hint("Take out `default`.")
	case m.Type.Kind == schema.KindUnion && m.Type.Union.By != nil:
		l.fail(given.Line, "A union cannot have a default, since its type differs from row to row.").
			hint("Give the structs' fields their defaults.")
	default:
		m.Default = l.fallback(m.owner, m.Type, given)
	}
	if m.Default != nil {
		l.checkDefault(m.Column, *m.Default, given.Line)
	}
}

// fallback reads what a blank stands for, or returns nil.
func (l *loader) fallback(o *owner, t *schema.Type, given *node) *schema.Value {
	if t.Kind == schema.KindString && strings.TrimSpace(given.Text) == "" && (!t.KeepSpaces || given.Text == "") {
		return new(schema.StringValue(""))
	}
	if value, ok := l.cellValue(o, t, given, message.New("the default")); ok {
		return &value
	}
	return nil
}

// readBlanks reads the settings for a column that a sheet lacks, and for the blank entries of a list.
func (l *loader) readBlanks(m *member) {
	m.Omissible = m.node.Get("omissible").IsTrue()
	if m.Omissible && !m.node.Has("default") && !m.Type.Optional && !hasEntries(m.Type) {
		l.fail(m.node.LineOf("omissible"), "{column} would have no value in a sheet that lacks it.", code(m.Name)).
			hint("Give it a `default`, or end its type with ?.")
	}
	switch given := m.node.Get("blankEntry"); {
	case given == nil:
	case m.Type.Kind != schema.KindList || m.Down || !m.Spread && !m.isNumbered():
		l.fail(given.Line, "`blankEntry` has no effect on {column}, which is not a list across columns.", code(m.Name)).
			hint("Take it out.")
	default:
		m.BlankEntry = l.fallback(m.owner, m.Type.Elem, given)
	}
}

// checkDefault tests a default against its column's constraints, and those of the fields inside it.
func (l *loader) checkDefault(c *schema.Column, value schema.Value, line int) {
	if !value.IsSet() {
		return
	}
	for _, constraint := range c.Constraints {
		if violation := constraint.Test(value); violation != nil {
			reason := message.Worded(violation.Message, violation.Demand)
			l.fail(line, "The default breaks a rule of {column}. {reason}", code(c.Name), reason).hint("Change one of the two.")
		}
	}
	l.checkDefaultParts(c.Type, value, line)
}

func (l *loader) checkDefaultParts(t *schema.Type, value schema.Value, line int) {
	if t.Kind == schema.KindUnion && value.IsSet() {
		t = t.CaseType(value.Case())
	}
	for i := range value.Len() {
		switch {
		case t.Kind == schema.KindStruct:
			l.checkDefault(t.Struct.Fields[i], value.Part(i), line)
		case t.Elem != nil:
			l.checkDefaultParts(t.Elem, value.Part(i), line)
		}
	}
}

// readDefaults reads a struct's defaults before those that are written in terms of it.
func (l *loader) readDefaults() {
	done := map[*member]bool{}
	var read func(*member)
	read = func(m *member) {
		if done[m] || !m.node.Has("default") {
			return
		}
		done[m] = true
		for _, field := range l.fieldsIn(m) {
			read(field)
		}
		l.readDefault(m)
	}
	l.eachMember(read)
	l.eachMember(l.readBlanks)
}
