package cardplay

import (
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play/cardplay/tutorial"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// sitting is a game in a browser, as one seat sees it.
type sitting struct {
	game      *cards.Game
	viewer    viewer
	autopilot autopilot
	// steps are those since the last answer.
	steps []step
}

// step is a decision, what followed, and the state that it left.
type step struct {
	Decision string        `json:"decision"`
	Events   []cards.Event `json:"events"`
	Story    []string      `json:"story"`
	Headline string        `json:"headline"`
	State    view          `json:"state"`
}

var errNoTutorial = &engine.Refusal{Code: "NO_TUTORIAL", Message: "the tables do not allow the tutorial"}

func sit(tables *carddata.Tables, seed uint64, seat cards.Seat) (*sitting, error) {
	game, err := cards.New(tables, seed)
	if err != nil {
		return nil, err
	}
	return &sitting{game: game, viewer: viewer{hidden: seat.Other()}, autopilot: newAutopilot(tables, seat.Other(), true)}, nil
}

// act plays the player's action, and goes on to their next choice.
func (s *sitting) act(text string) error {
	text, err := resolve(s.game, text)
	if err != nil {
		return err
	}
	action, err := cards.Parse(text)
	if err != nil {
		return err
	}
	if err := s.apply(action); err != nil {
		return err
	}
	return s.playOn()
}

func (s *sitting) playOn() error {
	for played := 0; ; played++ {
		action, ok := s.autopilot.next(s.game, played)
		if !ok {
			return nil
		}
		if err := s.apply(action); err != nil {
			return err
		}
	}
}

func (s *sitting) apply(action cards.Action) error {
	who := actor(s.game)
	events, err := s.game.Apply(action)
	if err != nil {
		return err
	}
	next := s.standing()
	next.Decision, next.Events = who+": "+label(s.game, action), lists.Map(events, s.viewer.redact)
	for _, e := range next.Events {
		// Where passes are skipped, to count them is only noise.
		isNoise := s.autopilot.skipPasses && (e.Type == cards.Passed || e.Type == cards.MainEnded)
		if words := s.viewer.tell(s.game, e); words != "" && !isNoise {
			next.Story = append(next.Story, words)
		}
	}
	s.steps = append(s.steps, next)
	return nil
}

// standing is the game as it is, with nothing told.
func (s *sitting) standing() step {
	return step{Events: []cards.Event{}, Story: []string{}, Headline: headline(s.game), State: s.viewer.view(s.game)}
}

// teach answers with the whole of a tutorial: the deal, and then a step for each decision.
func teach(tables *carddata.Tables, name string) (answer, error) {
	at := slices.IndexFunc(tutorial.All, func(t tutorial.Tutorial) bool { return t.Name == name })
	if at < 0 {
		names := lists.Map(tutorial.All, func(t tutorial.Tutorial) string { return t.Name })
		return answer{}, web.BadRequest(message.New("the tutorial's name must be {names:or}", names))
	}
	trace, err := tutorial.All[at].Record(tables)
	if err != nil {
		return answer{}, errNoTutorial.Because("%s", err)
	}
	s, err := sit(tables, trace.Seed, tutorial.Comeback)
	if err != nil {
		return answer{}, err
	}
	s.autopilot, s.steps = autopilot{}, []step{s.standing()}
	var events []cards.Event
	for _, text := range trace.Actions {
		if err := s.act(text); err != nil {
			return answer{}, err
		}
		events = append(events, s.steps[len(s.steps)-1].Events...)
	}
	a := s.answer()
	a.Legal, a.Report = []choice{}, bonusReport(s.game, events)
	return a, nil
}
