package tiles_test

import (
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

func hand(t *testing.T, tables *tiledata.Tables, seed uint64, battle tiles.Battle) *run {
	t.Helper()
	return arranged(t, tables, tiles.State{Rand: engine.NewRand(seed), Encounter: &tiles.Encounter{Tile: 143, Battle: &battle}})
}

func TestAHitAddsOneDieAndOver21Loses(t *testing.T) {
	faces := map[int]bool{}
	for seed := range uint64(100) {
		if dealt := start(t, tiledata.Embedded(), seed, battle).open().Battle.Dice; len(dealt) != 3 || slices.Max(dealt) > 6 {
			t.Fatalf("dealt %v", dealt)
		}
		r := hand(t, tiledata.Embedded(), seed, tiles.Battle{Dice: tiles.Dice{6, 6, 6}, Streak: 2})
		rolled := r.play("hit").open().Battle.Rolled
		faces[rolled] = true
		r.play("done")
		if 18+rolled > 21 {
			r.ended()
		} else {
			r.allows("hit, stand")
			if r.open().Battle.Dice.Total() != int64(18+rolled) {
				t.Errorf("18 and %d make %v", rolled, r.open().Battle.Dice)
			}
		}
		r.has(nothing)
	}
	if len(faces) != 6 || !faces[1] || !faces[6] {
		t.Errorf("the die showed %v", faces)
	}
}

func TestTheDealerDrawsBelow17AndTheHigherSumWins(t *testing.T) {
	for _, c := range []struct {
		tables       *tiledata.Tables
		playerOnTies bool
	}{
		{tiledata.Embedded(), false},
		{edited(t, setting("battle_dealer_wins_ties", "yes", "no")), true},
	} {
		seen := map[int64]bool{}
		for seed := range uint64(300) {
			r := hand(t, c.tables, seed, tiles.Battle{Dice: tiles.Dice{6, 6, 6, 1}})
			dealer := r.play("stand").open().Battle.Dealer
			total := dealer.Total()
			seen[total] = true
			if len(dealer) < 3 || total < 17 || len(dealer) > 3 && dealer[:len(dealer)-1].Total() >= 17 {
				t.Fatalf("the dealer stopped at %v", dealer)
			}
			r.play("done")
			if total > 21 || total < 19 || total == 19 && c.playerOnTies {
				r.allows("collect, rematch")
			} else {
				r.ended()
			}
			r.has(nothing)
		}
		if len(seen) != 6 {
			t.Errorf("the dealer's sums were %v; want 17 to 22", seen)
		}
	}
}

func TestCollectPaysTheStreaksPresentValue(t *testing.T) {
	for before, want := range []int64{10, 25, 50, 100, 100, 100} {
		r := hand(t, tiledata.Embedded(), 1,
			tiles.Battle{Dice: tiles.Dice{6, 6, 6}, Streak: int64(before), Dealer: tiles.Dice{6, 6, 5}, Beaten: true})
		r.play("done").has(nothing)
		r.refuses(tiles.ErrNotNow, "hit", "stand", "done")
		r.play("collect").ended()
		r.refuses(tiles.ErrNoEvent, "collect")
		r.has(tiles.Purse{Points: want})
	}
}

func TestARematchKeepsTheStreakAndALossForfeitsIt(t *testing.T) {
	r := hand(t, tiledata.Embedded(), 1,
		tiles.Battle{Dice: tiles.Dice{6, 6, 6, 1}, Streak: 2, Dealer: tiles.Dice{6, 6, 5}, Beaten: true})
	if b := r.play("done", "rematch").open().Battle; b.Streak != 3 || len(b.Dice) != 3 || b.Dealer != nil {
		t.Fatalf("after a rematch: %+v", b)
	}
	r.refuses(tiles.ErrNotNow, "collect", "rematch")
	for r.open() != nil {
		r.play("hit", "done")
	}
	r.has(nothing)
	if streak := r.play("next loop", "next loop", "next loop", battle).open().Battle.Streak; streak != 0 {
		t.Errorf("the next landing starts with a streak of %d", streak)
	}
}
