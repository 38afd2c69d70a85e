package tiles_test

import (
	"testing"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

func TestAChestDropsThreePiecesToSettle(t *testing.T) {
	r := start(t, tiledata.Embedded(), 1, chest)
	r.allows("open")
	made := r.play("open").open().Chest.Pieces
	if len(made) != 3 || len(r.State().Drops) != 0 {
		t.Fatalf("before done: %+v", r.State())
	}
	r.play("done").ended()
	r.has(nothing)
	r.allows("equip 1, leave 1, equip 2, leave 2, equip 3, leave 3, next loop, next stage")
	r.refuses(tiles.ErrNoSuchDrop, "equip 0", "leave 4")

	r.play("equip 3", "leave 1").refuses(tiles.ErrNoSuchDrop, "equip 3", "equip 1", "leave 1")
	r.refuses(tiles.ErrDropsWaiting, chest, forge)
	if gear := r.play("equip 2").State().Gear; len(gear) != 2 || gear[0] != made[2] || gear[1] != made[1] {
		t.Errorf("gear = %v, from %v", gear, made)
	}
	r.play(forge)
}

func TestTheForgeOffersANormalPiece(t *testing.T) {
	r := start(t, tiledata.Embedded(), 1, forge)
	r.allows("claim, challenge")
	r.has(nothing)
	r.play("claim").ended()
	r.has(nothing, "Normal")
	r.refuses(tiles.ErrNoEvent, "claim")
}

func TestAFailedChallengeDestroysThePiece(t *testing.T) {
	r := find(t, func(e *tiles.Encounter) bool { return !e.Forge.Strike.Passed }, forge, "challenge")
	r.play("done").ended()
	r.has(nothing)
}

// upgraded finds a run whose first challenges all pass.
func upgraded(t *testing.T, tables *tiledata.Tables, rarities ...tiledata.RarityID) *run {
	t.Helper()
seeds:
	for seed := range uint64(10_000) {
		r := start(t, tables, seed, forge)
		slot := r.open().Forge.Piece.Slot
		for _, rarity := range rarities {
			r.allows("claim, challenge")
			if r.play("challenge", "done").open() == nil {
				continue seeds
			}
			if got := r.open().Forge.Piece; got != (tiles.Piece{Rarity: rarity, Slot: slot}) {
				t.Fatalf("the %s became %v; want it %s", slot, got, rarity)
			}
		}
		return r
	}
	t.Fatal("no seed passes every challenge")
	return nil
}

func TestTheForgeUpgradesTheSamePieceInFourSteps(t *testing.T) {
	r := upgraded(t, tiledata.Embedded(), "Rare", "Epic", "Legendary", "Arcane")
	r.allows("claim")
	r.refuses(tiles.ErrNotNow, "challenge")
	r.play("claim").has(nothing, "Arcane")
}

func TestArcaneCanBeSwitchedOff(t *testing.T) {
	r := upgraded(t, edited(t, setting("forge_top_rarity", "Arcane", "Legendary")), "Rare", "Epic", "Legendary")
	r.allows("claim")
}

func TestTheForgeCanStartHigher(t *testing.T) {
	tables := edited(t, setting("forge_first_rarity", "Normal", "Epic"),
		enginetest.Edit{File: "sheets/forge.csv", Old: "1,Rare", New: "##1,Rare"},
		enginetest.Edit{File: "sheets/forge.csv", Old: "2,Epic", New: "##2,Epic"},
		enginetest.Edit{File: "sheets/forge.csv", Old: "3,Legendary", New: "1,Legendary"},
		enginetest.Edit{File: "sheets/forge.csv", Old: "4,Arcane", New: "2,Arcane"},
		enginetest.Edit{File: "rulesheet.yaml", Old: "claims: sheets/published.csv", New: ""})
	upgraded(t, tables, "Legendary", "Arcane").allows("claim")
}

// The check refuses this sheet, but a snapshot of it may be stored, with traces that must still replay.
func TestAStoredForgeThatStartsTooHighPlaysAsItDid(t *testing.T) {
	loosen := enginetest.Edit{File: "rulesheet.yaml", New: "severity: {assert: warning}\n"}
	upgraded(t, edited(t, loosen, setting("forge_first_rarity", "Normal", "Epic")), "Rare", "Epic").allows("claim, challenge")
}
