package terminal

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyForLongWork(t *testing.T) {
	for took, want := range map[time.Duration]string{
		firstDraw / 2:        "",
		firstDraw + redraw/2: eraseLine + `| 1/3 a\x1b.csv` + eraseLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			progress := startProgress(&out, 80)
			progress.Set(1, 3, "a\x1b.csv")
			time.Sleep(took)
			progress.Stop()
			if out.String() != want {
				t.Errorf("after %v: got %q, want %q", took, out.String(), want)
			}
		})
	}
}

func TestAPipeGetsColourOnlyByForce(t *testing.T) {
	for _, test := range []struct {
		force, no string
		want      Palette
	}{{"", "", false}, {"0", "", false}, {"1", "", true}, {"1", "1", false}} {
		t.Setenv("CLICOLOR_FORCE", test.force)
		t.Setenv("NO_COLOR", test.no)
		if got := PaletteFor(io.Discard); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
	if StartProgress(io.Discard) != nil {
		t.Error("a pipe gets progress")
	}
}
