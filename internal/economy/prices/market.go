package prices

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/digraph"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

var one = exact.Int(1)

// market is some of the trades, with their things numbered afresh.
type market struct {
	trades []Trade
	// ids and things give the search's numbers of the trades and the things.
	ids, things []int
	// tradesOf lists the trades that give or take each thing.
	tradesOf [][]int
}

func (s *search) market(ids []int) *market {
	m := &market{ids: ids, trades: make([]Trade, len(ids))}
	numbers := map[int]int{}
	for i, id := range ids {
		m.trades[i] = slices.Clone(s.trades[id])
		for j, a := range s.trades[id] {
			number, known := numbers[a.Thing]
			if !known {
				number = len(m.things)
				numbers[a.Thing] = number
				m.things, m.tradesOf = append(m.things, a.Thing), append(m.tradesOf, nil)
			}
			m.trades[i][j].Thing = number
			m.tradesOf[number] = append(m.tradesOf[number], i)
		}
		s.steps -= budget(4 * len(m.trades[i]))
	}
	return m
}

func (t Trade) takes(thing int) bool {
	return slices.ContainsFunc(t, func(a Amount) bool { return a.Thing == thing && a.Count.Sign() < 0 })
}

// components splits trades, given in rising order, into sets that supply one another, and leaves out those in none.
// A loop that has no trade to spare lies within one component: the trades that supply the rest would be a loop already.
func (s *search) components(ids []int) (components [][]int) {
	m := s.market(ids)
	dropped := m.unsupplied()
	// The trades come first among the nodes, then the things. Each leads to what it needs.
	found := digraph.Components(len(m.trades)+len(m.things), func(node int, list []int) []int {
		if thing := node - len(m.trades); thing >= 0 {
			supplies := func(trade int) bool { return !dropped[trade] && !m.trades[trade].takes(thing) }
			return append(list, lists.Filter(m.tradesOf[thing], supplies)...)
		}
		for _, a := range m.trades[node] {
			if a.Count.Sign() < 0 {
				list = append(list, len(m.trades)+a.Thing)
			}
		}
		return list
	})
	for _, nodes := range found {
		var component []int
		for _, trade := range nodes {
			if trade < len(m.trades) && !dropped[trade] && m.fitsIn(nodes, trade) {
				component = append(component, ids[trade])
			}
		}
		if component != nil {
			components = append(components, component)
		}
	}
	return components
}

// fitsIn reports whether a trade gives something, and takes only what is in a component.
func (m *market) fitsIn(component []int, trade int) (fits bool) {
	for _, a := range m.trades[trade] {
		if a.Count.Sign() < 0 && !digraph.Has(component, len(m.trades)+a.Thing) {
			return false
		}
		fits = fits || a.Count.Sign() > 0
	}
	return fits
}

// unsupplied marks the trades that take something which only marked trades give, if any do.
func (m *market) unsupplied() []bool {
	suppliers, dropped := make([]int, len(m.things)), make([]bool, len(m.trades))
	var lacking []int
	for thing, trades := range m.tradesOf {
		suppliers[thing] = lists.Count(trades, func(trade int) bool { return !m.trades[trade].takes(thing) })
		if suppliers[thing] == 0 {
			lacking = append(lacking, thing)
		}
	}
	for ; len(lacking) > 0; lacking = lacking[1:] {
		for _, trade := range m.tradesOf[lacking[0]] {
			if dropped[trade] {
				continue
			}
			dropped[trade] = true
			for _, a := range m.trades[trade] {
				if a.Count.Sign() < 0 {
					continue
				}
				suppliers[a.Thing]--
				if suppliers[a.Thing] == 0 {
					lacking = append(lacking, a.Thing)
				}
			}
		}
	}
	return dropped
}

// budget is the steps that are left.
type budget int64

// charge counts the operation that gave a result, by its length.
func (b *budget) charge(result exact.Rat) exact.Rat {
	*b -= 2
	if _, _, small := result.Parts(); !small {
		words := budget(result.Big().Num().BitLen()+result.Big().Denom().BitLen())/128 + 1
		*b -= 30 + words*(20+words/4)
	}
	return result
}

// addProduct returns sum + x × y. Once the steps have run out, its result means nothing.
func (b *budget) addProduct(sum, x, y exact.Rat) exact.Rat {
	if *b <= 0 {
		return one
	}
	product := b.charge(x.Mul(y))
	if sum.Sign() == 0 {
		return product
	}
	return b.charge(sum.Add(product))
}
