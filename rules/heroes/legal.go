package heroes

import (
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Legal lists actions that Apply accepts now, the GM ones aside: each summon,
// exchange, way to open a box and pull, and an example of each other action.
// Amounts are examples too.
func (g *Game) Legal() []Action {
	var actions []Action
	if g.Created() {
		actions = slices.Concat(g.heroActions(), g.openings(), g.pulls(), g.waits(), g.hostActions())
	} else {
		for row := range g.tables.Civilizations.All() {
			actions = append(actions, Create{row.ID})
		}
	}
	return slices.DeleteFunc(actions, func(action Action) bool { return g.Check(action) != nil })
}

func (g *Game) heroActions() []Action {
	var summons, exchanges []Action
	for row := range g.tables.Heroes.All() {
		summons = append(summons, Summon{row.ID})
		if statue, ok := row.Exchange.Get(); ok {
			count := int64(1)
			if short := row.GetItemNum - g.Count(row.GetItem); short > 0 && !g.Owns(row.ID) {
				count = min(short, g.Count(statue))
			}
			exchanges = append(exchanges, Exchange{row.ID, count})
		}
	}
	return append(summons, exchanges...)
}

func (g *Game) openings() (actions []Action) {
	for _, box := range herodata.BoxValues() {
		for _, pay := range []Payment{PayFree, PayKey, PayDenar} {
			actions = append(actions, OpenBox{box, pay, 1})
		}
	}
	return actions
}

// waits lead to the next free box of each kind, and to the next day.
func (g *Game) waits() []Action {
	times := []time.Duration{g.UntilTomorrow()}
	for _, box := range herodata.BoxValues() {
		offer, _ := g.Offer(box)
		times = append(times, offer.FreeIn)
	}
	slices.Sort(times)
	return lists.Map(slices.Compact(times), func(d time.Duration) Action { return Wait{d} })
}

// hostActions are examples of what the game's other systems send.
func (g *Game) hostActions() []Action {
	config := g.tables.Config
	step := config.GuideHeroStage
	for next := int64(1); next <= config.GuideSteps && slices.Contains(g.state.GuideSteps, step); next++ {
		step = next
	}
	level := g.state.Tavern.Level
	if _, ok := g.tables.Tavern.Get(level + 1); ok {
		level++
	}
	lastPackage := g.tables.Packages.Row(g.tables.Packages.Len() - 1) // the tavern's own come first
	return []Action{Guide{step}, SetTavern{level}, Reward{lastPackage.Group}}
}
