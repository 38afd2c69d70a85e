package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// cost is a run's wall time and peak resident bytes, which are 0 where unknown.
type cost struct {
	Time   time.Duration
	Memory int64
}

const probeFlag = "probe"

// measure runs a command under a fresh copy of this program, because Linux
// counts a parent's peak memory into that of its child.
func measure(dir, program string, args ...string) (spent cost, err error) {
	self, err := os.Executable()
	if err != nil {
		return spent, err
	}
	var complaints strings.Builder
	command := exec.Command(self, append([]string{"-" + probeFlag, "--", program}, args...)...)
	command.Dir, command.Stderr = dir, &complaints
	output, err := command.Output()
	if err != nil {
		return spent, fmt.Errorf("%s: %w\n%s", program, err, complaints.String())
	}
	return spent, json.Unmarshal(output, &spent)
}

func probe(args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("-%s needs a command", probeFlag)
	}
	command := exec.Command(args[0], args[1:]...)
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(cost{time.Since(start), peakMemory(command.ProcessState)})
}

// median returns the median time and the median memory of some runs.
func median(runs int, run func() (cost, error)) (cost, error) {
	costs := make([]cost, runs)
	for i := range costs {
		var err error
		costs[i], err = run()
		if err != nil {
			return cost{}, err
		}
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.Time, b.Time) })
	middle := costs[runs/2]
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.Memory, b.Memory) })
	return cost{middle.Time, costs[runs/2].Memory}, nil
}
