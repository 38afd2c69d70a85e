package projectfile

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
)

// pendingRef is a ref whose targets are still names.
type pendingRef struct {
	ref *schema.Ref
	// targets has a name for each target; or, for a tagged ref, for each case, where null is none.
	targets []*node
	// resolving is set while its targets' own refs are followed.
	resolving bool
}

func (l *loader) refType(m *member, expr typeExpr, line int) *schema.Type {
	pending := &pendingRef{ref: &schema.Ref{}}
	for _, arg := range expr.args {
		if arg.args != nil || arg.optional {
			l.fail(line, "A ref takes the names of tables between < and >.").
				hint("Write ref<items> or ref<items.code>; an optional one is ref<items>?.")
			return nil
		}
		pending.targets = append(pending.targets, &node{Text: arg.name, Line: line})
	}
	m.refs = append(m.refs, pending)
	return &schema.Type{Kind: schema.KindRef, Ref: pending.ref}
}

func (l *loader) resolveRefs(m *member) {
	for _, pending := range m.refs {
		if !m.broken && pending.ref.Plain == nil && !l.resolve(m, pending) {
			m.broken = true
		}
	}
}

func (l *loader) resolve(m *member, pending *pendingRef) bool {
	if pending.resolving {
		l.fail(m.Line, "{column} refers to itself, directly or through other refs, so it has no type.", code(m.owner.name+"."+m.Name)).
			hint("Give one column on the cycle a plain type, such as int.")
		return false
	}
	pending.resolving = true
	ref, sound := pending.ref, true
	var targets []schema.RefTarget
	for i, name := range pending.targets {
		if name.IsNull() {
			continue
		}
		target, ok := l.refTarget(name)
		switch {
		case !ok:
			sound = false
		case ref.By != nil:
			ref.Cases[i].Target = &target
			targets = append(targets, target)
		case slices.Contains(targets, target):
			l.listedTwice(name.Line, code(name.Text))
		default:
			targets = append(targets, target)
		}
	}
	if !sound || !l.checkAlike(m, targets) {
		return false
	}
	if ref.By == nil {
		ref.Targets = targets
	}
	plain := *targets[0].Column.Type.Plain()
	plain.Optional, plain.None = false, ""
	plain.BigInt = slices.ContainsFunc(targets, func(to schema.RefTarget) bool { return to.Column.Type.Plain().BigInt })
	ref.Plain = &plain
	return true
}

func (l *loader) checkAlike(m *member, targets []schema.RefTarget) bool {
	first := targets[0].Column.Type.Plain()
	for _, target := range targets[1:] {
		if other := target.Column.Type.Plain(); !alike(first, other) {
			l.fail(m.Line, "The targets of {column} differ in type: {first} is {firstType}, and {other} is {otherType}.",
				code(m.Name), targetName(targets[0]), first, targetName(target), other).
				hint("Give them one type, or use a column for each.")
			return false
		}
	}
	return true
}

// alike reports whether two plain scalar types hold the same values.
func alike(a, b *schema.Type) bool { return a.Kind == b.Kind && a.Enum == b.Enum }

func targetName(t schema.RefTarget) string { return code(t.Table.Name + "." + t.Column.Name) }

// refTarget resolves "table" or "table.column", and that column's own type.
func (l *loader) refTarget(name *node) (schema.RefTarget, bool) {
	m := l.targetColumn(name)
	if m == nil {
		return schema.RefTarget{}, false
	}
	target := schema.RefTarget{Table: m.owner.table, Column: m.Column}
	if !m.broken && m.Type.Kind == schema.KindRef {
		l.resolveRefs(m)
	}
	switch {
	case m.broken:
	case m.Type.Kind == schema.KindFloat:
		l.fail(name.Line, "A ref cannot point into {target}, which holds floats, and those do not compare exactly.",
			targetName(target)).
			hint("Refer to a column of ints, strings or enums.")
	case !m.Type.IsScalar():
		l.fail(name.Line, "A ref cannot point into {target}, which holds several values in a cell.", targetName(target)).
			hint("Refer to a column of ints, strings or enums.")
	default:
		return target, true
	}
	return target, false
}

func (l *loader) targetColumn(name *node) *member {
	tableName, columnName := name.Text, ""
	// Either name may have a dot of its own, so the longest table's name wins.
	for at := len(name.Text); at > 0 && l.tables[tableName] == nil; {
		at = strings.LastIndexByte(name.Text[:at], '.')
		if at > 0 {
			tableName, columnName = name.Text[:at], name.Text[at+1:]
		}
	}
	o := l.findTable(tableName, name.Line)
	switch {
	case o == nil:
	case tableName != name.Text:
		return l.find(o, columnName, name.Line)
	case len(o.table.Key) == 1:
		return l.members[o.table.Key[0]]
	case len(o.table.Key) > 1:
		l.fail(name.Line, "The key of {table} has several columns, so one cell cannot refer to its rows.", code(tableName)).
			hint("Name one column, as in {table}.{column}.", tableName, o.table.Key[0].Name)
	case o.isKeyless() && len(o.members) > 0:
		l.fail(name.Line, "{table} has no key to refer to.", code(tableName)).
			hint("Give it a `key`, or name a column, as in {table}.{column}.", tableName, o.members[0].Name)
	}
	return nil
}

func pointsInto(ref *schema.Ref, table *schema.Table) bool {
	return slices.ContainsFunc(ref.AllTargets(), func(t schema.RefTarget) bool { return t.Table == table })
}
