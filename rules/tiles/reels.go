package tiles

import (
	"errors"
	"slices"

	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// reelCount is what makes a result a pair or a triple.
const reelCount = 3

// Reels is the event of the Dicereel.
type Reels struct {
	Spins int64 `json:"spins"` // left
	// Faces and Prize are the result of a Spin, until Done pays it.
	Faces Dice  `json:"faces,omitempty"`
	Prize Prize `json:"prize,omitzero"`
}

func (g *Game) newReels() *Reels {
	g.storage.reels = Reels{Spins: g.tables.Settings.ReelSpins, Faces: g.storage.reels.Faces[:0]}
	return &g.storage.reels
}

func (r *Reels) verbs(*Game) verbSet {
	switch {
	case len(r.Faces) > 0:
		return verbSet{done}
	case r.Spins > 0:
		return verbSet{spin}
	}
	return verbSet{closeEvent}
}

func (r *Reels) apply(g *Game, action Action) error {
	switch action.verb {
	case spin:
		r.Spins--
		drawn, _ := g.tables.Reels.Pick(&g.state.Rand)
		faces := g.arrange(drawn.Row.Match, int(drawn.Row.Face.Or(0)))
		r.Faces, r.Prize = append(r.Faces, faces[:]...), reelPrize(drawn.Row)
		g.emit(Event{Type: ReelsSpun, Dice: slices.Clone(r.Faces), Won: r.Prize != Prize{}})
	case done:
		prize := r.Prize
		r.Faces, r.Prize = r.Faces[:0], Prize{}
		g.pay(prize)
	default:
		g.end()
	}
	return nil
}

// arrange picks evenly among the ways that the reels can show a result. The
// project file holds each result's weight to the number of those ways, so the
// faces come up exactly as three fair reels would.
func (g *Game) arrange(match tiledata.Match, face int) [reelCount]int {
	sides, dice := int(g.tables.Settings.ReelFaces), &g.state.Rand
	unlike := func(taken ...int) int {
		for {
			if other := 1 + dice.IntN(sides); !slices.Contains(taken, other) {
				return other
			}
		}
	}
	faces := [reelCount]int{face, face, face}
	switch match {
	case tiledata.MatchPair:
		odd := dice.IntN(reelCount)
		faces[odd] = unlike(face)
	case tiledata.MatchDifferent:
		for i := range faces {
			faces[i] = unlike(faces[:i]...)
		}
	}
	return faces
}

func (r *Reels) check(g *Game) error {
	spun := len(r.Faces) == reelCount && r.Faces.valid()
	if r.Spins < 0 || !spun && (len(r.Faces) > 0 || r.Prize != Prize{}) {
		return errors.New("the Dicereel has fewer than no spins, or a result without three faces")
	}
	return r.Prize.check(g.tables, tiledata.EventDicereel)
}
