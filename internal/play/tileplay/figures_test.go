package tileplay_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/internal/play/tileplay"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// simulated runs every experiment, and requires each mean to agree with its
// exact value.
func simulated(t *testing.T, tables *tiledata.Tables, runs int) map[string]simulate.Result {
	t.Helper()
	experiments, err := tileplay.Experiments(tables)
	if err != nil {
		t.Fatal(err)
	}
	results, err := simulate.Run(experiments, simulate.Options{Runs: runs, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]simulate.Result{}
	for _, r := range results {
		if r.Exact == nil || r.Samples != int64(runs) || r.Misses(2) {
			t.Errorf("the engine disagrees with the arithmetic:%s", simulate.Text([]simulate.Result{r}))
		}
		named[r.Experiment+": "+r.Policy+": "+r.Yield] = r
	}
	return named
}

func TestThePublishedFiguresComeOut(t *testing.T) {
	results := simulated(t, tiledata.Embedded(), 20_000)
	for name, want := range map[string]string{
		"Forge: claim at Rare: piece kept":                   "4/5",
		"Forge: claim at Epic: piece kept":                   "2/5",
		"Forge: claim at Legendary: piece kept":              "3/25",
		"Forge: claim at Arcane: piece kept":                 "3/250",
		"Lucky Scratch: scratch it all: points":              "42/5",
		"Claw Machine: catch the top capsule: is empty":      "10/41",
		"Claw Machine: catch the top capsule: holds points":  "35/82",
		"Claw Machine: catch the top capsule: holds potions": "7/82",
		"Claw Machine: catch the top capsule: holds gear":    "10/41",
		"Dicereel: one spin: nothing":                        "5/9",
		"Dicereel: one spin: pair of 2":                      "5/72",
		"Dicereel: one spin: triple 5":                       "1/216",
		"Dicereel: every spin: points":                       "95/199",
		"Dicereel: every spin: potions":                      "18/199",
		"Dicereel: every spin: blessings":                    "17/199",
		"Dice Battle: stand on 16: first hand won":           "0.285139",
		"Dice Battle: stand on 17: first hand won":           "0.396801",
		"Dice Battle: stand on 18: first hand won":           "0.506033",
		"Dice Battle: stand on 19: first hand won":           "0.517039",
	} {
		exact := results[name].Exact
		if exact == nil || exact.String() != want && exact.FloatString(6) != want {
			t.Errorf("%s is %v; want %s", name, exact, want)
		}
	}
}

func TestTheEngineFollowsOtherSettings(t *testing.T) {
	var edits []enginetest.Edit
	for old, value := range map[string]string{
		"chest_pieces,3": "5", "forge_top_rarity,Arcane": "Epic", "battle_die_sides,6": "8", "battle_player_dice,3": "2",
		"battle_limit,21": "25", "battle_dealer_dice,3": "4", "battle_dealer_stands_on,17": "19",
		"battle_dealer_wins_ties,yes": "no", "battle_points,10": "4", "claw_attempts,1": "2", "reel_spins,1": "3",
	} {
		name, _, _ := strings.Cut(old, ",")
		edits = append(edits, enginetest.Edit{File: "sheets/settings.csv", Old: old, New: name + "," + value})
	}
	tables, err := tiledata.Load(bytes.NewReader(enginetest.Snapshot(t, "../../../rules/tiles", edits...)))
	if err != nil {
		t.Fatal(err)
	}
	results := simulated(t, tables, 5000)
	if got := results["Dicereel: every spin: points"].Exact; got.String() != "285/199" {
		t.Errorf("three spins pay %v", got)
	}
	if _, found := results["Forge: claim at Legendary: piece kept"]; found {
		t.Error("the Forge goes past its top rarity")
	}
}

func TestEveryStateAndEventHasWords(t *testing.T) {
	match, err := tiles.Rules.Start(tiledata.Embedded(), 1)
	for dice := engine.NewRand(1); err == nil && match.N() < 3000; {
		legal := match.Game.Legal()
		_, err = match.Apply(legal[dice.IntN(len(legal))])
	}
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	script := strings.NewReader(strings.Join(match.Trace().Actions, "\n"))
	if err := tileplay.Program.Play(play.Console{In: script, Out: &out}, play.Options{Seed: 1}); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		if strings.Contains(line, "_") || strings.Contains(line, "%!") || strings.Contains(line, "Refused") {
			t.Fatalf("not in words: %s", line)
		}
	}
}
