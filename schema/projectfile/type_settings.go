package projectfile

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// typeSetting is a setting of a column that applies to each type of one kind inside it.
type typeSetting struct {
	key  string
	kind schema.Kind
	// noun names that kind in a message.
	noun  message.Text
	shape *shape
	apply func(l *loader, t *schema.Type, given *node)
}

var units = map[string]time.Duration{
	"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour,
}

var typeSettings = []typeSetting{{
	key: "scale", kind: schema.KindChance, noun: message.New("a chance"),
	shape: counting(math.MaxInt64, "The bare number that means certainty, for a chance: 1, 100, 10000."),
	apply: func(_ *loader, t *schema.Type, given *node) { t.Scale = integer(given) },
}, {
	key: "unit", kind: schema.KindDuration, noun: message.New("a duration"),
	shape: choice([]any{"ms", "s", "m", "h", "d"}, "What a bare number means, for a duration."),
	apply: func(_ *loader, t *schema.Type, given *node) { t.Unit = units[given.Text] },
}, {
	key: "bigint", kind: schema.KindInt, noun: message.New("an int"),
	shape: flag("Whether an int is a bigint in TypeScript, so that it may pass 2^53."),
	apply: (*loader).readBigInt,
}, {
	key: "trim", kind: schema.KindString, noun: message.New("a string"),
	shape: flag("Whether spaces around a string are dropped. The default is true."),
	apply: func(_ *loader, t *schema.Type, given *node) { t.KeepSpaces = given.IsFalse() },
}, {
	key: "escapes", kind: schema.KindString, noun: message.New("a string"),
	shape: flag(`Whether \n, \t and \\ in a string are a line break, a tab and a backslash.`),
	apply: func(_ *loader, t *schema.Type, given *node) { t.Escapes = given.IsTrue() },
}, {
	key: "translate", kind: schema.KindString, noun: message.New("a string"),
	shape: flag("Players read it, so `rulesheet texts` puts it in each language's PO file."),
	apply: func(_ *loader, t *schema.Type, given *node) { t.Translate = given.IsTrue() },
}, {
	key: "root", kind: schema.KindPath, noun: message.New("a path"),
	shape: text("The folder in which a path must name a file."),
	apply: func(l *loader, t *schema.Type, given *node) { t.Root = l.relativePath(given) },
}, {
	key: "suffix", kind: schema.KindPath, noun: message.New("a path"),
	shape: text("What is added to a path's cell to make the file's name, such as .png."),
	apply: func(l *loader, t *schema.Type, given *node) {
		t.Suffix = given.Text
		if strings.Contains(t.Suffix, `\`) || slices.Contains(strings.Split(t.Suffix, "/"), "..") {
			l.fail(given.Line, "`suffix` cannot have a backslash, or lead to another folder with \"..\".").
				hint("Give the end of a file's name, such as .png.")
		}
	},
}, {
	key: "none", kind: schema.KindRef, noun: message.New("a single value, or a ref inside one with parts"),
	shape: cell("What a cell holds to mean null, such as 0. Inside a list, a map or a struct it reaches only refs."),
	apply: func(l *loader, t *schema.Type, given *node) {
		none := strings.TrimSpace(given.Text)
		if t.Ref != nil {
			t.Ref.None = none
		} else {
			t.None = none
		}
		if none == "" {
			l.fail(given.Line, "`none` is blank.").hint("To let a blank cell mean nothing, end the type with ? instead.")
		}
	},
}}

// inheritance is a setting that a field of a struct takes from a column that holds the struct.
type inheritance struct {
	key         string
	from, field *member
}

func (l *loader) readTypeSettings(m *member) {
	for _, setting := range typeSettings {
		given := m.node.Get(setting.key)
		if given == nil {
			continue
		}
		if setting.key == "none" && !hasEntries(m.Type) && !hasFields(m.Type) {
			setting.kind = m.Type.Kind
		}
		applied := setting.applyWithin(l, m.Type, given)
		for _, field := range l.fieldsIn(m) {
			switch {
			case field.broken:
				applied = true
			case !field.node.Has(setting.key) && setting.applyWithin(l, field.Type, given):
				applied = true
				l.inherited = append(l.inherited, inheritance{setting.key, m, field})
			}
		}
		if !applied {
			l.fail(m.node.LineOf(setting.key), "{setting} has no effect on {column}: it is for {type}.",
				code(setting.key), code(m.Name), setting.noun).
				hint("Take it out, or change the type.")
		}
	}
	l.checkAliases(m)
	switch {
	case m.isJSON():
		l.readFormat(m)
	case m.isLuban():
		l.readLubanFormat(m)
	default:
		l.readSeparators(m)
	}
	if m.isLabelled() {
		l.readLabelled(m)
	}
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

// checkInherited makes sure that all who use a struct read it the same way, since it is one type.
func (l *loader) checkInherited() {
	for _, taken := range l.inherited {
		key, field := taken.key, taken.field
		want := taken.from.node.Get(key).Text
		l.eachMember(func(user *member) {
			fields := l.fieldsIn(user)
			if user.owner.table == nil && !user.node.Has(key) || !slices.Contains(fields, field) {
				return
			}
			if user.node.Get(key).String() != want && (user.node.Has(key) || !slices.Contains(fields, taken.from)) {
				l.fail(taken.from.node.LineOf(key), "{setting} would change the struct {struct}, which {column} uses with no such setting.",
					code(key+": "+want), code(field.owner.name), code(user.owner.name+"."+user.Name)).
					hint("Put it on the struct's field {field}, or declare a struct for each use.", code(field.Name))
			}
		})
	}
}
