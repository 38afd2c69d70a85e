package merge

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
)

// styles is one version's cell formats. Their numbers mean nothing in another version, so they are compared by their traits.
type styles struct {
	part    *opc.Part
	formats []format
	colors  palette
}

// format is a cell format's traits that are not the default, by names such as "font/b" and "alignment@wrapText".
type format map[string]trait

// trait is some elements or one attribute, and a digest that does not depend on the program that wrote them.
type trait struct {
	digest string
	nodes  []*opc.Node
	value  string
}

func (f format) digest() string {
	var digest strings.Builder
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if f[name].digest != "" {
			digest.WriteString(name + "=" + f[name].digest + "\n")
		}
	}
	return digest.String()
}

func (s *styles) section(name string) *opc.Node {
	if s.part == nil {
		return nil
	}
	return s.part.Tree.Child(name)
}

// entry returns the member of a section that an attribute gives the index of, or nil.
func (s *styles) entry(section, index string) *opc.Node {
	list := s.section(section).List()
	i, _ := strconv.Atoi(index)
	if uint(i) >= uint(len(list)) {
		return nil
	}
	if fallback := list[i].Child("Fallback").List(); len(fallback) > 0 {
		return fallback[0]
	}
	return list[i]
}

func (s *styles) format(index int32) format {
	if int(index) < len(s.formats) {
		return s.formats[index]
	}
	return nil
}

func readStyles(part, theme *opc.Part) (*styles, error) {
	s := &styles{part: part}
	if part == nil {
		return s, nil
	}
	if err := part.Load(); err != nil {
		return nil, err
	}
	s.colors = readPalette(theme, s.section("colors"))
	codes := maps.Clone(builtinCodes)
	for _, custom := range s.section("numFmts").List() {
		codes[custom.Attr("numFmtId")] = custom.Attr("formatCode")
	}
	for i := range s.section("cellXfs").List() {
		s.formats = append(s.formats, s.readFormat(s.entry("cellXfs", strconv.Itoa(i)), codes))
	}
	return s, nil
}

// builtinCodes has the number formats that some programs give by number, and others spell out.
var builtinCodes = map[string]string{
	"0": "General", "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%", "11": "0.00E+00", "49": "@",
}

// usualValues has the attributes that some programs leave out, and others spell out.
var usualValues = map[string]string{
	"horizontal": "general", "vertical": "bottom", "locked": "1", "operator": "between", "errorStyle": "stop",
}

func isUsual(attr *opc.Attr) bool { return attr.Digest() == cmp.Or(usualValues[attr.Name], "0") }

func (s *styles) readFormat(xf *opc.Node, codes map[string]string) format {
	f := format{}
	id := cmp.Or(xf.Attr("numFmtId"), "0")
	if code := codes[id]; !strings.EqualFold(code, "General") {
		f["number"] = trait{digest: cmp.Or(strings.ReplaceAll(code, `\`, ""), "#"+id), value: id}
		if code != builtinCodes[id] {
			f["number"] = trait{digest: f["number"].digest, nodes: []*opc.Node{opc.New("numFmt", "formatCode", code)}}
		}
	}
	for _, n := range s.entry("fonts", xf.Attr("fontId")).List() {
		f.addFontTrait(n, s.colors)
	}
	fill := s.entry("fills", xf.Attr("fillId"))
	switch pattern := fill.Child("patternFill"); {
	case pattern.Attr("patternType") == "solid":
		f["fill"] = trait{digest: "solid " + s.colors.digest(pattern.Child("fgColor")), nodes: fill.Children}
	case pattern == nil || cmp.Or(pattern.Attr("patternType"), "none") != "none":
		f["fill"] = trait{digest: fill.Content(), nodes: fill.List()}
	}
	border := s.entry("borders", xf.Attr("borderId"))
	for _, edge := range border.List() {
		if line := cmp.Or(edge.Attr("style"), "none"); line != "none" {
			f["border/"+edge.Name] = trait{digest: line + s.colors.digest(edge.Child("color")), nodes: []*opc.Node{edge}}
		}
	}
	own := opc.New("xf", "quotePrefix", cmp.Or(xf.Attr("quotePrefix"), "0"))
	for _, n := range []*opc.Node{border, xf.Child("alignment"), xf.Child("protection"), own} {
		for i := 0; n != nil && i < len(n.Attrs); i++ {
			if attr := &n.Attrs[i]; !isUsual(attr) && !strings.Contains(attr.Name, ":") {
				f[n.Name+"@"+attr.Name] = trait{digest: attr.Digest(), value: attr.Value}
			}
		}
	}
	if more := xf.Child("extLst"); more != nil {
		f["extLst"] = trait{digest: more.Digest(), nodes: []*opc.Node{more}}
	}
	return f
}

func (f format) addFontTrait(n *opc.Node, colors palette) {
	name, digest := n.Name, cmp.Or(n.Find("val").Digest(), "1")
	switch {
	case name == "family" || name == "charset" || name == "scheme":
		name, digest = "name", f["font/name"].digest
	case name == "color":
		digest = colors.digest(n)
	case digest == "0" || digest == "none" || digest == "baseline":
		return
	case digest == "single":
		digest = "1"
	}
	f["font/"+name] = trait{digest: digest, nodes: append(f["font/"+name].nodes, n)}
}

// tidyLook prepares the attributes of a row or a column for comparing.
func tidyLook(n *opc.Node) *opc.Node {
	for i := range n.Attrs {
		attr := &n.Attrs[i]
		attr.Quiet = isUsual(attr) && attr.Name != "ht" && attr.Name != "width" || strings.Contains(attr.Name, ":") ||
			attr.Name == "ht" && !isTrue(n.Attr("customHeight"))
	}
	return n
}

// styleOf returns the format that a row or a column gives to cells that are not stored.
func styleOf(look *opc.Node) (style int32, ok bool) {
	if look == nil || look.Name == "row" && !isTrue(look.Attr("customFormat")) {
		return 0, false
	}
	index, _ := strconv.ParseUint(cmp.Or(look.Attr("s"), look.Attr("style")), 10, 31)
	return int32(index), true
}
