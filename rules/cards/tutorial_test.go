package cards_test

import (
	"slices"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/cards"
	"github.com/rulesheet/rulesheet/rules/engine"
)

func tutorial(t *testing.T, name string) engine.Trace {
	t.Helper()
	trace, err := engine.DecodeTrace([]byte(testenv.Read(t, "traces/"+name+".json")))
	if err != nil || trace.Digest == "" || trace.Start != nil {
		t.Fatalf("%s is not a whole trace from a seed: %v", name, err)
	}
	return trace
}

func replay(t *testing.T, trace engine.Trace, decisions int) *cards.Match {
	t.Helper()
	match, err := cards.Rules.Replay(tables, trace.Prefix(decisions))
	if err != nil {
		t.Fatalf("%v\nAfter a change of the sheets, run: go run ./internal/cmd/tutorials", err)
	}
	return match
}

func TestTheTutorialsShareTheirFirst45Decisions(t *testing.T) {
	hex, encore := tutorial(t, "hex-first"), tutorial(t, "encore-first")
	want(t, "decisions", []int{len(hex.Actions), len(encore.Actions)}, []int{56, 54})
	want(t, "seed", hex.Seed, encore.Seed)
	want(t, "opening", hex.Actions[:45], encore.Actions[:45])
	want(t, "the 46th is shared", hex.Actions[45] == encore.Actions[45], false)
}

// checkpoint has Comeback's figures, and Rooftop's Composure.
type checkpoint struct {
	turn, fandom, trend, composure int64
	priority                       cards.Seat
	casts, pending                 int
	stack, inPlay, discard         ids
}

func checkpointOf(state cards.State) checkpoint {
	comeback := state.Players[1]
	c := checkpoint{
		turn: state.Turn, fandom: comeback.Fandom, trend: comeback.Trend, composure: state.Players[0].Composure,
		priority: state.Priority, casts: len(comeback.Casts), pending: len(state.Pending()),
		inPlay: comeback.InPlay, discard: slices.Sorted(slices.Values(comeback.Discard)),
	}
	for _, spell := range state.Stack {
		c.stack = append(c.stack, spell.Card)
	}
	return c
}

func TestTheTutorialsFigures(t *testing.T) {
	up := ids{stage}
	shared := map[int]checkpoint{
		31: {8, 4, 0, 20, 2, 0, 0, nil, nil, nil},
		32: {8, 2, 0, 20, 1, 1, 0, ids{stage}, nil, nil},
		34: {8, 2, 0, 20, 2, 1, 0, nil, up, nil},
		42: {10, 5, 0, 20, 2, 0, 0, nil, up, nil},
		45: {10, 8, 0, 20, 2, 1, 0, nil, up, ids{lightstick}},
	}
	for name, own := range map[string]map[int]checkpoint{
		"hex-first": {
			46: {10, 5, 0, 20, 1, 2, 0, ids{spark}, up, ids{lightstick}},
			48: {10, 5, 3, 20, 2, 2, 0, nil, up, ids{spark}},
			51: {10, 8, 3, 20, 2, 3, 0, nil, up, ids{spark, lightstick}},
			52: {10, 3, 3, 20, 1, 4, 0, ids{bloom}, up, ids{spark, lightstick}},
			54: {10, 3, 8, 20, 2, 4, 1, ids{bloom}, up, ids{spark, lightstick}},
			56: {10, 3, 8, 17, 2, 4, 0, nil, up, ids{spark, bloom, lightstick}},
		},
		"encore-first": {
			46: {10, 3, 0, 20, 1, 2, 0, ids{bloom}, up, ids{lightstick}},
			48: {10, 3, 7, 20, 2, 2, 0, nil, up, ids{bloom, lightstick}},
			51: {10, 0, 9, 20, 2, 3, 0, nil, up, ids{spark, bloom}},
			52: {10, 0, 9, 20, 1, 4, 0, ids{lightstick}, up, ids{spark, bloom}},
			54: {10, 3, 9, 20, 2, 4, 0, nil, up, ids{spark, bloom, lightstick}},
		},
	} {
		trace := tutorial(t, name)
		for _, checkpoints := range []map[int]checkpoint{shared, own} {
			for n, expected := range checkpoints {
				state := replay(t, trace, n).Game.State()
				want(t, name+" after "+trace.Actions[n-1], checkpointOf(state), expected)
				want(t, "phase and winner", state.Phase == cards.Main && state.Winner == 0, true)
			}
		}
		end := replay(t, trace, len(trace.Actions)).Game.State()
		rooftop, comeback := end.Players[0], end.Players[1]
		want(t, "different cards cast", slices.Compact(slices.Sorted(slices.Values(comeback.Casts))), ids{spark, bloom, lightstick})
		want(t, "Stage Drop's uses", len(comeback.Used), 1)
		want(t, "Rooftop", []int64{rooftop.Fandom, rooftop.Trend}, []int64{5, 0})
	}
}

func TestTheTutorialsSurviveARestoreAfterEachDecision(t *testing.T) {
	for _, name := range []string{"hex-first", "encore-first"} {
		trace := tutorial(t, name)
		for n := range len(trace.Actions) + 1 {
			twin := replay(t, trace, n)
			resumed, err := cards.Rules.Resume(tables, twin.Save())
			if err != nil {
				t.Fatal(err)
			}
			for _, action := range trace.Actions[n:] {
				want(t, "legal", resumed.Game.Legal(), twin.Game.Legal())
				expected, _ := twin.Play(action)
				if got, err := resumed.Play(action); err != nil || !slices.Equal(got, expected) {
					t.Fatalf("%s, restored after %d: %q gives %v, %v", name, n, action, got, err)
				}
			}
			want(t, "digest", resumed.Digest(), trace.Digest)
		}
	}
}
