package engine_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/rules/engine"
)

func TestATraceAndItsPrefixesReplay(t *testing.T) {
	trace, err := engine.DecodeTrace(rolled(t, 3).Trace().Encode())
	if err != nil {
		t.Fatal(err)
	}
	for n := range 4 {
		prefix := trace.Prefix(n)
		match, err := toyRules.Replay(6, prefix)
		if err != nil || match.Digest() != rolled(t, n).Digest() || (prefix.Digest != "") != (n == 3) {
			t.Errorf("prefix %d: %+v, %v", n, prefix, err)
		}
	}
}

func TestAResumedMatchRecordsFromItsSave(t *testing.T) {
	match, err := toyRules.Resume(6, rolled(t, 3).Save())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := match.Play("roll"); err != nil {
		t.Fatal(err)
	}
	trace, err := engine.DecodeTrace(match.Trace().Encode())
	if err != nil {
		t.Fatal(err)
	}
	replayed, err := toyRules.Replay(6, trace)
	if err != nil || len(trace.Actions) != 1 || replayed.N() != 4 || replayed.Digest() != rolled(t, 4).Digest() {
		t.Errorf("%+v, %v", trace, err)
	}
}

func TestAFalseTraceIsRefused(t *testing.T) {
	trace := rolled(t, 3).Trace()
	if _, err := toyRules.Replay(8, trace); !errors.Is(err, engine.ErrOtherTables) {
		t.Errorf("other tables: %v", err)
	}
	trace.Seed++
	if _, err := toyRules.Replay(6, trace); !errors.Is(err, engine.ErrDiverged) {
		t.Errorf("another seed: %v", err)
	}
	trace.Actions = []string{"roll", "cheat", "steal"}
	_, err := toyRules.Replay(6, trace)
	wantError(t, "a refused action", err, `action 2 of 3, "cheat", is refused`)
	if !errors.Is(err, engine.ErrUnknownAction) {
		t.Errorf("the refusal is lost: %v", err)
	}
}

func TestADamagedTraceIsRefusedWithTheCause(t *testing.T) {
	text := string(rolled(t, 0).Trace().Encode())
	for _, c := range [][3]string{
		{`"game": "toy",`, ``, `no "game"`},
		{`"seed": 1`, `"seed": -1`, `"seed" cannot hold the number -1`},
		{`"seed": 1`, `"seed": null`, `no "seed"`},
		{`"seed": 1`, `"seed": 1, "earlier": 1`, `has no "start"`},
		{`"tables": "6`, `"tables": "`, `"tables" is not a SHA-256`},
		{`"actions": [],`, ``, `no "actions"`},
		{`"actions": []`, `"actions": [1]`, `"actions" cannot hold the number`},
		{`"digest": "`, `"digest": "z`, `"digest" is not a SHA-256`},
		{`"digest"`, `"digset"`, `unknown field "digset"`},
	} {
		_, err := engine.DecodeTrace([]byte(strings.Replace(text, c[0], c[1], 1)))
		wantError(t, c[1], err, c[2])
	}
}
