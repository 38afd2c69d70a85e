package projectfile

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

func targetsShape() *shape {
	target := goShape().or("null")
	target.about = message.New("A target, and the code that it gets.")
	target.Settings = withOutputs(target.Settings)
	return named("The consumers that `only` can name: a list, or a map that gives each its own code.", target).orList(text(""))
}

func (l *loader) readTargets(n *node) {
	if n == nil {
		return
	}
	entries := slices.Clone(n.Entries)
	for _, item := range n.Items {
		if !item.Bad {
			entries = append(entries, yamltree.Entry{Key: item.Text, Line: item.Line})
		}
	}
	for _, entry := range entries {
		if l.checkName(message.New("a target"), entry.Key, entry.Line) && l.spec.Target(entry.Key) != nil {
			l.listedTwice(entry.Line, code(entry.Key))
			continue
		}
		target := &schema.Target{Name: entry.Key, Line: entry.Line}
		l.readTargetGo(target, entry.Value)
		l.readOutputs(target, entry.Value)
		l.spec.Targets = append(l.spec.Targets, target)
	}
}

// readTargetGo reads a target's Go settings, which may stand under `go` or without it.
func (l *loader) readTargetGo(target *schema.Target, given *node) {
	bare := slices.ContainsFunc(keys(given), func(key string) bool { return key != "go" && !slices.Contains(languages, key) })
	if given.Has("go") {
		if bare && !given.Damaged {
			l.fail(target.Line, "{name} has Go settings both under `go` and beside it.", code(target.Name)).
				hint("Put them all under `go`.")
		}
		given = given.Get("go")
	} else if !bare {
		return
	}
	if len(given.Pairs()) > 0 {
		target.Go = new(l.goSettings(given, l.spec.Go))
		l.claimFolder(folder{target, "go", target.Go.Out, target.Go.Standalone}, given.LineOf("out"))
	}
}

// only reads a list of targets. One with a mistake counts as all of them.
func (l *loader) only(given *node) []string {
	names := lists.Map(given.Each(), (*node).String)
	declared := lists.Map(l.spec.Targets, func(t *schema.Target) string { return t.Name })
	for _, item := range given.Each() {
		switch {
		case slices.Contains(declared, item.Text):
			continue
		case l.root.Lacks("targets"):
			l.fail(item.Line, "There is no target {text}.", code(item.Text)).
				hint("List the targets at the top of the file, as in targets: [client, server].")
		case l.root.Get("targets") != nil:
			l.fail(item.Line, "There is no target {text}.", code(item.Text)).
				offer(item.Text, declared, "The targets are {names:and}.", declared)
		}
		names = nil
	}
	return names
}

func keeps(only []string, target string) bool { return only == nil || slices.Contains(only, target) }

// checkTargets makes sure that each target that gets the table gets enough of it.
func (l *loader) checkTargets(o *owner) {
	for _, target := range l.spec.Targets {
		kept := func(c *schema.Column) bool { return keeps(c.Only, target.Name) }
		if !keeps(o.table.Only, target.Name) {
			for _, m := range o.members {
				if m.Only != nil && kept(m.Column) {
					l.fail(m.node.LineOf("only"), "{column} is for {target}, which does not get the table {table}.",
						code(m.Name), code(target.Name), code(o.name)).
						hint("Take that target out here, or add it to the table's `only`.")
				}
			}
			continue
		}
		if len(o.members) > 0 && !slices.ContainsFunc(o.table.Columns, kept) {
			l.fail(o.table.Line, "{target} would get {table} with no columns.", code(target.Name), code(o.name)).
				hint("Put `only` on the table instead.")
			continue
		}
		for _, m := range o.members {
			if !kept(m.Column) {
				l.checkLeftOut(m, target.Name)
			}
		}
	}
}

// checkLeftOut refuses to keep a column from a target that gets something which needs it.
func (l *loader) checkLeftOut(m *member, target string) {
	refuse := func(user message.Text) reported {
		mistake := l.fail(m.node.LineOf("only"), "{column} cannot be left out of {target}: {user} needs it.",
			code(m.Name), code(target), user)
		mistake.hint("Take `only` off the column, or put it on the whole table.")
		return mistake
	}
	t := m.owner.table
	declared := t.Meanings()
	meant := slices.IndexFunc(declared, func(d schema.Meaning) bool {
		d.Roles = lists.Filter(d.Roles, func(r schema.Role) bool { return !r.Separable })
		return keeps(d.Only, target) && slices.Contains(d.Columns(), m.Column)
	})
	chosen := slices.IndexFunc(m.owner.members, func(other *member) bool {
		return !other.broken && keeps(other.Only, target) && selector(other.Type) == m.Column
	})
	switch {
	case slices.Contains(t.Key, m.Column):
		refuse(message.New("the table's key"))
	case slices.Contains(slices.Concat(t.Indexes...), m.Column):
		refuse(message.New("an index"))
	case meant >= 0:
		noun := meanings[declared[meant].Name].noun
		refuse(noun).hint("Take `only` off the column, or put it on {meaning} too, or on the whole table.", noun)
	case chosen >= 0:
		refuse(message.New("the `by` of {column}", code(t.Columns[chosen].Name)))
	}
}
