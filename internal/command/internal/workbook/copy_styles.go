package workbook

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
)

// Look is the style of a cell in a tab that is added to a copy. Colours are "RRGGBB".
type Look struct {
	Bold, Underlined bool
	Size             int
	Color, Fill      string
	// Wrapped text starts at the top of its cell, and Centered is in the middle of its height.
	Wrapped, Centered bool
	// AsText gives the number format Text.
	AsText bool
}

// styleSheet is a workbook's styles, which are only ever added to.
type styleSheet struct {
	part string
	root *element

	fonts, fills, records *element
	looks                 map[Look]int
	fillOf                map[string]int
	refills               map[refill]int
}

type refill struct {
	style int
	color string
}

func (a *archive) openStyles(main string) (*styleSheet, error) {
	s := &styleSheet{part: a.related(main, "styles"), looks: map[Look]int{}, fillOf: map[string]int{}, refills: map[refill]int{}}
	if !a.has(s.part) {
		isLinked := s.part != ""
		s.part = cmp.Or(s.part, "xl/styles.xml")
		text := cmp.Or(a.read(s.part), xml.Header+`<styleSheet xmlns="`+mainNamespace+`"/>`)
		a.write(s.part, text)
		if !isLinked {
			a.relate(main, "styles", s.part, contentTypes+"styles+xml", text)
		}
	}
	var err error
	s.root, err = a.parse(s.part, 6)
	if err != nil {
		return nil, err
	}
	s.root.children = resolved(s.root)
	s.fonts, s.fills, s.records = s.list("fonts"), s.list("fills"), s.list("cellXfs")
	if len(s.fonts.children) == 0 {
		s.addFont(Look{})
	}
	// Excel takes the first two fills to be these, whatever they are.
	for _, pattern := range []string{"none", "gray125"}[min(2, len(s.fills.children)):] {
		grow(s.fills, "fill").add("patternFill", "patternType", pattern)
	}
	if borders := s.list("borders"); len(borders.children) == 0 {
		grow(borders, "border")
	}
	if named := s.list("cellStyleXfs"); len(named.children) == 0 {
		grow(named, "xf", "numFmtId", "0", "fontId", "0", "fillId", "0", "borderId", "0")
	}
	if len(s.records.children) == 0 {
		grow(s.records, "xf", "numFmtId", "0", "fontId", "0", "fillId", "0", "borderId", "0", "xfId", "0")
	}
	return s, nil
}

// resolved returns an element's children, with each choice among programs' extensions replaced
// by its last branch, which is the plain one. Then every reader counts them alike.
func resolved(e *element) (children []*element) {
	for _, child := range e.children {
		if child.name.Local != "AlternateContent" {
			children = append(children, child)
		} else if len(child.children) > 0 {
			branch := child.children[len(child.children)-1]
			for _, inner := range resolved(branch) {
				inherit(inner, slices.Concat(branch.attrs, child.attrs))
				children = append(children, inner)
			}
		}
	}
	return children
}

// inherit gives an element the prefixes that were declared around it.
func inherit(e *element, around []xml.Attr) {
	for _, attr := range around {
		if attr.Name.Space == "xmlns" && !slices.ContainsFunc(e.attrs, func(own xml.Attr) bool { return own.Name == attr.Name }) {
			e.attrs = append(e.attrs, attr)
		}
	}
}

var listOrder = []string{"numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs"}

// list returns one of the style sheet's lists, which is added in its place if it is missing.
func (s *styleSheet) list(name string) *element {
	list := s.root.child(name)
	if list.name.Local == "" {
		at := 0
		for at < len(s.root.children) && slices.Contains(listOrder[:slices.Index(listOrder, name)], s.root.children[at].name.Local) {
			at++
		}
		list = s.root.newChild(name)
		s.root.children = slices.Insert(s.root.children, at, list)
	}
	list.children = resolved(list)
	list.set("count", strconv.Itoa(len(list.children)))
	return list
}

// grow adds an entry to a list that states its count.
func grow(list *element, name string, attrs ...string) *element {
	list.set("count", strconv.Itoa(len(list.children)+1))
	return list.add(name, attrs...)
}

func (s *styleSheet) addFont(look Look) int {
	font := grow(s.fonts, "font")
	if look.Bold {
		font.add("b")
	}
	if look.Underlined {
		font.add("u")
	}
	font.add("sz", "val", strconv.Itoa(cmp.Or(look.Size, 11)))
	if look.Color != "" {
		font.add("color", "rgb", "FF"+look.Color)
	}
	font.add("name", "val", "Calibri")
	return len(s.fonts.children) - 1
}

// fill returns the id of a solid colour, or of no fill for "".
func (s *styleSheet) fill(color string) string {
	if color != "" && s.fillOf[color] == 0 {
		s.fillOf[color] = len(s.fills.children)
		grow(s.fills, "fill").add("patternFill", "patternType", "solid").add("fgColor", "rgb", "FF"+color)
	}
	return strconv.Itoa(s.fillOf[color])
}

// of returns the id of a look's style.
func (s *styleSheet) of(look Look) string {
	if s.looks[look] == 0 {
		s.looks[look] = len(s.records.children)
		record := grow(s.records, "xf", "numFmtId", "0", "fontId", strconv.Itoa(s.addFont(look)), "fillId", s.fill(look.Fill),
			"borderId", "0", "xfId", "0", "applyNumberFormat", "1", "applyFont", "1", "applyFill", "1", "applyAlignment", "1")
		if look.AsText {
			record.set("numFmtId", strconv.Itoa(TextFormat))
		}
		if look.Wrapped {
			record.add("alignment", "vertical", "top", "wrapText", "1")
		} else if look.Centered {
			record.add("alignment", "vertical", "center")
		}
	}
	return strconv.Itoa(s.looks[look])
}

// refilled returns the id of a style that differs from another in its colour alone.
func (s *styleSheet) refilled(style int, color string) string {
	if style < 0 || style >= len(s.records.children) {
		style = 0
	}
	key := refill{style, color}
	if s.refills[key] == 0 {
		s.refills[key] = len(s.records.children)
		record := grow(s.records, "xf")
		*record = *s.records.children[style]
		record.attrs = slices.Clone(record.attrs)
		record.set("fillId", s.fill(color))
		record.set("applyFill", "1")
	}
	return strconv.Itoa(s.refills[key])
}
