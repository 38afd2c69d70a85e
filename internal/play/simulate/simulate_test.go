package simulate_test

import (
	"errors"
	"math"
	"math/big"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rulesheet/rulesheet/internal/play/simulate"
	"github.com/rulesheet/rulesheet/rules/engine"
)

var die = simulate.Experiment{
	Name: "Die", Policy: "roll",
	Yields: []simulate.Yield{
		{Name: "face", Exact: big.NewRat(7, 2), Quantiles: true},
		{Name: "six", Exact: big.NewRat(1, 6), Rate: true},
	},
	Run: func(seed uint64, sample *simulate.Sample) error {
		dice := engine.NewRand(seed)
		face := 1 + dice.IntN(6)
		sample.Add(0, int64(face))
		sample.Hit(1, face == 6)
		return nil
	},
}

func run(t *testing.T, experiment simulate.Experiment, options simulate.Options) []simulate.Result {
	t.Helper()
	results, err := simulate.Run([]simulate.Experiment{experiment}, options)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// observe summarises one run that makes the given observations.
func observe(t *testing.T, yield simulate.Yield, never int, values ...int64) simulate.Result {
	t.Helper()
	return run(t, simulate.Experiment{Yields: []simulate.Yield{yield}, Run: func(_ uint64, sample *simulate.Sample) error {
		for _, value := range values {
			sample.Add(0, value)
		}
		for range never {
			sample.Never(0)
		}
		return nil
	}}, simulate.Options{Runs: 1})[0]
}

func TestResultsDependOnTheSeedButNotOnTheCores(t *testing.T) {
	want := run(t, die, simulate.Options{Runs: 10_007, Seed: 3, Workers: 1})
	for _, workers := range []int{2, 7, 100} {
		if got := run(t, die, simulate.Options{Runs: 10_007, Seed: 3, Workers: workers}); !reflect.DeepEqual(got, want) {
			t.Errorf("%d workers:%swant:%s", workers, simulate.Text(got), simulate.Text(want))
		}
	}
	if other := run(t, die, simulate.Options{Runs: 10_007, Seed: 4}); math.Abs(*other[0].Mean-*want[0].Mean) < 0.001 {
		t.Error("neighbouring seeds play nearly the same games")
	}
}

func TestIntervalsHoldTheTruth19TimesIn20(t *testing.T) {
	var missed [2]int
	for seed := range uint64(1000) {
		for i, result := range run(t, die, simulate.Options{Runs: 200, Seed: seed}) {
			if result.Misses(1) {
				missed[i]++
			}
		}
	}
	if min(missed[0], missed[1]) < 30 || max(missed[0], missed[1]) > 70 {
		t.Errorf("of 1,000 intervals, %v missed; want about 50 of each kind", missed)
	}
}

func TestIntervalsOfKnownSamples(t *testing.T) {
	const big = 4_000_000_000_000
	for name, c := range map[string]struct {
		rate            bool
		values          []int64
		mean, low, high float64
	}{
		"Student's t":         {false, []int64{1, 2, 3, 4, 5}, 3, 1.037, 4.963},
		"t past its table":    {false, []int64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, 6, 3.772, 8.228},
		"squares past 64 bit": {false, []int64{big + 1, big + 2, big + 3, big + 4, big + 5}, big + 3, big + 1.037, big + 4.963},
		"sums that spill": {false, []int64{math.MaxInt32, math.MaxInt32, math.MaxInt32}, math.MaxInt32, math.MaxInt32,
			math.MaxInt32},
		"a rate with no hit": {true, make([]int64, 10), 0, 0, 0.278},
	} {
		got := observe(t, simulate.Yield{Rate: c.rate}, 0, c.values...)
		if *got.Mean != c.mean || math.Abs(*got.Low-c.low) > 0.004 || math.Abs(*got.High-c.high) > 0.004 {
			t.Errorf("%s: %v, from %v to %v", name, *got.Mean, *got.Low, *got.High)
		}
	}
}

func TestWaitsThatNeverEnd(t *testing.T) {
	got := observe(t, simulate.Yield{Quantiles: true}, 2, 8, 1, 2, 3, 4, 5, 6, 7)
	if got.Mean != nil || *got.Median != 5 || got.P90 != nil || got.Samples != 10 {
		t.Errorf("got %+v", got)
	}
	if text := simulate.Text([]simulate.Result{got}); !strings.Contains(text, "5  never  20.0%") {
		t.Error(text)
	}
}

func TestTooFewObservationsGiveNoFigure(t *testing.T) {
	if got := observe(t, simulate.Yield{}, 0); got.Mean != nil {
		t.Errorf("mean of nothing = %v", *got.Mean)
	}
	if got := observe(t, simulate.Yield{}, 0, 4); *got.Mean != 4 || got.Low != nil {
		t.Errorf("one observation gives %+v", got)
	}
}

func TestTheEarliestFailureIsReported(t *testing.T) {
	boom := errors.New("boom")
	failing := []simulate.Experiment{{Run: func(seed uint64, _ *simulate.Sample) error {
		if seed%97 == 0 {
			return boom
		}
		return nil
	}}}
	_, one := simulate.Run(failing, simulate.Options{Runs: 5000, Workers: 1})
	_, many := simulate.Run(failing, simulate.Options{Runs: 5000, Workers: 8})
	if !errors.Is(one, boom) || many == nil || one.Error() != many.Error() {
		t.Errorf("one worker: %v; eight: %v", one, many)
	}
}

func TestProgressReachesTheTotal(t *testing.T) {
	var finished atomic.Int32
	run(t, die, simulate.Options{Runs: 999, Progress: func(done, total int64) {
		if done == 999 && total == 999 {
			finished.Add(1)
		}
	}})
	if finished.Load() != 1 {
		t.Errorf("the end was reported %d times", finished.Load())
	}
}
