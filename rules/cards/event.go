package cards

import (
	"encoding/json"

	"github.com/rulesheet/rulesheet/generated/carddata"
)

// Event is something that happened. Its Type says which fields it fills.
type Event struct {
	Type   EventType       `json:"type"`
	Player Seat            `json:"player"`
	Card   carddata.CardID `json:"card,omitempty"`
	Target carddata.CardID `json:"target,omitempty"`

	Resource carddata.Resource `json:"resource,omitempty"`
	Amount   int64             `json:"amount,omitempty"`
	Total    int64             `json:"total,omitempty"`

	Turn int64 `json:"turn,omitempty"`
	// Effect is the order of one of the Source's effects.
	Effect int64  `json:"effect,omitempty"`
	Reason Reason `json:"reason,omitempty"`
	Origin
}

// EventType is a kind of [Event].
type EventType string

// The events of a turn. Player is the one whom it concerns.
const (
	FirstChosen EventType = "first_chosen" // Player takes the first turn
	HandKept    EventType = "hand_kept"
	Mulliganed  EventType = "mulliganed" // a Drew follows for each new card
	TurnBegan   EventType = "turn_began" // Turn
	MainEnded   EventType = "main_ended"
	Drew        EventType = "drew" // Card
	Passed      EventType = "passed"
	// Changed is a gain or a loss: Resource moved by Amount, which is never 0,
	// to Total. A bonus is one with a Trigger.
	Changed EventType = "changed"
	Won     EventType = "won" // Reason
)

// The events of a card. Player is its owner.
const (
	Declared  EventType = "cast"      // Card and its Target; Total counts the player's casts this turn
	Resolving EventType = "resolving" // Card begins its effects
	Fizzled   EventType = "fizzled"   // Card has lost its Target
	Countered EventType = "countered" // Card, by Source
	Returned  EventType = "returned"  // Card, by Source, from the discard pile to the hand
	Entered   EventType = "entered"   // Card is in play
	Discarded EventType = "discarded" // Card has left the stack for the discard pile
)

// The events of effects and triggers, which all have an Origin. Player controls
// the Source.
const (
	Triggered EventType = "triggered"
	// Spent is a trigger that would have been set off, but for its limit a turn.
	Spent EventType = "spent"
	// Stopped is a trigger that would have been set off, but for trigger_limit.
	Stopped       EventType = "stopped"
	Skipped       EventType = "skipped"        // Effect, since its condition fails
	DamagePending EventType = "damage_pending" // Effect and Amount
	CutOff        EventType = "cut_off"        // Effect, which victory kept from happening
)

// Reason is how a game was won, or why a resource changed.
type Reason string

// The reasons for a change. A card's plain gain or loss has none.
const (
	ByRefill Reason = "refill"
	ByCost   Reason = "cost" // of the event's Card
	ByDamage Reason = "damage"
)

// The ways to win.
const (
	ByTrend     Reason = "trend"
	ByComposure Reason = "composure"  // the opponent's ran out
	ByEmptyDeck Reason = "empty_deck" // the opponent could not draw
)

// MarshalJSON leaves out the fields that the event does not fill, and so keeps
// a resource's total of 0.
func (e Event) MarshalJSON() ([]byte, error) {
	type fields Event
	if e.Type != Changed {
		return json.Marshal(fields(e))
	}
	return json.Marshal(struct {
		fields
		Total int64 `json:"total"`
	}{fields(e), e.Total})
}
