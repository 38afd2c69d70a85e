package tileplay

import (
	"sync"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// player plays one simulated landing for a policy. It learns what happens as
// a host does, from the events.
type player struct {
	game    *tiles.Game
	events  []tiles.Event // since the landing
	applied int           // actions
	err     error
}

// landing is a simulated game: one landing on a tile, played by a policy.
func landing(tables *tiledata.Tables, tile *tiledata.Tile, play strategy) func(uint64, *simulate.Sample) error {
	var idle sync.Pool // of players, whose memory serves for game after game
	return func(seed uint64, sample *simulate.Sample) error {
		p, reused := idle.Get().(*player)
		if !reused {
			game, err := tiles.New(tables, seed)
			if err != nil {
				return err
			}
			p = &player{game: game}
		}
		defer idle.Put(p)
		p.game.Reset(seed, tile.MinStage, tile.MinLoop)
		p.events, p.applied, p.err = p.events[:0], 0, nil
		p.do(tiles.Land(tile.ID))
		play(p, sample)
		return p.err
	}
}

// do applies actions, until one is refused.
func (p *player) do(actions ...tiles.Action) {
	for _, action := range actions {
		if p.err == nil {
			p.events, p.err = p.game.AppendApply(p.events, action)
			p.applied++
		}
	}
}

// playing reports whether the tile's event is still open.
func (p *player) playing() bool {
	return p.err == nil && p.last().Type != tiles.Ended
}

func (p *player) last() *tiles.Event { return &p.events[len(p.events)-1] }

// got is how much of a reward the landing has paid.
func (p *player) got(reward tiledata.Reward) (amount int64) {
	for i := range p.events {
		switch e := &p.events[i]; {
		case e.Type == tiles.Paid && e.Reward == reward:
			amount += e.Number
		case e.Type == tiles.GearGained && reward == tiledata.RewardGear:
			amount++
		}
	}
	return amount
}

// playHand hits below standOn and then stands, and reports whether that won.
func (p *player) playHand(standOn int64) bool {
	if !p.playing() {
		return false
	}
	for total := p.last().Dice.Total(); total < standOn; total = p.last().Number {
		p.do(tiles.Hit(), tiles.Done())
		if !p.playing() {
			return false
		}
	}
	p.do(tiles.Stand(), tiles.Done())
	return p.playing()
}
