package pagetest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// spoiled returns a sheet file with a word in place of one of its numbers, and that cell.
func spoiled(t *testing.T, p *project.Project) (text string, place diag.Place) {
	for _, rows := range p.Build.Tables {
		at := slices.IndexFunc(rows.Table.Columns, func(c *schema.Column) bool { return c.Type.Kind == schema.KindInt })
		if at < 0 {
			continue
		}
		place = rows.Place(0, rows.Table.Columns[at])
		if place.Sheet != "" {
			book, err := excelize.OpenFile(p.Spec.Abs(place.File))
			must(t, err)
			must(t, book.SetCellStr(place.Sheet, place.Cell(), "plenty"))
			file, err := book.WriteToBuffer()
			must(t, err)
			return file.String(), place
		}
		if place.Col == 1 {
			return edited(t, p.Spec.Abs(place.File), "\n"+rows.Written(0, rows.Table.Columns[at])+",", "\nplenty,"), place
		}
	}
	t.Fatal("the rule set has no number to spoil")
	return "", place
}

func TestAnEditAppearsAndItsFixClearsIt(t *testing.T) {
	for _, dir := range testenv.RuleSets(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			p, err := project.Load(testenv.Copy(t, dir), project.Options{})
			must(t, err)
			bad, place := spoiled(t, p)
			path := p.Spec.Abs(place.File)
			good := testenv.Read(t, path)

			page := openLive(t, p.Spec.Dir)
			page.visit(address("view", "problems"))
			page.awaitText("main", "No problems")
			saveAsExcel(t, path, bad)
			page.awaitText(".excerpt .fault", "plenty")
			page.awaitText(".detail .where", place.Cell())
			saveAsExcel(t, path, good)
			page.awaitText("main", "No problems")
		})
	}
}

func TestThePageOutlastsABrokenProjectFile(t *testing.T) {
	dir := dungeon(t)
	file := filepath.Join(dir, project.FileName)
	good := testenv.Read(t, file)
	page := openLive(t, dir)
	page.visit(address("table", "items", "q", "blade"))
	testenv.Write(t, file, edited(t, file, "price: {type: int", "price: {type: itn"))
	page.awaitText(".excerpt .fault", "itn")
	must(t, os.Remove(file))
	page.awaitText(".message", "there is no project")
	testenv.Write(t, file, good)
	page.awaitText(".tally", "1 of 10 rows")
}

func TestEditedRowsAreAsOnAFreshPage(t *testing.T) {
	dir := dungeon(t)
	items := filepath.Join(dir, "sheets", "items.csv")
	page := openLive(t, dir)
	page.visit(address("table", "items", "sort", "2"))
	for _, edit := range [][3]string{
		{"ruby,Ruby", "opal,Opal,legendary,7,,,none,,\nruby,Ruby", "11 rows"},
		{"coin,Gold Coin,common,1,,,none,,\n", "", "10 rows"},
		{"summon,bow:3,\n", "summon,bow:3,\nlast,Last,epic,1,,,none,,\n", "11 rows"},
	} {
		saveAsExcel(t, items, edited(t, items, edit[0], edit[1]))
		page.awaitText(".tally", edit[2])
	}
	patched := page.text("#grid .body")
	page.do(chromedp.Reload())
	page.await(first("#grid .body .line"))
	if page.text("#grid .body") != patched {
		t.Errorf("the rows were\n%s\nbut are\n%s", patched, page.text("#grid .body"))
	}
}

// drop lets go of a file over the page.
func (t *tab) drop(name, text string) {
	t.eval(fmt.Sprintf(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%s], %s));
		document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
	})()`, strconv.Quote(text), strconv.Quote(name)))
}

func TestDroppingASheet(t *testing.T) {
	dir := dungeon(t)
	chests := filepath.Join(dir, "sheets", "chests.csv")
	before := testenv.Read(t, chests)
	page := openLive(t, dir)
	likelier := edited(t, chests, "9000\n11,relics,item,dragon,,1000", "8000\n11,relics,item,dragon,,2000")
	page.drop("Balance - chests (1).csv", likelier)
	page.awaitText("dialog", "0.9% → 1.8% ▲")

	page.drop("export.csv", edited(t, chests, "ruby,,100", "rubby,,100"))
	page.awaitText("dialog", "Which of the project's files")
	page.eval(`[...document.querySelectorAll('dialog button')].find(choice => choice.textContent === 'sheets/chests.csv').click()`)
	page.awaitText("dialog .excerpt .fault", "rubby")
	if testenv.Read(t, chests) != before || page.count("#side .count") > 0 {
		t.Error("a dropped file changed the project")
	}
}

// BenchmarkSaveToPage times a save of a sheet of 100,000 rows until the page has
// painted that table again, beside one check. extra-ms is their difference.
func BenchmarkSaveToPage(b *testing.B) {
	b.Run("one cell", func(b *testing.B) {
		timeSaves(b, func(text string) string { return strings.Replace(text, "monster 0,", "renamed,", 1) })
	})
	b.Run("every column at both ends", func(b *testing.B) {
		timeSaves(b, func(text string) string {
			return strings.Replace(text, "\n0,monster 0,0,0,0.5", "\n-1,renamed,1,1,1", 1) + "-2,last,0,0,0\n"
		})
	})
}

func timeSaves(b *testing.B, edit func(string) string) {
	dir := hugeProject(b)
	path := filepath.Join(dir, "spawns.csv")
	versions := []string{edit(testenv.Read(b, path)), testenv.Read(b, path)}
	page := openLive(b, dir)
	page.visit(address("table", "spawns"))
	var checking, refreshing time.Duration
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		_, err := project.Load(dir, project.Options{AllEditions: true})
		must(b, err)
		checking += time.Since(start)

		page.eval(`void (window.painted = new Promise(done => new MutationObserver((_, observer) => {
			observer.disconnect();
			requestAnimationFrame(() => setTimeout(done));
		}).observe(document.body, {attributeFilter: ['data-version']})))`)
		start = time.Now()
		saveAsExcel(b, path, versions[i%2])
		page.eval("painted")
		refreshing += time.Since(start)
		page.awaitText("#row-0", []string{"renamed", "monster 0"}[i%2])
	}
	each := func(total time.Duration) float64 { return total.Seconds() * 1000 / float64(b.N) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(each(checking), "check-ms")
	b.ReportMetric(each(refreshing), "refresh-ms")
	b.ReportMetric(each(refreshing-checking), "extra-ms")
}
