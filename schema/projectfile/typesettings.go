package projectfile

import (
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/schema"
)

// typeSetting is a setting of a column that lands on a type inside it.
type typeSetting struct {
	key  string
	kind schema.Kind
	// fits names that kind for a message.
	fits  string
	apply func(l *loader, t *schema.Type, given *node)
}

var units = map[string]time.Duration{"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour}

var typeSettings = []typeSetting{
	{"scale", schema.KindChance, "a chance", func(_ *loader, t *schema.Type, given *node) { t.Scale = integer(given) }},
	{"unit", schema.KindDuration, "a duration", func(_ *loader, t *schema.Type, given *node) { t.Unit = units[given.Text] }},
	{"trim", schema.KindString, "a string", func(_ *loader, t *schema.Type, given *node) { t.KeepSpaces = given.IsFalse() }},
	{"root", schema.KindPath, "a path", func(l *loader, t *schema.Type, given *node) { t.Root = l.relativePath(given) }},
	{"suffix", schema.KindPath, "a path", func(l *loader, t *schema.Type, given *node) {
		if t.Suffix = given.Text; strings.Contains(t.Suffix, `\`) || slices.Contains(strings.Split(t.Suffix, "/"), "..") {
			l.fail(given.Line, "`suffix` cannot have a backslash, or lead to another folder with \"..\".").hint("Give the end of a file's name, such as .png.")
		}
	}},
	{"none", schema.KindRef, "a ref", func(l *loader, t *schema.Type, given *node) {
		if t.Ref.None = strings.TrimSpace(given.Text); t.Ref.None == "" {
			l.fail(given.Line, "`none` is blank.").hint("To let a blank cell refer to nothing, end the type with ? instead.")
		}
	}},
}

// loan is a setting that a column has passed on to a field of its struct.
type loan struct {
	setting       typeSetting
	lender, field *member
}

func (l *loader) readTypeSettings(m *member) {
	for _, setting := range typeSettings {
		given := m.node.Get(setting.key)
		if given == nil {
			continue
		}
		applied := setting.applyWithin(l, m.Type, given)
		for _, field := range l.fieldsIn(m) {
			switch {
			case field.broken:
				applied = true
			case !field.node.Has(setting.key) && setting.applyWithin(l, field.Type, given):
				applied, l.loans = true, append(l.loans, loan{setting, m, field})
			}
		}
		if !applied {
			l.fail(m.node.LineOf(setting.key), "%s has no effect on %s: it is for %s.", code(setting.key), code(m.Name), setting.fits).
				hint("Take it out, or change the type.")
		}
	}
	l.readSeparators(m)
}

func (s typeSetting) applyWithin(l *loader, t *schema.Type, given *node) (applied bool) {
	for _, part := range within(t) {
		if part.Kind == s.kind {
			s.apply(l, part, given)
			applied = true
		}
	}
	return applied
}

// checkLoans makes sure that all who use a struct read it the same way, since it is one type.
func (l *loader) checkLoans() {
	for _, loan := range l.loans {
		key := loan.setting.key
		want := loan.lender.node.Get(key).Text
		l.eachMember(func(user *member) {
			fields := l.fieldsIn(user)
			if user.owner.table == nil && !user.node.Has(key) || !slices.Contains(fields, loan.field) {
				return
			}
			if user.node.Get(key).String() != want && (user.node.Has(key) || !slices.Contains(fields, loan.lender)) {
				l.fail(loan.lender.node.LineOf(key), "%s would change the struct %s, which %s uses with no such setting.",
					code(key+": "+want), code(loan.field.owner.name), code(user.owner.name+"."+user.Name)).
					hint("Put it on the struct's field %s, or declare a struct for each use.", code(loan.field.Name))
			}
		})
	}
	l.eachMember(func(m *member) {
		for _, t := range within(m.Type) {
			if t.Kind == schema.KindPath && t.Root == "" {
				t.Root = "."
			}
		}
	})
}
