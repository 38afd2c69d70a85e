package workbook

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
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
	root *opc.Node

	fonts, fills, records *opc.Node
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
	s.root.Children = resolved(s.root)
	s.fonts, s.fills, s.records = s.list("fonts"), s.list("fills"), s.list("cellXfs")
	if len(s.fonts.Children) == 0 {
		s.addFont(Look{})
	}
	// Excel takes the first two fills to be these, whatever they are.
	for _, pattern := range []string{"none", "gray125"}[min(2, len(s.fills.Children)):] {
		grow(s.fills, "fill").Add("patternFill", "patternType", pattern)
	}
	if borders := s.list("borders"); len(borders.Children) == 0 {
		grow(borders, "border")
	}
	if named := s.list("cellStyleXfs"); len(named.Children) == 0 {
		grow(named, "xf", "numFmtId", "0", "fontId", "0", "fillId", "0", "borderId", "0")
	}
	if len(s.records.Children) == 0 {
		grow(s.records, "xf", "numFmtId", "0", "fontId", "0", "fillId", "0", "borderId", "0", "xfId", "0")
	}
	return s, nil
}

// resolved returns an element's children, with each choice among programs' extensions replaced
// by its last branch, which is the plain one. Then every reader counts them alike.
func resolved(e *opc.Node) (children []*opc.Node) {
	for _, child := range e.Children {
		if opc.Local(child.Name) != "AlternateContent" {
			children = append(children, child)
		} else if len(child.Children) > 0 {
			branch := child.Children[len(child.Children)-1]
			for _, inner := range resolved(branch) {
				inherit(inner, slices.Concat(branch.Attrs, child.Attrs))
				children = append(children, inner)
			}
		}
	}
	return children
}

// inherit gives an element the prefixes that were declared around it.
func inherit(e *opc.Node, around []opc.Attr) {
	for _, attr := range around {
		if strings.HasPrefix(attr.Name, "xmlns:") && e.Find(attr.Name) == nil {
			e.Attrs = append(e.Attrs, attr)
		}
	}
}

var listOrder = []string{"numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs"}

// list returns one of the style sheet's lists, which is added in its place if it is missing.
func (s *styleSheet) list(name string) *opc.Node {
	list := s.root.Child(name)
	if list == nil {
		at, earlier := 0, listOrder[:slices.Index(listOrder, name)]
		for at < len(s.root.Children) && slices.Contains(earlier, opc.Local(s.root.Children[at].Name)) {
			at++
		}
		list = s.root.NewChild(name)
		s.root.Children = slices.Insert(s.root.Children, at, list)
	}
	list.Children = resolved(list)
	list.Set("count", strconv.Itoa(len(list.Children)))
	return list
}

// grow adds an entry to a list that states its count.
func grow(list *opc.Node, name string, attrs ...string) *opc.Node {
	list.Set("count", strconv.Itoa(len(list.Children)+1))
	return list.Add(name, attrs...)
}

func (s *styleSheet) addFont(look Look) int {
	font := grow(s.fonts, "font")
	if look.Bold {
		font.Add("b")
	}
	if look.Underlined {
		font.Add("u")
	}
	font.Add("sz", "val", strconv.Itoa(cmp.Or(look.Size, 11)))
	if look.Color != "" {
		font.Add("color", "rgb", "FF"+look.Color)
	}
	font.Add("name", "val", "Calibri")
	return len(s.fonts.Children) - 1
}

// fill returns the id of a solid colour, or of no fill for "".
func (s *styleSheet) fill(color string) string {
	if color != "" && s.fillOf[color] == 0 {
		s.fillOf[color] = len(s.fills.Children)
		grow(s.fills, "fill").Add("patternFill", "patternType", "solid").Add("fgColor", "rgb", "FF"+color)
	}
	return strconv.Itoa(s.fillOf[color])
}

// of returns the id of a look's style.
func (s *styleSheet) of(look Look) int {
	if s.looks[look] == 0 {
		s.looks[look] = len(s.records.Children)
		record := grow(s.records, "xf", "numFmtId", "0", "fontId", strconv.Itoa(s.addFont(look)), "fillId", s.fill(look.Fill),
			"borderId", "0", "xfId", "0", "applyNumberFormat", "1", "applyFont", "1", "applyFill", "1", "applyAlignment", "1")
		if look.AsText {
			record.Set("numFmtId", strconv.Itoa(TextFormat))
		}
		if look.Wrapped {
			record.Add("alignment", "vertical", "top", "wrapText", "1")
		} else if look.Centered {
			record.Add("alignment", "vertical", "center")
		}
	}
	return s.looks[look]
}

// refilled returns the id of a style that differs from another in its colour alone.
func (s *styleSheet) refilled(style int, color string) string {
	if style < 0 || style >= len(s.records.Children) {
		style = 0
	}
	key := refill{style, color}
	if s.refills[key] == 0 {
		s.refills[key] = len(s.records.Children)
		record := grow(s.records, "xf")
		*record = *s.records.Children[style]
		record.Attrs = slices.Clone(record.Attrs)
		record.Set("fillId", s.fill(color))
		record.Set("applyFill", "1")
	}
	return strconv.Itoa(s.refills[key])
}
