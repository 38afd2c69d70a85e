package tiles_test

import (
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

func TestTilesUnlockByStageAndLoop(t *testing.T) {
	game, err := tiles.New(tiledata.Embedded(), 1)
	if err != nil {
		t.Fatal(err)
	}
	r := &run{Game: game, t: t}
	r.allows("land 141, land 137, land 151, next loop, next stage")
	r.refuses(tiles.ErrUnknownTile, "land 1", "land -141")
	r.play("next loop", "next loop").refuses(tiles.ErrLoopTooLow, battle, reels)
	r.play("next loop").allows("land 141, land 137, land 143, land 151, land 164, next loop, next stage")
	r.refuses(tiles.ErrStageTooLow, scratch)
	if state := r.play("next stage").State(); state.Stage != 1 || state.Loop != 0 {
		t.Errorf("stage %d, loop %d", state.Stage, state.Loop)
	}
	r.refuses(tiles.ErrLoopTooLow, scratch, battle)
	r.play("next loop", "next loop", "next loop", scratch)
}

func TestAStageCanKeepItsLoop(t *testing.T) {
	r := start(t, edited(t, setting("next_stage_resets_loop", "yes", "no")), 1, "next stage")
	if loop := r.State().Loop; loop != 3 {
		t.Errorf("loop = %d", loop)
	}
}

func TestAnEventSuspendsTheBoard(t *testing.T) {
	for _, tile := range []string{chest, forge, battle, scratch, claw, reels} {
		r := start(t, tiledata.Embedded(), 1)
		r.refuses(tiles.ErrNoEvent, "done", "open", "claim", "hit", "scratch 5", "grab", "spin", "close")
		r.play(tile).refuses(tiles.ErrEventOpen, tile, chest, "next loop", "next stage", "equip 1")
		r.refuses(tiles.ErrNotNow, "done", "collect", "miss")
	}
}

func TestAStoredResultWaitsForDoneAndSurvivesACrash(t *testing.T) {
	tables := tiledata.Embedded()
	for _, c := range [][2]string{{chest, "open"}, {forge, "challenge"}, {battle, "hit"}, {battle, "stand"}, {reels, "spin"}} {
		for seed := range uint64(30) {
			r := start(t, tables, seed, c[0], c[1])
			r.allows("done")
			r.refuses(tiles.ErrAwaitingDone, c[1], "claim", "stand", "close", "next loop")
			r.has(nothing)

			// With other dice, only a stored result can come out the same.
			state := r.State()
			state.Rand = engine.NewRand(^seed)
			got, want := arranged(t, tables, state).play("done").events, r.play("done").events
			if len(got) != len(want) {
				t.Fatalf("%s: restored, done gives %+v; want %+v", c[1], got, want)
			}
			for i := range got {
				if got[i].Type != want[i].Type || got[i].Number != want[i].Number || got[i].Piece.Rarity != want[i].Piece.Rarity {
					t.Errorf("%s: restored, done gives %+v; want %+v", c[1], got[i], want[i])
				}
			}
			if _, err := r.Apply(tiles.Done()); err == nil {
				t.Errorf("%s: done was accepted twice", c[1])
			}
		}
	}
}

func TestActionsAsText(t *testing.T) {
	for text, want := range map[string]tiles.Action{
		"land 141":    tiles.Land(141),
		" LAND\t141 ": tiles.Land(141),
		"Next  Loop":  tiles.NextLoop(),
		"next stage":  tiles.NextStage(),
		"equip 2":     tiles.Equip(2),
		"leave 3":     tiles.Leave(3),
		"scratch 25%": tiles.Scratch(25),
		"wait 10":     tiles.Wait(10 * time.Second),
		"wait 0.25s":  tiles.Wait(250 * time.Millisecond),
		"wait 1.0019": tiles.Wait(1001 * time.Millisecond),
		"catch 20":    tiles.Catch(20),
		"close":       tiles.Close(),
	} {
		got, err := tiles.Parse(text)
		if again, _ := tiles.Parse(got.String()); err != nil || got != want || again != want {
			t.Errorf("%q is %q, %v; want %q", text, got, err, want)
		}
	}
	r := start(t, tiledata.Embedded(), 1)
	r.refuses(engine.ErrUnknownAction, "", "dance", "next", "next year", "141")
	r.refuses(engine.ErrBadArgument, "land", "land forge", "land 1.5", "land 141 2", "land 99999999999999999999",
		"done 1", "next loop 2", "wait -1", "wait 1e3", "wait 1.2.3", "wait 9223372036854775807")
	if _, err := r.Apply(tiles.Action{}); err == nil {
		t.Error("the zero action was accepted")
	}
}
