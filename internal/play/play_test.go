package play_test

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/generated/tiledata"
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/tiles"
)

// program is a real rule set behind a front that uses every option, and whose
// words hold what a sheet might.
var program = play.New(tiles.Rules, play.Front[*tiledata.Tables, *tiles.Game, tiles.Action, tiles.Event]{
	Hint:  func(*tiles.Game, tiles.Action) string { return "" },
	View:  func(game *tiles.Game) any { return game.State() },
	Show:  func(*tiles.Game) string { return "screen\x1b[2J" },
	Tell:  func(_ *tiles.Game, e tiles.Event) string { return string(e.Type) + "\a" },
	Actor: func(*tiles.Game) string { return "Ann" },
	Figures: func(g *tiles.Game) []play.Figure {
		return []play.Figure{{Name: "stage", Value: fmt.Sprint(g.State().Stage)}, {Name: "loop", Value: fmt.Sprint(g.State().Loop)}}
	},
	Report: func(_ *tiles.Game, events []tiles.Event) string { return fmt.Sprint(len(events), " events") },
	Experiments: func(*tiledata.Tables) ([]simulate.Experiment, error) {
		return []simulate.Experiment{{Run: func(uint64, *simulate.Sample) error {
			time.Sleep(300 * time.Millisecond)
			return nil
		}}}, nil
	},
	Runs: 1,
})

func played(t *testing.T, input string, options play.Options) string {
	t.Helper()
	var out strings.Builder
	if err := program.Play(play.Console{In: strings.NewReader(input), Out: &out}, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAReplayTellsWhoDidWhatAndWhatChanged(t *testing.T) {
	trace := filepath.Join(t.TempDir(), "run.json")
	played(t, "next loop\nnext stage", play.Options{Seed: 4, Record: trace})
	var out strings.Builder
	if err := (play.Programs{program}).Replay(play.Console{Out: &out}, play.Options{}, trace); err != nil {
		t.Fatal(err)
	}
	want := `tiles, seed 4.

   1  Ann: next loop
        loop_began\x07
        [loop 0 → 1]
   2  Ann: next stage
        stage_began\x07
        [stage 0 → 1, loop 1 → 0]

screen\x1b[2J

2 events

Verified: 2 actions`
	if !strings.HasPrefix(out.String(), want) {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestOddInputIsRefusedAndPlayGoesOn(t *testing.T) {
	input := "\ufeffnext loop\r\n" + "next loop" + strings.Repeat(" ", 100_000) + "x\n" + "\x1b[2J\xff\x00\n" + "next loop"
	lines := strings.Split(played(t, input, play.Options{JSON: true}), "\n")
	for i, want := range []string{`{"n":0,`, `{"n":1,"action":"next loop","events"`, `"error"`, `"error"`, `{"n":2,`} {
		if !strings.Contains(lines[i], want) || len(lines[i]) > 1000 {
			t.Errorf("line %d lacks %s: %.200s", i, want, lines[i])
		}
	}
	if text := played(t, input, play.Options{}); strings.ContainsAny(text, "\x1b\a\x00") {
		t.Errorf("a control character reaches the terminal: %q", text)
	}
}

func TestALongMenuIsSetInColumns(t *testing.T) {
	if text := played(t, "land 151\ngrab", play.Options{}); !strings.Contains(text, "\n   1  catch 1     5  catch 5 ") {
		t.Error(text)
	}
}

func TestEnterPlaysTheOnlyActionForAPersonButNotForAScript(t *testing.T) {
	const input = "\nland 141\n\n"
	var out strings.Builder
	if err := program.Play(play.Console{In: strings.NewReader(input), Out: &out, Typed: true}, play.Options{}); err != nil {
		t.Fatal(err)
	}
	if text := out.String(); !strings.Contains(text, "Ann> Ann> ") || !strings.Contains(text, "Ann [open]>   chest_opened") {
		t.Error(text)
	}
	if text := played(t, input, play.Options{}); strings.Contains(text, "chest_opened") {
		t.Error(text)
	}
}

func TestOnlyATerminalIsShownProgress(t *testing.T) {
	for _, watched := range []bool{false, true} {
		var shown strings.Builder
		if err := program.Simulate(play.Console{Out: io.Discard, Err: &shown, Watched: watched}, play.Options{}); err != nil {
			t.Fatal(err)
		}
		if text := shown.String(); watched != strings.Contains(text, "\rSimulating: 100%") ||
			watched != strings.HasSuffix(text, " \r") {
			t.Errorf("watched is %v, and stderr has %q", watched, text)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	for _, asJSON := range []bool{false, true} {
		err := program.Play(play.Console{In: strings.NewReader(""), Out: fullDisk{}}, play.Options{JSON: asJSON})
		if !errors.As(err, new(play.CallError)) {
			t.Errorf("JSON is %v: %v", asJSON, err)
		}
	}
}
