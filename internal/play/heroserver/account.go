package heroserver

import (
	"encoding/json"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/play/heroserver/players"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

var errNotOpen = &engine.Refusal{Code: "KINGDOM_NOT_OPEN"}

// account is a player for the length of one call.
type account struct {
	tx     *players.Tx
	player *players.Player
	tables *herodata.Tables

	game      *heroes.Game
	missing   missing
	events    []heroes.Event
	isChanged bool
}

// play runs a call at the present time, and saves the player if an action was applied.
func (a *account) play(run runFunc) (any, error) {
	if a.player.ID != 0 {
		if err := a.load(); err != nil {
			return nil, err
		}
	}
	result, err := run(a)
	if err != nil || !a.isChanged {
		return result, err
	}
	if err := a.encode(); err != nil {
		return nil, err
	}
	return result, a.tx.Save(a.player)
}

// Apply implements heroes.Player.
func (a *account) Apply(action heroes.Action) ([]heroes.Event, error) {
	events, err := a.game.Apply(action)
	a.events = append(a.events, events...)
	a.isChanged = a.isChanged || err == nil
	return events, err
}

// create makes the player, and returns the token.
func (a *account) create(civilization herodata.CivilizationID) (token string, err error) {
	// The engine creates a player as the kingdom opens, so it is given one that opens now.
	fresh := *a.tables
	fresh.Config.KingdomOpens = time.Now()
	game, err := heroes.New(&fresh, web.NewSeed())
	if err != nil {
		return "", err
	}
	if _, err := game.Apply(heroes.Create{Civilization: civilization}); err != nil {
		return "", err
	}
	a.player.Opened = game.Now().Unix()
	if err := a.resume(game.State()); err != nil {
		return "", err
	}
	if err := a.encode(); err != nil {
		return "", err
	}
	return a.tx.Add(a.player)
}

func (a *account) load() error {
	var state heroes.State
	if err := json.Unmarshal(a.player.State, &state); err != nil {
		return a.damaged(err)
	}
	return a.resume(state)
}

// resume fits a state to the tables, and brings its clock up to the real one.
func (a *account) resume(state heroes.State) (err error) {
	opens := a.tables.Config.KingdomOpens.Unix()
	clock := time.Now().Unix() + a.player.Skipped - opens
	if clock < 0 {
		return errNotOpen.Because("%s", message.New("the kingdom opens in {time}", words.Duration(duration(-clock))))
	}
	shiftClock(&state, a.player.Opened-opens)
	a.player.Opened = opens
	a.missing = takeMissing(&state, a.tables)
	a.game, err = heroes.Restore(a.tables, state)
	if err != nil {
		return a.damaged(err)
	}
	// The machine's clock may have been set back. The player's then waits for it.
	if clock > state.Clock {
		_, err = a.game.Apply(heroes.Wait{For: duration(clock - state.Clock)})
	}
	return err
}

func (a *account) damaged(cause error) error {
	return message.Error("player {id} cannot be loaded: {cause}", a.player.ID, cause)
}

func (a *account) encode() (err error) {
	state := a.game.State()
	a.missing.putBack(&state)
	a.player.State, err = json.Marshal(state)
	return err
}

// shiftClock counts a state's times from an opening that is so many seconds earlier. Its timers end when they would have.
func shiftClock(state *heroes.State, seconds int64) {
	tavern := &state.Tavern
	state.Clock = max(state.Clock+seconds, 0)
	tavern.SilverReadyAt = max(tavern.SilverReadyAt+seconds, 0)
	tavern.GoldBackAt += seconds
	if tavern.GoldUsed == 0 || tavern.GoldBackAt <= state.Clock {
		tavern.GoldUsed, tavern.GoldBackAt = 0, 0
	}
}

// duration stops at a length that the engine refuses, and so never wraps.
func duration(seconds int64) time.Duration {
	const limit = 250 * 365 * 24 * 60 * 60
	return time.Duration(max(-limit, min(seconds, limit))) * time.Second
}
