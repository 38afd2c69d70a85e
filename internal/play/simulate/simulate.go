// Package simulate plays many games on all cores and summarises their yields.
// Observations are integers and are summed exactly, so a result depends on the
// seed and the number of runs alone.
package simulate

import (
	"cmp"
	"fmt"
	"math/big"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/rulesheet/rulesheet/rules/engine"
)

// Experiment is one policy, played once a run.
type Experiment struct {
	Name   string // what is played; neighbours of one name share a heading
	Policy string // how it is played
	Yields []Yield
	// Run plays one game and adds what it saw to the sample. It is called from
	// many goroutines. Every experiment gets the same seeds, which makes the
	// difference between two policies less noisy.
	Run func(seed uint64, sample *Sample) error
}

// Yield is a figure that an experiment measures.
type Yield struct {
	Name      string
	Exact     *big.Rat // the true mean, if it is known
	Rate      bool     // observations are 0 or 1, and the mean is a share
	Quantiles bool     // also find the median and the 90th percentile
}

// Options says how much to simulate.
type Options struct {
	Runs    int // of each experiment, at least 1
	Seed    uint64
	Workers int // by default, one a core
	// Progress, if set, is called from every worker after each batch of runs.
	Progress func(done, total int64)
}

// batches is how many parts an experiment is cut into, at least, so that no
// core idles while another finishes a long one.
const (
	batches  = 64
	maxBatch = 1024
)

// Run performs the experiments and returns a result for each yield, in order.
func Run(experiments []Experiment, options Options) ([]Result, error) {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	var done atomic.Int64
	advance := func(runs int64) {
		if options.Progress != nil {
			options.Progress(done.Add(runs), int64(options.Runs)*int64(len(experiments)))
		}
	}
	var results []Result
	for _, experiment := range experiments {
		sample, err := perform(experiment, options, advance)
		if err != nil {
			return nil, fmt.Errorf("%s, %s: %w", experiment.Name, experiment.Policy, err)
		}
		for i, yield := range experiment.Yields {
			results = append(results, summarise(experiment, yield, &sample.tallies[i]))
		}
	}
	return results, nil
}

// perform shares one experiment's runs among the workers. Batches are taken in
// order and always finished, so the error is that of the earliest failing run.
func perform(experiment Experiment, options Options, advance func(int64)) (*Sample, error) {
	var (
		runs     = int64(options.Runs)
		size     = min(max(runs/batches, 1), maxBatch)
		source   = engine.NewRand(options.Seed)
		base     = source.Uint64()
		next     atomic.Int64
		workers  sync.WaitGroup
		mu       sync.Mutex
		total    = newSample(experiment.Yields)
		failure  error
		failedAt = runs
	)
	work := func(sample *Sample) (int64, error) {
		for from := next.Add(size) - size; from < runs; from = next.Add(size) - size {
			to := min(from+size, runs)
			for run := from; run < to; run++ {
				if err := experiment.Run(base+uint64(run), sample); err != nil {
					next.Store(runs)
					return run, fmt.Errorf("the game of seed %d: %w", base+uint64(run), err)
				}
			}
			advance(to - from)
		}
		return runs, nil
	}
	for range options.Workers {
		workers.Go(func() {
			sample := newSample(experiment.Yields)
			at, err := work(sample)
			mu.Lock()
			defer mu.Unlock()
			total.merge(sample)
			if at < failedAt {
				failedAt, failure = at, err
			}
		})
	}
	workers.Wait()
	return total, failure
}
