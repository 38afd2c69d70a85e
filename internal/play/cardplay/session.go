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

// session is a game in a browser, as one seat sees it.
type session struct {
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

func newSession(tables *carddata.Tables, seed uint64, seat cards.Seat) (*session, error) {
	game, err := cards.New(tables, seed)
	if err != nil {
		return nil, err
	}
	return &session{game: game, viewer: viewer{hidden: seat.Other()}, autopilot: newAutopilot(tables, seat.Other(), true)}, nil
}

// Look implements web.Session.
func (s *session) Look(id string) (answer, error) { return s.answer(id), nil }

// Act implements web.Session.
func (s *session) Act(id, action string) (answer, error) {
	if err := s.play(action); err != nil {
		return answer{}, err
	}
	return s.answer(id), nil
}

// play plays the player's action, and goes on to their next choice.
func (s *session) play(text string) error {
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

func (s *session) playOn() error {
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

func (s *session) apply(action cards.Action) error {
	who := actor(s.game)
	events, err := s.game.Apply(action)
	if err != nil {
		return err
	}
	next := s.emptyStep()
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

// emptyStep has the present state, and no decision or events.
func (s *session) emptyStep() step {
	return step{Events: []cards.Event{}, Story: []string{}, Headline: headline(s.game), State: s.viewer.view(s.game)}
}

// playTutorial answers with the whole of a tutorial: the deal, and then a step for each decision.
func playTutorial(tables *carddata.Tables, name string) (answer, error) {
	at := slices.IndexFunc(tutorial.All, func(t tutorial.Tutorial) bool { return t.Name == name })
	if at < 0 {
		names := lists.Map(tutorial.All, func(t tutorial.Tutorial) string { return t.Name })
		return answer{}, web.BadRequest(message.New("the tutorial's name must be {names:or}", names))
	}
	trace, err := tutorial.All[at].Record(tables)
	if err != nil {
		return answer{}, errNoTutorial.Because("%s", err)
	}
	s, err := newSession(tables, trace.Seed, tutorial.Comeback)
	if err != nil {
		return answer{}, err
	}
	s.autopilot, s.steps = autopilot{}, []step{s.emptyStep()}
	var events []cards.Event
	for _, text := range trace.Actions {
		if err := s.play(text); err != nil {
			return answer{}, err
		}
		events = append(events, s.steps[len(s.steps)-1].Events...)
	}
	a := s.answer("")
	a.Legal, a.Report = []choice{}, bonusReport(s.game, events)
	return a, nil
}
