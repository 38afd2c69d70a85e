package cardplay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/play/cardplay"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

const cardSheets = "../../../rules/cards"

type answer struct {
	ID    string
	Steps []struct {
		Events []cards.Event
		State  struct {
			Winner  cards.Seat
			Players [2]struct {
				Hand   []carddata.CardID
				Hidden int
			}
		}
	}
	Legal []struct{ Action string }
	Faces json.RawMessage
}

// secrets gives each deck two cards that nobody can pay for, so that they are only ever in a deck or a hand.
var secrets = []enginetest.Edit{
	{File: "sheets/cards.csv", New: "secret1a,Secret1a,encore,999,high,\nsecret1b,Secret1b,response,999,high,\n" +
		"secret2a,Secret2a,encore,999,high,\nsecret2b,Secret2b,response,999,high,\n"},
	{File: "sheets/effects.csv", New: "secret1a,1,,draw,1,,high\nsecret1b,1,,draw,1,,high\n" +
		"secret2a,1,,draw,1,,high\nsecret2b,1,,draw,1,,high\nchorus,2,,draw,1,,high\n"},
	{File: "sheets/deck_cards.csv", Old: "steady,counter,5",
		New: "steady,secret1a,1,high\nsteady,secret1b,1,high\nsteady,counter,3"},
	{File: "sheets/deck_cards.csv", Old: "finale,counter,4",
		New: "finale,secret2a,1,high\nfinale,secret2b,1,high\nfinale,counter,2"},
}

var (
	secretCard  = regexp.MustCompile(`secret\d[ab]`)
	secretField = regexp.MustCompile(`"(deck|rand|seed|digest)"`)
)

// follow plays on a twin of the server's game the decision that led to some events.
func follow(t *testing.T, twin *cards.Game, events []cards.Event) {
	t.Helper()
	e := events[0]
	_, err := twin.Apply(map[cards.EventType]cards.Action{
		cards.FirstChosen: cards.First(e.Player), cards.HandKept: cards.Keep(), cards.Mulliganed: cards.Mulligan(),
		cards.Passed: cards.Pass(), cards.Declared: cards.CastAt(e.Card, e.Target),
	}[e.Type])
	testenv.Check(t, err)
}

// followSteps requires each step to show the seat its own hand and only the size of the other. It returns the cards shown.
func followSteps(t *testing.T, twin *cards.Game, seat cards.Seat, a answer) (shown []carddata.CardID) {
	t.Helper()
	betrays := func(e cards.Event) bool { return e.Type == cards.Drew && e.Player != seat && e.Card != "" }
	for _, step := range a.Steps {
		if len(step.Events) > 0 {
			follow(t, twin, step.Events)
		}
		mine, theirs := step.State.Players[seat-1], step.State.Players[seat.Other()-1]
		if !slices.Equal(mine.Hand, twin.Player(seat).Hand) || theirs.Hidden != len(twin.Player(seat.Other()).Hand) ||
			len(theirs.Hand) > 0 || slices.ContainsFunc(step.Events, betrays) {
			t.Fatalf("seat %d is shown %+v", seat, step)
		}
		shown = append(shown, mine.Hand...)
	}
	return shown
}

func isSecret(card carddata.CardID) bool { return secretCard.MatchString(string(card)) }

func TestNothingSentTellsOfTheOtherHandOrOfADeck(t *testing.T) {
	snapshot := enginetest.Snapshot(t, cardSheets, secrets...)
	tables, err := carddata.Load(bytes.NewReader(snapshot))
	testenv.Check(t, err)
	var seeds atomic.Uint64
	client := servetest.Serve(t, cardplay.NewPage(func() uint64 { return seeds.Add(1) }), snapshot)
	heldByOpponent := 0
	for seed := uint64(1); seed <= 20; seed++ {
		seat, dice := cards.Seat(1+seed%2), engine.NewRand(seed)
		twin, err := cards.New(tables, seed)
		testenv.Check(t, err)
		a, sent := servetest.Call[answer](client, "new", fmt.Sprintf(`{"seat":%d}`, seat))
		faces, known := string(a.Faces), twin.Player(seat).Hand
		for {
			known = append(known, followSteps(t, twin, seat, a)...)
			_, looked := client.Post("look", servetest.Look(a.ID))
			text := strings.ToLower(strings.ReplaceAll(sent+looked, faces, ""))
			for _, card := range slices.Concat(secretCard.FindAllString(text, -1), secretField.FindAllString(text, -1)) {
				if !slices.Contains(known, carddata.CardID(card)) {
					t.Fatalf("seed %d: %s is told in %s", seed, card, text)
				}
			}
			if len(a.Legal) == 0 {
				break
			}
			legal := lists.Map(a.Legal, func(choice struct{ Action string }) string { return choice.Action })
			if twin.Progress().Priority != seat || len(legal) < 2 || !slices.Equal(legal, lists.Map(twin.Legal(), cards.Action.String)) {
				t.Fatalf("seed %d: the player is asked to choose among %q", seed, legal)
			}
			heldByOpponent += lists.Count(twin.Player(seat.Other()).Hand, isSecret)
			refusesAlike(t, client, a.ID, fmt.Sprint(seat.Other()))
			a, sent = servetest.Call[answer](client, "act", servetest.Act(a.ID, legal[dice.IntN(len(legal))]))
		}
		if winner := a.Steps[len(a.Steps)-1].State.Winner; winner == 0 || winner != twin.Progress().Winner {
			t.Errorf("seed %d ends with the winner %d", seed, winner)
		}
	}
	if heldByOpponent == 0 {
		t.Error("the opponent never held a secret card")
	}
}

// refusesAlike requires one refusal for both of the opponent's secret cards, wherever they are.
func refusesAlike(t *testing.T, client servetest.Client, id, opponent string) {
	t.Helper()
	status, a := client.Post("act", servetest.Act(id, "cast secret"+opponent+"a"))
	_, b := client.Post("act", servetest.Act(id, "cast secret"+opponent+"b"))
	if status != http.StatusConflict || strings.ReplaceAll(a, opponent+"a", opponent+"b") != b {
		t.Fatalf("%d: %s differs from %s", status, a, b)
	}
}

func TestMalformedCallsChangeNothing(t *testing.T) {
	client := servetest.Serve(t, cardplay.Page, nil)
	a, _ := servetest.Call[answer](client, "new", `{"seat":2}`)
	client.RefusesMalformedCalls(a.ID, "keep")
	for _, call := range [][2]string{
		{"new", `{}`}, {"new", `{"seat":3}`}, {"new", `{"seat":1,"seed":1}`}, {"tutorial", `{"name":"../x"}`},
	} {
		if status, sent := client.Post(call[0], call[1]); status != http.StatusBadRequest {
			t.Errorf("%s: %d %s", call, status, sent)
		}
	}
}

func TestATutorialIsPlayedOnTheTablesInPlay(t *testing.T) {
	serve := func(edits ...enginetest.Edit) servetest.Client {
		return servetest.Serve(t, cardplay.Page, enginetest.Snapshot(t, cardSheets, edits...))
	}
	richer := enginetest.Edit{File: "sheets/effects.csv", Old: "stage-bonus,gain,trend:1,,", New: "stage-bonus,gain,trend:2,,"}
	a, sent := servetest.Call[answer](serve(richer), "tutorial", `{"name":"hex-first"}`)
	last := a.Steps[len(a.Steps)-1].State
	if len(a.Steps) != 57 || !strings.Contains(sent, "Bonus delivered: +2 Trend") || len(last.Players[0].Hand) > 0 {
		t.Errorf("%d steps, ending in %+v", len(a.Steps), last)
	}
	dearer := enginetest.Edit{File: "sheets/cards.csv", Old: "encore,5", New: "encore,9"}
	status, sent := serve(dearer).Post("tutorial", `{"name":"hex-first"}`)
	if status != http.StatusConflict || !strings.Contains(sent, "decision 52") {
		t.Errorf("%d %s", status, sent)
	}
}
