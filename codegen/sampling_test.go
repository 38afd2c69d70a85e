package codegen_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

// A pool's rolls are in its plans, so the sample's package loads a snapshot of any of these.
func TestSamplersFollowTheOddsOfRolls(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	one := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	dir := copySample(t)
	file := filepath.Join(dir, "rulesheet.yaml")
	declared := testenv.Read(t, file)
	variants := []string{"distinct: true", "distinct: true, total: 20, zeroShares: true, remainder: true", "distinct: false"}
	for round := range 24 {
		settings := variants[round%len(variants)]
		testenv.Write(t, file, strings.NewReplacer(
			"rolls: rolls, miss: miss}", "rolls: rolls, miss: miss, negativeRolls: sequence, "+settings+"}",
			"count: [min, max], loops: true}", "count: [min, max], rolls: 2, "+settings+"}").Replace(declared))
		drops, hoards := "box,slot,prize,weight,min,max\n", "name,rolls,miss,entries\n"
		for _, box := range [][2]string{{"chest", "pouch"}, {"pouch", "herb"}} {
			var entries []string
			for _, weight := range []string{one("1", "4"), one("2", "5"), "3", one("0", "1")} {
				drops += fmt.Sprintf("%s,1,%s,%s,%s\n", box[0], one("gem", "coin", "", box[1]), weight, one("0,0", "0,1", "1,1", "1,3"))
				entries = append(entries, one("gem", "coin", "rag", box[1])+":"+weight+":"+one("0", "1", "2"))
			}
			hoards += fmt.Sprintf("%s,%s,%s,%s\n", box[0], one("-7", "-2", "1", "2", "3"), one("0", "4"), strings.Join(entries, "|"))
		}
		testenv.Write(t, filepath.Join(dir, "drops.csv"), drops)
		testenv.Write(t, filepath.Join(dir, "hoards.csv"), hoards)
		p, err := project.Load(dir, project.Options{})
		if err != nil || len(p.Blockers()) > 0 {
			t.Fatal(err, p.Blockers())
		}
		s, err := sample.Load(bytes.NewReader(snapshot(t, p.Build)))
		if err != nil {
			t.Fatal(err)
		}
		src, chest, hoard := rand.NewPCG(5, uint64(round)), found(s.Drops.Pool("chest")), found(s.Hoards.Pool("chest"))
		followsOdds(t, p, "drops", func(won map[string]float64) {
			for drop := range chest.Open(src) {
				prize, _ := drop.Row.Prize.Get()
				won[prize] += float64(drop.Count)
			}
		})
		followsOdds(t, p, "hoards", func(won map[string]float64) {
			for drop := range hoard.Open(src) {
				won[drop.Entry.What] += float64(drop.Count)
			}
		})
		if t.Failed() {
			t.Fatalf("with %s:\n%s%s", settings, drops, hoards)
		}
	}
}

// followsOdds opens a table's chest many times, and allows each figure five standard errors.
func followsOdds(t *testing.T, p *project.Project, table string, open func(won map[string]float64)) {
	t.Helper()
	const openings = 20_000
	hits, sums, squares, won := map[string]float64{}, map[string]float64{}, map[string]float64{}, map[string]float64{}
	for range openings {
		clear(won)
		open(won)
		for prize, amount := range won {
			hits[prize]++
			sums[prize] += amount
			squares[prize] += amount * amount
		}
	}
	lines, err := odds.New(p.Build, nil).Group(p.Spec.Table(table), "chest")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		name, chance := line.Outcome.Name, line.Chance.Float()
		share, mean := hits[name]/openings, sums[name]/openings
		if math.Abs(share-chance) > 5*math.Sqrt(chance*(1-chance)/openings) ||
			math.Abs(mean-line.Expected.Float()) > 5*math.Sqrt((squares[name]/openings-mean*mean)/openings) {
			t.Errorf("%s gave %s at %g with a mean of %g, want %s and %s", table, name, share, mean, line.Chance, line.Expected)
		}
		delete(hits, name)
	}
	if len(hits) > 0 {
		t.Errorf("%s gave what has no odds: %v", table, hits)
	}
}
