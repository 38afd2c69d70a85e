package tiles_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

func TestAnInconsistentStateIsRefusedWithTheCause(t *testing.T) {
	const ring = `"rarity": "Rare", "slot": "ring"`
	for fields, cause := range map[string]string{
		`"points": -1`: "negative",
		`"gear": [{"rarity": "Mythic", "slot": "ring"}]`:                              `no rarity "Mythic"`,
		`"gear": [{"rarity": "Rare", "slot": "hat"}]`:                                 `no gear slot "hat"`,
		`"drops": [{"number": 1, ` + ring + `}, {"number": 1, ` + ring + `}]`:         "do not rise",
		`"drops": [{"number": 1, ` + ring + `}], "event": {"tile": 141, "chest": {}}`: "while an event is open",
		`"event": {"tile": 1, "chest": {}}`:                                           "no tile 1",

		`"event": {"tile": 137, "chest": {}}`: "not the forge that tile 137 opens",

		`"event": {"tile": 141, "chest": {}, "dicereel": {}}`:                                          "not the chest",
		`"event": {"tile": 137, "forge": {"piece": {` + ring + `}}}`:                                   "step is below 1",
		`"event": {"tile": 143, "dice_battle": {"dice": [0]}}`:                                         "a face that no die has",
		`"event": {"tile": 143, "dice_battle": {"dice": [6], "won": true}}`:                            "streak",
		`"event": {"tile": 143, "dice_battle": {"dice": [6], "rolled": 1, "dealer": [1]}}`:             "contradict",
		`"event": {"tile": 169, "scratch": {"uncovered": 100}}`:                                        "does not fit",
		`"event": {"tile": 169, "scratch": {"prize": {"reward": "spins", "amount": 1}}}`:               "cannot be won at the scratch",
		`"event": {"tile": 151, "claw": {"capsules": [{}], "ms_left": 1}}`:                             "no attempt",
		`"event": {"tile": 164, "dicereel": {"spins": 1, "prize": {"reward": "points", "amount": 5}}}`: "without three faces",
	} {
		state := tiles.State{Rand: engine.NewRand(1)}
		if err := json.Unmarshal([]byte("{"+fields+"}"), &state); err != nil {
			t.Fatal(err)
		}
		if _, err := tiles.Restore(tiledata.Embedded(), state); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v; want %q", fields, err, cause)
		}
	}
}

func TestTheStateIsACopy(t *testing.T) {
	r := start(t, tiledata.Embedded(), 1, forge, "claim", battle)
	r.events[len(r.events)-1].Dice[0] = 50
	state := r.State()
	state.Gear[0].Rarity, state.Encounter.Battle.Dice[1] = "Arcane", 50
	r.has(nothing, "Normal")
	if dice := r.open().Battle.Dice; dice.Total() > 18 {
		t.Errorf("dice = %v", dice)
	}
}

func TestAResetGamePlaysAsANewOne(t *testing.T) {
	used := start(t, tiledata.Embedded(), 1)
	for seed := range uint64(50) {
		used.Reset(seed, 1, 3)
		fresh, dice := start(t, tiledata.Embedded(), seed), engine.NewRand(^seed)
		for range 40 {
			legal := fresh.Legal()
			action := legal[dice.IntN(len(legal))].String()
			if !reflect.DeepEqual(used.play(action).events, fresh.play(action).events) || !reflect.DeepEqual(used.State(), fresh.State()) {
				t.Fatalf("seed %d, after %s: %+v; want %+v", seed, action, used.State(), fresh.State())
			}
		}
	}
}

func TestABalanceChangeLocksNobodyOut(t *testing.T) {
	tables := edited(t,
		enginetest.Edit{File: "sheets/tiles.csv", Old: "claw,0,0", New: "claw,9,9"},
		enginetest.Edit{File: "sheets/capsules.csv", Old: "points,10", New: "points,3"},
		setting("claw_capsules", "20", "5"), setting("claw_time", "15s", "2s"),
		setting("scratch_reveal_at", "60%", "10%"),
		setting("battle_limit", "21", "18"),
	)
	drawn := find(t, func(e *tiles.Encounter) bool { return e.Claw.Capsules[18].Reward == tiledata.RewardPoints }, claw)
	arranged(t, tables, drawn.State()).play("grab", "catch 19").has(tiles.Purse{Points: 10})

	half := start(t, tiledata.Embedded(), 1, scratch, "scratch 50")
	arranged(t, tables, half.State()).play("scratch 1").allows("close")

	for seed := range uint64(20) {
		hand(t, tables, seed, tiles.Battle{Dice: tiles.Dice{6, 6, 6, 3}}).play("stand", "done").ended()
	}
}
