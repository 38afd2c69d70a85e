package tiles

import (
	"cmp"
	"errors"

	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// Forge is the event that upgrades a piece, or destroys it.
type Forge struct {
	Piece Piece                `json:"piece"`
	Step  tiledata.ForgeStepID `json:"step"` // the one that Challenge would try
	// Strike is the result of a Challenge, until Done applies it.
	Strike *Strike `json:"strike,omitempty"`
}

// Strike is a try for the next rarity.
type Strike struct {
	Rarity tiledata.RarityID `json:"rarity"`
	Passed bool              `json:"passed"`
}

func (g *Game) newForge() *Forge {
	forge := &g.storage.forge
	*forge = Forge{Piece: g.makePiece(g.tables.Settings.ForgeFirstRarity), Step: 1}
	g.emit(Event{Type: PieceOffered, Piece: forge.Piece})
	return forge
}

func (f *Forge) verbs(g *Game) verbSet {
	if f.Strike != nil {
		return verbSet{done}
	}
	if _, more := g.tables.Forge.Get(f.Step); more && f.Piece.Rarity != g.tables.Settings.ForgeTopRarity {
		return verbSet{claim, challenge}
	}
	return verbSet{claim}
}

func (f *Forge) apply(g *Game, action Action) error {
	switch {
	case action.verb == claim:
		g.gain(f.Piece)
		g.end()
	case action.verb == challenge:
		chain, _ := g.tables.Forge.Chain()
		attempt, _ := chain.Try(&g.state.Rand, f.Step)
		f.Strike = &g.storage.strike
		*f.Strike = Strike{Rarity: attempt.Row.Rarity, Passed: attempt.Passed}
		g.emit(Event{Type: ForgeStruck, Piece: Piece{Rarity: f.Strike.Rarity, Slot: f.Piece.Slot}, Won: f.Strike.Passed})
	case f.Strike.Passed:
		f.Piece.Rarity, f.Strike = f.Strike.Rarity, nil
		f.Step = tiledata.ForgeStepID(plus(int64(f.Step), 1))
		g.emit(Event{Type: PieceUpgraded, Piece: f.Piece})
	default:
		g.emit(Event{Type: PieceDestroyed, Piece: f.Piece})
		g.end()
	}
	return nil
}

func (f *Forge) check(g *Game) error {
	if f.Step < 1 {
		return errors.New("the Forge's step is below 1")
	}
	if f.Strike != nil {
		return cmp.Or(checkRarity(g.tables, f.Strike.Rarity), g.checkPieces(f.Piece))
	}
	return g.checkPieces(f.Piece)
}
