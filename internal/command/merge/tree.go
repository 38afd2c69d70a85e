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

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	// listElements are merged member by member, and left out when empty.
	listElements = wordSet(`mergeCells dataValidations conditionalFormattings hyperlinks tableParts tableColumns definedNames
		extLst ext commentList protectedRanges`)
	// openElements are merged child by child. In any other, the content is one value.
	openElements = wordSet("worksheet chartsheet workbook table")
	// cosmeticElements say how a file is viewed or printed. Programs rewrite them freely, so where both sides did, ours stand.
	cosmeticElements = wordSet(`sheetPr sheetViews sheetFormatPr printOptions pageMargins pageSetup headerFooter phoneticPr
		ignoredErrors rowBreaks colBreaks sortState fileVersion workbookPr calcPr revisionPtr`)
	// placedElements are told from their like by the first cell that they cover.
	placedElements = wordSet("mergeCell dataValidation conditionalFormatting hyperlink comment")
)

// clash is an element that both sides changed, or that names cells which are gone.
type clash struct{ element, place string }

func (c *clash) Error() string { return c.element }

func clashAt(n *opc.Node) *clash {
	place := cmp.Or(n.Attr("name"), placeOf(n))
	if strings.Contains(place, refs.LostMark) {
		place = ""
	}
	return &clash{opc.Local(n.Name), place}
}

func placeOf(n *opc.Node) string {
	if inner := n.Child("sqref"); inner != nil {
		return inner.Text
	}
	return cmp.Or(n.Attr("sqref"), n.Attr("ref"))
}

// identity is equal for the versions of one element.
func identity(n *opc.Node) uint64 {
	id := n.Name + " " + n.Attr("uri") + " " + n.Attr("localSheetId") + " " + strings.ToLower(n.Attr("name"))
	if placedElements[opc.Local(n.Name)] {
		first, _, _ := strings.Cut(strings.ReplaceAll(placeOf(n), " ", ":"), ":")
		id = n.Name + " " + first
	}
	if link := linkOf(n); n.Name == "tablePart" && link != nil && link.Part != nil {
		id += link.Part.Tree.Attr("displayName")
	}
	return hashText(id, textHash)
}

// treeMerge merges XML whose references are already in the merged coordinates.
type treeMerge struct {
	// overruled says that a cosmetic change of theirs gave way to one of ours.
	overruled bool
}

// node merges the versions of an element, any of which may be nil. Its error is a *clash.
func (m *treeMerge) node(nodes [3]*opc.Node) (*opc.Node, error) {
	if side, ok := choose(each(nodes, (*opc.Node).Digest)); ok {
		return nodes[side], nil
	}
	some := cmp.Or(nodes[ours], nodes[theirs])
	name := opc.Local(some.Name)
	switch {
	case cosmeticElements[name]:
		m.overruled = m.overruled || name == "sheetViews" || name == "pageSetup" || name == "headerFooter"
		return nodes[ours], nil
	case !listElements[name] && (nodes[ours] == nil || nodes[theirs] == nil):
		return nil, clashAt(some)
	}
	merged := opc.New(some.Name)
	for _, attr := range attrNames(nodes) {
		chosen, err := m.attr(attr, nodes)
		if err != nil {
			return nil, err
		}
		if chosen != nil {
			merged.Attrs = append(merged.Attrs, *chosen)
		}
	}
	if listElements[name] || openElements[name] {
		return m.children(merged, nodes)
	}
	side, ok := choose(each(nodes, (*opc.Node).Content))
	if nodes[side] != nil {
		merged.Children, merged.Text, merged.Same = nodes[side].Children, nodes[side].Text, nodes[side].Same
	}
	if !ok && name == "definedName" && nodes[base] != nil {
		merged.Text, ok = mergeRanges(each(nodes, func(n *opc.Node) string { return n.Text }))
	}
	if !ok {
		return nil, clashAt(some)
	}
	return merged, nil
}

func attrNames(nodes [3]*opc.Node) (names []string) {
	for _, side := range sides {
		for i := 0; nodes[side] != nil && i < len(nodes[side].Attrs); i++ {
			names = append(names, nodes[side].Attrs[i].Name)
		}
	}
	return lists.Distinct(names)
}

func (m *treeMerge) attr(name string, nodes [3]*opc.Node) (*opc.Attr, error) {
	attrs := each(nodes, func(n *opc.Node) *opc.Attr { return n.Find(name) })
	some := cmp.Or(nodes[ours], nodes[theirs])
	side, ok := choose(each(attrs, (*opc.Attr).Digest))
	switch {
	case nodes[ours] == nil || nodes[theirs] == nil:
		return some.Find(name), nil
	case ok:
		return attrs[side], nil
	case slices.Contains(attrs[:], nil):
	case name == "ref" || name == "sqref":
		if value, ok := mergeRanges(each(attrs, func(a *opc.Attr) string { return a.Value })); ok {
			return &opc.Attr{Name: name, Value: value}, nil
		}
	case some.Name == "tablePart":
		own := attrs[ours].Link.Part
		tree, err := m.node(each(attrs, func(a *opc.Attr) *opc.Node { return a.Link.Part.Tree }))
		if err != nil {
			return nil, err
		}
		tree.Declare(attrs[theirs].Link.Part.Tree)
		own.Tree, own.Changed = tree, true
		return attrs[ours], nil
	}
	return nil, clashAt(some)
}

func (m *treeMerge) children(merged *opc.Node, nodes [3]*opc.Node) (*opc.Node, error) {
	members := each(nodes, (*opc.Node).List)
	lines, ok := mergeMembers(each(members, func(list []*opc.Node) []uint64 { return lists.Map(list, identity) }))
	if !ok {
		return nil, clashAt(merged)
	}
	for _, line := range lines {
		child, err := m.node(membersAt(members, line))
		if err != nil {
			return nil, err
		}
		if child != nil {
			merged.Children = append(merged.Children, child)
		}
	}
	if merged.Find("count") != nil {
		merged.Set("count", strconv.Itoa(len(merged.Children)))
	}
	if merged.Children == nil && listElements[opc.Local(merged.Name)] {
		return nil, nil
	}
	return merged, nil
}

// mergeMembers lists the members of three lists in their merged order, and then those that a side removed.
func mergeMembers(ids [3][]uint64) ([]align.Line, bool) {
	axis, ok := align.Order(ids)
	return slices.Concat(axis.Lines, axis.Dropped), ok
}

func membersAt[T any](members [3][]*T, line align.Line) (three [3]*T) {
	for side, index := range line {
		if index != none {
			three[side] = members[side][index]
		}
	}
	return three
}

// mergeRanges merges texts that differ only in the edges of their ranges. Where both moved an edge outward, the farther stands.
func mergeRanges(texts [3]string) (merged string, ok bool) {
	var found [3][]refs.Ref
	var shapes [3]string
	for _, side := range versions {
		shapes[side], _ = refs.Rewrite(texts[side], func(r refs.Ref) string {
			found[side] = append(found[side], r)
			return r.Tab + "!@"
		})
	}
	if shapes[ours] != shapes[base] || shapes[theirs] != shapes[base] || len(found[ours]) != len(found[base]) ||
		len(found[theirs]) != len(found[base]) {
		return "", false
	}
	ok, next := true, 0
	edge := func(outward int, get func(refs.Ref) int) int {
		edges := each(found, func(list []refs.Ref) int { return outward * get(list[next]) })
		if side, agreed := choose(edges); agreed {
			return outward * edges[side]
		}
		ok = ok && min(edges[ours], edges[theirs]) > edges[base]
		return outward * max(edges[ours], edges[theirs])
	}
	merged, _ = refs.Rewrite(texts[ours], func(r refs.Ref) string {
		r.Rows.First = edge(-1, func(r refs.Ref) int { return r.Rows.First })
		r.Rows.Last = edge(1, func(r refs.Ref) int { return r.Rows.Last })
		r.Cols.First = edge(-1, func(r refs.Ref) int { return r.Cols.First })
		r.Cols.Last = edge(1, func(r refs.Ref) int { return r.Cols.Last })
		r.IsRange = r.IsRange || found[theirs][next].IsRange
		ok = ok && r.Rows.First <= r.Rows.Last && r.Cols.First <= r.Cols.Last
		next++
		return r.String()
	})
	return merged, ok
}

// cosmeticLinks lead to parts that programs rewrite freely.
var cosmeticLinks = wordSet("theme printerSettings core-properties extended-properties custom-properties thumbnail customXml")

// mergeLinks merges, kind by kind, the links that no element names. It passes over the kinds that are merged elsewhere.
func mergeLinks(links [3][]*opc.Link, elsewhere ...string) (merged []*opc.Link, err error) {
	for _, kind := range lists.Distinct(lists.Map(slices.Concat(links[ours], links[theirs]), (*opc.Link).Kind)) {
		ofKind := each(links, func(all []*opc.Link) []*opc.Link {
			return lists.Filter(all, func(link *opc.Link) bool { return link.Kind() == kind })
		})
		side, ok := ours, true
		if !slices.Contains(elsewhere, kind) {
			side, ok = choose(each(ofKind, linksDigest))
		}
		if !ok && !cosmeticLinks[kind] {
			return nil, &clash{element: kind}
		}
		if cosmeticLinks[kind] && ofKind[side] == nil {
			// Some programs drop what they do not use, but the other side's styles may need its theme.
			side = side.Other()
		}
		merged = append(merged, ofKind[side]...)
	}
	return merged, nil
}

func linksDigest(links []*opc.Link) string {
	return strings.Join(slices.Sorted(slices.Values(lists.Map(links, (*opc.Link).Digest))), " ")
}

// findLost returns an element that names cells which are gone, here or in a part that it leads to. It drops cosmetic ones.
func findLost(n *opc.Node, seen map[*opc.Part]bool) *clash {
	if n == nil {
		return nil
	}
	isLost := func(a opc.Attr) bool {
		return strings.Contains(a.Value, refs.LostMark) || a.Link != nil && findLostIn(a.Link.Part, seen) != nil
	}
	if strings.Contains(n.Text, refs.LostMark) || slices.ContainsFunc(n.Attrs, isLost) {
		return clashAt(n)
	}
	n.Children = slices.DeleteFunc(n.Children, func(child *opc.Node) bool {
		return cosmeticElements[opc.Local(child.Name)] && findLost(child, seen) != nil
	})
	for _, child := range n.Children {
		if lost := findLost(child, seen); lost != nil {
			if placedElements[opc.Local(n.Name)] {
				return clashAt(n)
			}
			return lost
		}
	}
	return nil
}

func findLostIn(part *opc.Part, seen map[*opc.Part]bool) *clash {
	if part == nil || seen[part] {
		return nil
	}
	seen[part] = true
	for _, link := range part.Unnamed() {
		if findLostIn(link.Part, seen) != nil {
			return &clash{element: link.Kind()}
		}
	}
	return findLost(part.Tree, seen)
}
