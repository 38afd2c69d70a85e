package heroes_test

import (
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

func TestStoredSaveAndTrace(t *testing.T) { suite.Fixture(t, "testdata/v1") }

func TestTraceFromANewPlayerToASummon(t *testing.T) {
	trace, err := engine.DecodeTrace([]byte(testenv.Read(t, "traces/first-summon.json")))
	if err != nil || trace.Digest == "" || trace.Start != nil {
		t.Fatalf("it is not a whole trace of a new player: %v", err)
	}
	for _, action := range trace.Actions {
		if strings.HasPrefix(action, "gm") || strings.HasPrefix(action, "reward") {
			t.Errorf("a player cannot send %q", action)
		}
	}
	if _, err := heroes.Rules.Replay(herodata.Embedded(), trace); err != nil {
		t.Fatalf("%v\nAfter a change of the sheets, record it again, as docs/heroes.md shows.", err)
	}
	last := len(trace.Actions) - 1
	match, err := heroes.Rules.Replay(herodata.Embedded(), trace.Prefix(last))
	if err != nil {
		t.Fatal(err)
	}
	log := ledger(run{match, t}.play(trace.Actions[last]))
	if len(log) != 2 || !strings.HasPrefix(log[1], "SUMMON_HERO hero ") {
		t.Errorf("its last action is no summon: %v", log)
	}
}
