package main

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// cost is a run's wall time, its processor time and its peak resident bytes. The last two are 0 where unknown.
type cost struct {
	Time, CPU time.Duration
	Memory    int64
}

const probeFlag = "probe"

// measure runs a command under a fresh copy of this program, because Linux
// counts a parent's peak memory into that of its child.
func measure(dir, program string, args ...string) (spent cost) {
	self, err := os.Executable()
	check(err)
	command := exec.Command(self, append([]string{"-" + probeFlag, "--", program}, args...)...)
	command.Dir = dir
	check(json.Unmarshal(run(command), &spent))
	return spent
}

// run returns the output of a command, which must succeed.
func run(command *exec.Cmd) []byte {
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		check(fmt.Errorf("%s: %w\n%s", command, err, complaints.String()))
	}
	return output
}

func probe(args []string) {
	if len(args) == 0 {
		log.Fatalf("-%s needs a command", probeFlag)
	}
	command := exec.Command(args[0], args[1:]...)
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	start := time.Now()
	check(command.Run())
	state := command.ProcessState
	check(json.NewEncoder(os.Stdout).Encode(cost{time.Since(start), state.UserTime() + state.SystemTime(), peakMemory(state)}))
}

// median returns the median of each figure over some runs.
func median(runs int, once func() cost) cost {
	times, cpus, memories := make([]time.Duration, runs), make([]time.Duration, runs), make([]int64, runs)
	for i := range runs {
		spent := once()
		times[i], cpus[i], memories[i] = spent.Time, spent.CPU, spent.Memory
	}
	slices.Sort(times)
	slices.Sort(cpus)
	slices.Sort(memories)
	return cost{times[runs/2], cpus[runs/2], memories[runs/2]}
}

// timeReading times a function that goes through a file's rows as texts, keeping none, and counts them.
// It runs in this process, so unlike ours its time has no start-up in it.
func timeReading(read func(path string) int, path string, want int) cost {
	runtime.GC()
	start := time.Now()
	if rows := read(path) - 1; rows != want {
		check(fmt.Errorf("read %d rows of %d", rows, want))
	}
	return cost{Time: time.Since(start)}
}

func readCSV(path string) (rows int) {
	file, err := os.Open(path)
	check(err)
	defer file.Close()
	for records := csv.NewReader(file); ; rows++ {
		_, err := records.Read()
		if errors.Is(err, io.EOF) {
			return rows
		}
		check(err)
	}
}

func readWorkbook(path string) (rows int) {
	book, err := excelize.OpenFile(path)
	check(err)
	defer book.Close()
	stream, err := book.Rows(book.GetSheetName(0))
	for ; err == nil && stream.Next(); rows++ {
		_, err = stream.Columns()
	}
	check(err)
	return rows
}
