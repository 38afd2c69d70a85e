package luban

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// No target gets a value that Luban keeps from it. Where `only` cannot say as much, the target gets less.

// targetsOf returns the targets that get something in these groups. What is in none goes where the default groups do.
func (l *project) targetsOf(groups []string) (targets []string) {
	if len(groups) == 0 {
		for _, group := range l.Groups {
			if group.Default {
				groups = append(groups, group.Names...)
			}
		}
	}
	for _, target := range l.Targets {
		isWanted := func(group string) bool { return slices.Contains(groups, group) }
		if len(l.Groups) == 0 && len(groups) == 0 || slices.ContainsFunc(target.Groups, isWanted) {
			targets = append(targets, target.Name)
		}
	}
	return targets
}

// narrow returns those of some targets that get all the fields, and the fields that keep the others out.
func (l *project) narrow(targets []string, fields ...member) (kept, causes []string) {
	kept = targets
	for _, field := range fields {
		groups := split(field.Group, ",;")
		gets := func(target string) bool { return len(groups) == 0 || slices.Contains(l.targetsOf(groups), target) }
		if !lists.All(targets, gets) {
			kept, causes = lists.Filter(kept, gets), append(causes, field.Name)
		}
	}
	return kept, lists.Distinct(causes)
}

// tableTargets returns the targets that get the current table: those of its groups that get its key, and any field at all.
func (d *draft) tableTargets(key []string) ([]string, error) {
	b := d.current.bean
	targets := lists.Filter(d.targetsOf(split(d.current.Group, ",;")), func(target string) bool {
		return b.children != nil || slices.ContainsFunc(b.allFields(), func(field member) bool {
			kept, _ := d.narrow([]string{target}, field)
			return len(kept) > 0
		})
	})
	isKey := func(field member) bool { return slices.Contains(key, field.Name) }
	kept, causes := d.narrow(targets, lists.Filter(b.allFields(), isKey)...)
	if len(kept) == 0 && len(d.Targets) > 0 {
		return nil, message.Error("no target in luban.conf has one of its groups")
	}
	if causes != nil {
		d.out.Leave(d.headerArea(),
			"Only {targets:and} can have the table {table}, since the groups of its key {fields:and} keep that from the other targets.",
			kept, d.names[d.current], causes)
	}
	return kept, nil
}

// columnTargets returns the targets that get a column and every field within it.
func (d *draft) columnTargets(column member, within []member) ([]string, error) {
	own, _ := d.narrow(d.targets, column)
	kept, causes := d.narrow(own, within...)
	switch {
	case len(own) == 0 && len(d.targets) > 0:
		return nil, message.Error("no target that gets the table has one of its groups")
	case causes == nil:
	case len(kept) == 0:
		return nil, message.Error("a target gets all of a column or none, and the groups of {fields:and} within it leave no such target",
			causes)
	default:
		d.out.Leave(d.headerArea(),
			"The whole column {column} of {table} is kept from {targets:and}, as Luban keeps {fields:and} within it. To share the rest, make each such field a column of its own.",
			column.Name, d.names[d.current], lists.Filter(own, func(target string) bool { return !slices.Contains(kept, target) }), causes)
	}
	return kept, nil
}

// only returns that setting for a column of the current table, if it needs one.
func (d *draft) only(targets []string) (settings plan.Map) {
	settings.Add(len(targets) < len(d.targets), "only", plan.Sequence(targets))
	return settings
}
