package tabtoy

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
)

// All that tabtoy 3 can do with a tag is to keep what has it out of a build. So a tag bars a target.

const tagPrefix = "no_"

var otherSide = map[string]string{"c": "server", "client": "server", "s": "client", "server": "client"}

// barredBy returns the targets that a row's tags keep it from.
func (m *migration) barredBy(r record) (barred []string) {
	var sides []string
	for tag := range strings.SplitSeq(r.text("标记"), "|") {
		tag = strings.TrimSpace(tag)
		if side := otherSide[strings.ToLower(tag)]; side != "" {
			sides = append(sides, side)
		} else if tag != "" {
			barred = append(barred, tagPrefix+strings.ToLower(carry.Name(tag)))
		}
	}
	switch len(lists.Distinct(sides)) {
	case 1:
		m.AddTarget("client")
		m.AddTarget("server")
		barred = append(barred, sides[0])
	case 2:
		m.Doubt("", "",
			"The row at {place} is tagged for both client and server, and both now get it. If tabtoy's `-tag_action` kept it from them, set `only`.",
			carry.Place(r.at("标记")))
	}
	slices.Sort(barred)
	return slices.Compact(barred)
}

// addTagTargets declares the targets that a tag bars from something, and one that none does, since `only` must name some.
func (m *migration) addTagTargets() {
	var barred []string
	for _, t := range m.tables {
		barred = append(barred, t.barred...)
		for _, f := range t.fields {
			barred = append(barred, f.barred...)
		}
	}
	names := lists.Filter(lists.Distinct(barred), func(name string) bool { return strings.HasPrefix(name, tagPrefix) })
	if names == nil {
		return
	}
	if m.Targets == nil {
		m.AddTarget("all")
	}
	for _, name := range names {
		m.AddTarget(name)
	}
	m.Doubt("", "",
		"What has a tag is kept from that tag's target only: {targets:and}. If tabtoy's `-tag_action` kept it from another build too, take that out of `only`.",
		names)
}

// getters returns the targets that get the table, but for the barred ones.
func (d *draft) getters(barred []string) []string {
	all := d.Targets
	if d.only != nil {
		all = d.only
	}
	return lists.Filter(all, func(target string) bool { return !slices.Contains(barred, target) })
}

// narrow keeps the table from the targets that are barred from it, or from all its fields.
func (d *draft) narrow(fields []*field) {
	only := lists.Filter(d.getters(d.barred), func(target string) bool {
		return slices.ContainsFunc(fields, func(f *field) bool { return !slices.Contains(f.barred, target) })
	})
	if len(only) == 0 {
		only = d.getters(d.barred)
	}
	if len(only) < len(d.Targets) {
		d.only = only
	}
}
