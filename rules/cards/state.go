package cards

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// Seat is a player: 1 or 2.
type Seat int

// Other returns the opponent.
func (s Seat) Other() Seat { return 3 - s }

func (s Seat) valid() bool { return s == 1 || s == 2 }

// at returns the player whom a card of s means by a side.
func (s Seat) at(side carddata.Side) Seat {
	if side == carddata.SideOpponent {
		return s.Other()
	}
	return s
}

// Phase is a part of the game or of a turn.
type Phase string

// The phases, in order. Main and End repeat in each turn.
const (
	Setup Phase = "setup"
	Main  Phase = "main"
	End   Phase = "end"
)

// State is all that a save holds.
type State struct {
	Progress
	// Stack has the cards that are cast and not yet done with, the top one last.
	Stack   []Spell     `json:"stack"`
	Players [2]Player   `json:"players"`
	Rand    engine.Rand `json:"rand"`
}

// Progress is where a game stands.
type Progress struct {
	Turn  int64 `json:"turn"` // 0 during setup
	Phase Phase `json:"phase"`
	// Active is whose turn it is. In setup it is who goes first, once that is chosen.
	Active   Seat `json:"active,omitempty"`
	Priority Seat `json:"priority"` // who decides next
	// Passed says that the last action was a pass, so one more moves the game on.
	Passed bool `json:"passed,omitempty"`
	Winner Seat `json:"winner,omitempty"` // 0 until the game is over
}

// Player is one side of the table.
type Player struct {
	Fandom    int64 `json:"fandom"`
	Trend     int64 `json:"trend"`
	Composure int64 `json:"composure"`

	Deck    []carddata.CardID `json:"deck"` // the top card last
	Hand    []carddata.CardID `json:"hand"`
	Discard []carddata.CardID `json:"discard"`
	InPlay  []carddata.CardID `json:"in_play"`
	// Owned counts the player's cards, wherever they are.
	Owned int `json:"owned"`

	// Casts and Used are this turn's declarations and triggers.
	Casts []carddata.CardID `json:"casts"`
	Used  []Use             `json:"used"`
}

// Use is one time that a trigger was set off.
type Use struct {
	Trigger carddata.TriggerID `json:"trigger"`
	Slot    int                `json:"slot"` // its card's index in InPlay
}

// Spell is a card on the stack.
type Spell struct {
	Card   carddata.CardID `json:"card"`
	Player Seat            `json:"player"`
	Target carddata.CardID `json:"target,omitempty"`
	// Frames are empty until the card begins to resolve. They outlast an action
	// only when damage or victory interrupts it. The innermost is last.
	Frames []Frame `json:"frames,omitempty"`
	// Damage is pending, and is the innermost frame's to deal.
	Damage int64 `json:"damage,omitempty"`
	// Triggers counts those that the card has set off, directly or not.
	Triggers int64 `json:"triggers,omitempty"`
}

// Frame is a card, or one of its triggers, part of the way through its effects.
type Frame struct {
	Origin
	Player Seat `json:"player"`         // the source's controller
	Slot   int  `json:"slot,omitempty"` // for a trigger, the source's index in InPlay
	// Done is the order of the last effect that it has reached.
	Done int64 `json:"done"`
}

// Origin is what made something happen. It is zero where no card did.
type Origin struct {
	// Source is the card whose effect it was.
	Source carddata.CardID `json:"source,omitempty"`
	// Trigger is set if the effect is a trigger's. Cause is then the card that
	// set the trigger off.
	Trigger carddata.TriggerID `json:"trigger,omitempty"`
	Cause   carddata.CardID    `json:"cause,omitempty"`
}

// Damage is Composure that a player is about to lose.
type Damage struct {
	Origin
	Player Seat  `json:"player"` // who takes it
	Amount int64 `json:"amount"`
}

// Pending lists the damage that waits for two passes, the next to be dealt last.
func (s State) Pending() []Damage {
	pending := []Damage{}
	for _, spell := range s.Stack {
		if spell.Damage > 0 {
			pending = append(pending, spell.pending())
		}
	}
	return pending
}

func (s *Spell) frame() *Frame { return &s.Frames[len(s.Frames)-1] }

func (s *Spell) pending() Damage {
	return Damage{Origin: s.frame().Origin, Player: s.frame().Player.Other(), Amount: s.Damage}
}

func (s *Spell) firstFrame() Frame { return Frame{Origin: Origin{Source: s.Card}, Player: s.Player} }

func (s State) clone() State {
	s.Stack = copyOf(s.Stack)
	for i := range s.Stack {
		s.Stack[i].Frames = slices.Clone(s.Stack[i].Frames)
	}
	s.Players = [2]Player{s.Players[0].clone(), s.Players[1].clone()}
	return s
}

func (p Player) clone() Player {
	p.Deck, p.Hand, p.Discard, p.InPlay = copyOf(p.Deck), copyOf(p.Hand), copyOf(p.Discard), copyOf(p.InPlay)
	p.Casts, p.Used = copyOf(p.Casts), copyOf(p.Used)
	return p
}

// copyOf never returns nil, so an empty list has one form in JSON and in digests.
func copyOf[T any](list []T) []T { return append([]T{}, list...) }
