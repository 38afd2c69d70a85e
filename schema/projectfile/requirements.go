package projectfile

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// requirement is what a setting needs of the column that it names.
type requirement struct {
	needs message.Text
	fits  func(*schema.Type) bool
	// nullable allows a column whose value may be null.
	nullable bool
}

func (r requirement) orNull() requirement {
	r.nullable = true
	return r
}

var (
	aKey = requirement{
		needs: message.New("single values that compare exactly, such as ints, strings or enums"),
		fits:  isComparable,
	}
	aGroup   = aKey.orNull()
	aStep    = requirement{needs: message.New("ints"), fits: (*schema.Type).IsInteger}
	aCount   = requirement{needs: aStep.needs, fits: func(t *schema.Type) bool { return t.IsInteger() && t.Kind != schema.KindRef }}
	aChance  = requirement{needs: message.New("chances"), fits: func(t *schema.Type) bool { return t.Kind == schema.KindChance }}
	aMeasure = requirement{needs: message.New("numbers, durations, dates or times"), fits: (*schema.Type).IsMeasurable}
)

// isComparable reports whether a type's values can be looked up.
func isComparable(t *schema.Type) bool { return t.IsScalar() && t.Kind != schema.KindFloat }

// checkColumns reports whether all the columns can play the role that a setting gives them.
func (l *loader) checkColumns(columns []*schema.Column, line int, setting string, r requirement) bool {
	sound := true
	for _, c := range columns {
		switch {
		case l.members[c].broken:
		case !r.fits(c.Type):
			l.fail(line, "{setting} needs {values}, and {column} is {type}.", code(setting), r.needs, code(c.Name), c.Type).
				hint("Name another column, or change its type.")
		case !r.nullable && c.Type.Nullable():
			mistake := l.fail(line, "{setting} needs a value in every row, and {column} can be null.", code(setting), code(c.Name))
			mistake.hint("Name a column that is never null.")
			if c.Type.Optional {
				mistake.hint("Take the ? off its type; a `default` can say what a blank means.")
			}
		default:
			continue
		}
		sound = false
	}
	return sound
}

// columnsFor returns the columns that a setting names; or nil if it is absent or wrong.
func (l *loader) columnsFor(o *owner, n *node, setting string, r requirement) []*schema.Column {
	columns := l.findAll(o, n.Get(setting))
	if !l.checkColumns(columns, n.LineOf(setting), setting, r) {
		return nil
	}
	return columns
}

// columnFor is columnsFor, for a setting that names one column.
func (l *loader) columnFor(o *owner, n *node, setting string, r requirement) *schema.Column {
	if columns := l.columnsFor(o, n, setting, r); columns != nil {
		return columns[0]
	}
	return nil
}

// checkDistinct refuses a column that two settings name, where it cannot serve both.
func (l *loader) checkDistinct(n *node, settings ...string) {
	named := map[string]string{}
	for _, setting := range settings {
		for _, name := range n.Get(setting).Each() {
			if earlier := named[name.Text]; earlier != "" && earlier != setting {
				l.fail(name.Line, "{name} cannot be both {earlier} and {setting}.", code(name.Text), code(earlier), code(setting)).
					hint("Name another column for one of them.")
			}
			named[name.Text] = setting
		}
	}
}
