package cards_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// BenchmarkDecision plays long games at random, and times a decision (listing
// the legal actions and applying one) in each quarter of them. The first quarter
// is the baseline.
func BenchmarkDecision(b *testing.B) {
	const turnsEach = 4000
	long := longGame(b)
	var (
		quarters [4]struct {
			spent     time.Duration
			decisions int64
		}
		legal  []cards.Action
		events []cards.Event
	)
	for dice := engine.NewRand(1); b.Loop(); {
		game, err := cards.New(long, dice.Uint64())
		if err != nil {
			b.Fatal(err)
		}
		for i := range quarters {
			began := time.Now()
			for ; game.Progress().Turn < int64(i+1)*turnsEach; quarters[i].decisions++ {
				legal = game.AppendLegal(legal[:0])
				events, err = game.AppendApply(events[:0], legal[dice.IntN(len(legal))])
				if err != nil {
					b.Fatal(err)
				}
			}
			quarters[i].spent += time.Since(began)
		}
	}
	for i, q := range quarters {
		b.ReportMetric(float64(q.spent)/float64(q.decisions), fmt.Sprintf("ns/decision-q%d", i+1))
	}
}

// longGame has decks 500 times the usual, but for their one Stage Drop, and no
// way to win before they run out. Discard piles grow into the thousands.
func longGame(b *testing.B) *carddata.Tables {
	b.Helper()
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
	return suite.Edited(b, ".", edits...)
}
