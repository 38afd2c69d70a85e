package pagetest_test

import (
	"path/filepath"
	"strconv"
	"testing"
)

// decide presses the first element to match with the keyboard, and waits for the table to be drawn again.
func (t *tab) decide(selector string) {
	t.Helper()
	t.await(first(selector))
	t.eval("(window.before = " + first("#hand") + ", " + first(selector) + ".focus())")
	t.press("\r")
	t.await(first("#hand") + " !== window.before")
}

// playOutCards casts whatever it can, and else takes the first choice.
func (t *tab) playOutCards() {
	t.Helper()
	for t.count("#again") == 0 {
		if t.count("#cancel") > 0 {
			t.decide("#controls .primary")
		} else {
			t.decide("#hand .card:enabled, #controls .primary")
		}
		if t.eval("document.activeElement.matches('#table button:enabled')") != "true" {
			t.Fatal("the keyboard has lost its place")
		}
	}
}

func TestACardGameKeepsItsTablesAndTheNextTakesTheSavedSheet(t *testing.T) {
	dir, flag := followSheets(t, "cards")
	page := openGame(t, "cards", flag).still()
	page.decide("#first-1")
	if backs := page.count(".theirs .backs i"); backs != 5 {
		t.Errorf("the opponent shows %d backs", backs)
	}

	settings, seats := filepath.Join(dir, "sheets", "settings.csv"), filepath.Join(dir, "sheets", "seats.csv")
	saveAsExcel(t, seats, edited(t, seats, "Rooftop", "<img src=x>"))
	page.await(first(".restart"))
	page.playOutCards()
	page.awaitText("#headline", "has won")
	page.awaitText(".mine h2", "Rooftop")
	page.atBothWidths(page.wantNoOverflow)

	page.decide("#again")
	page.awaitText(".mine h2", "<img src=x>")
	saveAsExcel(t, settings, edited(t, settings, "winning_trend,10", "winning_trend,2"))
	page.click(".restart")
	page.awaitText(".mine .trend", "0 / 2")
	page.decide("#seat-2")
	page.awaitText(".mine h2", "Comeback")
	page.playOutCards()
	page.awaitText("#log", "has reached 2 Trend")
}

func TestBothTutorialsStepByStep(t *testing.T) {
	page := openGame(t, "cards")
	for _, c := range []struct {
		name, trend, composure, bonus string
		decisions                     int
	}{{"hex-first", "8", "17", "+1 Trend", 56}, {"encore-first", "9", "20", "+2 Trend", 54}} {
		page.decide("#" + c.name)
		page.decide("#next-cast")
		page.want("#progress", "Decision 32 of "+strconv.Itoa(c.decisions))
		page.want("#stack b", "Stage Drop")
		page.decide("#back")
		page.want(".mine .fandom b", "4")
		for at := 32; at <= c.decisions; at++ {
			page.decide("#next")
			if c.name == "hex-first" && at == 54 {
				page.want(".pending", "3 damage to Rooftop is pending")
			}
		}
		page.await(first("#next:disabled"))
		page.want(".mine .trend b", c.trend)
		page.want(".theirs .composure b", c.composure)
		page.awaitText(".report", "Bonus delivered: "+c.bonus)
	}
}
