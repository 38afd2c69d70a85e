package enginetest

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/engine"
	"github.com/rulesheet/rulesheet/schema/project"
)

var slipCount = flag.Int("slips", 30, "how many slips to try in each game's sheets")

// slip is a sheet after one careless edit.
type slip struct {
	what, path, tab string
	rows            [][]string
}

// Slips makes careless edits to the sheets of the project in a folder, one at a time. The
// tables of each that passes the checks, the published odds aside, must load and play.
func (s Suite[T, G, S, A, E]) Slips(t *testing.T, dir string) {
	t.Helper()
	dir = testenv.Copy(t, dir)
	projectFile := filepath.Join(dir, "rulesheet.yaml")
	testenv.Write(t, projectFile, testenv.Read(t, projectFile)+"severity: {claim: warning}\n")
	all, dice, played := allSlips(t, dir), engine.NewRand(1), 0
	dice.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	all = all[:min(len(all), *slipCount)]
	for _, slip := range all {
		before := testenv.Read(t, slip.path)
		slip.write(t)
		loaded, err := project.Load(dir, project.Options{})
		testenv.Check(t, err)
		if len(loaded.Blockers()) == 0 {
			played++
			if err := s.playProject(loaded); err != nil {
				t.Errorf("%s %s passes with %s, but: %v", filepath.Base(slip.path), slip.tab, slip.what, err)
			}
		}
		testenv.Write(t, slip.path, before)
	}
	t.Logf("%d of %d slips passed the checks", played, len(all))
	if played == 0 {
		t.Error("no slip passed the checks, so nothing was played")
	}
}

func (s Suite[T, G, S, A, E]) playProject(loaded *project.Project) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	snapshot, err := codegen.Snapshot(loaded.Build.ForTarget(nil))
	if err != nil {
		return err
	}
	tables, err := s.rules.Load(bytes.NewReader(snapshot))
	if err != nil {
		return err
	}
	s.rules.Embedded, s.options.Watch = func() T { return tables }, nil
	match, err := s.rules.Start(tables, 1)
	if err != nil {
		return err
	}
	twin, _ := s.rules.Start(tables, 1)
	return (&run[T, G, S, A, E]{Suite: s, dice: engine.NewRand(2), match: match, twin: twin}).play()
}

func allSlips(tb testing.TB, dir string) (all []slip) {
	tb.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "sheets", "*.*"))
	for _, path := range paths {
		switch {
		case filepath.Base(path) == "published.csv":
		case filepath.Ext(path) == ".csv":
			rows, err := csv.NewReader(strings.NewReader(testenv.Read(tb, path))).ReadAll()
			testenv.Check(tb, err)
			all = append(all, slip{path: path, rows: rows}.variants()...)
		default:
			book, err := excelize.OpenFile(path)
			testenv.Check(tb, err)
			for _, tab := range book.GetSheetList() {
				rows, err := book.GetRows(tab, excelize.Options{RawCellValue: true})
				testenv.Check(tb, err)
				all = append(all, slip{path: path, tab: tab, rows: rows}.variants()...)
			}
			testenv.Check(tb, book.Close())
		}
	}
	return all
}

// variants empties the sheet, drops a row, or puts an extreme or a neighbour's value in a
// cell. Every row of constants is tried, and the last row of other sheets.
func (s slip) variants() (all []slip) {
	add := func(rows [][]string, format string, args ...any) {
		all = append(all, slip{fmt.Sprintf(format, args...), s.path, s.tab, rows})
	}
	if len(s.rows[0]) < 2 {
		return nil // a tab of notes
	}
	add(s.rows[:1], "no rows")
	constants := slices.Equal(s.rows[0][:2], []string{"name", "value"})
	for r := 1; r < len(s.rows); r++ {
		if !constants && r < len(s.rows)-1 {
			continue
		}
		add(slices.Delete(slices.Clone(s.rows), r, r+1), "no row %d", r+1)
		for c, header := range s.rows[0] {
			if constants && c != 1 || header == "confidence" || strings.HasPrefix(header, "#") {
				continue
			}
			above := lists.Padded(slices.Clone(s.rows[r-1]), c+1)[c]
			for _, value := range []string{"", "-1", "0", "1", "100", "1000000", "9223372036854775807", above} {
				rows := slices.Clone(s.rows)
				rows[r] = lists.Padded(slices.Clone(rows[r]), len(rows[0]))
				rows[r][c] = value
				add(rows, "%q for the %s of %s", value, header, s.rows[r][0])
			}
		}
	}
	return all
}

func (s slip) write(tb testing.TB) {
	tb.Helper()
	if s.tab == "" {
		var text strings.Builder
		testenv.Check(tb, csv.NewWriter(&text).WriteAll(s.rows))
		testenv.Write(tb, s.path, text.String())
		return
	}
	book, err := excelize.OpenFile(s.path)
	testenv.Check(tb, err)
	old, err := book.GetRows(s.tab, excelize.Options{RawCellValue: true})
	testenv.Check(tb, err)
	for r, row := range lists.Padded(s.rows, len(old)) {
		if slices.Equal(row, old[r]) {
			continue
		}
		for c, text := range lists.Padded(slices.Clone(row), len(old[r])) {
			cell, _ := excelize.CoordinatesToCellName(c+1, r+1)
			testenv.Check(tb, book.SetCellDefault(s.tab, cell, text))
		}
	}
	testenv.Check(tb, book.Save())
	testenv.Check(tb, book.Close())
}
