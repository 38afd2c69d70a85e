package heroes

import (
	"time"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/rules/engine"
)

const (
	day = 24 * time.Hour
	// maxAge keeps every time within a time.Duration.
	maxAge = 200 * 365 * day
)

// Wait moves the clock on by a whole number of seconds. A server sends it before
// each request, for the time since the last.
type Wait struct{ For time.Duration }

func (a Wait) String() string { return "wait " + words.Duration(a.For) }

func (a Wait) apply(g *Game) error {
	switch {
	case a.For <= 0 || a.For%time.Second != 0:
		return engine.ErrBadArgument.Because("a wait is a whole number of seconds, 1 or more, not %s", a.For)
	case a.For > maxAge-g.age():
		return ErrOverflow.Because("the clock stops %s days after the kingdom opens", grouped(int64(maxAge/day)))
	}
	today := g.OpenDays()
	g.state.Clock += seconds(a.For)
	g.refillFreeBoxes(g.OpenDays() != today)
	g.emit(Event{Type: TimePassed, Number: seconds(a.For), Total: g.OpenDays()})
	return nil
}

// Now is the game's time.
func (g *Game) Now() time.Time { return g.tables.Config.KingdomOpens.Add(g.age()) }

// OpenDays is the kingdom's day, from 1.
func (g *Game) OpenDays() int64 { return int64(g.age()/day) + 1 }

// UntilTomorrow is the time left of this day.
func (g *Game) UntilTomorrow() time.Duration { return day - g.age()%day }

func (g *Game) age() time.Duration { return time.Duration(g.state.Clock) * time.Second }

// until is the time left before the clock reads a value, or 0.
func (g *Game) until(clock int64) time.Duration {
	return time.Duration(max(clock-g.state.Clock, 0)) * time.Second
}

func seconds(d time.Duration) int64 { return int64(d / time.Second) }
