package tiles

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Restore continues from a copy of a state. It refuses one that contradicts
// itself, or names a tile, rarity or slot that the tables lack. Other values may
// have changed: what was drawn stands, and the rest follows the present tables.
func Restore(tables *tiledata.Tables, state State) (*Game, error) {
	g := &Game{tables: tables, state: state.clone()}
	if err := cmp.Or(playable(tables), g.check()); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Game) check() error {
	s := &g.state
	switch {
	case min(s.Stage, s.Loop, s.Points, s.Potions, s.Blessings, s.GoodTiles) < 0:
		return errors.New("the stage, the loop or a count in the purse is negative")
	case s.Rand == engine.Rand{}:
		return errors.New("the random state is missing")
	case s.Encounter != nil && len(s.Drops) > 0:
		return errors.New("drops are waiting while an event is open")
	}
	last := 0
	for _, drop := range s.Drops {
		if drop.Number <= last {
			return errors.New("the drops' numbers do not rise from 1")
		}
		last = drop.Number
		if err := g.checkPieces(drop.Piece); err != nil {
			return err
		}
	}
	if err := g.checkPieces(s.Gear...); err != nil || s.Encounter == nil {
		return err
	}
	return g.checkEncounter(s.Encounter)
}

func (g *Game) checkEncounter(e *Encounter) error {
	tile, ok := g.tables.Tiles.Get(e.Tile)
	if !ok {
		return fmt.Errorf("there is no tile %d", e.Tile)
	}
	for kind, held := range map[tiledata.Event]bool{
		tiledata.EventChest:      e.Chest != nil,
		tiledata.EventForge:      e.Forge != nil,
		tiledata.EventDiceBattle: e.Battle != nil,
		tiledata.EventScratch:    e.Card != nil,
		tiledata.EventClaw:       e.Claw != nil,
		tiledata.EventDicereel:   e.Reels != nil,
	} {
		if held != (kind == tile.Event) {
			return fmt.Errorf("the open event is not the %s that tile %d opens", tile.Event, e.Tile)
		}
	}
	return e.activity().check(g)
}

func (g *Game) checkPieces(pieces ...Piece) error {
	for _, piece := range pieces {
		if _, ok := g.tables.GearSlots.Get(piece.Slot); !ok {
			return fmt.Errorf("there is no gear slot %q", piece.Slot)
		}
		if err := checkRarity(g.tables, piece.Rarity); err != nil {
			return err
		}
	}
	return nil
}

func checkRarity(tables *tiledata.Tables, rarity tiledata.RarityID) error {
	if _, ok := tables.Rarities.Get(rarity); !ok {
		return fmt.Errorf("there is no rarity %q", rarity)
	}
	return nil
}
