package projectfile

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

func goShape() *shape {
	return record("The Go package that `gen` writes.", settings{
		"package":    text("The package's name."),
		"out":        text("The folder to write it to."),
		"standalone": flag("Write a copy of the run-time library too, so that the game's module needs no dependency."),
		"import":     text("The import path of `out`, for a standalone package. By default the nearest go.mod tells it."),
	})
}

func targetsShape() *shape {
	target := goShape().or("null")
	target.about = message.New("A target, and the Go package that it gets.")
	target.Settings["go"] = goShape()
	return named("The consumers that `only` can name: a list, or a map that gives each a Go package.", target).orList(text(""))
}

func (l *loader) goSettings(n *node, inherited schema.GoSettings) schema.GoSettings {
	if n == nil {
		return schema.GoSettings{}
	}
	settings := schema.GoSettings{
		Package: cmp.Or(n.Get("package").String(), inherited.Package), Out: l.relativePath(n.Get("out")),
		Import: n.Get("import").String(), Line: n.Line,
		Standalone: n.Get("standalone").IsTrue() || inherited.Standalone && !n.Has("standalone"),
	}
	if name := n.Get("package"); name != nil && (!token.IsIdentifier(name.Text) || name.Text == "_") {
		l.fail(name.Line, "{name} cannot name a Go package.", code(name.Text)).
			hint("Use one word that is not a keyword of Go, such as gamedata.")
	}
	if given := n.Get("import"); given != nil && module.CheckImportPath(given.Text) != nil {
		l.fail(given.Line, "{text} is not a Go import path.", code(given.Text)).
			hint("Give that of the `out` folder, such as example.com/game/gamedata.")
	} else if given != nil && !settings.Standalone && !n.Damaged {
		l.fail(given.Line, "`import` has no effect: only a standalone package needs its own path.").
			hint("Take it out, or add `standalone: true`.")
	}
	return settings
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
		target, given := &schema.Target{Name: entry.Key, Line: entry.Line}, entry.Value
		if given.Has("go") {
			if len(given.Entries) > 1 && !given.Damaged {
				l.fail(entry.Line, "{name} has Go settings both under `go` and beside it.", code(entry.Key)).hint("Put them all under `go`.")
			}
			given = given.Get("go")
		}
		if len(given.Pairs()) > 0 {
			target.Go = new(l.goSettings(given, l.spec.Go))
			l.checkOut(target, given.LineOf("out"))
		}
		l.spec.Targets = append(l.spec.Targets, target)
	}
}

// checkOut makes sure that no package would be written over another.
func (l *loader) checkOut(target *schema.Target, line int) {
	// A standalone package also fills a folder inside its own; and some disks ignore case.
	overlap := func(a, b *schema.GoSettings) bool {
		return a.Out != "" && (strings.EqualFold(a.Out, b.Out) || a.Standalone && strings.EqualFold(path.Join(a.Out, "table"), b.Out))
	}
	for _, other := range append([]*schema.Target{{Go: &l.spec.Go}}, l.spec.Targets...) {
		if other.Go == nil || !overlap(target.Go, other.Go) && !overlap(other.Go, target.Go) {
			continue
		}
		whose := message.New("the whole project")
		if other.Name != "" {
			whose = message.Verbatim(code(other.Name))
		}
		l.fail(line, "The package of {target} would be written over that of {other}, in {folder}.",
			code(target.Name), whose, other.Go.Out).
			hint("Give each its own `out`.")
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
