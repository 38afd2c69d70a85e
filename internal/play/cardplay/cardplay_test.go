package cardplay_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/internal/play/cardplay"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/cards"
)

var suite = enginetest.New(cards.Rules, enginetest.Options[*cards.Game, cards.Action, cards.Event]{})

func project(t *testing.T) string { return filepath.Join(testenv.Root(t), "rules", "cards") }

func edit(sheet, old, text string) enginetest.Edit {
	return enginetest.Edit{File: "sheets/" + sheet + ".csv", Old: old, New: text}
}

// results are by policy and yield.
func results(t *testing.T, tables *carddata.Tables, runs int) map[string]simulate.Result {
	t.Helper()
	experiments, err := cardplay.Experiments(tables)
	if err != nil {
		t.Fatal(err)
	}
	list, err := simulate.Run(experiments, simulate.Options{Runs: runs, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]simulate.Result{}
	for _, r := range list {
		byName[r.Policy+", "+r.Yield] = r
	}
	return byName
}

func TestTheFiguresAddUp(t *testing.T) {
	all := results(t, carddata.Embedded(), 400)
	sum := func(yields ...string) (total float64) {
		for _, yield := range yields {
			total += *all["greedy, "+yield].Mean
		}
		return total
	}
	for what, pair := range map[string][2]float64{
		"seats":       {sum("Rooftop (seat 1) wins", "Comeback (seat 2) wins"), 1},
		"decks":       {sum("Steady Chorus wins", "Grand Finale wins"), 1},
		"first turns": {sum("Steady Chorus wins, going first", "Grand Finale wins, going second"), 1},
		"ways to win": {sum("won on Trend", "won on Composure", "won on an empty deck"), 1},
		"bonuses": {
			sum("Encore Spark: bonus Trend set off", "Final Chorus Bloom: bonus Trend set off", "Chorus: bonus Trend set off"),
			sum("Stage Drop: Trend"),
		},
		"Spark": {sum("Encore Spark: Trend"), 2 * sum("Encore Spark: cards returned")},
	} {
		if pair[0] == 0 || math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s: %v is not %v", what, pair[0], pair[1])
		}
	}
}

func TestACardThatCanNeverBePaidForIsWorthNothing(t *testing.T) {
	all := results(t, suite.Edited(t, project(t), edit("cards", "encore,5", "encore,500")), 600)
	if r := all["no Final Chorus Bloom, wins"]; math.Abs(*r.Mean-0.5) > 0.08 {
		t.Errorf("without it a player wins %v", *r.Mean)
	}
	if r := all["no Encore Spark, wins"]; *r.High > 0.4 {
		t.Errorf("without a card that works a player wins %v", *r.Mean)
	}
}

func TestAGameWithNoEndIsGivenUp(t *testing.T) {
	endless := suite.Edited(t, project(t), edit("settings", "draws_per_turn,1", "draws_per_turn,0"),
		edit("settings", "opening_hand,5", "opening_hand,0"))
	if r := results(t, endless, 3)["greedy, turns"]; r.Never != 3 {
		t.Errorf("%+v", r)
	}
}

func TestANewCardIsWordedFromItsRows(t *testing.T) {
	snapshot := filepath.Join(t.TempDir(), "tables.snapshot")
	testenv.Write(t, snapshot, string(enginetest.Snapshot(t, project(t),
		edit("cards", "", "rumour,Rumour,scene,0,assumed,\n"),
		edit("conditions", "", "calm,has_at_least,composure:20:opponent,assumed,\n"),
		edit("triggers", "", "gossip,rumour,opponent,fandom,fandom,2,assumed\n"),
		edit("effects", "", "rumour,1,,gain,composure:-1:opponent,calm,assumed\nrumour,2,gossip,draw,2,,assumed\n"),
		edit("deck_cards", "steady,chorus,6", "steady,rumour,6"), edit("settings", "opening_hand,5", "opening_hand,18"))))
	var out strings.Builder
	typed := "first 1;keep;keep;cast rumour;pass;pass;pass;pass;pass;pass;cast lightstick;pass;pass"
	console := play.Console{In: strings.NewReader(strings.ReplaceAll(typed, ";", "\n")), Out: &out, Err: &out}
	if err := cardplay.Program.Play(console, play.Options{Tables: snapshot}); err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, phrase := range []string{
		`"-1 Composure for the opponent if the opponent has 20 or more Composure. Stays in play. ` +
			`Twice a turn, when the opponent gains Fandom from a Fandom card: draw 2 cards."`,
		"Comeback loses 1 Composure to Rumour.",
		"Lightstick, a Fandom card, sets off Rooftop's Rumour.",
		"Rooftop has no card left to draw, so Comeback wins.",
	} {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in\n%s", phrase, out.String())
		}
	}
}
