package play

import (
	"encoding/json"
	"errors"

	"github.com/rulesheet/rulesheet/rules/engine"
)

// line is what --format json prints at the start and after each action.
type line[E any] struct {
	N      int             `json:"n"`
	Action string          `json:"action"`
	Error  *engine.Refusal `json:"error,omitempty"`
	Events []E             `json:"events"`
	Legal  []string        `json:"legal"`
	State  any             `json:"state"`
	Digest string          `json:"digest"`
}

func (p *program[T, G, S, A, E]) printLine(
	console Console, match *engine.Match[G, S, A, E], action string, events []E, refusal error,
) error {
	out := line[E]{N: match.N(), Action: action, Events: append([]E{}, events...), Legal: []string{}, Digest: match.Digest()}
	if refusal != nil && !errors.As(refusal, &out.Error) {
		return refusal
	}
	for _, legal := range match.Game.Legal() {
		out.Legal = append(out.Legal, legal.String())
	}
	out.State = p.front.View(match.Game)
	return printJSON(console, out)
}

// printJSON writes a value as one line, in one call, so a reader at the other
// end of a pipe gets it at once.
func printJSON[V any](console Console, value V) error {
	encoder := json.NewEncoder(console.Out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return CallError{err}
	}
	return nil
}
