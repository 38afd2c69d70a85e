package tileplay

import (
	"math"
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// The machine's dimensions. Lengths are from its left wall and its floor.
const (
	capsuleRadius = 35
	// capsulePitch leaves a gap between neighbours, through which the claw reaches the row below.
	capsulePitch = 100
	rowHeight    = 49
	widestRow    = 13
	// sweepTime is how long the claw takes from one wall to the other.
	sweepTime = 4 * time.Second
	// dropTime passes between a grab and the next attempt, for the page to show it.
	dropTime = 3 * time.Second
)

// cabinet is the Claw Machine's physics.
type cabinet struct {
	width int
	// places run from the floor up.
	places []place
	// began is when the attempt's clock starts.
	began time.Time
}

type place struct {
	X     int  `json:"x"`
	Y     int  `json:"y"`
	Taken bool `json:"taken"`
	// capsule is the engine's number, from which a player could tell the bottom one.
	capsule int
}

// clawDrop is where the claw came down, and the index of the place that it emptied, if any.
type clawDrop struct {
	X      int    `json:"x"`
	Caught *int   `json:"caught"`
	Prize  string `json:"prize"`
}

// newCabinet piles capsules like bricks, with the last one anywhere on the floor.
func newCabinet(capsules int, random *engine.Rand) cabinet {
	floor := min(capsules/2+1, widestRow)
	c := cabinet{width: (floor + 1) * capsulePitch}
	for row := 0; len(c.places) < capsules; row++ {
		for i := 0; i < floor-row%2 && len(c.places) < capsules; i++ {
			x := (i+1)*capsulePitch + row%2*capsulePitch/2
			c.places = append(c.places, place{X: x, Y: capsuleRadius + row*rowHeight, capsule: len(c.places) + 1})
		}
	}
	last, bottom := &c.places[capsules-1], &c.places[random.IntN(floor)]
	last.capsule, bottom.capsule = bottom.capsule, last.capsule
	return c
}

func (c *cabinet) placeOf(capsule int) int {
	return slices.IndexFunc(c.places, func(p place) bool { return p.capsule == capsule })
}

// clawAt is where the claw is, on its way to and fro from the left wall.
func (c *cabinet) clawAt(now time.Time) int {
	sweeps := float64(now.Sub(c.began)%(2*sweepTime)) / float64(sweepTime)
	return int(math.Round(min(sweeps, 2-sweeps) * float64(c.width)))
}

// under is the index of the highest capsule below a point, or nil.
func (c *cabinet) under(x int) *int {
	for i, p := range slices.Backward(c.places) {
		if !p.Taken && p.X-capsuleRadius <= x && x <= p.X+capsuleRadius {
			return &i
		}
	}
	return nil
}

func (r *run) claw() *tiles.Claw {
	if e := r.game.State().Encounter; e != nil {
		return e.Claw
	}
	return nil
}

// keepTime ends each attempt whose clock has run out.
func (r *run) keepTime(now time.Time) error {
	for claw := r.claw(); claw != nil; claw = r.claw() {
		allowed := time.Duration(claw.MillisLeft) * time.Millisecond
		end := r.cabinet.began.Add(allowed)
		if now.Before(end) {
			break
		}
		if err := r.apply(tiles.Wait(allowed), end); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) grab(now time.Time) error {
	if now.Before(r.cabinet.began) {
		return tiles.ErrNotNow.Because("the claw is still on its way back")
	}
	x := r.cabinet.clawAt(now)
	drop, outcome := &clawDrop{X: x, Caught: r.cabinet.under(x)}, tiles.Miss()
	if drop.Caught != nil {
		caught := &r.cabinet.places[*drop.Caught]
		caught.Taken = true
		drop.Prize, outcome = prize(r.claw().Capsules[caught.capsule-1].Prize), tiles.Catch(caught.capsule)
	}
	r.pending.Drop = drop
	if err := r.apply(tiles.Grab(), now); err != nil {
		return err
	}
	return r.apply(outcome, now.Add(dropTime))
}
