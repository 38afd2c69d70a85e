package pagetest_test

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// enter focuses a control and presses Enter.
func (t *tab) enter(selector string) {
	t.Helper()
	t.await("(" + first(selector) + "?.focus(), document.activeElement === " + first(selector) + ")")
	t.press("\r")
}

func TestHeroesFromANewPlayerToAFullHall(t *testing.T) {
	page := openGame(t, "heroes", "--gm", "--db", filepath.Join(t.TempDir(), "players.db"))
	page.enter("#create-2")
	page.awaitText("#hero-1009", "in the garrison")
	page.awaitText("#gold .preview", "Hannibal")

	page.enter("#open-gold-free-1")
	page.awaitText("#haul", "Tomoe Gozen Fragment ×10")
	page.awaitText("#hero-1006.summonable", "10/10")
	page.awaitText("#gold .free", "0 free, next in 1d 23:59:")
	// The focus has outlasted the drawing, so this asks for another.
	page.press("\r")
	page.awaitText("#notice", "No free gold box is left")

	page.enter("#summon-1006")
	page.awaitText("#notice", "Tomoe Gozen joined you")
	page.await(first("#hero-1006.owned:focus")) // its button has gone
	page.enter("#exchange-1012")
	page.awaitText("#hero-1012", "1/10")
	page.enter("#guide")
	page.awaitText("#guide", "step 2 of 20")

	page.eval(first("#gm-item") + ".value = 4101")
	page.enter("#GM_AddItem")
	page.enter("#pull-1-10.primary")
	page.await("document.querySelectorAll('#haul .chip').length === 10")

	// Another client's call reaches the page as a push, and the player outlasts the page.
	token := page.eval("localStorage.getItem('heroes-token')")
	servetest.Must(t, "POST", page.url+"heroes/rpc/GM_AddAllHeroes", "", "Authorization", "Bearer "+token)
	page.awaitText("#hall h2", "15 of 15")
	page.do(chromedp.Reload(), chromedp.EmulateViewport(360, 640))
	page.awaitText("#hall h2", "15 of 15")
	if wide := page.eval("document.documentElement.scrollWidth > innerWidth"); wide != "false" {
		t.Error("the page is wider than a phone")
	}
}

func TestHeroesFollowsItsSheets(t *testing.T) {
	dir, tables := followSheets(t, "heroes")
	page := openGame(t, "heroes", tables)
	page.click("#create-1")
	page.awaitText("#tables", "Following heroes.snapshot")
	page.awaitText("#hero-1006", "0/10")
	digest := page.text("#tables .digest")
	if page.count("#gm *") != 0 {
		t.Error("there are tools without --gm")
	}

	const name = `<img src=x onerror=alert(1)>`
	enginetest.SetCell(t, dir, "heroes.xlsx#Config", "silverBoxCD", "value", "2s")
	enginetest.SetCell(t, dir, "heroes.xlsx#Heroes", "1006", "name", name)
	enginetest.SetCell(t, dir, "heroes.xlsx#Heroes", "1006", "getItemNum", "4")
	page.awaitText("#hero-1006", "0/4")
	if page.text("#hero-1006 h3") != name || page.count("img") != 0 || page.text("#tables .digest") == digest {
		t.Errorf("the page says: %s", page.text("body"))
	}
	page.click("#open-gold-free-1")
	page.click("#summon-1006.primary")
	page.awaitText("#hero-1006.owned", "spare")

	// A timer that ends makes its box ready.
	page.click("#open-silver-free-1")
	page.await(first("#open-silver-free-1.primary") + " && " + first("#silver .free") + ".textContent === '2 free'")

	testenv.Write(t, tables[len("--tables=heroes="):], "half a snapshot")
	page.awaitText("#tables .problem", "The last snapshot was not taken")
	page.click("#guide")
	page.awaitText("#guide", "step 2")
	page.awaitText("#hero-1006", name)
}

func TestScreenshotsOfHeroes(t *testing.T) {
	if !*update {
		t.Skip("with -update, this remakes the manual's screenshot")
	}
	page := openGame(t, "heroes", "--gm")
	page.do(chromedp.EmulateViewport(1200, 1240))
	page.click("#create-2")
	for _, id := range []string{"open-gold-free-1", "open-silver-free-1", "GM_AddDenar", "open-silver-denar-10.primary"} {
		page.click("#" + id)
	}
	page.await("document.querySelectorAll('#haul .chip').length > 5")
	page.eval("Promise.all(document.getAnimations().map(animation => animation.finished))")
	page.shoot("heroes", "#hall")
}
