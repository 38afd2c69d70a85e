package pagetest_test

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

func address(pairs ...string) string {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Set(pairs[i], pairs[i+1])
	}
	return "#" + values.Encode()
}

func (t *tab) routed(name string) string {
	return t.eval("new URLSearchParams(location.hash.slice(1)).get(" + strconv.Quote(name) + ")")
}

func TestRuleSetReports(t *testing.T) {
	for _, dir := range testenv.RuleSets(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			page, p := openReport(t, dir, "")
			page.awaitText(".verdict", "No errors")
			for _, table := range p.Spec.Tables {
				page.visit(address("table", table.Name))
				page.awaitText("h1", table.Name)
				page.await(first("main .line .gutter, main .figures td, main .chart path"))
			}
			followARef(page, p.Build)
			drillIntoAPool(page, p.Build)
		})
	}
}

// followARef goes from a row to the one that it refers to, which must list it in turn.
func followARef(page *tab, build *schema.Build) {
	for _, rows := range build.Tables {
		for _, c := range rows.Table.Columns {
			ref := c.Type.Ref
			if ref == nil || len(ref.Targets) != 1 || !ref.Targets[0].IsKey() || rows.Table.Constants || !rows.At(0, c).IsSet() {
				continue
			}
			target := c.Type.Ref.Targets[0].Table
			want, _ := build.Rows(target).Find(rows.At(0, c))
			page.visit(address("table", rows.Table.Name, "tab", "rows"))
			page.click(fmt.Sprintf("#row-0 > :nth-child(%d) a", c.Index+2))
			page.awaitText(".drawer", rows.Table.Name+"."+c.Name)
			if page.text("h1") != target.Name || page.count(fmt.Sprintf("#row-%d[aria-selected]", want)) != 1 {
				page.Errorf("%s.%s led to %s", rows.Table.Name, c.Name, page.eval("location.hash"))
			}
			return
		}
	}
	page.Error("the rule set has no ref to follow")
}

// drillIntoAPool opens a nested group; or, where nothing nests, a prize. A game may have no pool.
func drillIntoAPool(page *tab, build *schema.Build) {
	var pools []*odds.NamedPool
	for _, table := range build.Spec.Tables {
		if table.Pool != nil {
			pools = append(pools, odds.New(build, nil).Pool(table))
		}
	}
	for _, pool := range pools {
		for i := range pool.Groups {
			for _, entry := range pool.Groups[i].All() {
				if entry.Kind != odds.Nested {
					continue
				}
				outer, _ := pool.GroupName(i)
				inner, _ := pool.GroupName(entry.Nest)
				page.visit(address("table", pool.Rows.Table.Name, "tab", "pool", "group", outer))
				page.click(".drill")
				page.await(first(".crumbs a") + " && " + first(".chart .block"))
				if page.routed("group") != inner || page.routed("path") != outer {
					page.Errorf("drilling from %s into %s led to %s", outer, inner, page.eval("location.hash"))
				}
				return
			}
		}
	}
	if len(pools) == 0 {
		return
	}
	page.visit(address("table", pools[0].Rows.Table.Name, "tab", "pool"))
	page.click(".entry a")
	page.awaitText(".drawer", "Where it comes from")
}

func TestEachPictureHasItsFigures(t *testing.T) {
	page, _ := openReport(t, dungeon(t), "")
	for table, want := range map[string][]string{
		"chests":  {"Dragon Fang", "0.9%", "111"},
		"levels":  {"8,800", "2,100"},
		"leagues": {"Master", "open"},
		"forge":   {"4.05%", "67.5%"},
		"banners": {"1.605%", "62.3"},
	} {
		page.visit(address("table", table))
		page.await(first("main .chart rect, main .chart path, main .funnel"))
		for _, words := range want {
			page.awaitText(".picked", words)
		}
	}
	page.visit(address("table", "levels"))
	page.eval(first(".picked [tabindex]") + ".focus()")
	page.press(kb.ArrowRight + kb.ArrowRight)
	page.awaitText(".card header", "level 2: 100")
}

func TestWhereAnItemComesFrom(t *testing.T) {
	page, _ := openReport(t, dungeon(t), "")
	page.visit(address("view", "sources"))
	page.press("/")
	// The driver types the character even though the page took the key.
	page.eval("document.activeElement.select()")
	page.press("ruby")
	page.click(".picker-list a")
	page.awaitText(".crumbs", "Ruby")
	if got := page.eval(`[...document.querySelectorAll('tbody strong')].map(cell => cell.textContent)`); got != "80%,20%,1%" {
		t.Errorf("the chances of a ruby are %s", got)
	}
}

func TestAPrizeThatIsAnotherTablesGroup(t *testing.T) {
	page, _ := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  gems: {source: gems.csv, key: name, columns: {name: string, kind: int, weight: int}, pool: {group: kind, weight: weight}}
  boxes: {source: boxes.csv, columns: {kind: ref<gems.kind>, weight: int}, pool: {outcome: kind, weight: weight}}
-- gems.csv --
name,kind,weight
ruby,1,1
opal,1,3
jade,2,1
-- boxes.csv --
kind,weight
2,3
1,2
`), "")
	page.visit(address("table", "boxes"))
	page.click(".onward")
	page.awaitText(".picked", "jade")
	page.visit(address("view", "sources"))
	// The first prize is the ruby, which is a quarter of a group that two boxes in five give.
	page.awaitText(".picked", "2 sources")
	page.awaitText(".picked tbody tr:last-child", "10%")
}

func TestAnEditionHasItsRowsAndPatches(t *testing.T) {
	page, _ := openReport(t, dungeon(t), "festival")
	page.visit(address("table", "chests", "group", "crate"))
	page.awaitText(".picked", "Festival Lantern")
	// The ref is in a union's struct.
	page.visit(address("table", "items", "row", "8"))
	page.awaitText(".drawer", "items.args")
}

func TestWalkingThroughProblems(t *testing.T) {
	page, p := openReport(t, testenv.Shared(t, "cases", "pipeline", "pokeapi-strict"), "")
	page.click(".verdict a")
	page.awaitText("h1", "87 errors")
	seen := strings.Split(page.eval(`Array.from({length: 87}, () => {
		const texts = ['.position', '.detail .where strong', '.message'].map(part => document.querySelector(part).textContent);
		const faults = document.querySelectorAll('.excerpt .fault').length;
		document.getElementById('next').click();
		return [...texts, faults].join('|');
	}).join('\n')`), "\n")
	for i, d := range p.Diagnostics {
		want := fmt.Sprintf("%d of 87|%s|%s|1", i+1, d.Cell(), strings.ReplaceAll(d.Message, "`", ""))
		if seen[i] != want {
			t.Fatalf("the page shows %s, want %s", seen[i], want)
		}
	}
	page.press("kkj")
	page.awaitText(".position", "86 of 87")
	page.click("#kind-pool-total")
	page.awaitText(".position", "1 of 86")
	page.click(".detail footer a:last-child")
	page.awaitText(".crumbs", p.Diagnostics[0].Subject)
}

// hugeProject has one table of 100,000 rows, each with a ref.
func hugeProject(tb testing.TB) string {
	var rows strings.Builder
	for id := range 100_000 {
		fmt.Fprintf(&rows, "%d,monster %d,%d,%d,%d.5\n", id, id*7%100_000, id%2, id%97, id%1000)
	}
	return testenv.Folder(tb, `
-- rulesheet.yaml --
version: 1
tables:
  zones: {source: zones.csv, key: id, columns: {id: int, name: string}}
  spawns: {source: spawns.csv, key: id, columns: {id: int, name: string, zone: ref<zones>, level: int, speed: decimal}}
-- zones.csv --
id,name
0,Swamp
1,Peak
-- spawns.csv --
id,name,zone,level,speed
`+rows.String())
}

func TestAHugeTableDrawsOnlyWhatIsInSight(t *testing.T) {
	page, _ := openReport(t, hugeProject(t), "")
	page.visit(address("table", "spawns"))
	page.eval(first("#grid") + ".scrollTo(0, 1e9)")
	page.awaitText("#row-99999", "Peak")
	if drawn := page.count(".line"); drawn > 60 {
		t.Errorf("%d rows are drawn", drawn)
	}
	page.eval("(search.value = 'level=96 speed>999', search.dispatchEvent(new Event('input')))")
	page.awaitText(".tally", "1 of 100,000 rows")
	page.eval("(search.value = '', search.dispatchEvent(new Event('input')))")
	page.click("#sort-4")
	page.click("#sort-4")
	page.eval(first("#grid") + ".focus()")
	page.press(kb.ArrowDown)
	page.awaitText(".drawer", "999.5")
	page.press(kb.Escape)
	page.await(first(".drawer[hidden]"))
}

func TestACellsTextStaysText(t *testing.T) {
	const markup = `</script><script>document.title='run'</script><img src=x onerror=alert(1)><!--{script}`
	page, _ := openReport(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  notes: {source: notes.csv, key: name, columns: {name: string, weight: int, size: int}, pool: {weight: weight}}
-- notes.csv --
name,weight,size
`+markup+`,1,<b>big</b>
`), "")
	for _, fragment := range []string{
		address("table", "notes"), address("table", "notes", "tab", "rows", "row", "0"),
		address("view", "problems"), address("view", "sources"),
	} {
		page.visit(fragment)
		page.awaitText("main", markup)
		if page.count("img, b, main script") > 0 || page.eval("document.title") == "run" {
			t.Errorf("at %s a cell became markup", fragment)
		}
	}
}

func TestNarrowAndDark(t *testing.T) {
	page, _ := openReport(t, dungeon(t), "")
	page.do(chromedp.EmulateViewport(360, 700))
	for _, table := range []string{"items", "chests", "levels", "leagues", "forge", "banners", "settings"} {
		page.visit(address("table", table))
		if width := page.eval("document.documentElement.scrollWidth"); width != "360" {
			t.Errorf("%s makes the page %s pixels wide", table, width)
		}
	}
	const background = "getComputedStyle(document.body).backgroundColor"
	before := page.eval(background)
	page.click("button.menu")
	page.await(first("#side nav") + ".clientHeight > 0")
	page.click("#theme")
	if page.eval(background) == before {
		t.Error("the theme did not change")
	}
	page.eval("localStorage.clear()")
}
