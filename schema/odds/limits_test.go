package odds_test

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/schema/diag"
)

const nestSettings = `columns: {box: string, slot: int, item: string, w: int, lo: int, hi: int}, ` +
	`pool: {group: box, slot: slot, weight: w, outcome: item, nest: item, count: [lo, hi], loops: true}`

func repeated(count int, row func(i int) string) string {
	var rows strings.Builder
	for i := range count {
		rows.WriteString(row(i) + "\n")
	}
	return rows.String()
}

// TestLargeTables holds tables on which a plain method takes exponential or endless time.
func TestLargeTables(t *testing.T) {
	const pool, chain, pity = "box,slot,item,w,lo,hi\n", "step,p,back\n", "id,base,soft,ramp,hard\n"
	const coin = "coin,1,x,1,1,1\ncoin,1,y,1,1,1\n"
	for _, c := range []struct{ name, settings, sheet, group, outcome, want string }{
		{
			"shared sub-pools", nestSettings,
			pool + repeated(200, func(i int) string { return fmt.Sprintf("g%d,1,g%d,1,1,1\ng%[1]d,2,g%[2]d,1,1,1", i, i+1) }) +
				"g200,1,x,1,1,1\ng200,1,y,1,1,1\n",
			"g0", "x", "g0 x null " + new(big.Int).Lsh(big.NewInt(1), 199).String(),
		},
		{
			"deep nesting", nestSettings,
			pool + repeated(20_000, func(i int) string { return fmt.Sprintf("g%d,1,g%d,1,1,1", i, i+1) }), "g0", "g20000", "g0 g20000 1 1",
		},
		{"a huge count", nestSettings, pool + coin + "a,1,coin,1,0,9223372036854775807\n", "a", "x", "a x null 9223372036854775807/4"},
		{
			"a huge count of a sure win", nestSettings,
			pool + "b,1,x,1,1,1\na,1,b,1,0,999999999999\n",
			"a", "x", "a x 999999999999/1000000000000 999999999999/2",
		},
		{
			"a sure win beside a long chance", nestSettings,
			pool + coin + "a,1,coin,1,1000000,1000000\na,2,x,1,1,1\n",
			"a", "x", "a x 1 500001",
		},
		{
			"a long loop", nestSettings,
			pool + repeated(3000, func(i int) string { return fmt.Sprintf("g%d,1,g%d,1,1,1", i, (i+1)%3000) }) + "g0,1,x,1,1,1\n",
			"g7", "x", "g7 x null 1",
		},
		{
			"the start of a long chain", chainSettings,
			chain + repeated(20_000, func(i int) string { return fmt.Sprint(i, ",99.9%,") }),
			"", "1", "1 998001/1000000 999/1000",
		},
		{
			"a long chain that stays", chainSettings,
			chain + repeated(20_000, func(i int) string { return fmt.Sprint(i, ",1/3,", i) }),
			"", "19999", "19999 1 3",
		},
		{
			"a long chain that falls back", chainSettings,
			chain + repeated(20_000, func(i int) string { return fmt.Sprint(i, ",1/2,", max(0, i-1)) }),
			"", "0", "0 1 40000",
		},
		{
			"the end of a chain of long fractions", chainSettings,
			chain + repeated(6000, func(i int) string { return fmt.Sprint(i, ",1/999999999999999989,") }),
			"", "5999", "limit",
		},
		{"a far hard pity alone", pitySettings, pity + "b,0%,,,1000000000000\n", "b", "hit", "b hit 1/1000000000000 1000000000000"},
		{"a far hard pity after a soft one", pitySettings, pity + "b,50%,2,50%,1000000000000\n", "b", "hit", "b hit 2/3 3/2"},
		{"a far hard pity that counts", pitySettings, pity + "b,0.6%,,,1000000000000\n", "b", "hit", "limit"},
		{"a slow soft pity", pitySettings, pity + "b,0.6%,1,1/999999999999999989,1000000000000\n", "b", "hit", "limit"},
	} {
		t.Run(c.name, func(t *testing.T) {
			o, table := oddsOf(t, t.TempDir(), c.settings, c.sheet)
			line, err := o.Line(table, c.group, c.outcome)
			got := brief(line)
			if d, ok := errors.AsType[*diag.Diagnostic](err); ok && d.File == "t.csv" {
				got = string(d.Code)
			}
			if got != c.want {
				t.Errorf("got %.200s and %v, want %s", got, err, c.want)
			}
		})
	}
}

func TestChanceIsNullPastTenThousandDigits(t *testing.T) {
	// The chance is 1 less a tenth to the power of the count.
	o, table := oddsOf(t, t.TempDir(), nestSettings, "box,slot,item,w,lo,hi\nb,1,x,9,1,1\nb,1,y,1,1,1\nfits,1,b,1,9999,9999\nlong,1,b,1,10000,10000\n")
	fits, _ := o.Line(table, "fits", "x")
	if want := strings.Repeat("9", 9999) + "/1" + strings.Repeat("0", 9999); fits.Chance == nil || fits.Chance.String() != want {
		t.Errorf("got %.80s", brief(fits))
	}
	if long, _ := o.Line(table, "long", "x"); brief(long) != "long x null 9000" {
		t.Errorf("got %.80s", brief(long))
	}
}

func TestTangledLoopIsProvedWithoutSolvingIt(t *testing.T) {
	for prize, want := range map[int]int{900: 0, 9: 1} {
		sheet := repeated(1500, func(i int) string { return fmt.Sprintf("g%d,1,g%d,%d,1,2", i%500, (i*i/7+i+1)%500, 1+i%97) }) +
			repeated(500, func(i int) string { return fmt.Sprintf("g%d,1,x,%d,1,1", i, 1+prize*min(i, 1)) })
		found := load(t, t.TempDir(), nestSettings, "box,slot,item,w,lo,hi\n"+sheet).Diagnostics
		if len(found) != want || want > 0 && found[0].Code != diag.PoolCycle {
			t.Errorf("with a prize of weight %d: %v", prize, found)
		}
	}
}

func TestTooManyLines(t *testing.T) {
	o, table := oddsOf(t, t.TempDir(), nestSettings,
		"box,slot,item,w,lo,hi\n"+
			repeated(2500, func(i int) string { return fmt.Sprintf("g%d,1,g%d,1,1,1\ng%[1]d,1,i%[1]d,1,1,1", i, i+1) }))
	if _, err := o.All(); err == nil || !strings.Contains(err.Error(), "2,000,000 lines") {
		t.Errorf("got %v", err)
	}
	if line, err := o.Line(table, "g0", "i3"); brief(line) != "g0 i3 1/16 1/16" {
		t.Errorf("got %s and %v", brief(line), err)
	}
}

func TestManyOutcomesOneAtATime(t *testing.T) {
	o, table := oddsOf(t, t.TempDir(), nestSettings,
		"box,slot,item,w,lo,hi\nother,1,z,1,1,1\n"+repeated(100, func(i int) string { return fmt.Sprintf("a,1,i%d,%d,2,2", i, i+1) }))
	for i := range 100 {
		wantLine(t, o, table, "a", fmt.Sprint("i", i), ratio(i+1, 5050), ratio(2*i+2, 5050))
	}
	if line, err := o.Line(table, "a", "z"); err == nil {
		t.Errorf("another group's outcome gives %s", brief(line))
	}
}
