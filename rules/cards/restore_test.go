package cards_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/rules/cards"
)

func TestInconsistentStatesAreRefused(t *testing.T) {
	pending := replay(t, tutorial(t, "hex-first"), 54).Game
	bonus := cards.Frame{Origin: cards.Origin{Source: chorus, Trigger: "stage-bonus", Cause: bloom}, Player: 2}
	for cause, spoil := range map[string]func(*cards.State){
		"no phase":           func(s *cards.State) { s.Phase = "encore" },
		"no setup phase":     func(s *cards.State) { s.Phase = cards.Setup },
		"setup has no":       func(s *cards.State) { s.Phase, s.Turn = cards.Setup, 0 },
		"neither 1 nor 2":    func(s *cards.State) { s.Priority = 3 },
		"until they pass":    func(s *cards.State) { s.Stack, s.Priority = nil, 1 },
		"negative":           func(s *cards.State) { s.Players[0].Trend = -1 },
		"owns 20 cards":      func(s *cards.State) { s.Players[0].Hand = append(s.Players[0].Hand, bloom) },
		"no card":            func(s *cards.State) { s.Players[0].Deck[0] = "solo" },
		"not cast it":        func(s *cards.State) { s.Players[1].Casts = nil },
		"no trigger":         func(s *cards.State) { s.Players[1].Used[0].Trigger = "solo" },
		"not in play":        func(s *cards.State) { s.Players[1].Used[0].Slot = 1 },
		"has not begun":      func(s *cards.State) { s.Stack[0].Frames = nil },
		"nothing has interr": func(s *cards.State) { s.Stack[0].Damage = 0 },
		"not its own":        func(s *cards.State) { s.Stack[0].Frames[0].Player = 1 },
		"not in its slot":    func(s *cards.State) { s.Stack[0].Frames = append(s.Stack[0].Frames, bonus) },
	} {
		state := pending.State()
		spoil(&state)
		if _, err := cards.Restore(tables, state); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v; want %q", err, cause)
		}
	}
}

func TestASaveOutlivesABalanceChange(t *testing.T) {
	save := replay(t, tutorial(t, "hex-first"), 54).Save()
	changed := suite.Edited(t, ".", cell("effects", "final-chorus-bloom,2,,damage,3,busy-turn,high\n", ""),
		cell("settings", "deck_size,20", "deck_size,21"), cell("deck_cards", "steady,chorus,6", "steady,chorus,7"), cell("deck_cards",
			"finale,chorus,5", "finale,chorus,6"))
	match, err := cards.Rules.Resume(changed, save)
	if err != nil || !match.OtherTables {
		t.Fatal(err)
	}
	tb := &table{T: t, game: match.Game, seat: 2}
	tb.play("pass", "pass")
	want(t, "Composure, since the damage was already pending", tb.them().Composure, 17)
}

func TestAStateSharesNothingWithItsGame(t *testing.T) {
	match := replay(t, tutorial(t, "hex-first"), 54)
	digest, state := match.Digest(), match.Game.State()
	restored, err := cards.Restore(tables, state)
	if err != nil {
		t.Fatal(err)
	}
	p := state.Players[1]
	for _, list := range []ids{p.Deck, p.Hand, p.Discard, p.InPlay, p.Casts, match.Game.Player(2).Hand} {
		clear(list)
	}
	clear(p.Used)
	clear(state.Stack[0].Frames)
	want(t, "digest", match.Digest(), digest)
	want(t, "the restored state", restored.State(), match.Game.State())
}

func TestChosenDecks(t *testing.T) {
	swapped, err := cards.NewWithDecks(tables, 1, "finale", "steady")
	if err != nil {
		t.Fatal(err)
	}
	usual := dealt(t, 1).game.State()
	want(t, "swapped", slices.Equal(allCards(swapped.State(), 1), allCards(usual, 2)) &&
		slices.Equal(allCards(swapped.State(), 2), allCards(usual, 1)), true)
	if _, err := cards.NewWithDecks(tables, 1, "finale", "solo"); err == nil {
		t.Error("a deck that does not exist was dealt")
	}
}
