package pagetest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

const searched = `
-- rulesheet.yaml --
version: 1
timezone: Asia/Shanghai
enums:
  rarity: {common: {value: 1, aliases: [普通]}, epic: {value: 2, aliases: [史诗]}}
tables:
  items:
    source: items.csv
    key: id
    columns:
      id: int
      name: string
      rarity: rarity
      price: {type: "int?", from: 价格}
      drop_rate: "chance?"
      cooldown: "duration?"
      since: "datetime?"
      opens: "ref<items>?"
      parts: map<ref<items>,int>
  shop: {source: shop.csv, key: id, columns: {id: int, item: ref<items>, price: int}}
  settings: {source: settings.csv, layout: constants, columns: {starter: ref<items>, refill: duration}}
-- items.csv --
id,name,rarity,价格,drop_rate,cooldown,since,opens,parts,#why,
1,Gold Key,epic,100,1/3,2d,2026-03-01 00:00,3,,ask Mei,
2,Gold,common,99,5%,36h,2026-03-01 10:00,,3:2|1:1,,too cheap
3,Old Chest (ＸＬ),史诗,1500,,90s,2026-03-02 01:00,,,,
4,Key,common,100.5,,,,,,,
-- shop.csv --
id,item,price
1,1,300
2,4,20
-- settings.csv --
name,value
starter,1
refill,5m
`

func TestSearchingATable(t *testing.T) {
	dir := testenv.Folder(t, searched)
	atBothWidths(t, func(t *testing.T, width int) {
		var page *tab
		if width == 768 {
			page, _ = openReport(t, dir, "")
		} else {
			page = openLive(t, dir)
		}
		page.resize(width)
		page.visit(address("table", "items"))
		for query, want := range map[string]string{
			"name=Gold Key": "1", `name="gold"`: "2", "name=Gold Key price>5": "1", "name=gold common": "2", "name:gold": "1 2",
			"name!=Gold Key": "2 3 4", "name：key": "1 4", "(xl)": "1 2 3", "chest": "1 2 3", "opens=Old Chest (XL)": "1",
			"parts=gold key": "2", "3:2": "2", "mei": "1", "why:mei": "1", "cheap": "2", `"key gold"`: "",
			"price>=100": "1 3", "price ≥ １００": "1 3", "价格＜１，５００": "1 2", "price=": "", "cooldown=": "4", "price=100.5": "4",
			"Drop Rate>33.3333333333333333%": "1", "drop_rate=2/6": "1", "cooldown>36h": "1", "cooldown>=1 day 12 hours gold": "1 2",
			"cooldown<91": "3", "since=2026-03-01": "1 2", "since>2026/3/1 0:00": "2 3", "since=2026-03-01T17:00Z": "3",
			"rarity=史诗": "1 3", "普通": "2 4", "rarity>common key": "1",
		} {
			page.search(query)
			page.await(fmt.Sprintf(`[...document.querySelectorAll('#grid [data-row]')].map(row => 1 + Number(row.dataset.row)).join(' ')
				=== %q && !document.querySelector('.misread') /* %s */`, want, query))
		}
		for query, want := range map[string]string{
			"price>lots": `"lots" is not a number`, "price>": "Type a value", "drop_rate>5": "is not a chance", "name>a": "has no order",
			"cooldown>1m1h": "is not a duration", "since>2026-02-30": "is not a date", "rarity=rare": "common, epic",
			"prize>5": `No column is called "prize"`, ">5": "name of a column first",
			"cooldown>1 week": `compared with "1", and "week" was searched for as text`, "price>5 and price<500": `"and" was searched`,
		} {
			page.search(query)
			page.awaitText(".misread", want)
		}
		page.awaitSeen(".misread span")
	})
}

func TestSearchingAllTables(t *testing.T) {
	page, _ := openReport(t, testenv.Folder(t, searched), "")
	page.atBothWidths(func() {
		page.visit("")
		page.press("/")
		page.await("document.activeElement.id === 'search'")
		page.search("gold key")
		page.awaitText(".tally", "4 rows in 3 tables")
		page.search("refill")
		page.awaitText(".picked .chips", "settings.refill")
		page.search("prize>=100")
		page.awaitText(".misread", "prize")
		page.search("price>=100")
		page.awaitText(".tally", "3 rows in 2 tables")
		page.awaitSeen(".hits .cell-change")
		page.click(".card + .card .all")
		page.awaitText(".tally", "1 of 2 rows")
	})
}

// Each column's values lie close together, some closer than floats can tell, and are typed in several ways.
var closeValues = []struct {
	kind   string
	values []string
}{
	{"int", []string{"9007199254740992", "9007199254740993", "-9007199254740993", "-9007199254740992", "0", "1,000", "1000", "1e3"}},
	{"uint64", []string{"18446744073709551615", "18446744073709551614", "7"}},
	{"decimal", []string{"0.1", "10%", "0.100000000000000001", "-0.100000000000000001", "-0.1", "0.00000001", "1.50", "150%", "0"}},
	{"float", []string{"0.1", "0.30000000000000004", "0.3", "1e-7", "1e21", "-2.5", "30%", "0"}},
	{"chance, scale: 10000", []string{"1/3", "33.3333333333333333%", "2/6", "1250", "12.5%", "125‰", "1/8", "0", "100%"}},
	{"duration, unit: m", []string{"90", "1h30m", "01:30:00", "1.5 hours", "5400.000000001s", "36h", "1天12小时", "-1s", "0", "250ms"}},
	{"date", []string{"2026-03-04", "2026/3/4", "2026年3月5日", "1999-12-31", "2026.10.1"}},
	{"datetime", []string{
		"2026-03-04 18:30", "2026-03-04T17:30:00Z", "2026-03-04 18:30:00.000000001", "2026/3/4 9:05", "2026-03-05 02:30+09:00",
		"2026-10-25T02:30:00+02:00", "2026-10-25T02:10:00+01:00", "2026-10-25 03:00",
	}},
	{"rarity", []string{"low", "HIGH", "高", "mid", "5"}},
	{"bool", []string{"true", "no", "是", "0"}},
}

func TestComparisonsAgreeWithTheModel(t *testing.T) {
	random := rand.New(rand.NewPCG(22, 1))
	var columns, sheet []string
	sheet = append(sheet, "id")
	for i, c := range closeValues {
		columns = append(columns, fmt.Sprintf("c%d: {type: %s}", i, c.kind))
		sheet[0] += fmt.Sprintf(",c%d", i)
	}
	for row := range 60 {
		line := strconv.Itoa(row)
		for _, c := range closeValues {
			line += `,"` + append(slices.Clip(c.values), "", "bad")[random.IntN(len(c.values)+2)] + `"`
		}
		sheet = append(sheet, line)
	}
	page, p := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
timezone: Europe/Berlin
decimal: "."
enums:
  rarity: {high: {value: 9, aliases: [高]}, low: 1, mid: 5}
tables:
  t: {source: t.csv, columns: {`+strings.Join(columns, ", ")+`, id: int}}
-- t.csv --
`+strings.Join(sheet, "\n")+"\n"), "")
	rows := p.Build.Tables[0]
	wants := map[string][]int{}
	for i, c := range closeValues {
		column := rows.Table.Columns[i]
		for _, text := range c.values {
			bound, err := column.Type.ParseText(text, rows.Table.Reading)
			testenv.Check(t, err)
			for operator, orders := range map[string][]int{"<": {-1}, "<=": {-1, 0}, "=": {0}, ">=": {0, 1}, ">": {1}} {
				wants[column.Name+operator+text] = rowsInOrder(rows, column, bound, orders)
			}
		}
	}
	for query, found := range page.searchEach(slices.Collect(maps.Keys(wants))) {
		if found.Said != "" || !slices.Equal(found.Rows, wants[query]) {
			t.Errorf("%s finds %v, not %v", query, found, wants[query])
		}
	}

	// A cell takes more spellings than a search. The page must read one as the model does, or say that it has not.
	for column, texts := range map[string][]string{
		"c0": {"+1000", "01000", "1000.0", "1 000", "1'000", "1_000", "1E3", "−1", "1,00", "0x10"},
		"c2": {".1", "10 %", "100‰", "1e-1", "0,1", "1.5E0"},
		"c4": {"12.5 %", "1 / 8", "1250.0", "0.125", "1,250", "1:8"},
		"c5": {"1 hour 30 minutes", "1H30M", "90 min", "1h 30m", "1.5h", "1:30:00", "30m1h", "1 week", "1 day", "250 ms", "1小时30分"},
		"c6": {"4 Mar 2026", "Mar 4, 2026", "20260304", "25/03/2026", "2026-03-04 00:00", "2026 年 3 月 4 日"},
		"c7": {"2026-03-04 6:30 PM", "2026-03-04 18:30 +0100", "2026-03-04 17:30 UTC", "2026-03-04 18:30:00 +01:00", "2026年3月4日 18:30"},
	} {
		c := rows.Table.Column(column)
		for query, found := range page.searchEach(lists.Map(texts, func(text string) string { return column + "<=" + text })) {
			bound, err := c.Type.ParseText(strings.TrimPrefix(query, column+"<="), rows.Table.Reading)
			if err == nil && found.Said == "" && !slices.Equal(found.Rows, rowsInOrder(rows, c, bound, []int{-1, 0})) {
				t.Errorf("%s finds %v, in silence", query, found.Rows)
			}
		}
	}

	page.atBothWidths(func() {
		page.visit(address("table", "t"))
		for i, c := range closeValues {
			query := fmt.Sprintf("c%d>=%s", i, c.values[1])
			page.search(query)
			page.await(fmt.Sprintf("grid.ariaRowCount == %d && grid.querySelector('[data-row]').dataset.row == %d",
				len(wants[query])+1, wants[query][0]))
		}
	})
}

// searchResult is the rows of the first table that a query finds, and what the page says of the query.
type searchResult struct {
	Rows []int
	Said string
}

func (t *tab) searchEach(queries []string) (results map[string]searchResult) {
	t.Helper()
	list, _ := json.Marshal(queries)
	testenv.Check(t, json.Unmarshal([]byte(t.eval(`(async () => {
		const cells = await Cells.of(app.store, await app.store.table(0)), results = {};
		for (const query of `+string(list)+`) {
			const {rows, mistake, doubt, spare} = await new Search(query).run(cells, cells.table.allRows());
			results[query] = {rows, said: mistake ?? doubt ?? spare};
		}
		return JSON.stringify(results);
	})()`)), &results))
	return results
}

func TestACommaIsNotGuessedAt(t *testing.T) {
	page, _ := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, columns: {id: int, mass: decimal}}
-- items.csv --
id;mass
1;0,5
2;1,500
3;1500
`), "")
	page.atBothWidths(func() {
		page.visit(address("table", "items", "q", "mass>=1,500"))
		page.awaitText(".misread", "such as 1500 or 0.25")
		page.search("mass>=1.5")
		page.awaitText(".tally", "2 of 3 rows")
	})
}

func rowsInOrder(rows *schema.Rows, c *schema.Column, bound schema.Value, orders []int) (found []int) {
	for row := range rows.Len() {
		if value := rows.At(row, c); value.IsSet() && slices.Contains(orders, c.Type.Compare(value, bound)) {
			found = append(found, row)
		}
	}
	return found
}

// BenchmarkTyping types into a table of 50,000 rows that is sorted by a text. block-ms is the browser's longest task, in
// CPU time, which a busy machine does not stretch. key-ms is the page's CPU time from a key to its painted rows.
func BenchmarkTyping(b *testing.B) {
	var rows strings.Builder
	for id := range 50_000 {
		fmt.Fprintf(&rows, "%d,monster %d,%d,%d.5,%ds,seen in test %d\n", id, id*7%50_000, id*3%50_000, id%1000, id, id%300)
	}
	page, _ := openReport(b, testenv.Folder(b, `
-- rulesheet.yaml --
version: 1
tables:
  spawns: {source: spawns.csv, key: id, columns: {id: int, name: string, next: ref<spawns>, speed: decimal, wait: duration}}
-- spawns.csv --
id,name,next,speed,wait,#note
`+rows.String()), "")
	page.visit(address("table", "spawns", "sort", "1"))
	inThreadTime := performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}
	_, err := chromedp.Call(page.ctx, performance.Enable, inThreadTime)
	testenv.Check(b, err)
	var keys float64
	start := page.threadTime()
	block := page.longestTask(func() {
		for b.Loop() {
			for _, query := range []string{"monster 123", "test 29 speed>=99.5", "wait>1h30m", "nowhere"} {
				for length := range len(query) {
					page.eval(fmt.Sprintf(paintedSearch, query[:length+1]))
					keys++
				}
			}
		}
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(block, "block-ms")
	b.ReportMetric(1000*(page.threadTime()-start)/keys, "key-ms")
}

// paintedSearch puts a query in the box, and waits until its rows are painted.
const paintedSearch = `new Promise(painted => {
	new MutationObserver((_, seen) => {
		seen.disconnect();
		requestAnimationFrame(() => setTimeout(painted));
	}).observe(document.querySelector('.tally'), {childList: true});
	setTimeout(() => (search.value = %q, search.dispatchEvent(new Event('input'))));
})`

// longestTask traces some work, and returns the most milliseconds of CPU that one of the browser's tasks took.
func (t *tab) longestTask(work func()) (longest float64) {
	ctx, stop := context.WithCancel(t.ctx)
	defer stop()
	complete := make(chan struct{})
	testenv.Check(t, chromedp.Listen(ctx, func(event any) {
		switch e := event.(type) {
		case *tracing.EventDataCollected:
			for _, value := range e.Value {
				var task struct{ Tdur float64 }
				if json.Unmarshal(value, &task) == nil {
					longest = max(longest, task.Tdur/1000)
				}
			}
		case *tracing.EventTracingComplete:
			close(complete)
		}
	}))
	config := &tracing.TraceConfig{IncludedCategories: []string{"toplevel"}, ExcludedCategories: []string{"*"}}
	_, err := chromedp.Call(ctx, tracing.Start, tracing.StartParams{TraceConfig: config})
	testenv.Check(t, err)
	work()
	_, err = chromedp.Call(ctx, tracing.End, cdp.Empty{})
	testenv.Check(t, err)
	<-complete
	return longest
}
