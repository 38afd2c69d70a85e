package pagetest_test

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var update = flag.Bool("update", false, "remake the manual's screenshots")

func TestScreenshots(t *testing.T) {
	if !*update {
		t.Skip("with -update, this remakes the manual's screenshots")
	}
	dir := dungeon(t)
	chests := filepath.Join(dir, "sheets", "chests.csv")
	page := openLive(t, dir)
	page.do(chromedp.EmulateViewport(1120, 640))

	page.visit(address("table", "chests"))
	page.shoot("pool", ".chart .block")
	page.click("#theme")
	page.visit(address("table", "items", "row", "3"))
	page.shoot("row", ".drawer .sources")
	page.click("#theme")
	page.drop("chests (1).csv", edited(t, chests, "9000\n11,relics,item,dragon,,1000", "8000\n11,relics,item,dragon,,2000"))
	page.shoot("preview", "dialog .up")
	page.click("dialog header button")

	saveAsExcel(t, chests, edited(t, chests,
		"bow,,2500\n9,weapons,chest,relics,,3000\n10,relics,item,flame",
		"bow,,2550\n9,weapons,chest,relics,,3000\n10,relics,item,flaem"))
	page.visit(address("view", "problems"))
	page.shoot("problem", ".excerpt .related")
}

// shoot saves a picture for the manual, once an element is there.
func (t *tab) shoot(name, selector string) {
	t.await(first(selector))
	t.eval("(document.activeElement.blur(), " + first("#notice") + ".replaceChildren())")
	shot, err := png.Decode(bytes.NewReader(run(t, chromedp.CaptureScreenshot())))
	testenv.Check(t, err)
	var file bytes.Buffer
	testenv.Check(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, paletted(shot)))
	testenv.Write(t, filepath.Join(testenv.Root(t), "docs", "images", name+".png"), file.String())
}

// paletted keeps a picture's commonest colours, which makes its file a third of the size.
func paletted(shot image.Image) image.Image {
	counts := map[color.RGBA]int{}
	for y := range shot.Bounds().Dy() {
		for x := range shot.Bounds().Dx() {
			counts[color.RGBAModel.Convert(shot.At(x, y)).(color.RGBA)]++
		}
	}
	number := func(c color.RGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], number(a)-number(b))
	})
	small := image.NewPaletted(shot.Bounds(), nil)
	for _, c := range commonest[:min(len(commonest), 256)] {
		small.Palette = append(small.Palette, c)
	}
	draw.Draw(small, small.Rect, shot, image.Point{}, draw.Src)
	return small
}
