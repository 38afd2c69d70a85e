package pagetest_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// still turns a game's animations off, as a player's own setting does.
func (t *tab) still() *tab {
	t.Helper()
	t.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		features := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
		_, err := cdp.Call(ctx, target, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	}))
	return t
}

// settle waits until the tiles' page has shown its last answer.
func (t *tab) settle() { t.await(first("main[aria-busy=false]")) }

// play presses each of the tiles' buttons in turn, by its id.
func (t *tab) play(ids ...string) {
	t.Helper()
	for _, id := range ids {
		t.settle()
		t.click("#" + id + ":enabled")
	}
	t.settle()
}

var unlockAll = []string{"next-stage", "next-loop", "next-loop", "next-loop"}

func TestEachTileIsPlayedToItsEnd(t *testing.T) {
	page := openGame(t, "tiles").still()
	page.awaitText("#land-169:disabled", "needs stage 1, loop 3")
	page.play(unlockAll...)
	for _, play := range []func(*tab){playChest, playCard, playForge, playBattle, playClaw, playReels} {
		play(page)
		page.await(first("#land-141:enabled"))
		page.atBothWidths(page.wantNoOverflow)
	}
}

// playChest uses the keyboard alone.
func playChest(page *tab) {
	page.eval(first("#land-141") + ".focus()")
	for _, focused := range []string{"open", "equip-1", "equip-2", "equip-3", "again"} {
		page.press("\r")
		page.await(first("#" + focused + ":focus"))
	}
	page.want("[data-count=Gear] dd", "3")
	page.awaitText(".odds tr:nth-child(2)", "Normal3/560%")
	page.awaitText(".odds .yours", "of 3")
}

func playCard(page *tab) {
	page.play("land-169", "scratch-25")
	page.want(".prize", "? ? ?")
	var left, top, width, height float64
	box := page.eval("(r => [r.x, r.y, r.width, r.height].join(' '))(" + first("canvas") + ".getBoundingClientRect())")
	_, err := fmt.Sscan(box, &left, &top, &width, &height)
	testenv.Check(page, err)
	drag := func(down float64) {
		y := top + down*height
		page.do(chromedp.MouseEvent("mousePressed", left+10, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
			chromedp.MouseEvent("mouseMoved", left+width-10, y, chromedp.ButtonLeft),
			chromedp.MouseEvent("mouseReleased", left+width-10, y, chromedp.ButtonLeft))
	}
	drag(0.9)
	page.awaitText(".title .tag", "45% uncovered")
	drag(0.6)
	page.await(first("#close"))
	if prize, points := page.text(".prize"), page.text("[data-count=Points] dd"); !strings.HasPrefix(prize, points+" point") {
		page.Errorf("the card shows %s, and paid %s", prize, points)
	}
	page.play("close")
}

func playForge(page *tab) {
	page.play("land-137")
	page.want(".piece b", "Normal")
	page.play("challenge")
	if page.count("#claim") == 0 {
		page.awaitText("#story", "is destroyed")
		page.want(".odds .yours", "0 of 1")
		return
	}
	page.want(".piece b", "Rare")
	page.want(".odds .yours", "1 of 1")
	page.play("claim")
}

// shownDice is the faces of the dice within an element, as a story tells them.
func (t *tab) shownDice(selector string) string {
	return t.eval("[..." + first(selector) + ".querySelectorAll('.die')].map(die => `[${die.ariaLabel}]`).join('')")
}

func playBattle(page *tab) {
	page.play("land-143")
	page.awaitText("#story", "You roll "+page.shownDice(".hand:last-child")+" = "+page.text(".hand:last-child .total"))
	page.play("stand")
	page.awaitText("#story", "The dealer rolls "+page.shownDice(".hand")+" = "+page.text(".hand .total"))
	if page.count("#collect") > 0 {
		page.play("collect")
	}
}

func playClaw(page *tab) {
	page.play("land-151")
	page.await("parseFloat(getComputedStyle(" + first(".carriage") + ").translate) > 120")
	if capsules := page.count(".capsule"); capsules != 20 {
		page.Errorf("%d capsules", capsules)
	}
	page.play("grab")
	page.awaitText("#story", "The claw drops.")
}

func playReels(page *tab) {
	page.play("land-164")
	for page.count("#spin") > 0 {
		page.play("spin")
		page.awaitText("#story", "The reels stop at "+page.shownDice(".reels"))
	}
	page.play("close")
}

func TestARunKeepsItsTablesAndTheNextTakesTheSavedSheet(t *testing.T) {
	dir, flag := followSheets(t, "tiles")
	page := openGame(t, "tiles", flag).still()
	page.play("land-141")

	save := func(sheet, old, replacement string) {
		path := filepath.Join(dir, "sheets", sheet)
		saveAsExcel(t, path, edited(t, path, old, replacement))
	}
	save("settings.csv", "claw_time,15s", "claw_time,1s")
	save("capsules.csv", "empty,40", "empty,124") // its published odds are now false
	save("tiles.csv", ",Chest,", ",<img src=x>,")
	save("gear_rarities.csv", "60%,assumed\nRare,28%,assumed\nEpic,10%,assumed\nLegendary,2%", "0%,assumed\nArcane,100%")
	page.await(first(".restart"))
	page.do(chromedp.Reload())
	page.play("open")
	page.awaitText(".odds", "Legendary1/502%")
	if strings.Contains(page.text(".pieces"), "Arcane") {
		t.Error("the run in progress has drawn from the new sheet")
	}

	// The saves may arrive as more than one snapshot.
	for !strings.Contains(page.text(".odds"), "Arcane1100%") {
		page.click(".restart")
		page.settle()
	}
	page.play("land-141", "open")
	page.want(".title h2", "<img src=x>")
	page.awaitText(".odds", "Arcane1100%3 of 3")

	page.play("leave-1", "leave-2", "leave-3", "land-151")
	page.awaitText("#story", "Time is up.")
	page.awaitText(".odds", "nothing1/250%")
}
