package tiles_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/tiles"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func TestTheSheetsHaveNoWarning(t *testing.T) {
	if found := enginetest.Project(t, ".").Diagnostics; len(found) > 0 {
		t.Errorf("%+v", found)
	}
}

func TestTheProjectFileCatchesADesignersSlips(t *testing.T) {
	for _, c := range [][4]string{
		{"forge", "80%", "85%", "85%"},
		{"forge", "1,Rare,80%", "5,Rare,80%", "steps start at 1"},
		{"scratch", "points,30", "points,40", "9.4"},
		{"scratch", "points,30", "gear,30", "gear"},
		{"capsules", "empty,40", "empty,41", "40/164"},
		{"capsules", "potions,1", "potions,", "A reward needs an amount"},
		{"capsules", "1,Normal", "1,", "Gear needs a rarity"},
		{"capsules", "gear,1", "gear,101", "at most 100 pieces"},
		{"capsules", "potions,1", "spins,1", "only be won at the Dicereel"},
		{"reels", "points,5", "points,6", "95/199"},
		{"reels", "spins,1,", "spins,15,", "spins"},
		{"reels", "pair,2,15", "pair,1,15", "same match and face"},
		{"reels", "pair,2,15", "pair,7,15", "no such face"},
		{"reels", "pair,2,15", "pair,,15", "needs a face"},
		{"reels", "blessings,1", "blessings,", "A reward needs an amount"},
		{"reels", "1,Rare", "1,", "Gear needs a rarity"},
		{"reels", "gear,1,Rare", "gear,101,Rare", "at most 100 pieces"},
		{"streaks", "1,1,1,high,\n", "", "for 1 win"},
		{"streaks", "2.5", "2.55", "a whole number"},
		{"settings", "reel_faces,6", "reel_faces,8", "all differ in"},
		{"settings", "top_rarity,Arcane", "top_rarity,Normal", "a step of the Forge reaches"},
		{"settings", "first_rarity,Normal", "first_rarity,Epic", "must raise the piece"},
		{"settings", "first_rarity,Normal", "first_rarity,Rare", "must raise the piece"},
		{"rarities", "Normal,high\nRare,high", "Rare,high\nNormal,high", "must raise the piece"},
		{"forge", "Epic,50%,assumed,\n3,Legendary", "Legendary,50%,assumed,\n3,Epic", "would lower"},
		{"streaks", "3,3,5", "3,3,2", "worth less"},
		{"settings", "stands_on,17", "stands_on,22", "never lose"},
		{"settings", "reel_faces,6", "reel_faces,7", "a triple for each face"},
		{"settings", "player_dice,3", "player_dice,4", "first dice"},
		{"settings", "claw_attempts,1", "claw_attempts,21", "a capsule for every attempt"},
	} {
		found := enginetest.Project(t, ".", enginetest.Edit{File: "sheets/" + c[0] + ".csv", Old: c[1], New: c[2]}).Blockers()
		if !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return strings.Contains(d.Message, c[3]) }) {
			t.Errorf("%s with %q for %q: no error mentions %q among %+v", c[0], c[2], c[1], c[3], found)
		}
	}
}

func TestTablesFromALoosenedProjectAreRefused(t *testing.T) {
	loosen := enginetest.Edit{File: "rulesheet.yaml", New: "severity: {assert: warning, constraint: warning, claim: warning}\n"}
	for cause, edit := range map[string]enginetest.Edit{
		"below 1":                   setting("battle_die_sides", "6", "0"),
		"too large":                 setting("claw_capsules", "20", "9000000000"),
		"three faces":               setting("reel_faces", "6", "2"),
		"cannot be won at the claw": {File: "sheets/capsules.csv", Old: "potions,1", New: "spins,1"},
		"no rarity":                 {File: "sheets/scratch.csv", Old: "points,30", New: "gear,30"},
		"no face":                   {File: "sheets/reels.csv", Old: "pair,2,15", New: "pair,,15"},
	} {
		if _, err := tiles.New(edited(t, loosen, edit), 1); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v; want %q", err, cause)
		}
	}
}
