package tiles_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

const (
	chest   = "land 141"
	forge   = "land 137"
	battle  = "land 143"
	scratch = "land 169"
	claw    = "land 151"
	reels   = "land 164"
)

// run is a game under test.
type run struct {
	*tiles.Game
	t      *testing.T
	events []tiles.Event // of the last play
}

// start plays actions in a run that has every tile unlocked.
func start(t *testing.T, tables *tiledata.Tables, seed uint64, actions ...string) *run {
	t.Helper()
	return arranged(t, tables, tiles.State{Stage: 1, Loop: 3, Rand: engine.NewRand(seed)}).play(actions...)
}

func arranged(t *testing.T, tables *tiledata.Tables, state tiles.State) *run {
	t.Helper()
	game, err := tiles.Restore(tables, state)
	if err != nil {
		t.Fatal(err)
	}
	return &run{Game: game, t: t}
}

// find returns the run of the first seed where the actions have a wanted result.
func find(t *testing.T, wanted func(*tiles.Encounter) bool, actions ...string) *run {
	t.Helper()
	for seed := range uint64(10_000) {
		if r := start(t, tiledata.Embedded(), seed, actions...); wanted(r.open()) {
			return r
		}
	}
	t.Fatalf("no seed gives the wanted result after %v", actions)
	return nil
}

// edited compiles the sheets with some of their text replaced.
func edited(t *testing.T, edits ...enginetest.Edit) *tiledata.Tables {
	t.Helper()
	return suite.Edited(t, ".", edits...)
}

func setting(name, old, value string) enginetest.Edit {
	return enginetest.Edit{File: "sheets/settings.csv", Old: name + "," + old, New: name + "," + value}
}

func (r *run) apply(text string) ([]tiles.Event, error) {
	action, err := tiles.Parse(text)
	if err != nil {
		return nil, err
	}
	return r.Apply(action)
}

func (r *run) play(actions ...string) *run {
	r.t.Helper()
	r.events = nil
	for _, text := range actions {
		events, err := r.apply(text)
		if err != nil {
			r.t.Fatalf("%s: %v", text, err)
		}
		r.events = append(r.events, events...)
	}
	return r
}

// refuses requires that each action is refused so, and changes nothing.
func (r *run) refuses(want *engine.Refusal, actions ...string) {
	r.t.Helper()
	before := r.State()
	for _, text := range actions {
		if events, err := r.apply(text); !errors.Is(err, want) || events != nil {
			r.t.Errorf("%s: got %v, %v; want %s", text, events, err, want.Code)
		}
		if !reflect.DeepEqual(r.State(), before) {
			r.t.Fatalf("the refusal of %s changed the state", text)
		}
	}
}

func (r *run) allows(want string) {
	r.t.Helper()
	var legal []string
	for _, action := range r.Legal() {
		legal = append(legal, action.String())
	}
	if got := strings.Join(legal, ", "); got != want {
		r.t.Errorf("legal: %s; want %s", got, want)
	}
}

// has requires a purse, and gear of exactly these rarities.
func (r *run) has(purse tiles.Purse, rarities ...tiledata.RarityID) {
	r.t.Helper()
	state := r.State()
	if state.Purse != purse || !slices.EqualFunc(state.Gear, rarities,
		func(p tiles.Piece, want tiledata.RarityID) bool { return p.Rarity == want }) {
		r.t.Errorf("the player has %+v and %v; want %+v and %v", state.Purse, state.Gear, purse, rarities)
	}
}

func (r *run) open() *tiles.Encounter { return r.State().Encounter }

func (r *run) ended() {
	r.t.Helper()
	if r.open() != nil || r.events[len(r.events)-1].Type != tiles.Ended {
		r.t.Errorf("the event has not ended: %+v", r.events)
	}
}

var nothing tiles.Purse
