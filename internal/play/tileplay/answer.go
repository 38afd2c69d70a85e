package tileplay

import (
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// answer is all that the page is told. page/types.js has it as the scripts see it.
type answer struct {
	ID     string `json:"id"`
	Tables string `json:"tables"`
	State  view   `json:"state"`
	changes
	Legal    []choice                       `json:"legal"`
	Board    []boardTile                    `json:"board"`
	Rarities []tiledata.RarityID            `json:"rarities"`
	Odds     map[tiledata.Event][]oddsPanel `json:"odds"`
	// Caption is the open event in words.
	Caption string       `json:"caption"`
	Cabinet *cabinetView `json:"cabinet,omitempty"`
	// Prize is that of a revealed card.
	Prize string `json:"prize,omitempty"`
	// DealerTotal is the sum of the dealer's dice.
	DealerTotal int64 `json:"dealer_total,omitempty"`
	ReelFaces   int64 `json:"reel_faces"`
}

type choice struct {
	Action string `json:"action"`
	Hint   string `json:"hint"`
}

type boardTile struct {
	ID    tiledata.TileID `json:"id"`
	Name  string          `json:"name"`
	Event tiledata.Event  `json:"event"`
	// Needs is what keeps it locked, if anything.
	Needs string `json:"needs"`
}

type cabinetView struct {
	Width  int     `json:"width"`
	Radius int     `json:"radius"`
	Places []place `json:"places"`
	// The times are in milliseconds. Elapsed is negative until the attempt begins.
	Sweep   int64 `json:"sweep"`
	Elapsed int64 `json:"elapsed"`
	Allowed int64 `json:"allowed"`
}

// answer describes the run, and clears its pending changes.
func (r *run) answer(id string, now time.Time) answer {
	tables := r.game.Tables()
	a := answer{
		ID: id, Tables: tables.Digest(), State: newView(r.game), Legal: []choice{}, Board: []boardTile{},
		Odds: map[tiledata.Event][]oddsPanel{}, ReelFaces: tables.Settings.ReelFaces,
		changes: changes{append([]tiles.Event{}, r.pending.Events...), append([]string{}, r.pending.Story...), r.pending.Drop},
	}
	r.pending = changes{}
	for _, action := range r.game.Legal() {
		if !slices.Contains(machineVerbs, action.Verb()) {
			a.Legal = append(a.Legal, choice{action.String(), hint(r.game, action)})
		}
	}
	for tile := range tables.Tiles.All() {
		a.Board = append(a.Board, boardTile{tile.ID, tile.Name, tile.Event, needs(tile, a.State.Stage, a.State.Loop)})
		a.Odds[tile.Event] = lists.Map(r.odds[tile.Event], r.tally.panel)
	}
	for rarity := range tables.Rarities.All() {
		a.Rarities = append(a.Rarities, rarity.Name)
	}
	if a.State.Event != nil {
		r.describe(&a, a.State.Event.Encounter, now)
	}
	return a
}

func (r *run) describe(a *answer, e *tiles.Encounter, now time.Time) {
	switch {
	case e.Claw != nil:
		c := &r.cabinet
		a.Cabinet = &cabinetView{
			Width: c.width, Radius: capsuleRadius, Places: slices.Clone(c.places),
			Sweep: sweepTime.Milliseconds(), Elapsed: now.Sub(c.began).Milliseconds(), Allowed: e.Claw.MillisLeft,
		}
		e.Claw.Capsules = nil
		e.Claw.MillisLeft -= max(a.Cabinet.Elapsed, 0)
		a.Caption = count(e.Claw.Attempts, "attempt") + " left"
	case e.Card != nil && e.Card.Revealed:
		a.Prize = prize(e.Card.Prize)
	case e.Card != nil:
		a.Caption = uncovered(r.game, e.Card)
	case e.Battle != nil:
		a.DealerTotal = e.Battle.Dealer.Total()
		if e.Battle.Streak > 0 {
			a.Caption = streakWorth(r.game, e.Battle.Streak)
		}
	case e.Reels != nil:
		a.Caption = count(e.Reels.Spins, "spin") + " left"
	}
}
