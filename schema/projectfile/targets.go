package projectfile

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

func (l *loader) goSettings(n *node, inherited schema.GoSettings) schema.GoSettings {
	if n == nil {
		return schema.GoSettings{}
	}
	settings := schema.GoSettings{
		Package: cmp.Or(n.Get("package").String(), inherited.Package), Out: l.relativePath(n.Get("out")), Import: n.Get("import").String(),
		Standalone: n.Get("standalone").IsTrue() || inherited.Standalone && !n.Has("standalone"), Line: n.Line,
	}
	if name := n.Get("package"); name != nil && (!token.IsIdentifier(name.Text) || name.Text == "_") {
		l.fail(name.Line, "%s cannot name a Go package.", code(name.Text)).hint("Use one word that is not a keyword of Go, such as gamedata.")
	}
	if given := n.Get("import"); given != nil && module.CheckImportPath(given.Text) != nil {
		l.fail(given.Line, "%s is not a Go import path.", code(given.Text)).hint("Give that of the `out` folder, such as example.com/game/gamedata.")
	} else if given != nil && !settings.Standalone && !n.Damaged {
		l.fail(given.Line, "`import` has no effect: only a standalone package needs its own path.").hint("Take it out, or add `standalone: true`.")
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
		if l.checkName("a target", entry.Key, entry.Line) && l.spec.Target(entry.Key) != nil {
			l.fail(entry.Line, "%s is listed twice.", code(entry.Key)).hint("Keep one of the two.")
			continue
		}
		target, given := &schema.Target{Name: entry.Key, Line: entry.Line}, entry.Value
		if given.Has("go") {
			if len(given.Entries) > 1 && !given.Damaged {
				l.fail(entry.Line, "%s has Go settings both under `go` and beside it.", code(entry.Key)).hint("Put them all under `go`.")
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
		whose := "the whole project"
		if other.Name != "" {
			whose = code(other.Name)
		}
		l.fail(line, "The package of %s would be written over that of %s, in %s.", code(target.Name), whose, other.Go.Out).hint("Give each its own `out`.")
	}
}

// only reads a list of targets. One with a mistake counts as all of them.
func (l *loader) only(given *node) []string {
	var names, declared []string
	for _, target := range l.spec.Targets {
		declared = append(declared, target.Name)
	}
	sound := true
	for _, item := range given.Each() {
		if names = append(names, item.Text); slices.Contains(declared, item.Text) {
			continue
		}
		sound = false
		if l.root.Lacks("targets") {
			l.fail(item.Line, "There is no target %s.", code(item.Text)).hint("List the targets at the top of the file, as in targets: [client, server].")
		} else if l.root.Get("targets") != nil {
			l.fail(item.Line, "There is no target %s.", code(item.Text)).offer(item.Text, "targets", declared)
		}
	}
	if !sound {
		return nil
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
					l.fail(m.node.LineOf("only"), "%s is for %s, which does not get the table %s.", code(m.Name), code(target.Name), code(o.name)).
						hint("Take that target out here, or add it to the table's `only`.")
				}
			}
			continue
		}
		if len(o.members) > 0 && !slices.ContainsFunc(o.table.Columns, kept) {
			l.fail(o.table.Line, "%s would get %s with no columns.", code(target.Name), code(o.name)).hint("Put `only` on the table instead.")
			continue
		}
		for _, m := range o.members {
			if kept(m.Column) {
				continue
			}
			if need := l.neededBy(m, target.Name, kept); need != "" {
				where := "the whole table"
				if need == "the pool" {
					where = "the pool too, or on the whole table"
				}
				l.fail(m.node.LineOf("only"), "%s cannot be left out of %s: %s needs it.", code(m.Name), code(target.Name), need).
					hint("Take `only` off the column, or put it on %s.", where)
			}
		}
	}
}

// neededBy names what needs a column in a build that has the kept ones; or is empty.
func (l *loader) neededBy(m *member, target string, kept func(*schema.Column) bool) string {
	t := m.owner.table
	uses := func(group []*schema.Column, others ...*schema.Column) bool {
		return slices.Contains(group, m.Column) || slices.Contains(others, m.Column)
	}
	switch p := t.Pool; {
	case uses(t.Key):
		return "the table's key"
	case uses(slices.Concat(t.Indexes...)):
		return "an index"
	case p != nil && keeps(p.Only, target) &&
		(uses(p.Outcome) || uses(p.Group, p.Entries, p.Rolls, p.Miss, p.Weight, p.CountMin, p.CountMax, p.Slot, p.Nest)):
		return "the pool"
	case t.Ladder != nil && keeps(t.Ladder.Only, target) && uses(t.Ladder.Group, t.Ladder.Step, t.Ladder.Threshold):
		return "the ladder"
	case t.Bands != nil && keeps(t.Bands.Only, target) && uses(t.Bands.Group, t.Bands.From, t.Bands.To):
		return "the table's `bands`"
	case t.Chain != nil && keeps(t.Chain.Only, target) && uses(t.Chain.Group, t.Chain.Step, t.Chain.Chance, t.Chain.Fallback):
		return "the chain"
	case t.Pity != nil && keeps(t.Pity.Only, target) && uses(t.Pity.Group, t.Pity.Base, t.Pity.SoftFrom, t.Pity.SoftStep, t.Pity.Hard):
		return "the table's `pity`"
	}
	for _, other := range m.owner.members {
		if !other.broken && kept(other.Column) && selector(other.Type) == m.Column {
			return "the `by` of " + code(other.Name)
		}
	}
	return ""
}
