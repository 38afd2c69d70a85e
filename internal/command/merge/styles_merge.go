package merge

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
)

// The orders that Excel insists on.
var (
	styleSections = strings.Fields("numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst")
	fontOrder     = strings.Fields("b i strike condense extend outline shadow u vertAlign sz color name")
	borderOrder   = strings.Fields("start left end right top bottom diagonal vertical horizontal")
)

// firstCustomFormat is the lowest number that a workbook may give a number format of its own.
const firstCustomFormat = 164

// styleMerge merges cell formats trait by trait, and adds those that our workbook lacks to it.
type styleMerge struct {
	versions [3]*styles
	merged   map[[3]int32]mergedStyle
	// byDigest gives the number of each format in our workbook.
	byDigest map[string]int32
}

type mergedStyle struct {
	index int32
	ok    bool
}

func newStyleMerge(books [3]*book) *styleMerge {
	m := &styleMerge{merged: map[[3]int32]mergedStyle{}, byDigest: map[string]int32{}}
	m.versions = each(books, func(b *book) *styles { return b.styles })
	for i, f := range slices.Backward(m.versions[ours].formats) {
		m.byDigest[f.digest()] = int32(i)
	}
	if own := m.versions[ours]; own.part == nil && len(m.versions[theirs].formats) > 0 {
		// With no formats of ours, theirs serve as they are.
		*own = *m.versions[theirs]
		own.formats = slices.Clone(own.formats)
		m.versions[base] = own
		for _, link := range books[theirs].main.Links {
			if link.Part == own.part {
				books[ours].main.Links = append(books[ours].main.Links, link)
			}
		}
	}
	return m
}

// merge takes each version's format, or none where it lacks the cell. Ok is false if both changed one trait.
func (m *styleMerge) merge(indexes [3]int32) mergedStyle {
	result, known := m.merged[indexes]
	if !known {
		result = m.compute(indexes)
		m.merged[indexes] = result
	}
	return result
}

func (m *styleMerge) compute(indexes [3]int32) mergedStyle {
	var formats [3]format
	for _, side := range versions {
		formats[side] = m.versions[side].format(max(0, indexes[side]))
	}
	merged, ok := format{}, true
	switch {
	case indexes[ours] == none && indexes[theirs] == none:
		merged = formats[base]
	case indexes[ours] == none:
		merged = formats[theirs]
	case indexes[theirs] == none:
		merged = formats[ours]
	default:
		for _, name := range slices.Concat(slices.Collect(maps.Keys(formats[ours])), slices.Collect(maps.Keys(formats[theirs]))) {
			was := formats[base][name].digest
			side, agreed := choose(each(formats, func(f format) string {
				if name != "number" && looksAlike(f[name].digest, was) {
					return was
				}
				return f[name].digest
			}))
			// What both sides added is no edit of the same thing, unless it bears on the value.
			ok = ok && (agreed || indexes[base] == none && name != "number")
			if chosen, has := formats[side][name]; has {
				merged[name] = chosen
			}
		}
	}
	digest := merged.digest()
	if indexes[ours] != none && digest == formats[ours].digest() || m.versions[ours].part == nil {
		return mergedStyle{max(0, indexes[ours]), ok}
	}
	if _, has := m.byDigest[digest]; !has {
		named := m.versions[ours].entry("cellXfs", strconv.Itoa(int(max(0, indexes[ours])))).Attr("xfId")
		index, _ := strconv.Atoi(m.add("cellXfs", m.build(merged, cmp.Or(named, "0"))))
		m.byDigest[digest] = int32(index)
	}
	return mergedStyle{m.byDigest[digest], ok}
}

// add puts an element in a section of our styles, unless it is there, and returns its index.
func (m *styleMerge) add(name string, n *opc.Node) string {
	part := m.versions[ours].part
	if part == nil {
		return "0"
	}
	section := part.Tree.Child(name)
	if section == nil {
		section = opc.New(name)
		part.Tree.Put(section, styleSections)
	}
	digest := n.Digest()
	index := slices.IndexFunc(section.Children, func(other *opc.Node) bool { return other.Digest() == digest })
	if index < 0 {
		index = len(section.Children)
		section.Children = append(section.Children, n)
		section.Set("count", strconv.Itoa(index+1))
		part.Changed = true
		if from := m.versions[theirs].part; from != nil {
			part.Tree.Declare(from.Tree)
		}
	}
	return strconv.Itoa(index)
}

// build returns a format's xf element.
func (m *styleMerge) build(f format, namedStyle string) *opc.Node {
	group := func(name string, order []string) *opc.Node {
		n := opc.New(name)
		for _, child := range order {
			n.Children = append(n.Children, f[name+"/"+child].nodes...)
		}
		for _, key := range slices.Sorted(maps.Keys(f)) {
			if attr, ok := strings.CutPrefix(key, name+"@"); ok {
				n.Set(attr, f[key].value)
			}
		}
		return n
	}
	xf := group("xf", nil)
	xf.Set("numFmtId", m.numberFormat(f["number"]))
	xf.Set("fontId", m.add("fonts", group("font", fontOrder)))
	xf.Set("fillId", "0")
	if nodes := f["fill"].nodes; nodes != nil {
		xf.Set("fillId", m.add("fills", &opc.Node{Name: "fill", Children: nodes}))
	}
	xf.Set("borderId", m.add("borders", group("border", borderOrder)))
	if len(m.versions[ours].section("cellStyleXfs").List()) > 0 {
		xf.Set("xfId", namedStyle)
	}
	for _, applied := range strings.Fields("NumberFormat Font Fill Border Alignment Protection") {
		xf.Set("apply"+applied, "1")
	}
	for _, name := range []string{"alignment", "protection"} {
		if n := group(name, nil); n.Attrs != nil {
			xf.Children = append(xf.Children, n)
		}
	}
	xf.Children = append(xf.Children, f["extLst"].nodes...)
	return xf
}

// numberFormat returns the number that our workbook has for a number format.
func (m *styleMerge) numberFormat(number trait) string {
	if number.nodes == nil {
		return cmp.Or(number.value, "0")
	}
	code, next := number.nodes[0].Attr("formatCode"), firstCustomFormat
	for _, known := range m.versions[ours].section("numFmts").List() {
		if known.Attr("formatCode") == code {
			return known.Attr("numFmtId")
		}
	}
	m.versions[ours].part.Tree.Walk(func(n *opc.Node) {
		id := n.Number("numFmtId", 0)
		next = max(next, id+1)
	})
	m.add("numFmts", opc.New("numFmt", "numFmtId", strconv.Itoa(next), "formatCode", code))
	return strconv.Itoa(next)
}

// mergeLooks merges the attributes of a row or a column. Has says which versions have that line.
func (m *styleMerge) mergeLooks(name string, looks [3]*opc.Node, has [3]bool) *opc.Node {
	indexes, styled := [3]int32{none, none, none}, false
	for _, side := range versions {
		if has[side] {
			style, ok := styleOf(looks[side])
			indexes[side], styled = style, styled || ok
		}
	}
	for _, side := range sides {
		if !has[side] {
			looks[side] = looks[base]
		}
	}
	merged := opc.New(name)
	for _, attr := range attrNames(looks) {
		side, ok := choose(each(looks, func(n *opc.Node) string { return n.Find(attr).Digest() }))
		if !ok && (attr == "width" || attr == "ht") && sizeChange(looks, theirs, attr) > sizeChange(looks, ours, attr) {
			// Programs round sizes differently, so the greater change is the one that a person made.
			side = theirs
		}
		if chosen := looks[side].Find(attr); chosen != nil {
			merged.Attrs = append(merged.Attrs, *chosen)
		}
	}
	if attr := map[string]string{"row": "s", "col": "style"}[name]; styled {
		merged.Set(attr, strconv.Itoa(int(m.merge(indexes).index)))
		merged.Find(attr).Quiet = isUsual(merged.Find(attr))
	} else if looks[ours].Find(attr) == nil || merged.Attr(attr) != looks[ours].Attr(attr) {
		merged.Unset(attr)
	}
	return merged
}

func sizeChange(looks [3]*opc.Node, side align.Side, attr string) float64 {
	usual := map[string]string{"width": "9", "ht": "15"}[attr]
	was, _ := strconv.ParseFloat(cmp.Or(looks[base].Attr(attr), usual), 64)
	now, _ := strconv.ParseFloat(cmp.Or(looks[side].Attr(attr), usual), 64)
	return max(now-was, was-now)
}
