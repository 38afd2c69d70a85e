// Package tutorial plays the two Stage Drop tutorials of the cards rule set, on any tables that allow them.
package tutorial

import (
	"errors"
	"slices"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

const (
	stageDrop  = "stage-drop"
	lightstick = "lightstick"
	spark      = "encore-spark"
	bloom      = "final-chorus-bloom"

	// Comeback is the seat that the tutorials are about.
	Comeback cards.Seat = 2
	// maxSeed ends the search for a deal, where the decks cannot give one.
	maxSeed = 100_000
)

var needed = []string{stageDrop, lightstick, spark, bloom}

func passes(n int) []cards.Action { return slices.Repeat([]cards.Action{cards.Pass()}, n) }

func passedTurns(n int) []cards.Action { return passes(4 * n) }

func resolved(cast cards.Action) []cards.Action { return append([]cards.Action{cast}, passes(2)...) }

// opening is what the tutorials share. Comeback puts Stage Drop into play in turn
// 8, and starts turn 10 with Lightstick.
var opening = slices.Concat(
	[]cards.Action{cards.First(1), cards.Keep(), cards.Keep()},
	passedTurns(7), resolved(cards.Cast(stageDrop)),
	passedTurns(2), resolved(cards.Cast(lightstick)),
)

// Tutorial is one order in which to play the last cards.
type Tutorial struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	ending []cards.Action
}

// All are the tutorials.
var All = []Tutorial{
	{"hex-first", "Hex first", slices.Concat(
		resolved(cards.CastAt(spark, lightstick)), resolved(cards.Cast(lightstick)), resolved(cards.Cast(bloom)), passes(2),
	)},
	{"encore-first", "Encore first", slices.Concat(
		resolved(cards.Cast(bloom)), resolved(cards.CastAt(spark, lightstick)), resolved(cards.Cast(lightstick)),
	)},
}

var errPoorDeal = errors.New("the deal does not suit the tutorials")

// Record plays the tutorial from the lowest seed that deals its cards.
func (t Tutorial) Record(tables *carddata.Tables) (engine.Trace, error) {
	for seed := uint64(1); seed <= maxSeed; seed++ {
		if trace, err := t.recordFrom(tables, seed); !errors.Is(err, errPoorDeal) {
			return trace, err
		}
	}
	return engine.Trace{}, message.Error("no seed up to {most} deals player {seat} one each of {cards} in time",
		maxSeed, int(Comeback), needed)
}

func (t Tutorial) recordFrom(tables *carddata.Tables, seed uint64) (engine.Trace, error) {
	match, err := cards.Rules.Start(tables, seed)
	if err != nil {
		return engine.Trace{}, err
	}
	for _, action := range slices.Concat(opening, t.ending) {
		if _, err := match.Apply(action); errors.Is(err, cards.ErrNotInHand) {
			return engine.Trace{}, errPoorDeal
		} else if err != nil {
			return engine.Trace{}, message.Error("the sheets no longer allow {tutorial}: decision {number}, {action:quoted}: {cause}",
				t.Name, match.N()+1, action.String(), err)
		}
	}
	// A spare copy would leave a reader unsure which one was cast or returned.
	isNeeded := func(card carddata.CardID) bool { return slices.Contains(needed, string(card)) }
	if slices.ContainsFunc(match.Game.Player(Comeback).Hand, isNeeded) {
		return engine.Trace{}, errPoorDeal
	}
	return match.Trace(), nil
}
