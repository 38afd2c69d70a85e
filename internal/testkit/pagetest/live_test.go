package pagetest_test

import (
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
			testenv.Check(t, err)
			testenv.Check(t, book.SetCellStr(place.Sheet, place.Cell(), "plenty"))
			file, err := book.WriteToBuffer()
			testenv.Check(t, err)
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
			testenv.Check(t, err)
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
	page.visit(address("table", "items", "q", "name:blade"))
	testenv.Write(t, file, edited(t, file, "price: {type: int", "price: {type: itn"))
	page.awaitText(".excerpt .fault", "itn")
	testenv.Check(t, os.Remove(file))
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

func TestAStoppedServerIsNoAllClear(t *testing.T) {
	atBothWidths(t, func(t *testing.T, width int) {
		dir := dungeon(t)
		at, stop := startServer(t, dir, "127.0.0.1:0")
		page := open(t, "http://"+at+"/").resize(width)
		const colour = "getComputedStyle(document.querySelector('.verdict strong')).color"
		green := page.eval(colour)
		stop()
		page.awaitSeen("#offline span")
		page.awaitSeen(".verdict .if-offline")
		if page.eval(colour) == green || !strings.HasPrefix(page.eval("document.title"), "(Offline)") {
			t.Errorf("the verdict is %s, under the title %s", page.eval(colour), page.eval("document.title"))
		}
		startServer(t, dir, at)
		page.awaitText(".toast", "Connected again. No errors.")
		page.await(first("#offline[hidden]") + " && " + colour + " === " + strconv.Quote(green))

		testenv.Check(t, os.Remove(filepath.Join(dir, "sheets", "forge.csv")))
		page.awaitText(".toast", "sheets/forge.csv can no longer be found. 1 error.")
		// The browser logs each failed connection.
		page.do(chromedp.Navigate("data:,"))
		page.mu.Lock()
		defer page.mu.Unlock()
		page.faults = slices.DeleteFunc(page.faults, func(fault string) bool { return strings.Contains(fault, "net::ERR_") })
	})
}

func TestExcelsSaveIsOneSave(t *testing.T) { atBothWidths(t, saveSlowlyAsExcel) }

func saveSlowlyAsExcel(t *testing.T, width int) {
	dir := dungeon(t)
	sheets := filepath.Join(dir, "sheets")
	items := filepath.Join(sheets, "items.csv")
	page := openLive(t, dir).resize(width)
	page.visit(address("table", "items", "row", "3"))
	page.shows(".drawer .sources .number", "80%|20%|1%")
	page.eval(`void (window.told = [], new MutationObserver(changes => told.push(...changes.flatMap(change =>
		[...change.addedNodes].map(toast => toast.textContent)))).observe(notice, {childList: true}))`)

	// The pauses are the save's own, and long enough for the server to look in on each state.
	const pause = 80 * time.Millisecond
	testenv.Write(t, filepath.Join(sheets, "~$items.csv"), "lock")
	testenv.Write(t, filepath.Join(sheets, "8C3F1A20"), edited(t, items, "coin,Gold", "opal,Opal,epic,7,,,none,,\ncoin,Gold"))
	start := time.Now()
	testenv.Check(t, os.Rename(items, filepath.Join(sheets, "5D0E77B1.tmp")))
	time.Sleep(pause)
	// Like a file that Windows has locked, this is there and cannot be read. Permissions would not stop root.
	testenv.Check(t, os.Mkdir(items, 0o777))
	time.Sleep(pause)
	testenv.Check(t, os.Remove(items))
	testenv.Check(t, os.Rename(filepath.Join(sheets, "8C3F1A20"), items))
	took := time.Since(start)
	testenv.Check(t, os.Remove(filepath.Join(sheets, "5D0E77B1.tmp")))
	testenv.Check(t, os.Remove(filepath.Join(sheets, "~$items.csv")))

	const saved = "Saved sheets/items.csv. No errors."
	page.await("told.includes(" + strconv.Quote(saved) + ")")
	page.awaitText(".tally", "11 rows")
	// On a busy machine the save may outlast the server's patience.
	if took < 700*time.Millisecond {
		page.awaitText(".drawer h2", "Ruby")
		page.shows(".drawer .sources .number", "80%|20%|1%")
		if told := page.eval("told[0]"); told != saved {
			t.Errorf("in the middle of the save the page said: %s", told)
		}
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
		testenv.Check(b, err)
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
