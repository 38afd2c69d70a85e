package tiles

import (
	"errors"
	"slices"

	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// Dice are faces, each from 1.
type Dice []int

// Total is the sum of the faces.
func (d Dice) Total() (total int64) {
	for _, face := range d {
		total += int64(face)
	}
	return total
}

// Battle is the event of Dice Battle.
type Battle struct {
	Dice   Dice  `json:"dice"`   // the player's
	Streak int64 `json:"streak"` // wins in a row, not yet collected
	// Rolled is the die of a Hit, until Done adds it to Dice.
	Rolled int `json:"rolled,omitempty"`
	// Dealer and Beaten are the result of a Stand.
	Dealer Dice `json:"dealer,omitempty"`
	Beaten bool `json:"dealer_beaten,omitempty"`
	// Won is set once Done has counted the win, for Collect or Rematch.
	Won bool `json:"won,omitempty"`
}

// StreakValue is the points that Collect pays after so many wins in a row.
func StreakValue(tables *tiledata.Tables, wins int64) int64 {
	tier, reached := tables.Streaks.At(wins)
	if !reached {
		return 0
	}
	points, _ := tier.Multiplier.Times(tables.Settings.BattlePoints)
	return points
}

func (g *Game) newBattle() *Battle {
	g.storage.battle.deal(g, 0)
	return &g.storage.battle
}

func (b *Battle) verbs(*Game) verbSet {
	switch {
	case b.Won:
		return verbSet{collect, rematch}
	case b.Rolled != 0 || len(b.Dealer) > 0:
		return verbSet{done}
	}
	return verbSet{hit, stand}
}

func (b *Battle) apply(g *Game, action Action) error {
	switch action.verb {
	case hit:
		b.Rolled = g.rollDie()
		g.emit(Event{Type: DieRolled, Number: int64(b.Rolled)})
	case stand:
		b.playDealer(g)
	case done:
		b.finish(g)
	case rematch:
		b.deal(g, b.Streak)
	default:
		g.pay(Prize{Reward: tiledata.RewardPoints, Amount: StreakValue(g.tables, b.Streak)})
		g.end()
	}
	return nil
}

func (b *Battle) deal(g *Game, streak int64) {
	*b = Battle{Streak: streak, Dice: g.roll(b.Dice[:0], g.tables.Settings.BattlePlayerDice), Dealer: b.Dealer[:0]}
	g.emit(Event{Type: HandDealt, Dice: slices.Clone(b.Dice)})
}

func (b *Battle) playDealer(g *Game) {
	settings := &g.tables.Settings
	b.Dealer = g.roll(b.Dealer, settings.BattleDealerDice)
	for b.Dealer.Total() < settings.BattleDealerStandsOn {
		b.Dealer = append(b.Dealer, g.rollDie())
	}
	player, dealer := b.Dice.Total(), b.Dealer.Total()
	// The player can be over the limit here if a save outlived a higher one.
	b.Beaten = player <= settings.BattleLimit &&
		(dealer > settings.BattleLimit || dealer < player || dealer == player && !settings.BattleDealerWinsTies)
	g.emit(Event{Type: DealerRolled, Dice: slices.Clone(b.Dealer), Won: b.Beaten})
}

func (b *Battle) finish(g *Game) {
	switch {
	case b.Rolled != 0:
		b.Dice, b.Rolled = append(b.Dice, b.Rolled), 0
		g.emit(Event{Type: DieAdded, Number: b.Dice.Total()})
		if b.Dice.Total() <= g.tables.Settings.BattleLimit {
			return
		}
	case b.Beaten:
		b.Won = true
		b.Streak = plus(b.Streak, 1)
		g.emit(Event{Type: HandWon, Number: b.Streak})
		return
	}
	g.emit(Event{Type: HandLost, Number: b.Streak})
	g.end()
}

func (b *Battle) check(*Game) error {
	switch {
	case len(b.Dice) == 0 || !b.Dice.valid() || !b.Dealer.valid() || b.Rolled != 0 && !(Dice{b.Rolled}).valid():
		return errors.New("the Dice Battle has no dice, or a face that no die has")
	case b.Streak < 0 || b.Won && (b.Streak == 0 || !b.Beaten):
		return errors.New("the Dice Battle's streak does not fit its hand")
	case b.Rolled != 0 && len(b.Dealer) > 0 || b.Beaten && len(b.Dealer) == 0:
		return errors.New("the Dice Battle's stored results contradict each other")
	}
	return nil
}

func (d Dice) valid() bool {
	return !slices.ContainsFunc(d, func(face int) bool { return face < 1 || face > maxCount })
}

func (g *Game) rollDie() int { return 1 + g.state.Rand.IntN(int(g.tables.Settings.BattleDieSides)) }

// roll adds n dice to a hand.
func (g *Game) roll(dice Dice, n int64) Dice {
	for range n {
		dice = append(dice, g.rollDie())
	}
	return dice
}
