package tiles

import (
	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// State is everything about a run. Its JSON is what a save holds.
type State struct {
	Stage int64 `json:"stage"`
	Loop  int64 `json:"loop"`
	Purse
	Gear      []Piece     `json:"gear"`
	Drops     []Drop      `json:"drops"` // to be settled before the next landing
	Encounter *Encounter  `json:"event"` // nil on the board
	Rand      engine.Rand `json:"rand"`
}

// Purse is what the player has won, gear aside.
type Purse struct {
	Points    int64 `json:"points"`
	Potions   int64 `json:"potions"`
	Blessings int64 `json:"blessings"`
	GoodTiles int64 `json:"good_tiles"`
}

// Piece is a piece of gear.
type Piece struct {
	Rarity tiledata.RarityID   `json:"rarity"`
	Slot   tiledata.GearSlotID `json:"slot"`
}

// Drop is a piece that waits for Equip or Leave with its number.
type Drop struct {
	Number int `json:"number"`
	Piece
}

// Encounter is the open event of a tile. The one field that is set, besides
// Tile, is that of the tile's kind.
type Encounter struct {
	Tile   tiledata.TileID `json:"tile"`
	Chest  *Chest          `json:"chest,omitempty"`
	Forge  *Forge          `json:"forge,omitempty"`
	Battle *Battle         `json:"dice_battle,omitempty"`
	Card   *Card           `json:"scratch,omitempty"`
	Claw   *Claw           `json:"claw,omitempty"`
	Reels  *Reels          `json:"dicereel,omitempty"`
}

func (e *Encounter) activity() activity {
	switch {
	case e.Chest != nil:
		return e.Chest
	case e.Forge != nil:
		return e.Forge
	case e.Battle != nil:
		return e.Battle
	case e.Card != nil:
		return e.Card
	case e.Claw != nil:
		return e.Claw
	}
	return e.Reels
}

// clone shares nothing with s. Its lists are never nil, so that equal states
// have equal JSON.
func (s State) clone() State {
	s.Gear = append([]Piece{}, s.Gear...)
	s.Drops = append([]Drop{}, s.Drops...)
	s.Encounter = cloned(s.Encounter, func(e *Encounter) {
		e.Chest = cloned(e.Chest, func(c *Chest) { c.Pieces = copyOrNil(c.Pieces) })
		e.Forge = cloned(e.Forge, func(f *Forge) { f.Strike = cloned(f.Strike, func(*Strike) {}) })
		e.Battle = cloned(e.Battle, func(b *Battle) { b.Dice, b.Dealer = copyOrNil(b.Dice), copyOrNil(b.Dealer) })
		e.Card = cloned(e.Card, func(*Card) {})
		e.Claw = cloned(e.Claw, func(c *Claw) { c.Capsules = copyOrNil(c.Capsules) })
		e.Reels = cloned(e.Reels, func(r *Reels) { r.Faces = copyOrNil(r.Faces) })
	})
	return s
}

// copyOrNil copies a list, and is nil for an empty one.
func copyOrNil[L ~[]V, V any](list L) L { return append(L(nil), list...) }

// cloned copies what p points at, and lets deepen replace what the copy shares.
func cloned[V any](p *V, deepen func(*V)) *V {
	if p == nil {
		return nil
	}
	value := *p
	deepen(&value)
	return &value
}
