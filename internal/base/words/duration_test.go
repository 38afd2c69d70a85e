package words_test

import (
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/words"
)

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration]string{
		0: "0s", 90 * time.Minute: "1h30m", 72 * time.Hour: "3d", 24*time.Hour + time.Second: "1d1s", 1500 * time.Millisecond: "1.5s",
	} {
		if got := words.Duration(d); got != want {
			t.Errorf("%v: got %s, want %s", d, got, want)
		}
	}
}
