package report_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestAnAxisHoldsAnyMeasures(t *testing.T) {
	for _, c := range []struct{ kind, values, ticks, rises string }{
		{"int", "0", "0 1", ""},
		{"int", "1 2", "0 1 2", "1"},
		{"int", "-30 -10 -15", "-30 -20 -10 0", "20 -5"},
		{"float", "-1.5e308 1.5e308", "-2e308 -1e308 0 1e308 2e308", "3e308"},
		{"float", "1e-300 4e-300", "0 1e-300 2e-300 3e-300 4e-300", "3e-300"},
		{"chance", "1/4 1/3", "0% 10% 20% 30% 40%", "8.333%"},
		{"duration", "100ms 350ms", "0s 100ms 200ms 300ms 400ms", "250ms"},
		{"duration", "1d 36h 30d", "0s 10d 20d 30d", "12h 28d12h"},
		{"date", "1600-01-01 2026-01-01", "1600-01-01 1736-11-23 1873-10-16 2010-09-08 2147-08-01", "155594d"},
		{"date", "2026-03-01", "2026-03-01 2026-03-02", ""},
	} {
		sheet := "n,at\n"
		for i, value := range strings.Fields(c.values) {
			sheet += string(rune('1'+i)) + "," + value + "\n"
		}
		type plot struct {
			Ticks []struct{ Text string }
			Texts []string
		}
		var pictures []struct {
			Groups []struct{ Slope struct{ Curve, Rises plot } }
		}
		if err := json.Unmarshal([]byte(part(t, load(t, `
-- rulesheet.yaml --
version: 1
tables:
  a: {source: a.csv, columns: {n: int, at: `+c.kind+`}, ladder: {step: n, threshold: at}}
-- a.csv --
`+sheet), "pictures/0")), &pictures); err != nil {
			t.Fatal(err)
		}
		slope, ticks := pictures[0].Groups[0].Slope, []string{}
		for _, tick := range slope.Curve.Ticks {
			ticks = append(ticks, tick.Text)
		}
		if got, rises := strings.Join(ticks, " "), strings.Join(slope.Rises.Texts, " "); got != c.ticks || rises != c.rises {
			t.Errorf("%s has the axis %q and the rises %q, want %q and %q", c.values, got, rises, c.ticks, c.rises)
		}
	}
}

func TestARoundedSumIsNotCalledExact(t *testing.T) {
	// The tries come to 2 less a power of a half.
	for steps, want := range map[int]string{3: `"text":"1.75","exact":"7/4"}`, 400: `"text":"2"}`} {
		var sheet strings.Builder
		for step := range steps {
			fmt.Fprintf(&sheet, "%d,50%%\n", step+1)
		}
		_, tries, _ := strings.Cut(part(t, load(t, `
-- rulesheet.yaml --
version: 1
tables:
  a: {source: a.csv, columns: {n: int, p: chance}, chain: {step: n, chance: p}}
-- a.csv --
n,p
`+sheet.String()), "pictures/0"), `"tries":`)
		if !strings.Contains(tries, want) {
			t.Errorf("%d steps take %s", steps, tries)
		}
	}
}
