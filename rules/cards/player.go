package cards

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
)

// player is a [Player] with the piles that choices are made from.
type player struct {
	*Player
	hand, discard pile
}

func (p *Player) resource(resource carddata.Resource) *int64 {
	switch resource {
	case carddata.ResourceFandom:
		return &p.Fandom
	case carddata.ResourceTrend:
		return &p.Trend
	default:
		return &p.Composure
	}
}

// pile keeps a list of the state together with a count of each card in it, so
// that listing the choices costs no more as the list grows.
type pile struct {
	cards *[]carddata.CardID
	kinds []copies // by id
}

type copies struct {
	card  carddata.CardID
	count int
}

func newPile(cards *[]carddata.CardID) pile {
	p := pile{cards: cards}
	for _, card := range *cards {
		p.count(card)
	}
	return p
}

func (p *pile) find(card carddata.CardID) (at int, found bool) {
	return slices.BinarySearchFunc(p.kinds, card, func(c copies, card carddata.CardID) int { return cmp.Compare(c.card, card) })
}

func (p *pile) count(card carddata.CardID) {
	at, found := p.find(card)
	if !found {
		p.kinds = slices.Insert(p.kinds, at, copies{card: card})
	}
	p.kinds[at].count++
}

func (p *pile) has(card carddata.CardID) bool {
	_, found := p.find(card)
	return found
}

func (p *pile) add(card carddata.CardID) {
	*p.cards = append(*p.cards, card)
	p.count(card)
}

// take removes the newest copy of a card, and reports whether there was one.
func (p *pile) take(card carddata.CardID) bool {
	at, found := p.find(card)
	if !found {
		return false
	}
	p.kinds[at].count--
	if p.kinds[at].count == 0 {
		p.kinds = slices.Delete(p.kinds, at, at+1)
	}
	newest := len(*p.cards) - 1
	for (*p.cards)[newest] != card {
		newest--
	}
	*p.cards = slices.Delete(*p.cards, newest, newest+1)
	return true
}
