// Command bench times rulesheet beside the table compilers that it finds
// (Tableau, tabtoy, Luban), and beside libraries that only read the same files.
// With -loaders it times generated code instead, beside Luban's.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

func main() {
	rows := flag.Int("rows", 100_000, "rows in each workload")
	runs := flag.Int("runs", 3, "runs of each peer, of which the median counts; rulesheet gets three times as many")
	keep := flag.String("dir", "", "a new folder to make the workloads in and leave them (default: a temporary one)")
	loaders := flag.String("loaders", "", "time generated code in these `languages`, with commas between them")
	isProbe := flag.Bool(probeFlag, false, "run the arguments as a command, and print what it cost")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	if *isProbe {
		probe(flag.Args())
		return
	}
	dir, err := filepath.Abs(*keep)
	check(err)
	if *keep == "" {
		scratch, err = os.MkdirTemp("", "rulesheet-bench")
		defer os.RemoveAll(scratch)
		dir = scratch
	} else {
		err = os.Mkdir(dir, 0o755)
	}
	check(err)
	b := &bench{dir: dir, rulesheet: filepath.Join(dir, "rulesheet.exe"), runs: max(1, *runs)}
	run(exec.Command("go", "build", "-o", b.rulesheet, "github.com/rulesheet/rulesheet/cmd/rulesheet"))
	if *loaders != "" {
		b.compareLoaders(strings.Split(*loaders, ","), *rows)
		return
	}
	b.peers = findPeers()
	b.compareAll(*rows)
}

// scratch is the temporary folder of the workloads, if there is one.
var scratch string

// check ends the program on an error.
func check(err error) {
	if err != nil {
		_ = os.RemoveAll(scratch)
		log.Fatal(err)
	}
}

// bench is one run of the comparisons.
type bench struct {
	dir, rulesheet string
	runs           int
	peers          []compiler
	table          termtext.Table
}

func (b *bench) compareAll(rows int) {
	b.table.Row("Workload", "Work", "Time", "CPU time", "Memory", "Against rulesheet")
	const files = 200
	csv := workload.Workload{Tables: 1, Rows: rows}
	b.compare(csv)
	b.compare(workload.Workload{Tables: 1, Rows: rows, XLSX: true})
	b.compare(workload.Workload{Tables: files, Rows: rows / files})
	b.compare(workload.Workload{Tables: files, Rows: rows / files, XLSX: true})
	large := workload.Workload{Tables: 1, Rows: 10 * rows}
	before := b.export(b.ours(), csv, 3*b.runs)
	b.line(large, "rulesheet export", b.export(b.ours(), large, b.runs), before)
	fmt.Printf("%s/%s, %s, %s\n\n%s\n", runtime.GOOS, runtime.GOARCH, message.New("{cores:# core|# cores}", runtime.NumCPU()),
		runtime.Version(), b.table.String())
}

func title(w workload.Workload) string {
	format := "CSV"
	if w.XLSX {
		format = "XLSX"
	}
	return fmt.Sprintf("%s, %d x %s rows", format, w.Tables, words.Number(w.Rows))
}

// compare adds a workload's lines: each compiler's export, then our check beside plain reading.
func (b *bench) compare(w workload.Workload) {
	ours := b.export(b.ours(), w, 3*b.runs)
	b.line(w, "rulesheet export", ours, cost{})
	for _, peer := range b.peers {
		b.line(w, peer.name, b.export(peer, w, b.runs), ours)
	}
	if w.Tables > 1 {
		return
	}
	dir := b.folder(b.ours(), w)
	checking := median(3*b.runs, func() cost { return measure(dir, b.rulesheet, "check") })
	b.line(w, "rulesheet check", checking, cost{})
	name, read := "encoding/csv, only reading", readCSV
	if w.XLSX {
		name, read = "excelize, only reading", readWorkbook
	}
	reading := median(b.runs, func() cost { return timeReading(read, filepath.Join(dir, w.ItemsFile()), w.Rows) })
	b.line(w, name, reading, checking)
}

func (b *bench) line(w workload.Workload, work string, c, base cost) {
	var cpu, memory, ratio string
	if base.Time > 0 {
		ratio = fmt.Sprintf("%.2f x the time", c.Time.Seconds()/base.Time.Seconds())
	}
	if c.CPU > 0 {
		cpu = fmt.Sprintf("%.3f s", c.CPU.Seconds())
	}
	if c.Memory > 0 {
		memory = fmt.Sprintf("%d MB", c.Memory/1e6)
	}
	if c.Memory > 0 && base.Memory > 0 {
		ratio += fmt.Sprintf(", %.1f x the memory", float64(c.Memory)/float64(base.Memory))
	}
	b.table.Row(title(w), work, fmt.Sprintf("%.3f s", c.Time.Seconds()), cpu, memory, ratio)
}
