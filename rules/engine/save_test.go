package engine_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestASaveContinuesExactly(t *testing.T) {
	resumed, err := toyRules.Resume(6, rolled(t, 3).Save())
	if err != nil || resumed.OtherTables {
		t.Fatalf("%+v, %v", resumed, err)
	}
	if _, err := resumed.Apply(roll{}); err != nil {
		t.Fatal(err)
	}
	if got, want := string(resumed.Save()), string(rolled(t, 4).Save()); got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestASaveSurvivesADatabaseAndNotepad(t *testing.T) {
	match := rolled(t, 3)
	var tree map[string]any
	if err := json.Unmarshal(match.Save(), &tree); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.Marshal(tree)
	for _, save := range []string{string(sorted), "\ufeff" + strings.ReplaceAll(string(match.Save()), "\n", "\r\n")} {
		if resumed, err := toyRules.Resume(6, []byte(save)); err != nil || resumed.Digest() != match.Digest() {
			t.Errorf("%s: %v", save, err)
		}
	}
}

func TestOtherTablesLoadWhileTheStateFits(t *testing.T) {
	save := rolled(t, 3).Save()
	if resumed, err := toyRules.Resume(8, save); err != nil || !resumed.OtherTables {
		t.Errorf("%+v, %v", resumed, err)
	}
	_, err := toyRules.Resume(0, save)
	wantError(t, "a face that is gone", err, "other tables and does not fit these: no such face")
}

func TestADamagedSaveIsRefusedWithTheCause(t *testing.T) {
	match := rolled(t, 3)
	save := string(match.Save())
	edit := func(old, text string) string { return strings.Replace(save, old, text, 1) }
	for text, cause := range map[string]string{
		"":                                   "it is empty",
		"id,name\n":                          "line 1 is not JSON",
		"[1]":                                "a JSON array, not an object",
		"{}":                                 `not a save: its "format"`,
		save[:60]:                            "cut off at line 4",
		save + "}":                           "is not JSON",
		string(match.Trace().Encode()):       "this is a trace, not a save",
		edit(`"version": 1`, `"version": 2`): "of version 2, and this release reads up to 1",
		edit(`"version": 1,`, ``):            `"version" is missing`,
		edit(`"n": 3`, `"n": "3"`):           `"n" cannot hold the string`,
		edit(`"n": 3`, `"m": 3`):             `unknown field "m"`,
		edit(`"n": 3`, `"n": 4`):             "checksum",
		edit(`"sum": `, `"sum": 9`):          "checksum",
		edit(`"tables": "6`, `"tables": "7`): "checksum",
	} {
		resumed, err := toyRules.Resume(6, []byte(text))
		wantError(t, text, err, cause)
		if resumed != nil {
			t.Errorf("%s: half loaded", text)
		}
	}
	another := toyRules
	another.Name = "chess"
	_, err := another.Resume(6, []byte(save))
	wantError(t, "another game", err, `of the game "toy", not "chess"`)
}
