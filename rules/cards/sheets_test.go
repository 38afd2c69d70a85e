package cards_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func TestTheSheetsHaveNoWarning(t *testing.T) {
	if found := enginetest.Project(t, ".").Diagnostics; len(found) > 0 {
		t.Errorf("%+v", found)
	}
}

func TestANewCardNeedsOnlyTheSheets(t *testing.T) {
	edited := suite.Edited(t, ".",
		rows("cards", "fancam,Fancam,encore,1,assumed,"),
		rows("conditions", "trending,has_at_least,trend:3,assumed,"),
		rows("effects", "fancam,1,,gain,trend:2,,assumed\nfancam,2,,draw,2,trending,assumed"),
		cell("deck_cards", "steady,chorus,6", "steady,fancam,6"))
	game, err := cards.New(edited, 1)
	if err != nil {
		t.Fatal(err)
	}
	tb := &table{T: t, game: game, seat: 1}
	tb.play("first 1", "keep", "keep")
	for _, c := range []struct{ trend, drawn int64 }{{2, 0}, {4, 2}} {
		for !slices.Contains(tb.game.Legal(), cards.Cast("fancam")) {
			tb.play("pass")
		}
		before := len(tb.me().Deck)
		tb.resolve("fancam")
		want(t, "Trend and cards drawn", []int64{tb.me().Trend, int64(before - len(tb.me().Deck))}, []int64{c.trend, c.drawn})
	}
}

func TestTheThresholdAndTheBonusesAreCells(t *testing.T) {
	edited := suite.Edited(t, ".", cell("conditions", "casts_at_least,3", "casts_at_least,1"),
		cell("effects", "stage-bonus,gain,trend:1,,", "stage-bonus,gain,trend:3,,"),
		cell("effects", "trend:1,from-encore", "fandom:7,from-encore"))
	bothSeats(t, edited, onStage(bloom), func(t *table) {
		t.resolve(bloom)
		want(t, "Trend, Fandom, pending", []int64{t.me().Trend, t.me().Fandom, int64(len(t.game.State().Pending()))}, []int64{8, 22, 1})
	})
}

func TestTheOrderOfRowsMeansNothing(t *testing.T) {
	const gain, steady = "final-chorus-bloom,1,,gain,trend:5,,high", "steady,stage-drop,1,assumed"
	moved := suite.Edited(t, ".", cell("effects", gain+"\n", ""), rows("effects", gain), cell("deck_cards", steady+"\n", ""),
		rows("deck_cards", steady))
	trace := tutorial(t, "hex-first")
	trace.Tables = moved.Digest()
	if _, err := cards.Rules.Replay(moved, trace); err != nil {
		t.Error(err)
	}
}

func TestTheEngineNamesNoCard(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source := testenv.Read(t, file)
		for card := range tables.Cards.All() {
			if strings.Contains(source, strconv.Quote(string(card.ID))) {
				t.Errorf("%s names %s", file, card.ID)
			}
		}
	}
}

func TestTheProjectFileCatchesADesignersSlips(t *testing.T) {
	for _, c := range []struct {
		edit    enginetest.Edit
		mention string
	}{
		{rows("effects", "solo,1,,draw,1,,high"), "solo"},
		{cell("effects", "bloom,2", "bloom,3"), "no gap"},
		{cell("effects", "chorus,1,,", "chorus,2,,"), "no gap"},
		{cell("effects", "bloom,2", "bloom,1"), "final-chorus-bloom"},
		{cell("deck_cards", "finale,chorus,5", "finale,chorus,6"), "is 21"},
		{rows("decks", "empty,Empty,assumed"), "add up to deck_size"},
		{rows("cards", "solo,Solo,encore,1,high,"), "does nothing"},
		{cell("cards", "chorus,Chorus", "Big Chorus,Chorus"), "Big Chorus"},
		{cell("effects", "fandom:3", "3"), "3"},
		{cell("effects", "damage,3", "damage,trend:3"), "trend"},
		{cell("effects", "counter_top,", "counter_top,1"), "counter_top"},
		{cell("effects", "lightstick,1,,", "lightstick,1,stage-bonus,"), "another card"},
		{rows("effects", "stage-drop,3,stage-bonus,return_target,,,high"), "no target"},
		{rows("effects", "encore-spark,3,,return_target,,,high"), "one target"},
		{rows("effects", "chorus,2,,counter_top,,,high"), "only a response can counter"},
		{rows("effects", "chorus,2,,draw,1,from-encore,high"), "needs a trigger"},
		{cell("cards", "Drop,scene", "Drop,encore"), "does not stay"},
		{rows("triggers", "idle,stage-drop,you,fandom,fandom,1,high"), "trigger does nothing"},
		{cell("triggers", "hex-line|encore", "hex|encore"), "hex"},
		{cell("seats", "2,Comeback", "##2,Comeback"), "player 2"},
		{cell("settings", "opening_hand,5", "opening_hand,21"), "hold the opening hand"},
		{cell("settings", "opening_hand,5", "opening_hand,20"), "lose before any play"},
		{cell("triggers", "hex-line|encore", "hex-line"), "would never happen"},
		{cell("settings", "losing_composure,0", "losing_composure,20"), "beaten"},
	} {
		found := enginetest.Project(t, ".", c.edit).Blockers()
		if !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return strings.Contains(d.Message, c.mention) }) {
			t.Errorf("%+v: no error mentions %q among %+v", c.edit, c.mention, found)
		}
	}
}

func TestTablesFromALoosenedProjectAreRefused(t *testing.T) {
	loosen := enginetest.Edit{File: "rulesheet.yaml", New: "severity: {assert: warning, constraint: warning}\n"}
	for cause, edit := range map[string]enginetest.Edit{
		"players 1 and 2":    cell("seats", "2,Comeback", "3,Comeback"),
		"trigger_limit":      cell("settings", "trigger_limit,100", "trigger_limit,9000000000"),
		"starting_composure": cell("settings", "starting_composure,20", "starting_composure,-1"),
		"cannot be typed":    rows("cards", "Big Solo,Solo,encore,1,high,"),
		"negative":           cell("cards", "encore,5", "encore,-5"),
		"too many copies":    cell("deck_cards", "finale,chorus,5", "finale,chorus,9000000000"),
		"gap":                cell("effects", "bloom,2", "bloom,3"),
		"amount of effect 2": cell("effects", "damage,3", "damage,0"),
	} {
		if _, err := cards.New(suite.Edited(t, ".", loosen, edit), 1); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v; want %q", err, cause)
		}
	}
}
