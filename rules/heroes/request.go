package heroes

import "slices"

// The numbers of the game's protocol, for a server that routes by them.
const (
	ProtocolTavern   = 407   // [OpenBox]
	ProtocolSummon   = 601   // [Summon]
	ProtocolExchange = 605   // [Exchange]
	ProtocolHeroInfo = 30201 // pushed to the client, for each event that has an Info
)

// Request is an action that is answered with an R: a [Summon], [Exchange],
// [OpenBox], [Reward] or [Pull].
type Request[R any] interface {
	Action
	result([]Event) R
}

// Player is a [*Game] or a [*Match].
type Player interface {
	Apply(Action) ([]Event, error)
}

// Do applies a request, and returns its answer as well as its events.
func Do[R any](player Player, request Request[R]) (result R, events []Event, err error) {
	events, err = player.Apply(request)
	if err != nil {
		return result, nil, err
	}
	return request.result(events), events, nil
}

// last returns the last event of a type that the action is sure to have raised.
func last(events []Event, kind EventType) Event {
	for _, event := range slices.Backward(events) {
		if event.Type == kind {
			return event
		}
	}
	return Event{}
}
