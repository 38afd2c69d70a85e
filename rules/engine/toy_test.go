package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/rules/engine"
)

// The smallest game: roll a die, whose sides are the only table, and add it up.

type sides int

func (s sides) Digest() string { return strings.Repeat(fmt.Sprint(int(s)), 64) }

type roll struct{}

func (roll) String() string { return "roll" }

type tally struct {
	Sum  int         `json:"sum"`
	Last int         `json:"last"`
	Rand engine.Rand `json:"rand"`
}

type toy struct {
	sides sides
	state tally
}

func (*toy) Legal() []roll  { return []roll{{}} }
func (g *toy) State() tally { return g.state }

func (g *toy) Apply(roll) ([]int, error) {
	g.state.Last = 1 + g.state.Rand.IntN(int(g.sides))
	g.state.Sum += g.state.Last
	return []int{g.state.Last}, nil
}

var toyRules = engine.Rules[sides, *toy, tally, roll, int]{
	Name: "toy",
	New:  func(s sides, seed uint64) (*toy, error) { return &toy{s, tally{Rand: engine.NewRand(seed)}}, nil },
	Restore: func(s sides, state tally) (*toy, error) {
		if state.Last > int(s) {
			return nil, errors.New("no such face")
		}
		return &toy{s, state}, nil
	},
	Parse: func(text string) (roll, error) {
		if text != "roll" {
			return roll{}, engine.ErrUnknownAction
		}
		return roll{}, nil
	},
}

type toyMatch = engine.Match[*toy, tally, roll, int]

// rolled is a match on a six-sided die, after some rolls.
func rolled(t *testing.T, times int) *toyMatch {
	t.Helper()
	match, err := toyRules.Start(6, 1)
	if err != nil {
		t.Fatal(err)
	}
	for range times {
		if _, err := match.Play("roll"); err != nil {
			t.Fatal(err)
		}
	}
	return match
}

func wantError(t *testing.T, name string, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s: the error is %v; want one with %q", name, err, words)
	}
}
