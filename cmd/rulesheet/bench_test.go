package main

import (
	"flag"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var baselineProgram = flag.String("baseline", "", "another build of rulesheet, for BenchmarkStartUp to run beside this one")

// BenchmarkStartUp checks a project of one row, and reports the processor time of each program and language.
func BenchmarkStartUp(b *testing.B) {
	dir := testenv.Folder(b, "-- rulesheet.yaml --\nversion: 1\ntables: {t: {source: t.csv, columns: {id: int}}}\n-- t.csv --\nid\n1\n")
	program := filepath.Join(b.TempDir(), "rulesheet.exe")
	testenv.Check(b, exec.Command("go", "build", "-o", program, ".").Run())
	calls := map[string][]string{"en": {program, "check"}, "zh": {program, "check", "--lang", "zh"}}
	if *baselineProgram != "" {
		calls["baseline"] = []string{*baselineProgram, "check"}
	}
	spent := map[string]time.Duration{}
	for b.Loop() {
		for name, call := range calls {
			cmd := exec.Command(call[0], call[1:]...)
			cmd.Dir = dir
			testenv.Check(b, cmd.Run())
			spent[name] += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		}
	}
	for name, total := range spent {
		b.ReportMetric(total.Seconds()*1000/float64(b.N), name+"-cpu-ms")
	}
}
