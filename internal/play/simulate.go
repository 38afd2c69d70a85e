package play

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
)

// simulation is what simulate --format json prints.
type simulation struct {
	Game    string            `json:"game"`
	Runs    int               `json:"runs"`
	Seed    uint64            `json:"seed"`
	Tables  string            `json:"tables"`
	Results []simulate.Result `json:"results"`
}

// gcPercent is the GOGC of a simulation. Games are short-lived and the live
// heap is tiny, so at the default the collector would stop every core hundreds
// of times a second.
const gcPercent = 1000

// Simulate runs the game's experiments and prints their results.
func (p *program[T, G, S, A, E]) Simulate(console Console, options Options) error {
	tables, err := p.tables(options.Tables)
	if err != nil {
		return err
	}
	experiments, err := p.front.Experiments(tables)
	if err != nil {
		return err
	}
	plan := simulate.Options{Runs: cmp.Or(options.Runs, p.front.Runs), Seed: options.Seed}
	meter := &meter{out: console.Err, began: time.Now()}
	if console.Watched {
		plan.Progress = meter.show
	}
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	}
	results, err := simulate.Run(experiments, plan)
	meter.clear()
	if err != nil {
		return err
	}
	if options.JSON {
		return printJSON(console, simulation{p.Name(), plan.Runs, plan.Seed, tables.Digest(), results})
	}
	heading := message.String("{game}, seed {seed}, {runs:# run|# runs} of each policy.\n", p.Name(), plan.Seed, plan.Runs)
	return console.print(heading + simulate.Text(results))
}

// redrawInterval is how often a meter is redrawn. A quicker run never shows one.
const redrawInterval = 250 * time.Millisecond

// meter is a line of progress that rewrites itself.
type meter struct {
	out   io.Writer
	began time.Time

	mu    sync.Mutex
	drawn time.Duration
	width int
}

func (m *meter) show(done, total int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	spent := time.Since(m.began)
	if spent-m.drawn < redrawInterval {
		return
	}
	share := float64(done) / float64(total)
	left := time.Duration(float64(spent) * (1 - share) / share).Round(time.Second)
	games := message.New("{total:# game|# games}", total)
	text := fmt.Sprintf("Simulating: %.0f%% of %s, about %s left", 100*share, games, max(left, time.Second))
	m.drawn = spent
	m.width = max(m.width, len(text))
	_, _ = fmt.Fprintf(m.out, "\r%-*s", m.width, text)
}

func (m *meter) clear() {
	if m.width > 0 {
		_, _ = fmt.Fprintf(m.out, "\r%s\r", strings.Repeat(" ", m.width))
	}
}
