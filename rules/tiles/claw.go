package tiles

import (
	"errors"

	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// Claw is the event of the Claw Machine.
type Claw struct {
	// Capsules are numbered from 1, and the last is at the bottom.
	Capsules   []Capsule `json:"capsules"`
	Attempts   int64     `json:"attempts"` // left, this one included
	MillisLeft int64     `json:"ms_left"`  // of this attempt
	// Grabbing is set between Grab and the host's Catch or Miss.
	Grabbing bool `json:"grabbing,omitempty"`
}

// Capsule is a place in the cabinet. One that is taken keeps its number.
type Capsule struct {
	Prize
	Taken bool `json:"taken,omitempty"`
}

func (g *Game) newClaw() *Claw {
	settings := &g.tables.Settings
	claw := &g.storage.claw
	*claw = Claw{Capsules: claw.Capsules[:0], Attempts: settings.ClawAttempts}
	for range settings.ClawCapsules - 1 {
		drawn, _ := g.tables.Capsules.Pick(&g.state.Rand)
		claw.Capsules = append(claw.Capsules, Capsule{Prize: capsulePrize(drawn.Row)})
	}
	bottom := Prize{Reward: tiledata.RewardGear, Amount: 1, Rarity: settings.ClawBottomRarity}
	claw.Capsules = append(claw.Capsules, Capsule{Prize: bottom})
	claw.beginAttempt(g)
	return claw
}

func (c *Claw) verbs(*Game) verbSet {
	if c.Grabbing {
		return verbSet{catch, miss}
	}
	return verbSet{grab, wait}
}

func (c *Claw) apply(g *Game, action Action) error {
	switch action.verb {
	case wait:
		return c.wait(g, action.arg)
	case catch:
		return c.catch(g, action.arg)
	case grab:
		c.Grabbing = true
		g.emit(Event{Type: ClawDropped})
	default:
		g.emit(Event{Type: ClawMissed})
		c.endAttempt(g)
	}
	return nil
}

func (c *Claw) wait(g *Game, millis int64) error {
	switch {
	case millis < 1:
		return badArgument(wait)
	case millis < c.MillisLeft:
		c.MillisLeft -= millis
		g.emit(Event{Type: TimePassed, Number: c.MillisLeft})
	default:
		g.emit(Event{Type: TimeRanOut})
		c.endAttempt(g)
	}
	return nil
}

func (c *Claw) catch(g *Game, number int64) error {
	if number < 1 || number > int64(len(c.Capsules)) {
		return ErrNoSuchCapsule.Because("the capsules are numbered from 1 to %d", len(c.Capsules))
	}
	capsule := &c.Capsules[number-1]
	if capsule.Taken {
		return ErrNoSuchCapsule.Because("capsule %d has been taken", number)
	}
	capsule.Taken = true
	g.emit(Event{Type: CapsuleCaught, Number: number, Won: capsule.Prize != Prize{}})
	g.pay(capsule.Prize)
	c.endAttempt(g)
	return nil
}

func (c *Claw) beginAttempt(g *Game) {
	c.Grabbing = false
	c.MillisLeft = g.tables.Settings.ClawTime.Milliseconds()
	g.emit(Event{Type: AttemptBegan, Number: c.MillisLeft})
}

func (c *Claw) endAttempt(g *Game) {
	c.Attempts--
	if c.Attempts == 0 {
		g.end()
		return
	}
	c.beginAttempt(g)
}

func (c *Claw) check(g *Game) error {
	if len(c.Capsules) == 0 || c.Attempts < 1 || c.MillisLeft < 1 {
		return errors.New("the Claw Machine is open with no capsules, no attempt or no time")
	}
	for _, capsule := range c.Capsules {
		if err := capsule.check(g.tables, tiledata.EventClaw); err != nil {
			return err
		}
	}
	return nil
}
