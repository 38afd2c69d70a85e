package tileplay_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/play/tileplay"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

const sheets = "../../../rules/tiles"

type answer struct {
	ID      string
	State   tiles.State
	Events  []tiles.Event
	Legal   []struct{ Action string }
	Cabinet struct {
		Width, Sweep, Elapsed int
		Places                []struct{ X, Y int }
	}
	Drop struct {
		X      int
		Caught *int
		Prize  string
	}
	Odds map[string][]struct{ Rows []oddsRow }
}

type oddsRow struct{ Outcome, Exact, Yours string }

func (a answer) tells(kind tiles.EventType) bool {
	return slices.ContainsFunc(a.Events, func(e tiles.Event) bool { return e.Type == kind })
}

// browser plays runs with the seeds 1, 2, 3, on a clock that moves only when it is told to.
type browser struct {
	*testing.T
	servetest.Client
	answer
	sent  string
	clock atomic.Int64
}

func browse(t *testing.T, edits ...enginetest.Edit) *browser {
	t.Helper()
	b := &browser{T: t}
	var seed atomic.Uint64
	page := tileplay.NewPage(func() uint64 { return seed.Add(1) }, func() time.Time { return time.Unix(0, b.clock.Load()) })
	b.Client = servetest.Serve(t, page, enginetest.Snapshot(t, sheets, edits...))
	return b.start()
}

func (b *browser) call(name, body string) *browser {
	b.Helper()
	b.answer, b.sent = servetest.Call[answer](b.Client, name, body)
	return b
}

func (b *browser) start() *browser { return b.call("new", `{"stage":1,"loop":3}`) }
func (b *browser) look() *browser  { return b.call("look", servetest.Look(b.ID)) }

func (b *browser) act(actions ...string) *browser {
	b.Helper()
	for _, action := range actions {
		b.call("act", servetest.Act(b.ID, action))
	}
	return b
}

func (b *browser) wait(d time.Duration) *browser {
	b.clock.Add(int64(d))
	return b
}

// grabAt grabs when the claw first reaches a point.
func (b *browser) grabAt(x int) *browser {
	return b.wait(time.Duration(b.Cabinet.Sweep*x) * time.Millisecond / time.Duration(b.Cabinet.Width)).act("grab")
}

func (b *browser) refuses(actions ...string) {
	b.Helper()
	for _, action := range actions {
		if status, sent := b.Post("act", servetest.Act(b.ID, action)); status != http.StatusConflict {
			b.Errorf("%s: %d %s", action, status, sent)
		}
	}
}

func TestMalformedCallsChangeNothing(t *testing.T) {
	b := browse(t).act("land chest")
	b.RefusesMalformedCalls(b.ID, "open")
	for _, body := range []string{`{"stage":-1}`, `{"loop":1000000001}`, `{"loop":"1"}`, `{"seed":1}`} {
		if status, sent := b.Post("new", body); status != http.StatusBadRequest {
			t.Errorf("%s: %d %s", body, status, sent)
		}
	}
}

func TestEveryCabinetAndEveryCardLooksTheSame(t *testing.T) {
	b := browse(t)
	for _, actions := range [][]string{{"land 151"}, {"land 169", "scratch 59"}} {
		seen := map[string]bool{}
		for range 20 {
			seen[strings.Replace(b.start().act(actions...).sent, b.ID, "", 1)] = true
		}
		if len(seen) != 1 {
			t.Errorf("after %q, 20 runs gave %d different answers, so one tells what is hidden", actions, len(seen))
		}
	}
}

func TestTheClawCatchesTheHighestCapsuleUnderIt(t *testing.T) {
	b := browse(t)
	// The floor has eleven capsules from 100, and nine lie on them from 150. Each is 70 wide.
	for x, want := range map[int]int{0: -1, 64: -1, 65: 0, 114: 0, 115: 11, 185: 11, 186: 1, 950: 19, 1050: -1, 1135: 10, 1200: -1} {
		got := -1
		if b.start().act("land 151").grabAt(x).Drop.Caught != nil {
			got = *b.Drop.Caught
		}
		if got != want || b.Drop.X != x || b.State.Encounter != nil || b.tells(tiles.ClawMissed) != (want < 0) {
			t.Errorf("at %d, want place %d: %s", x, want, b.sent)
		}
	}
	if b.start().act("land 151").wait(7*time.Second).act("grab").Drop.X != 300 {
		t.Errorf("on its way back, the claw is at %d", b.Drop.X)
	}
}

func TestTheBottomCapsuleLiesAnywhereOnTheFloor(t *testing.T) {
	b, found := browse(t), 0
	const runs = 110
	for range runs {
		if b.start().act("land 151").grabAt(300).Drop.Prize == "1 Legendary piece" {
			found++
			if b.State.Gear[0].Rarity != "Legendary" || b.Odds["claw"][1].Rows[1].Yours != "1 of 1" || b.Events[1].Number != 3 {
				t.Error(b.sent)
			}
		}
	}
	if found < 3 || found > 20 {
		t.Errorf("one of the floor's 11 places held it in %d of %d runs", found, runs)
	}
}

func TestTheClawsClockIsTheServers(t *testing.T) {
	b := browse(t).act("land 151")
	b.refuses("catch 20", "miss", "wait 1")
	if left := b.wait(14999 * time.Millisecond).look().State.Encounter.Claw.MillisLeft; left != 1 {
		t.Errorf("%d ms are left", left)
	}
	if !b.wait(time.Millisecond).act("grab").tells(tiles.TimeRanOut) || b.tells(tiles.ClawDropped) || b.State.Encounter != nil {
		t.Errorf("a late grab: %s", b.sent)
	}
	b.act("land 151").wait(time.Hour).refuses("open")
	if !b.look().tells(tiles.TimeRanOut) {
		t.Errorf("a refusal has lost the news: %s", b.sent)
	}
}

func TestEachAttemptHasAFullClockAndACaughtCapsuleIsGone(t *testing.T) {
	b := browse(t, enginetest.Edit{File: "sheets/settings.csv", Old: "claw_attempts,1", New: "claw_attempts,4"})
	if b.act("land 151").wait(31*time.Second).look().Cabinet.Elapsed != 1000 || b.State.Encounter.Claw.Attempts != 2 {
		t.Fatal(b.sent)
	}
	if *b.wait(500 * time.Millisecond).act("grab").Drop.Caught != 14 {
		t.Fatal(b.sent)
	}
	b.refuses("grab")
	if b.wait(time.Duration(-b.Cabinet.Elapsed)*time.Millisecond).grabAt(450).Drop.Caught != nil {
		t.Error(b.sent)
	}
}

func TestAnyNumberOfCapsulesFitsTheCabinet(t *testing.T) {
	for _, n := range []int{1, 2, 3, 100} {
		b := browse(t, enginetest.Edit{File: "sheets/settings.csv", Old: "claw_capsules,20", New: fmt.Sprint("claw_capsules,", n)})
		if places := b.act("land 151").Cabinet.Places; len(places) != n || b.grabAt(places[n-1].X).Drop.Caught == nil {
			t.Errorf("%d capsules: %s", n, b.sent)
		}
	}
}
