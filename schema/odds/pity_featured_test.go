package odds_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema/odds"
)

const featuredSettings = `key: id, columns: {id: string, base: chance, hard: int, up: "chance?", sure: "int?"}, ` +
	`pity: {base: base, hard: hard, featured: up, guarantee: sure}`

// featuredSteps is the chance of going from each state of losses and misses to each other, without the prize.
func featuredSteps(base, share *big.Rat, hard, sure int) [][]*big.Rat {
	states := max(sure, 1) * hard
	steps := zeros(states, states+1)
	for state := range states {
		losses, hit := state/hard, ratio(1, 1)
		if state%hard+1 < hard {
			hit = base
			steps[state][state+1] = minus(ratio(1, 1), base)
		}
		if lost := times(hit, minus(ratio(1, 1), share)); sure == 0 {
			steps[state][0] = lost
		} else if losses+1 < sure {
			steps[state][(losses+1)*hard] = lost
		}
		steps[state][states] = ratio(1, 1)
	}
	return steps
}

func TestFeaturedOddsAndDrawsEqualEnumeration(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		fifths, hard := rapid.IntRange(0, 5).Draw(t, "base"), rapid.IntRange(1, 4).Draw(t, "hard")
		sure := rapid.IntRange(0, 3).Draw(t, "sure")
		quarters := rapid.IntRange(1-min(sure, 1), 4).Draw(t, "share")
		base, share := ratio(fifths, 5), ratio(quarters, 4)
		sheet := fmt.Sprintf("id,base,hard,up,sure\nb,%s,%d,%s,%s\n", base, hard, share, strings.Trim(fmt.Sprint(sure), "0"))
		p := load(t, dir, featuredSettings, sheet)
		means, _ := solveDense(featuredSteps(base, share, hard, sure))
		wantLine(t, odds.New(p.Build, nil), p.Spec.Tables[0], "b", "featured", divided(ratio(1, 1), means[0]), means[0])

		steps := featuredSteps(base, share, hard, sure)
		waiting, needed := zeros(1, len(steps))[0], int64(0)
		waiting[0] = ratio(1, 1)
		for left := ratio(1, 1); left.Cmp(ratio(1, 4)) > 0; needed++ {
			next := zeros(1, len(steps))[0]
			left = ratio(0, 1)
			for from, row := range steps {
				for to := range next {
					moved := times(waiting[from], row[to])
					next[to], left = plus(next[to], moved), plus(left, moved)
				}
			}
			waiting = next
		}
		if got := odds.NewPity(p.Build.Tables[0], nil).Banners[0].NeededFeatured(exact.New(3, 4)); got != needed {
			t.Fatalf("three quarters have it by pull %d, not %d", needed, got)
		}

		pity := table.Pity{Base: table.NewChance(int64(fifths), 5), Hard: int64(hard)}
		mean, spread := sampleFeatured(pity, table.Featured{Share: table.NewChance(int64(quarters), 4), Guarantee: int64(sure)})
		if want, _ := means[0].Float64(); math.Abs(mean-want) > 4.5*spread {
			t.Fatalf("the sampled mean is %v, want %v", mean, want)
		}
	})
}

// sampleFeatured returns the mean pulls for the prize, with its standard error.
func sampleFeatured(pity table.Pity, featured table.Featured) (mean, spread float64) {
	const runs = 4000
	var sum, squares float64
	var misses, losses int64
	src := rand.NewPCG(1, 2)
	for range runs {
		pulls := 0.0
		for won := false; !won; pulls++ {
			var hit bool
			hit, misses = pity.Pull(src, misses)
			if hit {
				won, losses = featured.Roll(src, losses)
			}
		}
		sum, squares = sum+pulls, squares+pulls*pulls
	}
	mean = sum / runs
	return mean, math.Sqrt((squares/runs - mean*mean) / runs)
}

func TestBannersThatFeatureNothingOrMakeNoSense(t *testing.T) {
	for cells, want := range map[string]string{
		",": "", "0%,": "", ",2": "no share of hits", "1/2,0": "hits count from 1", "1/2,-1": "hits count from 1",
	} {
		p := load(t, t.TempDir(), featuredSettings, "id,base,hard,up,sure\nb,1%,1,"+cells+"\n")
		if want != "" {
			if len(p.Diagnostics) != 1 || !strings.Contains(p.Diagnostics[0].Message, want) {
				t.Errorf("%s gives %v, want %q", cells, p.Diagnostics, want)
			}
		} else if lines, err := odds.New(p.Build, nil).All(); err != nil || brief(lines...) != "b hit 1 1" {
			t.Errorf("%s gives %q and %v", cells, brief(lines...), err)
		}
	}
}
