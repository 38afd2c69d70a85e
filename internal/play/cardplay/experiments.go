package cardplay

import (
	"fmt"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/cards"
)

// Experiments measures the seats, the decks and each card.
func Experiments(tables *carddata.Tables) ([]simulate.Experiment, error) {
	game, err := cards.New(tables, 0)
	if err != nil {
		return nil, err
	}
	traits := readTraits(tables)
	greedy := traits.greedy("")
	all := []simulate.Experiment{bySeat(game, "greedy", greedy), bySeat(game, "random", random)}
	if tables.Decks.Len() > 1 {
		all = append(all, byDeck(tables, "greedy", greedy), byDeck(tables, "random", random))
	}
	all = append(all, contributions(tables, greedy))
	for _, card := range dealtCards(tables) {
		all = append(all, without(tables, traits, card))
	}
	return all, nil
}

func rate(format string, args ...any) simulate.Yield {
	return simulate.Yield{Name: fmt.Sprintf(format, args...), Rate: true}
}

// bySeat plays the game as the sheets set it up.
func bySeat(game *cards.Game, name string, both policy) simulate.Experiment {
	tables := game.Tables()
	run := func(seed uint64, sample *simulate.Sample) error {
		d := newDuel(tables, seed, both)
		if err := d.play(); err != nil {
			return err
		}
		rates := []bool{
			d.winner == 1, d.winner == 2, d.winner == d.first,
			d.reason == cards.ByTrend, d.reason == cards.ByComposure, d.reason == cards.ByEmptyDeck,
		}
		for i, hit := range rates {
			sample.Hit(i, hit)
		}
		for i, length := range []int64{d.turns, d.decisions} {
			if d.winner == 0 {
				sample.Never(len(rates) + i)
			} else {
				sample.Add(len(rates)+i, length)
			}
		}
		return nil
	}
	return simulate.Experiment{Name: "Seats and game length", Policy: name, Run: run, Yields: []simulate.Yield{
		rate("%s (seat 1) wins", game.Name(1)), rate("%s (seat 2) wins", game.Name(2)), rate("whoever goes first wins"),
		rate("won on Trend"), rate("won on Composure"), rate("won on an empty deck"),
		{Name: "turns", Quantiles: true}, {Name: "decisions", Quantiles: true},
	}}
}

// byDeck seats two different decks, picked evenly.
func byDeck(tables *carddata.Tables, name string, both policy) simulate.Experiment {
	const overall, goingFirst, goingSecond, yieldsEach = 0, 1, 2, 3
	var yields []simulate.Yield
	for deck := range tables.Decks.All() {
		yields = append(yields, rate("%s wins", deck.Name), rate("%s wins, going first", deck.Name),
			rate("%s wins, going second", deck.Name))
	}
	run := func(seed uint64, sample *simulate.Sample) error {
		d, decks := newDuel(tables, seed, both), tables.Decks.Len()
		one := d.dice.IntN(decks)
		rows := [2]int{one, (one + 1 + d.dice.IntN(decks-1)) % decks}
		d.decks = [2]carddata.DeckID{tables.Decks.Row(rows[0]).ID, tables.Decks.Row(rows[1]).ID}
		if err := d.play(); err != nil {
			return err
		}
		for i, seat := range seats {
			going := goingSecond
			if seat == d.first {
				going = goingFirst
			}
			sample.Hit(rows[i]*yieldsEach+overall, d.winner == seat)
			sample.Hit(rows[i]*yieldsEach+going, d.winner == seat)
		}
		return nil
	}
	return simulate.Experiment{Name: "Each deck against the others", Policy: name, Yields: yields, Run: run}
}

// without has one player, picked evenly, hold a card and never cast it. Two
// greedy players would win half each, so the shortfall is what the card is worth.
func without(tables *carddata.Tables, traits traitsByCard, card *carddata.Card) simulate.Experiment {
	greedy, abstaining := traits.greedy(""), traits.greedy(card.ID)
	run := func(seed uint64, sample *simulate.Sample) error {
		d := newDuel(tables, seed, greedy)
		seat := d.toss()
		d.policies[seat-1] = abstaining
		err := d.play()
		sample.Hit(0, d.winner == seat)
		return err
	}
	return simulate.Experiment{
		Name: "A greedy player who never casts one card (below 50%, the card helps)", Policy: "no " + card.Name,
		Yields: []simulate.Yield{rate("wins")}, Run: run,
	}
}

// dealtCards are those in the seats' decks, in sheet order.
func dealtCards(tables *carddata.Tables) (dealt []*carddata.Card) {
	for card := range tables.Cards.All() {
		_, in1 := tables.DeckCards.Get(tables.Seats.MustGet(1).Deck, card.ID)
		_, in2 := tables.DeckCards.Get(tables.Seats.MustGet(2).Deck, card.ID)
		if in1 || in2 {
			dealt = append(dealt, card)
		}
	}
	return dealt
}
