// Command bench times rulesheet beside the table compilers that it finds on
// PATH (tableauc, tabtoy), and beside libraries that only read the same files.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

func main() {
	rows := flag.Int("rows", 100_000, "rows in each workload")
	runs := flag.Int("runs", 3, "runs of each peer, of which the median counts; rulesheet gets three times as many")
	keep := flag.String("dir", "", "a new folder to make the workloads in and leave them (default: a temporary one)")
	isProbe := flag.Bool(probeFlag, false, "run the arguments as a command, and print what it cost")
	flag.Parse()
	var err error
	if *isProbe {
		err = probe(flag.Args())
	} else {
		err = compareAll(*keep, *rows, max(1, *runs))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// bench is one run of the comparisons.
type bench struct {
	dir, rulesheet string
	runs           int
	table          termtext.Table
}

func compareAll(dir string, rows, runs int) (err error) {
	if dir == "" {
		dir, err = os.MkdirTemp("", "rulesheet-bench")
		defer os.RemoveAll(dir)
	} else {
		err = os.Mkdir(dir, 0o755)
	}
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return err
	}
	b := &bench{dir: dir, rulesheet: filepath.Join(dir, "rulesheet.exe"), runs: runs}
	build := exec.Command("go", "build", "-o", b.rulesheet, "github.com/rulesheet/rulesheet/cmd/rulesheet")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building rulesheet: %w\n%s", err, output)
	}
	b.table.Row("Workload", "Work", "Time", "Memory", "Against rulesheet")
	const files = 200
	csv, xlsx := workload.Workload{Tables: 1, Rows: rows}, workload.Workload{Tables: 1, Rows: rows, XLSX: true}
	for _, w := range []workload.Workload{csv, xlsx, {Tables: files, Rows: rows / files}} {
		if err := b.compare(w); err != nil {
			return fmt.Errorf("%s: %w", title(w), err)
		}
	}
	if err := b.compareSizes(rows); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %s, %s\n\n%s\n", runtime.GOOS, runtime.GOARCH, message.New("{cores:# core|# cores}", runtime.NumCPU()),
		runtime.Version(), b.table.String())
	return nil
}

func title(w workload.Workload) string {
	format := "CSV"
	if w.XLSX {
		format = "XLSX"
	}
	return fmt.Sprintf("%s, %d x %s rows", format, w.Tables, words.Number(w.Rows))
}

// compare adds a workload's lines: each compiler's export, then our check beside plain reading.
func (b *bench) compare(w workload.Workload) error {
	ours, err := b.export(b.ours(), w, 3*b.runs)
	if err != nil {
		return err
	}
	b.line(w, "rulesheet export", ours, cost{})
	for _, peer := range peers {
		if _, absent := exec.LookPath(peer.program); absent != nil {
			b.table.Row(title(w), peer.name, "not on PATH")
			continue
		}
		theirs, err := b.export(peer, w, b.runs)
		if err != nil {
			return err
		}
		b.line(w, peer.name, theirs, ours)
	}
	if w.Tables > 1 {
		return nil
	}
	dir := b.folder(b.ours(), w)
	checking, err := median(3*b.runs, func() (cost, error) { return measure(dir, b.rulesheet, "check") })
	if err != nil {
		return err
	}
	b.line(w, "rulesheet check", checking, cost{})
	name, read := plainReader(w)
	reading, err := median(b.runs, func() (cost, error) { return timeReading(read, filepath.Join(dir, w.ItemsFile()), w.Rows) })
	b.line(w, name, reading, checking)
	return err
}

// compareSizes adds the lines for ten times the rows.
func (b *bench) compareSizes(rows int) error {
	small, large := workload.Workload{Tables: 1, Rows: rows}, workload.Workload{Tables: 1, Rows: 10 * rows}
	before, err := b.export(b.ours(), small, 3*b.runs)
	if err != nil {
		return err
	}
	after, err := b.export(b.ours(), large, b.runs)
	b.line(large, "rulesheet export", after, before)
	return err
}

func (b *bench) line(w workload.Workload, work string, c, base cost) {
	var memory, ratio string
	if base.Time > 0 {
		ratio = fmt.Sprintf("%.2f x the time", c.Time.Seconds()/base.Time.Seconds())
	}
	if c.Memory > 0 {
		memory = fmt.Sprintf("%d MB", c.Memory/1e6)
	}
	if c.Memory > 0 && base.Memory > 0 {
		ratio += fmt.Sprintf(", %.1f x the memory", float64(c.Memory)/float64(base.Memory))
	}
	b.table.Row(title(w), work, fmt.Sprintf("%.3f s", c.Time.Seconds()), memory, ratio)
}
