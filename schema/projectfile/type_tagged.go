package projectfile

import (
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// selector returns the `by` column of a tagged ref or a union, or nil.
func selector(t *schema.Type) *schema.Column {
	switch {
	case t.Union != nil:
		return t.Union.By
	case t.Ref != nil:
		return t.Ref.By
	}
	return nil
}

// readCases returns the `by` column and the entries of `to`, or nil.
func (l *loader) readCases(m *member, example message.Text) (*schema.Column, []yamltree.Entry) {
	if m.node.Lacks("by") || m.node.Lacks("to") {
		l.fail(m.Line, "{column} does not say what it holds: it needs both `by` and `to`.", code(m.Name)).
			hint("Write it as in {example}.", example)
	}
	name, cases := m.node.Get("by"), m.node.Get("to").Pairs()
	if name == nil || cases == nil || slices.ContainsFunc(cases, func(e yamltree.Entry) bool { return e.Value.Bad }) {
		return nil, nil
	}
	by := l.find(m.owner, name.Text, name.Line)
	switch {
	case by == nil:
	case by == m:
		l.fail(name.Line, "{column} cannot be chosen by itself.", code(m.Name)).hint("`by` names the column that holds the kind.")
	case len(cases) > math.MaxUint16:
		l.fail(m.Line, "`to` has more than {limit:grouped} entries.", math.MaxUint16).Code = diag.Limit
	case slices.ContainsFunc(cases, func(e yamltree.Entry) bool { return e.Value.Kind == yamltree.Map }):
		l.fail(m.node.LineOf("to"), "With `by`, each entry of `to` is one name, or null.").
			hint("Put any aliases on the enum of the `by` column.")
	case lists.All(cases, func(e yamltree.Entry) bool { return e.Value.IsNull() }):
		l.fail(m.node.LineOf("to"), "Every entry of `to` is null, so {column} has no type.", code(m.Name)).
			hint("Write it as in {example}.", example)
	default:
		return by.Column, cases
	}
	return nil, nil
}

func (l *loader) taggedRefType(m *member, expr typeExpr) *schema.Type {
	by, cases := l.readCases(m, message.New("ref<items>, or {tagged}", "{type: ref, by: kind, to: {item: items, gold: null}}"))
	if by == nil {
		return nil
	}
	pending := &pendingRef{ref: &schema.Ref{By: by, Cases: make([]schema.RefCase, len(cases))}}
	pending.targets = lists.Map(cases, func(e yamltree.Entry) *node { return e.Value })
	m.refs = append(m.refs, pending)
	return &schema.Type{Kind: schema.KindRef, Ref: pending.ref, Optional: expr.optional}
}

func (l *loader) unionType(m *member, expr typeExpr) *schema.Type {
	if m.owner.table == nil {
		l.fail(m.Line, "A union with `by` can be a table's column, but not a struct's field.").
			hint("Take out `by`, and start each value with the name of its case.")
		return nil
	}
	by, cases := l.readCases(m, message.Verbatim("{type: union, by: kind, to: {damage: damage_args, stun: null}}"))
	union := &schema.Union{By: by, Cases: make([]schema.UnionCase, len(cases))}
	sound := by != nil
	for i, entry := range cases {
		if !entry.Value.IsNull() {
			union.Cases[i].Type = l.caseType(entry.Value)
			sound = sound && union.Cases[i].Type != nil
		}
	}
	if !sound {
		return nil
	}
	return &schema.Type{Kind: schema.KindUnion, Union: union, Optional: expr.optional}
}

// readTags reads the keys of `to` as cells of the `by` column.
func (l *loader) readTags(m *member) {
	by := l.members[selector(m.Type)]
	if by == nil || by.broken {
		return
	}
	if !isComparable(by.Type) || selector(by.Type) != nil {
		l.fail(m.node.LineOf("by"), "{column} cannot choose among `to`: it is {type}.", code(by.Name), by.Type).
			hint("Use a column of enums, ints or strings.")
		m.broken = true
		return
	}
	var tags []schema.Value
	for i, entry := range m.node.Get("to").Entries {
		tag, ok := l.cellValue(m.owner, by.Type.Plain(), &node{Text: entry.Key, Line: entry.Line}, message.New("a key of `to`"))
		if ok && slices.ContainsFunc(tags, tag.Equal) {
			l.fail(entry.Line, "`to` has two entries for {tag}.", code(by.Type.Text(tag))).hint("Keep one of the two.")
		}
		tags = append(tags, tag)
		m.broken = m.broken || !ok
		if m.Type.Union != nil {
			m.Type.Union.Cases[i].Tag = tag
		} else {
			m.Type.Ref.Cases[i].Tag = tag
		}
	}
}
