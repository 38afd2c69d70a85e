package pagetest_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// drop lets go of files, given as names and texts in turn, over the dialog or else the page.
func (t *tab) drop(files ...string) {
	var adding strings.Builder
	for file := range slices.Chunk(files, 2) {
		fmt.Fprintf(&adding, "dataTransfer.items.add(new File([%q], %q));", file[1], file[0])
	}
	t.eval(`(() => {
		const dataTransfer = new DataTransfer(), under = document.querySelector('dialog[open]') ?? document.body;` + adding.String() + `
		under.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
	})()`)
}

// awaitStats waits for the dialog's counts of new and fixed problems, moved odds and changed rows.
func (t *tab) awaitStats(want string) {
	t.Helper()
	t.await(fmt.Sprintf(`[...document.querySelectorAll('dialog .stat > strong')].map(n => n.textContent).join(' ') === %q`, want))
}

func (t *tab) closeDialog() {
	t.Helper()
	t.click("dialog header button")
}

func TestDroppingASheet(t *testing.T) {
	dir := dungeon(t)
	chests := filepath.Join(dir, "sheets", "chests.csv")
	before := testenv.Read(t, chests)
	page := openLive(t, dir)
	page.atBothWidths(func() {
		likelier := edited(t, chests, "9000\n11,relics,item,dragon,,1000", "8000\n11,relics,item,dragon,,2000")
		page.drop("Balance - chests (1).csv", likelier)
		page.awaitText("dialog", "0.9% → 1.8% ▲")

		page.drop("export.csv", edited(t, chests, "ruby,,100", "rubby,,100"))
		page.awaitText("dialog", "Which of the project's files")
		page.eval(`[...document.querySelectorAll('dialog button')].find(choice => choice.textContent === 'sheets/chests.csv').click()`)
		page.awaitText("dialog .excerpt .fault", "rubby")
		page.awaitText("dialog .upload", "a later file stands for the same sheet")
		if got := page.text("dialog .stat"); got != "1new problem" {
			t.Errorf("the dialog counts %q", got)
		}
		page.closeDialog()

		page.drop("festival.csv", "id,prize\n14,pearl\n")
		page.awaitStats("0 0 2 1")
		page.awaitText("dialog .figures", "only in festival")
		page.closeDialog()
	})
	if testenv.Read(t, chests) != before || page.count("#side .count") > 0 {
		t.Error("a dropped file changed the project")
	}
}

func TestAChanceAndItsAverageMoveTheirOwnWays(t *testing.T) {
	page := openLive(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  drops: {source: drops.csv, columns: {item: string, weight: int, n: int}, pool: {weight: weight, outcome: item, count: n}}
-- drops.csv --
item,weight,n
gold,1,100
gem,1,1
`))
	page.atBothWidths(func() {
		page.drop("drops.csv", "item,weight,n\ngold,3,10\nore,1,1\n")
		for _, move := range []string{"gold50% → 75% ▲50 → 7.5 ▼", "orenone → 25% ▲", "gem50% → none ▼"} {
			page.awaitText("dialog .figures", move)
		}
		page.closeDialog()
	})
}

func TestTryingFilesTogetherAndAgain(t *testing.T) {
	atBothWidths(t, func(t *testing.T, width int) {
		dir := dungeon(t)
		chests, items := filepath.Join(dir, "sheets", "chests.csv"), filepath.Join(dir, "sheets", "items.csv")
		newChests := edited(t, chests, "ore,,2900", "opal,,2900")
		newItems := edited(t, items, "ruby,", "opal,Opal,epic,7,,,none,,\nruby,")
		page := openLive(t, dir).resize(width)
		page.drop("chests.csv", newChests, "items.csv", newItems)
		page.awaitStats("0 0 2 2")
		page.click(`dialog [aria-label="Leave out items.csv"]`)
		page.awaitText("dialog .excerpt .fault", "opal")

		// The name misleads.
		page.drop("levels.csv", newItems)
		page.awaitText("dialog", "missing-column")
		page.awaitSeen(".upload + .upload select")
		page.pick(".upload + .upload select", "sheets/items.csv")
		page.awaitStats("0 0 2 2")

		saveAsExcel(t, items, newItems)
		page.awaitStats("0 0 2 1")
	})
}

func TestAHiddenProblemIsNotFixed(t *testing.T) {
	dir := dungeon(t)
	chests := filepath.Join(dir, "sheets", "chests.csv")
	good := testenv.Read(t, chests)
	testenv.Write(t, chests, edited(t, chests, "ruby,,100", "ruby,,150"))
	page := openLive(t, dir)
	page.atBothWidths(func() {
		for _, c := range []struct{ text, fresh, fixed string }{
			{good, "0", "1"},
			{edited(t, chests, "ruby,,150", "ruby,,900"), "1", "0"},
			{edited(t, chests, "ore,,2900", "ore,,lots"), "1", "0"},
			{edited(t, chests, "13,crate", "13,"), "1", "0"},
			{strings.Replace(good, "pearl,,2000", "pearl,,lots", 1), "1", "1"},
			{"id,\"chest\n", "1", "0"},
		} {
			page.drop("chests.csv", c.text)
			page.await(first("dialog[open] .stats"))
			fresh, fixed := page.text("dialog .stat strong"), page.text("dialog .stat + .stat strong")
			if fresh != c.fresh || fixed != c.fixed || (page.count(".masked") == 0) != (fixed == "1") {
				t.Errorf("with\n%s\nthe dialog says %s", c.text, page.text("dialog"))
			}
			page.closeDialog()
		}
	})
}

func TestADamagedWorkbookFixesNothing(t *testing.T) {
	dir := testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
tables:
  items: {source: design.xlsx, key: id, columns: {id: int, price: int}}
`)
	book := excelize.NewFile()
	testenv.Check(t, book.SetSheetRow("Sheet1", "A1", &[]string{"id", "price"}))
	testenv.Check(t, book.SetSheetRow("Sheet1", "A2", &[]string{"1", "lots"}))
	testenv.Check(t, book.SaveAs(filepath.Join(dir, "design.xlsx")))
	page := openLive(t, dir)
	page.atBothWidths(func() {
		page.drop("design.xlsx", "PK half a download")
		page.awaitStats("1 0 ? ?")
		page.closeDialog()
	})
}
