package cardplay

import (
	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/cards"
)

// maxUnasked is when a forced pass is left to the player after all, since some
// sheets make a game in which nobody ever has a choice again.
const maxUnasked = 200

// autopilot makes the decisions that a person is spared.
type autopilot struct {
	opponent   cards.Seat // 0 for none
	policy     policy
	skipPasses bool
}

func newAutopilot(tables *carddata.Tables, opponent cards.Seat, skipPasses bool) autopilot {
	return autopilot{opponent: opponent, policy: readTraits(tables).greedy(""), skipPasses: skipPasses}
}

// next returns the action to play after so many in a row, or false if the game is over or
// a person must decide. It never stops at the opponent, whose choices would betray its hand.
func (a autopilot) next(game *cards.Game, played int) (cards.Action, bool) {
	switch legal := game.Legal(); {
	case len(legal) == 0:
		return cards.Action{}, false
	case game.Progress().Priority == a.opponent:
		return a.policy(game, legal, nil), true
	default:
		return cards.Pass(), a.skipPasses && len(legal) == 1 && played < maxUnasked
	}
}
