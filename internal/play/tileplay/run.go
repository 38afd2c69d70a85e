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
	game  *tiles.Game
	clock func() time.Time
	// random is the host's own, so that the game draws as it would anywhere.
	random  engine.Rand
	odds    map[tiledata.Event][]oddsTable
	tally   tally
	cabinet cabinet
	pending changes
}

// changes is what has happened since the last answer.
type changes struct {
	Events []tiles.Event `json:"events"`
	Story  []string      `json:"story"`
	Drop   *clawDrop     `json:"drop,omitempty"`
}

// machineVerbs are the host's to play, and never the player's.
var machineVerbs = []string{"wait", "catch", "miss"}

func newRun(tables *tiledata.Tables, seed func() uint64, clock func() time.Time, stage, loop int64) (*run, error) {
	game, err := tiles.New(tables, 0)
	if err != nil {
		return nil, err
	}
	game.Reset(seed(), stage, loop)
	return &run{game: game, clock: clock, random: engine.NewRand(seed()), odds: oddsTables(tables), tally: tally{}}, nil
}

// Look implements web.Session.
func (r *run) Look(id string) (answer, error) {
	now := r.clock()
	if err := r.keepTime(now); err != nil {
		return answer{}, err
	}
	return r.answer(id, now), nil
}

// Act implements web.Session.
func (r *run) Act(id, action string) (answer, error) {
	now := r.clock()
	if err := r.play(action, now); err != nil {
		return answer{}, err
	}
	return r.answer(id, now), nil
}

func (r *run) play(text string, now time.Time) error {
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
	before := len(r.pending.Events)
	if err := r.keepTime(now); err != nil {
		return err
	}
	switch {
	case action == tiles.Grab() && len(r.pending.Events) > before:
		return nil // too late, as the events say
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
				r.cabinet = newCabinet(len(claw.Capsules), &r.random)
			}
		case tiles.AttemptBegan:
			r.cabinet.began = now
		case tiles.CapsuleCaught:
			e.Number = int64(r.cabinet.placeOf(int(e.Number)) + 1)
		}
		r.pending.Events = append(r.pending.Events, e)
		if words := tell(r.game, e); words != "" {
			r.pending.Story = append(r.pending.Story, words)
		}
	}
	return nil
}
