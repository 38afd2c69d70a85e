// Package scripttest holds what the scripts of both commands' tests use.
package scripttest

import (
	"encoding/csv"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

// Status is the command "status N PROGRAM ARG…": exec, with a demand for that
// exit status.
func Status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// Replace is the command "replace FILE OLD NEW", for the first OLD, which must be there.
func Replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}

// SaveAs is the command "saveas FILE.csv FILE.xlsx SHEET", which makes a [Workbook].
func SaveAs(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: saveas FILE.csv FILE.xlsx SHEET")
	}
	book, err := Workbook(args[2], ts.ReadFile(args[0]))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(book), 0o666))
}

// Workbook returns the bytes of a workbook whose one sheet has a CSV's cells, as [workload.Fill] enters them.
func Workbook(sheet, text string) (string, error) {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	book := excelize.NewFile()
	var out strings.Builder
	err = errors.Join(err, book.SetSheetName("Sheet1", sheet), workload.Fill(book, sheet, rows), book.Write(&out))
	return out.String(), err
}
