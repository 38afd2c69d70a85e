package merge

import (
	"cmp"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
)

// palette holds the colours that a workbook gives by number. Another program may save the same ones by value.
type palette struct{ theme, indexed []string }

func readPalette(theme *opc.Part, colors *opc.Node) palette {
	p := palette{indexed: excelize.IndexedColorMapping}
	if own := colors.Child("indexedColors").List(); own != nil {
		p.indexed = nil
		for _, color := range own {
			p.indexed = append(p.indexed, color.Attr("rgb"))
		}
	}
	if theme == nil {
		return p
	}
	// A theme that cannot be read leaves its colours to be compared by number.
	text, _ := theme.Text()
	tree, _ := opc.Parse(text)
	scheme := tree.Child("themeElements").Child("clrScheme")
	for name := range strings.FieldsSeq("lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink") {
		color := scheme.Child(name)
		p.theme = append(p.theme, cmp.Or(color.Child("srgbClr").Attr("val"), color.Child("sysClr").Attr("lastClr")))
	}
	return p
}

// digest is such as "#FF0000", or "" for the many ways to say black.
func (p palette) digest(color *opc.Node) string {
	rgb := color.Attr("rgb")
	tint, _ := strconv.ParseFloat(color.Attr("tint"), 64)
	if i, err := strconv.Atoi(color.Attr("indexed")); err == nil && uint(i) < uint(len(p.indexed)) {
		rgb = p.indexed[i]
	}
	if i, err := strconv.Atoi(color.Attr("theme")); err == nil && uint(i) < uint(len(p.theme)) && p.theme[i] != "" {
		rgb = p.theme[i]
	} else if err == nil && (i != 1 || tint != 0) {
		return color.Attr("theme") + strconv.FormatFloat(tint, 'f', 3, 64)
	}
	if len(rgb) < 6 {
		return ""
	}
	rgb = strings.ToUpper(excelize.ThemeColor(rgb[len(rgb)-6:], tint)[2:])
	if rgb == "000000" {
		return ""
	}
	return "#" + rgb
}

// looksAlike reports whether two digests differ only by a colour's rounding, which is each program's own.
func looksAlike(a, b string) bool {
	const tolerance = 3
	restA, colorA, _ := strings.Cut(a, "#")
	restB, colorB, _ := strings.Cut(b, "#")
	x, _ := hex.DecodeString(colorA)
	y, _ := hex.DecodeString(colorB)
	if restA != restB || len(x) != 3 || len(y) != 3 {
		return false
	}
	for i := range x {
		if max(x[i], y[i])-min(x[i], y[i]) > tolerance {
			return false
		}
	}
	return true
}
