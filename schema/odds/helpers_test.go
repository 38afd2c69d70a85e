package odds_test

import (
	"flag"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so it can still ask for others.
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "200")
	os.Exit(m.Run())
}

// failer is what the helpers need of a test or a property.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// load reads a project whose one table, t, has these settings and this sheet.
func load(t failer, dir, settings, sheet string) *project.Project {
	t.Helper()
	file := "version: 1\nstructs: {entry: {item: string, w: int, lo: int, hi: int}}\n" +
		"tables:\n  t: {source: t.csv, " + settings + "}\n"
	for name, text := range map[string]string{"rulesheet.yaml": file, "t.csv": sheet} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatalf("%v", err)
		}
	}
	p, err := project.Load(dir, project.Options{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return p
}

// oddsOf is load for a project that must be sound.
func oddsOf(t failer, dir, settings, sheet string) (*odds.Odds, *schema.Table) {
	t.Helper()
	p := load(t, dir, settings, sheet)
	if blockers := p.Blockers(); len(blockers) > 0 {
		t.Fatalf("%v\n%s", &blockers[0], sheet)
	}
	return odds.New(p.Build, nil), p.Spec.Tables[0]
}

// brief writes a line as "group outcome chance expected".
func brief(lines ...odds.Line) string {
	var texts []string
	for _, line := range lines {
		chance := "null"
		if line.Chance != nil {
			chance = line.Chance.String()
		}
		texts = append(texts, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", line.Group, line.Outcome.Name, chance, line.Expected)))
	}
	return strings.Join(texts, "\n")
}

// wantLine checks a line, both as worked out alone and as one of its group's.
func wantLine(t failer, o *odds.Odds, table *schema.Table, group, outcome string, chance, expected *big.Rat) {
	t.Helper()
	want := strings.TrimSpace(group + " " + outcome + " null " + expected.RatString())
	if chance != nil {
		want = strings.Replace(want, "null", chance.RatString(), 1)
	}
	alone, err := o.Line(table, group, outcome)
	if err != nil && expected.Sign() == 0 {
		return // What cannot be won needs no line.
	}
	if err != nil || brief(alone) != want {
		t.Fatalf("got %q and %v, want %q", brief(alone), err, want)
	}
	all, err := o.Group(table, group)
	if err != nil || !strings.Contains("\n"+brief(all...)+"\n", "\n"+want+"\n") {
		t.Fatalf("got %v and\n%s\nwant %q among them", err, brief(all...), want)
	}
}

func ratio(num, den int) *big.Rat    { return big.NewRat(int64(num), int64(den)) }
func plus(x, y *big.Rat) *big.Rat    { return new(big.Rat).Add(x, y) }
func minus(x, y *big.Rat) *big.Rat   { return new(big.Rat).Sub(x, y) }
func times(x, y *big.Rat) *big.Rat   { return new(big.Rat).Mul(x, y) }
func divided(x, y *big.Rat) *big.Rat { return new(big.Rat).Quo(x, y) }

// solveDense solves x = b + Mx, given as rows of M with b last. It fails unless M's powers have a finite sum.
func solveDense(rows [][]*big.Rat) ([]*big.Rat, bool) {
	n := len(rows)
	for i, row := range rows {
		rest := minus(ratio(1, 1), row[i])
		if rest.Sign() <= 0 {
			return nil, false
		}
		for j := range row {
			row[j] = divided(row[j], rest)
		}
		row[i] = ratio(0, 1)
		for _, other := range rows {
			share := other[i]
			other[i] = ratio(0, 1)
			for j := range other {
				other[j] = plus(other[j], times(share, row[j]))
			}
		}
	}
	x := make([]*big.Rat, n)
	for i, row := range rows {
		x[i] = row[n]
	}
	return x, true
}

func zeros(rows, cols int) [][]*big.Rat {
	matrix := make([][]*big.Rat, rows)
	for i := range matrix {
		for range cols {
			matrix[i] = append(matrix[i], ratio(0, 1))
		}
	}
	return matrix
}
