package cards_test

import (
	"fmt"
	"testing"

	"github.com/rulesheet/rulesheet/internal/enginetest"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// BenchmarkDecision lists the legal actions and applies one at random, at three
// points of one game. Its decks are 500 times the usual, with one Stage Drop
// each, and nobody can win, so hands and discard piles grow into the thousands.
// The baseline is the earliest point.
func BenchmarkDecision(b *testing.B) {
	edits := []enginetest.Edit{
		cell("settings", "deck_size,20", "deck_size,9501"),
		cell("settings", "winning_trend,10", "winning_trend,1000000000"),
		cell("settings", "starting_composure,20", "starting_composure,1000000000"),
	}
	for row := range tables.DeckCards.All() {
		if name := fmt.Sprintf("%s,%s,", row.Deck, row.Card); row.Card != stage {
			edits = append(edits, cell("deck_cards", fmt.Sprint(name, row.Copies), fmt.Sprint(name, 500*row.Copies)))
		}
	}
	long := suite.Edited(b, ".", edits...)
	game, err := cards.New(long, 1)
	if err != nil {
		b.Fatal(err)
	}
	player := &randomPlayer{dice: engine.NewRand(1)}
	for _, turn := range []int64{10, 1000, 16000} {
		for game.Progress().Turn < turn {
			player.decide(b, game)
		}
		state := game.State()
		b.Run(fmt.Sprint("from turn ", turn), func(b *testing.B) {
			const window = 5000 // decisions, after which play goes back to that turn
			var game *cards.Game
			b.ReportAllocs()
			for n := 0; b.Loop(); n++ {
				if n%window == 0 {
					b.StopTimer()
					if game, err = cards.Restore(long, state); err != nil {
						b.Fatal(err)
					}
					b.StartTimer()
				}
				player.decide(b, game)
			}
			b.ReportMetric(float64(len(state.Players[0].Hand)+len(state.Players[0].Discard)), "cards-drawn")
		})
	}
}

type randomPlayer struct {
	dice   engine.Rand
	legal  []cards.Action
	events []cards.Event
}

func (p *randomPlayer) decide(b *testing.B, game *cards.Game) {
	var err error
	p.legal = game.AppendLegal(p.legal[:0])
	if p.events, err = game.AppendApply(p.events[:0], p.legal[p.dice.IntN(len(p.legal))]); err != nil {
		b.Fatal(err)
	}
}
