package cards_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

var options = enginetest.Options[*cards.Game, cards.Action, cards.Event]{
	Games: 20, Steps: 220,
	Actions: []string{
		"first 2", "keep", "mulligan", "pass", "cast " + stage, "cast " + lightstick, "cast " + spark,
		"cast " + spark + " " + lightstick, "cast " + bloom, "cast " + chorus, "cast " + counter,
	},
	Watch: audit,
}

var suite = enginetest.New(cards.Rules, options)

func TestRandomPlay(t *testing.T)         { suite.RandomPlay(t) }
func TestSlipsInTheSheets(t *testing.T)   { suite.Slips(t, ".") }
func TestDamagedSaves(t *testing.T)       { suite.DamagedSaves(t) }
func TestWhatVersion1Stored(t *testing.T) { suite.Fixture(t, "testdata/v1") }
func FuzzSave(f *testing.F)               { suite.FuzzSave(f) }
func FuzzTrace(f *testing.F)              { suite.FuzzTrace(f) }

// audit requires that the events account for every resource, and that no card
// is made or lost.
func audit(start *cards.Game) func(*cards.Game, cards.Action, []cards.Event) error {
	type account struct {
		seat     cards.Seat
		resource carddata.Resource
	}
	composure := start.Tables().Settings.StartingComposure
	books := map[account]int64{{1, carddata.ResourceComposure}: composure, {2, carddata.ResourceComposure}: composure}
	dealt := start.State()
	return func(game *cards.Game, _ cards.Action, events []cards.Event) error {
		for _, e := range events {
			if e.Type == cards.Changed {
				books[account{e.Player, e.Resource}] += e.Amount
			}
		}
		state := game.State()
		for i, p := range state.Players {
			seat := cards.Seat(i + 1)
			for r, held := range []int64{p.Fandom, p.Trend, p.Composure} {
				if a := (account{seat, carddata.ResourceValues()[r]}); books[a] != held {
					return fmt.Errorf("%v is %d, but its events add up to %d", a, held, books[a])
				}
			}
			if !slices.Equal(allCards(state, seat), allCards(dealt, seat)) {
				return fmt.Errorf("player %d now has %v", seat, allCards(state, seat))
			}
		}
		return nil
	}
}

func allCards(state cards.State, seat cards.Seat) ids {
	p := state.Players[seat-1]
	all := slices.Concat(p.Deck, p.Hand, p.Discard, p.InPlay)
	for _, spell := range state.Stack {
		if spell.Player == seat {
			all = append(all, spell.Card)
		}
	}
	slices.Sort(all)
	return all
}

// oddRules deals the odd cards too, so that random play nests damage and triggers.
func oddRules(t *testing.T) engine.Rules[*carddata.Tables, *cards.Game, cards.State, cards.Action, cards.Event] {
	t.Helper()
	var decks string
	for _, deck := range []string{"steady", "finale"} {
		decks += fmt.Sprintf("%[1]s,jab,5,assumed\n%[1]s,heckler,3,assumed\n%[1]s,snatch,2,assumed\n", deck)
	}
	odd, rules := withOddCards(t, rows("deck_cards", decks), cell("settings", "deck_size,20", "deck_size,30")), cards.Rules
	rules.Embedded = func() *carddata.Tables { return odd }
	return rules
}

func TestRandomPlayWithOddCards(t *testing.T) {
	odd := enginetest.New(oddRules(t), options)
	odd.RandomPlay(t)
	odd.DamagedSaves(t)
}

func TestRandomGamesSurviveARestoreAfterEachDecision(t *testing.T) {
	odd := oddRules(t).Embedded()
	for seed := range uint64(12) {
		tables, dice := []*carddata.Tables{tables, odd}[seed%2], engine.NewRand(^seed)
		twin, err := cards.Rules.Start(tables, seed)
		if err != nil {
			t.Fatal(err)
		}
		restored := twin
		for legal := twin.Game.Legal(); len(legal) > 0; legal = twin.Game.Legal() {
			restored, err = cards.Rules.Resume(tables, restored.Save())
			if err != nil {
				t.Fatalf("seed %d, after %d: %v", seed, twin.N(), err)
			}
			want(t, "legal", restored.Game.Legal(), legal)
			action := legal[dice.IntN(len(legal))]
			expected, _ := twin.Apply(action)
			if got, err := restored.Apply(action); err != nil || !slices.Equal(got, expected) {
				t.Fatalf("seed %d, decision %d: got %v, %v; want %v", seed, twin.N(), got, err, expected)
			}
		}
		want(t, "digest", restored.Digest(), twin.Digest())
	}
}
