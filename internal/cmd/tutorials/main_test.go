package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/play/cardplay/tutorial"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/cards"
)

func TestTheStoredTracesAreCurrent(t *testing.T) {
	rebuilt, stored := t.TempDir(), filepath.Join(testenv.Root(t), "rules", "cards", "traces")
	if err := rebuild(rebuilt); err != nil {
		t.Fatal(err)
	}
	for _, lesson := range tutorial.All {
		file := lesson.Name + ".json"
		if testenv.Read(t, filepath.Join(rebuilt, file)) != testenv.Read(t, filepath.Join(stored, file)) {
			t.Errorf("%s is stale; run: go run ./internal/cmd/tutorials", file)
		}
	}
}

func TestSheetsThatForbidATutorialAreNamed(t *testing.T) {
	suite := enginetest.New(cards.Rules, enginetest.Options[*cards.Game, cards.Action, cards.Event]{})
	dearer := enginetest.Edit{File: "sheets/cards.csv", Old: "encore,5", New: "encore,9"}
	_, err := tutorial.All[0].Record(suite.Edited(t, filepath.Join(testenv.Root(t), "rules", "cards"), dearer))
	if err == nil || !strings.Contains(err.Error(), "hex-first: decision 52") {
		t.Errorf("got %v", err)
	}
}
