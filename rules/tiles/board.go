package tiles

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/tiledata"
)

func (g *Game) boardActions() []Action {
	var legal []Action
	for _, drop := range g.state.Drops {
		legal = append(legal, Equip(drop.Number), Leave(drop.Number))
	}
	if len(g.state.Drops) == 0 {
		for tile := range g.tables.Tiles.All() {
			if g.state.Stage >= tile.MinStage && g.state.Loop >= tile.MinLoop {
				legal = append(legal, Land(tile.ID))
			}
		}
	}
	return append(legal, NextLoop(), NextStage())
}

func (g *Game) applyOnBoard(action Action) error {
	switch action.verb {
	case land:
		return g.land(tiledata.TileID(action.arg))
	case nextLoop:
		g.state.Loop = plus(g.state.Loop, 1)
		g.emit(Event{Type: LoopBegan, Number: g.state.Loop})
	case nextStage:
		g.state.Stage = plus(g.state.Stage, 1)
		if g.tables.Settings.NextStageResetsLoop {
			g.state.Loop = 0
		}
		g.emit(Event{Type: StageBegan, Number: g.state.Stage})
	default:
		return g.settle(action)
	}
	return nil
}

func (g *Game) land(id tiledata.TileID) error {
	tile, ok := g.tables.Tiles.Get(id)
	switch {
	case !ok:
		return ErrUnknownTile.Because("there is no tile %d", id)
	case len(g.state.Drops) > 0:
		return ErrDropsWaiting.Because("drop %d is waiting; equip or leave each drop before the next landing", g.state.Drops[0].Number)
	case g.state.Stage < tile.MinStage:
		return ErrStageTooLow.Because("%s needs stage %d, and this is stage %d", tile.Name, tile.MinStage, g.state.Stage)
	case g.state.Loop < tile.MinLoop:
		return ErrLoopTooLow.Because("%s needs loop %d, and this is loop %d", tile.Name, tile.MinLoop, g.state.Loop)
	}
	g.emit(Event{Type: Landed, Tile: id})
	encounter := &g.storage.encounter
	*encounter = Encounter{Tile: id}
	switch tile.Event {
	case tiledata.EventChest:
		encounter.Chest = g.newChest()
	case tiledata.EventForge:
		encounter.Forge = g.newForge()
	case tiledata.EventDiceBattle:
		encounter.Battle = g.newBattle()
	case tiledata.EventScratch:
		encounter.Card = g.newCard()
	case tiledata.EventClaw:
		encounter.Claw = g.newClaw()
	case tiledata.EventDicereel:
		encounter.Reels = g.newReels()
	}
	g.state.Encounter = encounter
	return nil
}

// end closes the tile's event, so that the host may move on the board again.
func (g *Game) end() {
	g.emit(Event{Type: Ended, Tile: g.state.Encounter.Tile})
	g.state.Encounter = nil
}

// settle equips or leaves a drop. The others keep their numbers, so a doubled
// click cannot settle a second one.
func (g *Game) settle(action Action) error {
	at := slices.IndexFunc(g.state.Drops, func(d Drop) bool { return int64(d.Number) == action.arg })
	if at < 0 {
		return ErrNoSuchDrop.Because("no drop numbered %d is waiting", action.arg)
	}
	piece := g.state.Drops[at].Piece
	g.state.Drops = slices.Delete(g.state.Drops, at, at+1)
	if action.verb == equip {
		g.gain(piece)
	} else {
		g.emit(Event{Type: DropLeft, Piece: piece, Number: action.arg})
	}
	return nil
}
