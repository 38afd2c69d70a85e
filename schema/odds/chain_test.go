package odds_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

const (
	chainSettings = `columns: {step: int, p: chance, back: "int?"}, chain: {step: step, chance: p, fallback: back}`
	pitySettings  = `key: id, columns: {id: string, base: chance, soft: "int?", ramp: "chance?", hard: int}, ` +
		`pity: {base: base, softFrom: soft, softStep: ramp, hard: hard}`
)

type testStep struct {
	pass *big.Rat
	// back is the index of the fallback, or -1.
	back int
}

// drawChain draws steps whose fallbacks lie in the range that bounds gives.
func drawChain(t *rapid.T, bounds func(step, count int) (low, high int)) (steps []testStep, sheet string) {
	count := rapid.IntRange(1, 6).Draw(t, "steps")
	var rows []string
	for i := range count {
		low, high := bounds(i, count)
		step, back := testStep{ratio(rapid.SampledFrom([]int{3, 2, 1, 5, 6, 0}).Draw(t, "sixths"), 6), -1}, ""
		if to := rapid.IntRange(low-1, high).Draw(t, "back"); to >= low {
			step.back, back = to, fmt.Sprint(to)
		}
		steps, rows = append(steps, step), append(rows, fmt.Sprintf("%d,%s,%s\n", i, step.pass, back))
	}
	return steps, "step,p,back\n" + strings.Join(rapid.Permutation(rows).Draw(t, "order"), "")
}

func TestChainOddsEqualEnumeration(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		// Where no failure leads back, there are only so many runs.
		steps, sheet := drawChain(t, func(step, count int) (int, int) { return step + 1, count - 1 })
		tallies := zeros(len(steps), 2)
		var run func(step int, chance *big.Rat)
		run = func(step int, chance *big.Rat) {
			if step >= 0 && step < len(steps) {
				passed := times(chance, steps[step].pass)
				tallies[step][0], tallies[step][1] = plus(tallies[step][0], passed), plus(tallies[step][1], chance)
				run(step+1, passed)
				run(steps[step].back, minus(chance, passed))
			}
		}
		run(0, ratio(1, 1))
		o, table := oddsOf(t, dir, chainSettings, sheet)
		for step, tally := range tallies {
			wantLine(t, o, table, "", fmt.Sprint(step), tally[0], tally[1])
		}
	})
}

// fromFirst sums over all runs the tries at a step, or their passing it, which then ends them.
func fromFirst(steps []testStep, target int, passing bool) (*big.Rat, bool) {
	n := len(steps)
	rows := zeros(n, n+1)
	for i, step := range steps {
		if i+1 < n && (i != target || !passing) {
			rows[i][i+1] = step.pass
		}
		if step.back >= 0 {
			rows[i][step.back] = plus(rows[i][step.back], minus(ratio(1, 1), step.pass))
		}
	}
	rows[target][n] = ratio(1, 1)
	if passing {
		rows[target][n] = steps[target].pass
	}
	sums, finite := solveDense(rows)
	if !finite {
		return nil, false
	}
	return sums[0], true
}

func TestChainsThatFallBackEqualTheirEquations(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		forward := rapid.Bool().Draw(t, "forward")
		steps, sheet := drawChain(t, func(step, count int) (int, int) {
			if forward {
				return 0, count - 1
			}
			return 0, step
		})
		if _, finite := fromFirst(steps, 0, false); !finite {
			if found := load(t, dir, chainSettings, sheet).Blockers(); len(found) == 0 || found[0].Code != diag.ChainStuck {
				t.Fatalf("the chain never ends, but the check says %v", found)
			}
			return
		}
		o, table := oddsOf(t, dir, chainSettings, sheet)
		for step := range steps {
			chance, _ := fromFirst(steps, step, true)
			tries, _ := fromFirst(steps, step, false)
			wantLine(t, o, table, "", fmt.Sprint(step), chance, tries)
		}
	})
}

func TestPityOddsEqualEnumeration(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		base, ramp := ratio(rapid.IntRange(0, 10).Draw(t, "base"), 10), ratio(rapid.IntRange(0, 7).Draw(t, "ramp"), 7)
		hard := rapid.IntRange(1, 30).Draw(t, "hard")
		soft, cells := rapid.IntRange(0, hard).Draw(t, "soft"), ","
		if soft > 0 {
			cells = fmt.Sprintf("%d,%s", soft, ramp)
		}
		mean, unhit, median := ratio(0, 1), ratio(1, 1), 0
		for pull := 1; pull <= hard; pull++ {
			chance := base
			if soft > 0 && pull >= soft {
				chance = plus(base, times(ramp, ratio(pull-soft+1, 1)))
			}
			if pull == hard || chance.Cmp(ratio(1, 1)) > 0 {
				chance = ratio(1, 1)
			}
			mean, unhit = plus(mean, times(times(unhit, chance), ratio(pull, 1))), minus(unhit, times(unhit, chance))
			if median == 0 && unhit.Cmp(ratio(1, 2)) <= 0 {
				median = pull
			}
		}
		p := load(t, dir, pitySettings, fmt.Sprintf("id,base,soft,ramp,hard\nb,%s,%s,%d\n", base, cells, hard))
		wantLine(t, odds.New(p.Build, nil), p.Spec.Tables[0], "b", "hit", divided(ratio(1, 1), mean), mean)
		if got := odds.NewPity(p.Build.Tables[0], nil).Banners[0].Needed(exact.New(1, 2)); got != int64(median) {
			t.Fatalf("half hit by pull %d, not %d", median, got)
		}
	})
}
