package tileplay

import (
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// run is a game in a browser. The server is its host: it keeps the claw's clock, and is its physics.
type run struct {
	game *tiles.Game
	// dice are the host's own, so that the game draws as it would anywhere.
	dice    engine.Rand
	odds    map[tiledata.Event][]oddsTable
	tally   tally
	cabinet cabinet
	news    news
}

// news is what has happened since the last answer.
type news struct {
	Events []tiles.Event `json:"events"`
	Story  []string      `json:"story"`
	Drop   *clawDrop     `json:"drop,omitempty"`
}

// machineVerbs are the host's to play, and never the player's.
var machineVerbs = []string{"wait", "catch", "miss"}

func newRun(tables *tiledata.Tables, seed func() uint64, stage, loop int64) (*run, error) {
	game, err := tiles.New(tables, 0)
	if err != nil {
		return nil, err
	}
	game.Reset(seed(), stage, loop)
	return &run{game: game, dice: engine.NewRand(seed()), odds: oddsTables(tables), tally: tally{}}, nil
}

// act plays the player's action, as of a moment.
func (r *run) act(text string, now time.Time) error {
	text, err := resolve(r.game, text)
	if err != nil {
		return err
	}
	action, err := tiles.Parse(text)
	if err != nil {
		return err
	}
	if slices.Contains(machineVerbs, action.Verb()) {
		return tiles.ErrNotNow.Because("the machine keeps its own time, and decides what the claw catches")
	}
	before := len(r.news.Events)
	if err := r.keepTime(now); err != nil {
		return err
	}
	switch {
	case action == tiles.Grab() && len(r.news.Events) > before:
		return nil // too late, which the news tells
	case action == tiles.Grab() && r.claw() != nil:
		return r.grab(now)
	}
	return r.apply(action, now)
}

func (r *run) apply(action tiles.Action, now time.Time) error {
	before := r.game.State().Encounter
	events, err := r.game.Apply(action)
	if err != nil {
		return err
	}
	for _, e := range events {
		r.tally.count(r.game.Tables(), before, e)
		switch e.Type {
		case tiles.Landed:
			if claw := r.claw(); claw != nil {
				r.cabinet = newCabinet(len(claw.Capsules), &r.dice)
			}
		case tiles.AttemptBegan:
			r.cabinet.began = now
		case tiles.CapsuleCaught:
			e.Number = int64(r.cabinet.placeOf(int(e.Number)) + 1)
		}
		r.news.Events = append(r.news.Events, e)
		if words := tell(r.game, e); words != "" {
			r.news.Story = append(r.news.Story, words)
		}
	}
	return nil
}
