package pagetest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func TestTextsAreShownBesideTheirTranslations(t *testing.T) {
	page, _ := openReport(t, testenv.Folder(t, testenv.Read(t, "testdata/texts.txtar")), "")
	page.atBothWidths(func() {
		page.visit(address())
		page.shows(".languages .tile", "de42%3 of 7 · 2 to review · 2 faulty|ko20%1 of 5 · 4 missing|fr50%1 of 2 · 1 missing")

		page.visit(address("view", "texts"))
		page.shows(".text .context", "items/1/name|items/1/tips|items/1/tips|items/2/name|items/3/name|menu/play|menu/loot")
		page.shows(".text:first-child :is(.source, dt, dd)", "Axe|de|<input> Axt|ko|도끼")
		page.awaitSeen(".text dd")
		page.staysInside()

		page.click("#language-de")
		page.await(first("#language-de[aria-current]"))
		page.pick("#texts-state", "review")
		page.awaitText(".tally", "1 to 2 of 2 texts")
		page.shows(".text dd", `FuzzyWirf sie|OutdatedBogenIt was made for "Bow".`)
		page.search("BOGEN")
		page.awaitText(".tally", "of 1 text")
		page.shows(".text .source", "Long Bow")

		page.visit(address("view", "texts", "state", "missing", "in", "menu"))
		page.shows(".text :is(.source, dt, .tag)", "%s found %d|de|fr|Missing")
		page.awaitText(".text .callout", "filled in the source's order")

		// A fault in a PO file leads to its lines, and from there to its row.
		page.visit(address("view", "texts", "state", "faulty"))
		page.click(".text .callout")
		page.shows(".detail .where", "texts/de.poline 17")
		page.shows(".excerpt td", `msgctxt "items/2/name"|msgid ""|"{0} arrows"|msgstr ""|"Ein Bündel "|"Pfeile"`)
		page.shows(".excerpt .fault", `msgstr ""|"Ein Bündel "|"Pfeile"`)
		page.staysInside()
		page.click(".detail footer a")
		page.shows(".grid .sought.error", "{0} arrows")
		page.shows(".drawer .text :is(.source, bdi, .tag)", "{0} arrows|Ein Bündel Pfeile|Missing")
	})
}

func TestTheLivePageFollowsAndTriesPOFiles(t *testing.T) {
	dir := testenv.Folder(t, testenv.Read(t, "testdata/texts.txtar"))
	german := filepath.Join(dir, "texts", "de.po")
	mended := edited(t, german, "Ein Bündel", "{0}")
	page := openLive(t, dir)
	page.visit(address("view", "texts", "language", "de", "q", "arrows"))
	page.drop("de (1).po", mended)
	page.awaitStats("0 1 0 0")
	page.click("dialog header button")

	testenv.Write(t, german, mended)
	page.awaitText("#language-de", "4 of 7 · 2 to review · 1 faulty")
	page.shows(".text dd", "{0} Pfeile")

	testenv.Write(t, german, strings.Replace(mended, `"Bogen"`, `"Bogen`, 1))
	page.awaitText("#language-de", "5 unreadable")
	page.shows(".text dd", "Unreadable")
	page.visit(address("view", "problems", "code", "read"))
	page.shows(".excerpt .fault", `msgstr "Bogen`)
}

// manyTexts returns a project with PO files, in which the first language lacks every thousandth text.
func manyTexts(tb testing.TB, rows int, languages ...string) string {
	dir := testenv.Folder(tb, `
-- rulesheet.yaml --
version: 1
languages: {source: en, others: [`+strings.Join(languages, ", ")+`]}
tables: {t: {source: t.csv, key: id, columns: {id: int, name: {type: string, translate: true}}}}
`)
	sheet := []byte("id,name\n")
	for row := range rows {
		sheet = fmt.Appendf(sheet, "%d,A sturdy blade of the north %[1]d\n", row)
	}
	testenv.Write(tb, filepath.Join(dir, "t.csv"), string(sheet))
	for i, language := range languages {
		var file []byte
		for row := range rows {
			if i > 0 || row%1000 != 999 {
				file = fmt.Appendf(file, "msgctxt \"t/%d/name\"\nmsgid \"A sturdy blade of the north %[1]d\"\n", row)
				file = fmt.Appendf(file, "msgstr \"Eine kräftige Klinge des Nordens %s-%d\"\n\n", language, row)
			}
		}
		testenv.Write(tb, filepath.Join(dir, "texts", language+".po"), string(file))
	}
	return dir
}

func TestManyTextsAreReadAsTheyAreShown(t *testing.T) {
	page := openLive(t, manyTexts(t, 2010, "de", "ko"))
	page.visit(address("view", "texts"))
	page.shows("#language-de .share", "99%")
	page.click("#next")
	page.awaitText(".tally", "31 to 60 of 2,010 texts")
	page.shows(".text:first-child bdi", "Eine kräftige Klinge des Nordens de-30|Eine kräftige Klinge des Nordens ko-30")
	if read := page.eval(`[...app.store.parts.keys()].filter(name => name.startsWith('texts'))`); read != "texts/0,texts/0/0" {
		t.Errorf("the page has read %s", read)
	}
	page.search("ko-2009")
	page.awaitText(".tally", "of 1 text")
	page.shows(".text .context", "t/2009/name")
	page.visit(address("view", "texts", "state", "missing"))
	page.shows(".text .context", "t/999/name|t/1999/name")
}

// BenchmarkTranslations opens a report's 100,000 texts in 10 languages, and searches them for the first time.
func BenchmarkTranslations(b *testing.B) {
	page, _ := openReport(b, manyTexts(b, 100_000, strings.Fields("de fr es it pl ru ja ko zh tr")...), "")
	inCPUTime := performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}
	_, err := chromedp.Call(page.ctx, performance.Enable, inCPUTime)
	testenv.Check(b, err)
	start := page.threadTime()
	page.visit(address("view", "texts"))
	opened := page.threadTime()
	block := page.longestTask(func() { page.eval(fmt.Sprintf(paintedSearch, "ko-99999")) })
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*(opened-start), "open-ms")
	b.ReportMetric(1000*(page.threadTime()-opened), "search-ms")
	b.ReportMetric(block, "block-ms")
}
