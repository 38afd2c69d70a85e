package cardplay

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/cards"
)

// credit is one thing that a card is credited with.
type credit struct {
	card     carddata.CardID
	kind     creditKind
	resource carddata.Resource
}

type creditKind string

const (
	casts     creditKind = "casts"
	gained    creditKind = "gained"
	dealt     creditKind = "damage"
	drawn     creditKind = "cards drawn"
	returned  creditKind = "cards returned"
	countered creditKind = "cards countered"
	setOff    creditKind = "set off" // a bonus that the card set off, which also counts as gained by its source
	cutOff    creditKind = "actions cut off"
)

func (c credit) name() string {
	switch c.kind {
	case gained:
		return resourceName(c.resource)
	case setOff:
		return "bonus " + resourceName(c.resource) + " set off"
	}
	return string(c.kind)
}

// contributions adds up what each card really did in a game, for both players.
func contributions(tables *carddata.Tables, both policy) simulate.Experiment {
	var yields []simulate.Yield
	places := map[credit]int{}
	for _, card := range dealtCards(tables) {
		for _, c := range lists.Distinct(possibleCredits(tables, card)) {
			places[c] = len(yields)
			yields = append(yields, simulate.Yield{Name: card.Name + ": " + c.name()})
		}
	}
	run := func(seed uint64, sample *simulate.Sample) error {
		d := newDuel(tables, seed, both)
		totals := make([]int64, len(yields))
		add := func(c credit, amount int64) {
			if at, ok := places[c]; ok {
				totals[at] += amount
			}
		}
		d.watch = func(e cards.Event) { attribute(e, add) }
		err := d.play()
		for i, total := range totals {
			sample.Add(i, total)
		}
		return err
	}
	const name = "What each card does in a game, for both players together"
	return simulate.Experiment{Name: name, Policy: "greedy", Yields: yields, Run: run}
}

// possibleCredits leaves out what a card's rows could never earn.
func possibleCredits(tables *carddata.Tables, card *carddata.Card) []credit {
	kinds := map[carddata.Act]creditKind{
		carddata.ActGain: gained, carddata.ActDamage: dealt, carddata.ActDraw: drawn,
		carddata.ActReturnTarget: returned, carddata.ActCounterTop: countered,
	}
	credits := []credit{{card: card.ID, kind: casts}}
	for effect := range tables.Effects.ByCard(card.ID) {
		gain, _ := effect.Value.(carddata.Quantity)
		credits = append(credits, credit{card.ID, kinds[effect.Act], gain.Resource})
	}
	for effect := range tables.Effects.All() {
		trigger, triggered := effect.TriggerRow(tables)
		if gain, gains := effect.Value.(carddata.Quantity); gains && triggered && slices.Contains(trigger.Causes, card.Type) {
			credits = append(credits, credit{card.ID, setOff, gain.Resource})
		}
	}
	if _, several := tables.Effects.Get(card.ID, 2); several || card.TypeRow(tables).Stays {
		credits = append(credits, credit{card: card.ID, kind: cutOff})
	}
	return credits
}

func attribute(e cards.Event, add func(credit, int64)) {
	switch e.Type {
	case cards.Declared:
		add(credit{card: e.Card, kind: casts}, 1)
	case cards.Drew:
		add(credit{card: e.Source, kind: drawn}, 1)
	case cards.Returned:
		add(credit{card: e.Source, kind: returned}, 1)
	case cards.Countered:
		add(credit{card: e.Source, kind: countered}, 1)
	case cards.CutOff:
		add(credit{card: e.Source, kind: cutOff}, 1)
	case cards.Changed:
		if e.Reason == cards.ByDamage {
			add(credit{card: e.Source, kind: dealt}, -e.Amount)
		} else if e.Source != "" {
			add(credit{e.Source, gained, e.Resource}, e.Amount)
			add(credit{e.Cause, setOff, e.Resource}, e.Amount)
		}
	}
}
