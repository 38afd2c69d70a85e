package merge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/refs"
)

// pairTabs finds each tab's versions, its merged name and its place.
func (m *bookMerge) pairTabs() error {
	all := each(m.books, func(b *book) []*tab { return b.tabs })
	axis, ok := align.Order(each(all, func(tabs []*tab) []uint64 { return tabIdentities(all[base], tabs) }))
	if !ok {
		return refuse("Both sides moved the same tab, to different places.")
	}
	taken := map[string]bool{}
	for i, line := range slices.Concat(axis.Lines, axis.Dropped) {
		t := &tabMerge{book: m, index: i, isRemoved: line.IsRemoved(), versions: membersAt(all, line)}
		for side, version := range t.versions {
			if version == nil {
				t.versions[side] = &tab{book: m.books[side]}
			}
			t.versions[side].merged = t
		}
		names := each(t.versions, func(t *tab) string { return t.name })
		side, ok := choose(names)
		switch {
		case t.isRemoved:
			t.name, m.removed = names[base], append(m.removed, t)
			continue
		case !ok && !strings.EqualFold(names[ours], names[theirs]):
			return refuse("We renamed tab {base:quoted} to {ours:quoted}, and they renamed it to {theirs:quoted}.",
				names[base], names[ours], names[theirs])
		case taken[strings.ToLower(names[side])]:
			return refuse("Each side gave another tab the name {name:quoted}.", names[side])
		}
		t.name, t.part, m.tabs = names[side], t.versions[line.Holder()].part, append(m.tabs, t)
		taken[strings.ToLower(t.name)] = true
	}
	if len(m.tabs) == 0 {
		return refuse("Between them, the two sides removed every tab.")
	}
	return nil
}

// tabIdentities names a version's tabs so that a renamed one is as in the base.
func tabIdentities(inBase, tabs []*tab) []uint64 {
	id := func(t *tab, prefix string) uint64 {
		return hashText(prefix+strconv.FormatBool(t.isGrid)+strings.ToLower(t.name), textHash)
	}
	absentFrom := func(list []*tab) func(*tab) bool {
		return func(t *tab) bool {
			return !slices.ContainsFunc(list, func(other *tab) bool { return id(other, "") == id(t, "") })
		}
	}
	gone, fresh := lists.Filter(inBase, absentFrom(tabs)), lists.Filter(tabs, absentFrom(inBase))
	likeliest := func(t *tab, among []*tab) *tab {
		among = lists.Filter(among, func(other *tab) bool { return other.isGrid == t.isGrid && align.Alike(other.Rows, t.Rows) })
		if len(among) > 1 {
			among = lists.Filter(among, func(other *tab) bool { return other.entry.Attr("sheetId") == t.entry.Attr("sheetId") })
		}
		if len(among) != 1 {
			return nil
		}
		return among[0]
	}
	return lists.Map(tabs, func(t *tab) uint64 {
		if !slices.Contains(fresh, t) {
			return id(t, "")
		}
		if was := likeliest(t, gone); was != nil && likeliest(was, fresh) == t {
			return id(was, "")
		}
		return id(t, "new ")
	})
}

// checkRemoved refuses to remove a tab that the other side edited. No cell could show that conflict.
func (m *bookMerge) checkRemoved() error {
	for _, t := range m.removed {
		for _, side := range sides {
			if t.versions[side].part != nil && !slices.Equal(t.contents(side), t.contents(base)) {
				return refuse("One side removed tab {tab:quoted}, and the other changed it.", t.name)
			}
		}
	}
	return nil
}

// contents lists all that a version of a tab holds, save its looks.
func (m *tabMerge) contents(side align.Side) (digests []uint64) {
	t := m.versions[side]
	for r, row := range t.Rows {
		for c, hash := range row {
			if hash != 0 {
				digests = append(digests, uint64(r)<<32|uint64(c), hash)
			}
		}
	}
	texts := []string{t.name, t.notes.list.Digest(), t.notes.controls()}
	for _, e := range t.extras {
		if e.formula != nil {
			texts = append(texts, m.book.translators[side].formula(e.formula.Text, t).same)
		}
	}
	for _, child := range t.tree().List() {
		if !cosmeticElements[child.Name] {
			texts = append(texts, child.Digest())
		}
	}
	return append(digests, hashText(strings.Join(texts, "\n"), textHash))
}

// listTabs returns the workbook's sheets element, and keeps our open tab the open one.
func (m *bookMerge) listTabs(workbook *opc.Node) (list *opc.Node, changed bool, err error) {
	own, lastID := m.books[ours].tabs, 0
	for _, t := range own {
		id := t.entry.Number("sheetId", 0)
		lastID = max(lastID, id)
	}
	list, changed = opc.New("sheets"), len(own) != len(m.tabs)
	var shown []int
	for i, t := range m.tabs {
		entries := each(t.versions, func(t *tab) *opc.Node { return t.entry })
		states := each(entries, func(n *opc.Node) string { return strings.TrimPrefix(n.Attr("state"), "visible") })
		side, _ := choose(states)
		entry := cmp.Or(entries[ours], entries[theirs])
		changed = changed || i >= len(own) || own[i].merged != t || own[i].name != t.name || side != ours
		if entries[ours] == nil {
			lastID++
			entry.Set("sheetId", strconv.Itoa(lastID))
		}
		if t.versions[ours].name != t.name && entries[theirs] != nil {
			entry.Set("name", entries[theirs].Attr("name"))
		}
		if side != ours {
			entry.Set("state", cmp.Or(states[side], "visible"))
		}
		if states[side] == "" {
			shown = append(shown, i)
		}
		list.Children = append(list.Children, entry)
	}
	if shown == nil {
		return nil, false, refuse("Between them, the two sides hid every tab.")
	}
	for _, view := range workbook.Child("bookViews").List() {
		if active := view.Number("activeTab", 0); changed {
			index := shown[0]
			if uint(active) < uint(len(own)) && slices.Contains(shown, own[active].merged.index) {
				index = own[active].merged.index
			}
			view.Set("activeTab", strconv.Itoa(index))
			view.Unset("firstSheet")
		}
	}
	return list, changed, nil
}

// checkTables sees that each Excel table still fits its cells, and numbers the tables and their columns apart.
func (m *bookMerge) checkTables() error {
	names, ids := map[string]bool{}, map[string]bool{}
	for _, t := range m.tabs {
		for _, entry := range t.part.Tree.Child("tableParts").List() {
			link := linkOf(entry)
			if link == nil || link.Part == nil || link.Part.Tree == nil {
				continue
			}
			table, name := link.Part.Tree, strings.ToLower(link.Part.Tree.Attr("displayName"))
			columns := table.Child("tableColumns").List()
			covered, _ := refs.Parse(table.Attr("ref"))
			if names[name] || len(columns) != covered.Cols.Last-covered.Cols.First+1 || t.hasMarkerIn(table, covered) {
				return m.worded(t.name, &clash{"table", table.Attr("displayName")})
			}
			names[name] = true
			columnIDs := map[string]bool{}
			link.Part.Changed = numberApart(table, ids) || link.Part.Changed
			for _, column := range columns {
				link.Part.Changed = numberApart(column, columnIDs) || link.Part.Changed
			}
		}
	}
	return nil
}

// hasMarkerIn reports whether one of a table's headers is in conflict, and so is not what the table calls its column.
func (m *tabMerge) hasMarkerIn(table *opc.Node, covered refs.Ref) bool {
	for col := covered.Cols.First; col <= covered.Cols.Last && m.sheetMerge != nil; col++ {
		if table.Attr("headerRowCount") != "0" && m.markers[position{covered.Rows.First, col}] != "" {
			return true
		}
	}
	return false
}

func numberApart(n *opc.Node, taken map[string]bool) (changed bool) {
	for id := 1; taken[n.Attr("id")]; id++ {
		n.Set("id", strconv.Itoa(id))
		changed = true
	}
	taken[n.Attr("id")] = true
	return changed
}
