package cards_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/cards"
)

const (
	stage      = "stage-drop"
	lightstick = "lightstick"
	spark      = "encore-spark"
	bloom      = "final-chorus-bloom"
	chorus     = "chorus"
	counter    = "counter"
)

type ids = []carddata.CardID

// table is a game that a test has arranged. It is saved and restored after
// every action, so each test also proves that its states survive that.
type table struct {
	*testing.T
	game   *cards.Game
	seat   cards.Seat // whose main phase it was at the start
	events []cards.Event
}

// bothSeats runs a test for each player as the one whose turn it is. That player
// starts with 20 Fandom, as does the other, and with what arrange gives them.
func bothSeats(t *testing.T, tables *carddata.Tables, arrange func(me, them *cards.Player), test func(*table)) {
	t.Helper()
	for _, seat := range []cards.Seat{1, 2} {
		t.Run(fmt.Sprint("seat ", seat), func(t *testing.T) {
			state := cards.State{Progress: cards.Progress{Turn: 19, Phase: cards.Main, Active: seat, Priority: seat}}
			for i := range state.Players {
				state.Players[i] = cards.Player{Fandom: 20, Composure: 20, Deck: slices.Repeat(ids{counter}, 4)}
			}
			arrange(&state.Players[seat-1], &state.Players[seat.Other()-1])
			tb := &table{T: t, seat: seat}
			tb.restore(tables, state)
			test(tb)
		})
	}
}

func (t *table) restore(tables *carddata.Tables, state cards.State) {
	t.Helper()
	for i := range state.Players {
		state.Players[i].Owned = len(allCards(state, cards.Seat(i+1)))
	}
	var err error
	t.game, err = cards.Restore(tables, state)
	if err != nil {
		t.Fatal(err)
	}
}

func (t *table) me() cards.Player   { return t.game.Player(t.seat) }
func (t *table) them() cards.Player { return t.game.Player(t.seat.Other()) }

func (t *table) play(actions ...string) {
	t.Helper()
	for _, text := range actions {
		action, err := cards.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(t.game.Legal(), action) {
			t.Errorf("%q is not among %v", text, t.game.Legal())
		}
		events, err := t.game.Apply(action)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		t.events = append(t.events, events...)
		t.game, err = cards.Restore(t.game.Tables(), t.game.State())
		if err != nil {
			t.Fatalf("after %q: %v", text, err)
		}
	}
}

// resolve casts each card, with its target if it has one, and passes twice.
func (t *table) resolve(casts ...string) {
	t.Helper()
	for _, cast := range casts {
		t.play("cast "+cast, "pass", "pass")
	}
}

func (t *table) passTurn() { t.Helper(); t.play("pass", "pass", "pass", "pass") }

func (t *table) refuses(text string, want error) {
	t.Helper()
	before := t.game.State()
	action, err := cards.Parse(text)
	if err == nil {
		_, err = t.game.Apply(action)
	}
	if !errors.Is(err, want) || slices.Contains(t.game.Legal(), action) {
		t.Errorf("%q: got %v, want %v; the legal actions are %v", text, err, want, t.game.Legal())
	}
	if !reflect.DeepEqual(before, t.game.State()) {
		t.Errorf("%q was refused, and changed the state", text)
	}
}

func (t *table) told(kind cards.EventType) []cards.Event {
	return slices.DeleteFunc(slices.Clone(t.events), func(e cards.Event) bool { return e.Type != kind })
}

// want compares by printed form, under which a nil and an empty list are alike.
func want[V any](t testing.TB, what string, got, expected V) {
	t.Helper()
	if fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", expected) {
		t.Errorf("%s: got %+v, want %+v", what, got, expected)
	}
}

func rows(sheet, text string) enginetest.Edit {
	return enginetest.Edit{File: "sheets/" + sheet + ".csv", New: text + "\n"}
}

func cell(sheet, old, text string) enginetest.Edit {
	return enginetest.Edit{File: "sheets/" + sheet + ".csv", Old: old, New: text}
}

// withOddCards has cards that reach what the real ones cannot.
func withOddCards(t *testing.T, more ...enginetest.Edit) *carddata.Tables {
	t.Helper()
	return suite.Edited(t, ".", append(more,
		rows("card_types", "quick,Quick,no,yes,assumed"),
		rows("cards", `gift,Gift,hex-line,0,assumed,
calm,Calm,hex-line,0,assumed,
flop,Flop,encore,0,assumed,
shrug,Shrug,encore,0,assumed,
chant,Chant,fandom,0,assumed,
banner,Banner,scene,0,assumed,
snatch,Snatch,quick,0,assumed,
jab,Jab,quick,0,assumed,
heckler,Heckler,scene,0,assumed,`),
		rows("effects", `gift,1,,gain,trend:1:opponent,,assumed
calm,1,,gain,composure:1,,assumed
calm,2,,gain,fandom:1,,assumed
flop,1,,gain,trend:-3,,assumed
shrug,1,,gain,trend:0,,assumed
chant,1,,gain,trend:1,,assumed
banner,1,,gain,trend:1,,assumed
snatch,1,,return_target,,,assumed
jab,1,,damage,1,,assumed
jab,2,,draw,1,,assumed
heckler,1,heckle,damage,2,,assumed`),
		rows("triggers", "heckle,heckler,opponent,trend,encore,,assumed"))...)
}
