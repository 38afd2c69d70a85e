package projectfile

import "github.com/rulesheet/rulesheet/schema"

// role is what a setting needs of the column that it names.
type role struct {
	needs string
	fits  func(*schema.Type) bool
	// nullable allows a column whose value may be null.
	nullable bool
}

func (r role) orNull() role {
	r.nullable = true
	return r
}

var (
	aKey = role{needs: "single values that compare exactly, such as ints, strings or enums", fits: func(t *schema.Type) bool {
		return t.IsScalar() && t.Kind != schema.KindFloat
	}}
	aGroup    = aKey.orNull()
	anOutcome = role{needs: "values that name a thing, such as ids, strings or structs", nullable: true, fits: func(t *schema.Type) bool {
		return aKey.fits(t) || t.Kind == schema.KindStruct
	}}
	aStep     = role{needs: "ints", fits: (*schema.Type).IsInteger}
	aCount    = role{needs: "ints", fits: func(t *schema.Type) bool { return t.IsInteger() && t.Kind != schema.KindRef }}
	aWeight   = role{needs: "ints, decimals or chances, which add up exactly", fits: func(t *schema.Type) bool { return t.IsExact() && t.Kind != schema.KindRef }}
	aChance   = role{needs: "chances", fits: func(t *schema.Type) bool { return t.Kind == schema.KindChance }}
	aMeasure  = role{needs: "numbers, durations, dates or times", fits: (*schema.Type).IsMeasurable}
	anEntries = role{needs: "lists of structs", fits: func(t *schema.Type) bool {
		return t.Kind == schema.KindList && t.Elem.Kind == schema.KindStruct && !t.Elem.Optional
	}}
)

// checkColumns reports whether all the columns can play the role that a setting gives them.
func (l *loader) checkColumns(columns []*schema.Column, line int, setting string, r role) bool {
	sound := true
	for _, c := range columns {
		switch {
		case l.members[c].broken:
		case !r.fits(c.Type):
			l.fail(line, "%s needs %s, and %s is %s.", code(setting), r.needs, code(c.Name), c.Type).hint("Name another column, or change its type.")
		case !r.nullable && c.Type.Nullable():
			mistake := l.fail(line, "%s needs a value in every row, and %s can be null.", code(setting), code(c.Name))
			if mistake.hint("Name a column that is never null."); c.Type.Optional {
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
func (l *loader) columnsFor(o *owner, n *node, setting string, r role) []*schema.Column {
	columns := l.findAll(o, n.Get(setting))
	if !l.checkColumns(columns, n.LineOf(setting), setting, r) {
		return nil
	}
	return columns
}

// columnFor is columnsFor, for a setting that names one column.
func (l *loader) columnFor(o *owner, n *node, setting string, r role) *schema.Column {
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
				l.fail(name.Line, "%s cannot be both %s and %s.", code(name.Text), code(earlier), code(setting)).hint("Name another column for one of them.")
			}
			named[name.Text] = setting
		}
	}
}
