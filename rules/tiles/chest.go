package tiles

// Chest is the event that drops gear.
type Chest struct {
	// Pieces are made by Open, and become drops at Done.
	Pieces []Piece `json:"pieces,omitempty"`
}

func (g *Game) newChest() *Chest {
	g.storage.chest.Pieces = g.storage.chest.Pieces[:0]
	return &g.storage.chest
}

func (c *Chest) verbs(*Game) verbSet {
	if len(c.Pieces) > 0 {
		return verbSet{done}
	}
	return verbSet{open}
}

func (c *Chest) apply(g *Game, action Action) error {
	if action.verb == open {
		for i := range g.tables.Settings.ChestPieces {
			drawn, _ := g.tables.GearRarities.Pick(&g.state.Rand)
			c.Pieces = append(c.Pieces, g.makePiece(drawn.Row.Rarity))
			g.emit(Event{Type: ChestOpened, Piece: c.Pieces[i], Number: i + 1})
		}
		return nil
	}
	for i, piece := range c.Pieces {
		g.state.Drops = append(g.state.Drops, Drop{Number: i + 1, Piece: piece})
		g.emit(Event{Type: Dropped, Piece: piece, Number: int64(i + 1)})
	}
	g.end()
	return nil
}

func (c *Chest) check(g *Game) error { return g.checkPieces(c.Pieces...) }
