package heroes_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

// Rows of the workbooks.
const (
	archer    herodata.HeroID = 1003 // from the guide; no statue
	tomoe     herodata.HeroID = 1006
	banChao   herodata.HeroID = 1007
	scipio    herodata.HeroID = 1008 // Rome's
	hannibal  herodata.HeroID = 1012
	zenobia   herodata.HeroID = 1013 // from day 10
	chieftain herodata.HeroID = 1099 // hidden

	tomoeFragment herodata.ItemID = 2006
	goldenStatue  herodata.ItemID = 3003
	silverKey     herodata.ItemID = 4001
	goldKey       herodata.ItemID = 4002
)

// run is a match whose every step is expected to go one way.
type run struct {
	*heroes.Match
	tb testing.TB
}

// start creates a Roman on the embedded tables, and plays some actions.
func start(tb testing.TB, actions ...string) run {
	tb.Helper()
	return startOn(tb, herodata.Embedded(), actions...)
}

func startOn(tb testing.TB, tables *herodata.Tables, actions ...string) run {
	tb.Helper()
	r := uncreated(tb, tables)
	r.play("create 1")
	r.play(actions...)
	return r
}

func uncreated(tb testing.TB, tables *herodata.Tables) run {
	tb.Helper()
	match, err := heroes.Rules.Start(tables, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return run{match, tb}
}

// play returns the events of the last action.
func (r run) play(actions ...string) (events []heroes.Event) {
	r.tb.Helper()
	for _, action := range actions {
		var err error
		events, err = r.Play(action)
		if err != nil {
			r.tb.Fatalf("%s: %v", action, err)
		}
	}
	return events
}

// refuses requires a refusal with a code and a number, which changes nothing.
func (r run) refuses(action, code string, number int) {
	r.tb.Helper()
	before := r.Digest()
	events, err := r.Play(action)
	refusal, ok := errors.AsType[*engine.Refusal](err)
	if !ok || refusal.Code != code || refusal.Number != number {
		r.tb.Fatalf("%s: got %v, want %s %d", action, err, code, number)
	}
	if r.Digest() != before || events != nil {
		r.tb.Fatalf("%s is refused, but has changed the state or raised %v", action, events)
	}
}

func do[R any](r run, request heroes.Request[R]) R {
	r.tb.Helper()
	result, _, err := heroes.Do(r.Match, request)
	if err != nil {
		r.tb.Fatalf("%s: %v", request, err)
	}
	return result
}

func equal[V any](tb testing.TB, what string, got, want V) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// ledger writes the events that have a reason as lines of an audit log.
func ledger(events []heroes.Event) (lines []string) {
	for _, e := range events {
		switch e.Type {
		case heroes.ItemChanged:
			lines = append(lines, fmt.Sprintf("%s item %d %+d", e.Reason, e.Item, e.Number))
		case heroes.CurrencyChanged:
			lines = append(lines, fmt.Sprintf("%s %s %+d", e.Reason, e.Currency, e.Number))
		case heroes.SoldiersChanged:
			lines = append(lines, fmt.Sprintf("%s soldier %d %+d", e.Reason, e.Soldier, e.Number))
		case heroes.HeroAdded:
			lines = append(lines, fmt.Sprintf("%s hero %d", e.Reason, e.Hero))
		}
	}
	return lines
}

// books plays an action, and requires its whole audit log.
func (r run) books(action string, want ...string) {
	r.tb.Helper()
	equal(r.tb, action, ledger(r.play(action)), want)
}
