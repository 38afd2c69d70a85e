package pagetest_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// shows waits for the elements that match, and compares their texts, joined with "|".
func (t *tab) shows(selector, want string) {
	t.Helper()
	t.await(first(selector))
	got := t.eval("[...document.querySelectorAll(" + strconv.Quote(selector) + ")].map(e => e.textContent).join('|')")
	if got != want {
		t.Errorf("at %s, %s shows\n%s\nwant\n%s", t.eval("location.hash"), selector, got, want)
	}
}

// staysInside fails if the page scrolls sideways, or a chart's text is cut off by its edge.
func (t *tab) staysInside() {
	t.Helper()
	if outside := t.eval(`[...document.querySelectorAll('.chart text')].filter(text => {
		const box = text.getBoundingClientRect(), chart = text.closest('.chart').getBoundingClientRect();
		return text.textContent && (box.left < chart.left - 1 || box.right > chart.right + 1);
	}).map(text => text.textContent)`); outside != "" || t.eval("document.documentElement.scrollWidth > innerWidth") == "true" {
		t.Errorf("at %s something lies outside: %s", t.eval("location.hash"), outside)
	}
}

func openPictures(t *testing.T) *tab {
	page, _ := openReport(t, testenv.Folder(t, testenv.Read(t, "testdata/pictures.txtar")), "")
	return page
}

func TestANestedPrizeHasItsWholeChance(t *testing.T) {
	page, _ := openReport(t, filepath.Join(testenv.Root(t), "rules", "heroes"), "")
	page.atBothWidths(func() {
		page.visit(address("table", "packages", "group", "9002"))
		// Two openings in five open the inner pool three times: 0.4 × (1 − 0.65³).
		page.awaitText(".depth-1 title", "Food: 29.02% in one opening")
		page.awaitText(".depth-1 .figure", "29.02%")
		// Beside those chances, a share says what it is.
		page.awaitText(".card + .card .depth-0 .figure", "40% a roll")
		page.staysInside()
	})
}

func TestALaddersAxesAreInItsOwnTerms(t *testing.T) {
	page := openPictures(t)
	page.atBothWidths(func() {
		for table, want := range map[string]struct{ stats, axes, second string }{
			"build": {"4|1h|1d|20h", "0s|6h|12h|18h|1d|0s|6h|12h|18h|1d", "level 2: 2h"},
			"crit":  {"4|5%|35%|15%", "0%|10%|20%|30%|40%|0%|5%|10%|15%", "level 2: 10%"},
			"tiny":  {"3|0.00001|0.00012|0.00009", "0|0.00005|0.0001|0.00015|0|0.000025|0.00005|0.000075|0.0001", "level 2: 0.00003"},
			"huge":  {"2|1|9,007,199,254,740,993|9,007,199,254,740,992", "", "level 2: 9,007,199,254,740,993"},
			"unlock": {
				"3|2026-03-01|2026-03-09|7d", "2026-03-01|2026-03-03|2026-03-05|2026-03-07|2026-03-09|0s|2d|4d|6d|8d",
				"level 2: 2026-03-08",
			},
			"opens": {
				"2|2026-03-01 01:00|2026-03-01 08:30|7h30m",
				"2026-03-01 00:00|2026-03-01 02:00|2026-03-01 04:00|2026-03-01 06:00|2026-03-01 08:00|2026-03-01 10:00|0s|2h|4h|6h|8h",
				"level 2: 2026-03-01 08:30",
			},
		} {
			page.visit(address("table", table))
			page.shows(".stat strong", want.stats)
			page.await(first(".hue-1 .tick"))
			if want.axes != "" {
				page.shows(".tick text", want.axes)
			}
			page.staysInside()
			page.eval(first(".picked [tabindex]") + ".focus()")
			page.press(kb.ArrowRight + kb.ArrowRight)
			page.awaitText(".card header", want.second)
		}
		// 1h is a sixth of the way from 0s to 6h.
		page.visit(address("table", "build"))
		page.await(first(".dot"))
		if got := page.eval(`(([zero, six]) => 6 * (zero - document.querySelector('.dot').cy.baseVal.value) / (zero - six))(
			[...document.querySelectorAll('.tick line')].map(line => line.y1.baseVal.value)).toFixed(2)`); got != "1.00" {
			t.Errorf("1h is drawn at %sh", got)
		}
	})
}

func TestBandsHaveTheirNamesAndGaps(t *testing.T) {
	page := openPictures(t)
	page.atBothWidths(func() {
		for table, want := range map[string]struct{ names, gaps string }{
			"ranks":  {"bronze|silver|gold", "No band from 0 to 499|No band from 2,000 to 2,499|No band from 4,000 up"},
			"health": {"hurt|fresh", "No band from 0% to just before 25%"},
			"events": {"春节|元宵", "No band from 2026-03-04 05:00 to just before 2026-03-10 00:00"},
			"prizes": {"Ruby|Opal", "No band for 11"},
		} {
			page.visit(address("table", table))
			page.shows(".block > text", want.names)
			page.shows(".entry a", want.names)
			page.shows(".gap title", want.gaps)
			page.staysInside()
		}
	})
}

func TestTimesAreAsTheyWereTyped(t *testing.T) {
	page := openPictures(t)
	page.atBothWidths(func() {
		for _, fragment := range []string{
			address("table", "events"), address("table", "events", "tab", "rows", "row", "0"),
			address("table", "events", "tab", "columns"),
			address("table", "sales"), address("table", "sales", "group", "2026-02-17 00:00"), address("table", "tickets"),
			address("table", "tickets", "tab", "rows", "row", "0"), address("view", "sources", "at", "0:0"),
		} {
			page.visit(fragment)
			page.awaitText("main", "2026-02-17 00:00")
			if text := page.text("main"); strings.Contains(text, ":00Z") || strings.Contains(text, "02-16") {
				t.Errorf("%s has a time in UTC: %s", fragment, text)
			}
		}
	})
}

func TestAPitysCurvesAreReadOut(t *testing.T) {
	page := openPictures(t)
	page.atBothWidths(func() {
		// The pulls hit at 10%, 10%, 40%, 70% and 100%.
		page.visit(address("table", "banners"))
		page.eval(first(".picked .hue-0[tabindex]") + ".focus()")
		page.press(strings.Repeat(kb.ArrowRight, 3))
		page.awaitText(".card header", "32.4% of players hit on pull 3, which has a chance of 40%")
		page.eval(first(".picked .hue-1[tabindex]") + ".focus()")
		page.press(strings.Repeat(kb.ArrowRight, 4))
		page.awaitText(".card:last-child header", "85.42% have hit by pull 4")
		page.shows(".hue-1 .tick text", "0%|25%|50%|75%|100%")
		page.staysInside()
	})
}

func TestALinkToAMissingGroupSaysSo(t *testing.T) {
	page := openPictures(t)
	page.atBothWidths(func() {
		for fragment, want := range map[string]string{
			address("table", "sales", "group", "gone"):  `sales has no group "gone".`,
			address("table", "build", "group", "gone"):  `build has no group "gone".`,
			address("table", "sales", "row", "99"):      "That row is not drawn",
			address("view", "sources", "at", "name:no"): "No pool gives the prize",
		} {
			page.visit(fragment)
			page.awaitText(".picked", want)
			if page.count(".picked .card, .option[aria-current]") > 0 || page.count(".option") == 0 {
				t.Errorf("%s shows another, or offers none", fragment)
			}
		}
	})
}

func TestTinySharesAreDrawn(t *testing.T) {
	var rows strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&rows, "dust,grain %d,1\n", i)
	}
	page, _ := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  drops:
    source: drops.csv
    columns: {box: string, item: string, weight: int}
    pool: {group: box, weight: weight, outcome: item, nest: item}
-- drops.csv --
box,item,weight
lottery,nothing,999999
lottery,jackpot,1
bag,dust,1
bag,coin,3
`+rows.String()), "")
	page.atBothWidths(func() {
		for group, want := range map[string]string{
			"dust":    "2,000 small entries: 100% of one roll",
			"lottery": "nothing: 99.9999% in one opening|jackpot: 0.0001% in one opening",
			"bag":     "dust: 25% of one roll|2,000 small entries|coin: 75% in one opening",
		} {
			page.visit(address("table", "drops", "group", group))
			page.shows(".block title", want)
			if page.eval(`[...document.querySelectorAll('.block rect')].every(rect => {
				const box = rect.getBoundingClientRect();
				return box.width >= 3 && box.right <= rect.closest('.chart').getBoundingClientRect().right + 0.1;
			})`) != "true" {
				t.Errorf("a block of %s cannot be seen", group)
			}
		}
	})
}

// manyBands has 50,000 bands, in groups of a size.
func manyBands(tb testing.TB, size int) string {
	var rows strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&rows, "%d,tier %d,%d,%d\n", i/size, i, i%size*10, i%size*10+9)
	}
	return testenv.Folder(tb, `
-- rulesheet.yaml --
version: 1
tables:
  tiers:
    source: tiers.csv
    columns: {league: int, name: string, from: int, to: int}
    bands: {group: league, from: from, to: to, covers: [-100000, 49]}
    severity: {bands-gap: off}
-- tiers.csv --
league,name,from,to
`+rows.String())
}

func TestManyBandsShareBlocks(t *testing.T) {
	page, _ := openReport(t, manyBands(t, 50_000), "")
	page.atBothWidths(func() {
		page.visit(address("table", "tiers"))
		page.awaitText(".card h2", "50,000 bands")
		page.shows(".gap title", "No band from -100,000 to -1")
		held := page.eval(`[...document.querySelectorAll('.block title')].reduce((sum, title) => sum + (parseInt(title.textContent) || 1), 0)`)
		if blocks := page.count(".block"); blocks > 130 || held != "50000" {
			t.Errorf("%d blocks hold %s bands", blocks, held)
		}
		page.staysInside()
	})
}

// BenchmarkOpeningBands opens a report's picture of 50,000 bands, with its JSON not yet parsed. block-ms is the browser's
// longest task, in CPU time. whole-ms is the CPU time of the page's thread from the click until the chart is painted.
func BenchmarkOpeningBands(b *testing.B) {
	for _, groups := range []int{1, 5000} {
		b.Run(fmt.Sprint("groups=", groups), func(b *testing.B) {
			page, _ := openReport(b, manyBands(b, 50_000/groups), "")
			inThreadTime := performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}
			_, err := chromedp.Call(page.ctx, performance.Enable, inThreadTime)
			testenv.Check(b, err)
			var whole, block float64
			for b.Loop() {
				page.eval("app.store.parts.delete('pictures/0')")
				page.visit(address())
				start := page.threadTime()
				block = max(block, page.longestTask(func() {
					page.eval(`(async () => {
						location.hash = '#table=tiers';
						do await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
						while (!document.querySelector('.block'));
					})()`)
				}))
				whole += page.threadTime() - start
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(block, "block-ms")
			b.ReportMetric(1000*whole/float64(b.N), "whole-ms")
		})
	}
}

// threadTime returns the seconds of CPU time that the page's thread has spent on tasks since its metrics were enabled.
func (t *tab) threadTime() float64 {
	t.Helper()
	result, err := chromedp.Call(t.ctx, performance.GetMetrics, cdp.Empty{})
	testenv.Check(t, err)
	return lists.Find(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" }).Value
}
