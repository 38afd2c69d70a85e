package economy_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/economy"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

const exchangeSetting = "    exchange: {pay: {thing: pay}, get: {thing: get}}\n"

// write lays out recipes as a project in which thing 0 is free. Without exchanges, it has the same rows and proves nothing.
func write(tb testing.TB, dir string, things int, recipes []workload.Recipe, exchanges bool) {
	file := `version: 1
tables:
  items: {source: items.csv, key: id, columns: {id: int}}
  recipes:
    source: recipes.csv
    columns: {id: int, pay: "map<ref<items>,int>", get: "map<ref<items>,int>"}
`
	if exchanges {
		file += exchangeSetting + "economy: {free: items/0}\n"
	}
	var items, sheet strings.Builder
	for thing := range things {
		fmt.Fprintln(&items, thing)
	}
	cell := func(parts []workload.Part) string {
		return strings.Join(lists.Map(parts, func(p workload.Part) string { return fmt.Sprint(p.Thing, ":", p.Count) }), "|")
	}
	for i, r := range recipes {
		fmt.Fprintf(&sheet, "%d,%s,%s\n", i, cell(r.Pay), cell(r.Get))
	}
	testenv.Write(tb, filepath.Join(dir, "rulesheet.yaml"), file)
	testenv.Write(tb, filepath.Join(dir, "items.csv"), "id\n"+items.String())
	testenv.Write(tb, filepath.Join(dir, "recipes.csv"), "id,pay,get\n"+sheet.String())
}

func load(tb testing.TB, dir string) *project.Project {
	tb.Helper()
	p, err := project.Load(dir, project.Options{AllEditions: true})
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

const smallThings = 4

func smallEconomy(random *rand.Rand) (recipes []workload.Recipe) {
	side := func(size int, most int64) []workload.Part {
		return lists.Map(random.Perm(smallThings)[:size], func(thing int) workload.Part {
			return workload.Part{Thing: thing, Count: 1 + random.Int64N(most)}
		})
	}
	for range 1 + random.IntN(7) {
		pay := side(min(2, random.IntN(9)/3+random.IntN(2)), 4)
		recipes = append(recipes, workload.Recipe{Pay: pay, Get: side(1+random.IntN(4)/3, 3)})
	}
	return recipes
}

func net(r workload.Recipe) (change [smallThings]int64) {
	for _, p := range r.Pay {
		change[p.Thing] -= p.Count
	}
	for _, p := range r.Get {
		change[p.Thing] += p.Count
	}
	return change
}

// hasPrices reports whether some positive prices let no recipe gain, by Fourier-Motzkin elimination.
func hasPrices(recipes []workload.Recipe) bool {
	// Each says that a sum of prices is at most 0, or below 0 if it is strict.
	type bound struct {
		factors [smallThings]int64
		strict  bool
	}
	bounds := lists.Map(recipes, func(r workload.Recipe) bound { return bound{factors: net(r)} })
	for thing := range smallThings {
		bounds = append(bounds, bound{strict: true})
		bounds[len(bounds)-1].factors[thing] = -1
	}
	for thing := range smallThings {
		next := lists.Filter(bounds, func(b bound) bool { return b.factors[thing] == 0 })
		for _, above := range lists.Filter(bounds, func(b bound) bool { return b.factors[thing] > 0 }) {
			for _, below := range lists.Filter(bounds, func(b bound) bool { return b.factors[thing] < 0 }) {
				sum := bound{strict: above.strict || below.strict}
				for i := range sum.factors {
					sum.factors[i] = above.factors[i]*-below.factors[thing] + below.factors[i]*above.factors[thing]
				}
				next = append(next, sum)
			}
		}
		bounds = lists.Distinct(next)
	}
	return !slices.ContainsFunc(bounds, func(b bound) bool { return b.strict })
}

// replay makes a loop's steps from the recipes as they were written, and compares the result with its gains.
func replay(e *economy.Economy, loop economy.Loop, recipes []workload.Recipe) bool {
	for thing := range smallThings {
		total, told := new(big.Rat), new(big.Rat)
		for _, step := range loop.Steps {
			total.Add(total, new(big.Rat).Mul(step.Times.Big(), big.NewRat(net(recipes[step.Row])[thing], 1)))
		}
		for _, gain := range loop.Gains {
			if e.ID(gain.Thing) == fmt.Sprint("items/", thing) {
				told = gain.Count.Big()
			}
		}
		if total.Sign() < 0 || total.Cmp(told) != 0 {
			return false
		}
	}
	return loop.Gains != nil && lists.All(loop.Steps, func(s economy.Step) bool { return s.Times.Sign() > 0 && s.Times.IsInt() })
}

// unmade returns the recipes that can never be made.
func unmade(recipes []workload.Recipe) (rows []int) {
	have := map[int]bool{0: true}
	for range len(recipes) + 1 {
		rows = nil
		for row, r := range recipes {
			if !lists.All(r.Pay, func(p workload.Part) bool { return have[p.Thing] }) {
				rows = append(rows, row)
				continue
			}
			for _, p := range r.Get {
				have[p.Thing] = true
			}
		}
	}
	return rows
}

func TestSmallEconomiesAgreeWithBruteForce(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	seen := map[string]int{}
	for range 800 {
		recipes := smallEconomy(random)
		write(t, dir, smallThings, recipes, true)
		p := load(t, dir)
		e := economy.New(p.Build, odds.New(p.Build, nil), nil)
		loops, undecided := e.Loops()
		rest := slices.Clone(recipes)
		for _, loop := range loops {
			used := lists.Map(loop.Steps, func(step economy.Step) workload.Recipe { return rest[step.Row] })
			if !replay(e, loop, recipes) || slices.ContainsFunc(used, func(r workload.Recipe) bool { return r.Pay == nil }) {
				t.Fatalf("%v: %v is no loop of its own", recipes, used)
			}
			for i, step := range loop.Steps {
				if !hasPrices(slices.Delete(slices.Clone(used), i, i+1)) {
					t.Fatalf("%v: %v can do without step %d", recipes, used, i)
				}
				rest[step.Row] = workload.Recipe{}
			}
			seen[fmt.Sprint(min(len(used), 3), " steps")]++
		}
		if undecided != nil || !hasPrices(lists.Filter(rest, func(r workload.Recipe) bool { return len(r.Pay) > 0 })) {
			t.Fatalf("%v: a loop is missed", recipes)
		}
		stuck, causes := unmade(recipes), e.Stuck()
		for _, cause := range causes {
			if !lists.All(cause.Needs, func(need economy.Need) bool { return slices.Contains(stuck, need.Row) }) {
				t.Fatalf("%v: recipe %d can be made", recipes, cause.Needs[0].Row)
			}
			seen[fmt.Sprint("cycle ", cause.Cycle)]++
		}
		count := func(code diag.Code) int {
			return lists.Count(p.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == code })
		}
		if (stuck == nil) != (causes == nil) || count(diag.ExchangeStuck) != len(causes) || count(diag.ExchangeLoop) != len(loops) {
			t.Fatalf("%v: %v are stuck, but check says %v", recipes, stuck, p.Diagnostics)
		}
		seen[fmt.Sprint("sound ", p.Diagnostics == nil)]++
	}
	for _, kind := range []string{"1 steps", "2 steps", "3 steps", "cycle true", "cycle false", "sound true"} {
		if seen[kind] < 5 {
			t.Errorf("only %d cases of %q", seen[kind], kind)
		}
	}
}

// BenchmarkEconomy checks 5,000 recipes over 2,000 things, with and without the proof that they make no loop.
func BenchmarkEconomy(b *testing.B) {
	for _, kind := range workload.Economies {
		for _, name := range []string{"plain", "proven"} {
			b.Run(kind+"/"+name, func(b *testing.B) {
				dir := b.TempDir()
				write(b, dir, 2000, workload.Economy(kind, 2000, 5000, 1), name == "proven")
				for b.Loop() {
					if slices.ContainsFunc(load(b, dir).Diagnostics, func(d diag.Diagnostic) bool { return d.Code != diag.ExchangeStuck }) {
						b.Fatal("the economy is not proven")
					}
				}
			})
		}
	}
}
