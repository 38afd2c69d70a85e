package odds_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

// worths has what each item sells for.
var worths = map[string]int{"x": 7, "y": -2}

// linkedPool is one of several tables, with two groups of one draw each. An entry's item is a prize, a group
// of the next table, its own table's first group, or blank.
type linkedPool struct {
	distinct, zeroShares, once bool
	groups                     [2]testDraw
}

type linkedPools []linkedPool

func boxName(table, group int) string { return fmt.Sprintf("b%d%d", table, group) }

func drawLinkedPools(t *rapid.T) linkedPools {
	pools := make(linkedPools, rapid.IntRange(1, 3).Draw(t, "tables"))
	for table := range pools {
		p := &pools[table]
		p.distinct, p.zeroShares = rapid.IntRange(0, 3).Draw(t, "distinct") > 0, rapid.Bool().Draw(t, "zeroShares")
		p.once = rapid.Bool().Draw(t, "once")
		for group := range p.groups {
			items := append(slices.Clone(prizes), "")
			if table+1 < len(pools) {
				items = append(items, boxName(table+1, 0), boxName(table+1, 1))
			}
			if group == 1 {
				items = append(items, boxName(table, 0))
			}
			d := testPool{}.drawDraw(t, items)
			most := 3
			if p.distinct {
				most = 0
				for _, weight := range p.weights(d) {
					most += weight.Sign()
				}
			}
			d.rolls = most - rapid.IntRange(0, most+2).Draw(t, "fewer rolls")
			p.groups[group] = d
		}
	}
	return pools
}

// weights returns each entry's, out of the total.
func (p *linkedPool) weights(d testDraw) (weights []*big.Rat) {
	left, zeros := total, 0
	for _, e := range d.entries {
		left -= e.weight
		zeros += 1 - min(e.weight, 1)
	}
	for _, e := range d.entries {
		if e.weight == 0 && p.zeroShares {
			weights = append(weights, ratio(left, zeros))
		} else {
			weights = append(weights, ratio(e.weight, 1))
		}
	}
	return weights
}

func (pools linkedPools) archive() string {
	file := "-- rulesheet.yaml --\nversion: 1\nenums: {kind: [item, box, own, none]}\ntables:\n" +
		"  items: {source: items.csv, key: id, columns: {id: string, sells: int}}\n"
	sheets := fmt.Sprintf("-- items.csv --\nid,sells\nx,%d\ny,%d\n", worths["x"], worths["y"])
	for table, p := range pools {
		next, through := "null", "true"
		if table+1 < len(pools) {
			next = fmt.Sprintf("t%d.box", table+1)
		}
		if p.once {
			through = "once"
		}
		file += fmt.Sprintf(`  t%[1]d:
    source: t%[1]d.csv
    columns: {box: string, rolls: int, kind: kind?, w: int, lo: int, hi: int,
      prize: {type: ref, by: kind, to: {item: items, box: %[2]s, own: t%[1]d.box, none: null}}}
    pool: {group: box, weight: w, total: %[3]d, remainder: true, outcome: prize, nest: prize, count: [lo, hi], rolls: rolls,
      negativeRolls: sequence, distinct: %[4]t, zeroShares: %[5]t, through: %[6]s, worth: 'tables.items[prize].sells'}
`, table, next, total, p.distinct, p.zeroShares, through)
		sheets += fmt.Sprintf("-- t%d.csv --\nbox,rolls,kind,prize,w,lo,hi\n", table)
		for group, d := range p.groups {
			for _, e := range d.entries {
				kind := map[string]string{"x": "item", "y": "item", "": "none", boxName(table, 0): "own"}[e.item]
				if kind == "" {
					kind = "box"
				}
				sheets += fmt.Sprintf("%s,%d,%s,%s,%d,%d,%d\n", boxName(table, group), d.rolls, kind, e.item, e.weight, e.least, e.most)
			}
		}
	}
	return file + sheets
}

// yield is the chance of winning none of a prize, and its mean amount.
type yield struct{ none, mean *big.Rat }

func nothing() yield { return yield{ratio(1, 1), ratio(0, 1)} }

func (y yield) then(other yield) yield {
	return yield{times(y.none, other.none), plus(y.mean, other.mean)}
}

// or adds another case, which has that chance.
func (y yield) or(chance *big.Rat, other yield) yield {
	return yield{plus(y.none, times(chance, other.none)), plus(y.mean, times(chance, other.mean))}
}

// picked follows every count of an entry. known has the yields of the prize, and of the groups.
func (p *linkedPool) picked(e testEntry, own string, known map[string]yield) yield {
	each, listed := known[e.item]
	if !listed {
		return nothing()
	}
	all, won := yield{ratio(0, 1), ratio(0, 1)}, nothing()
	for count := 0; count <= e.most; count++ {
		if count > 0 && p.once && e.item != own {
			won.none = each.none
		}
		if count >= e.least {
			all = all.or(ratio(1, e.most-e.least+1), won)
		}
		won = won.then(each)
	}
	return all
}

// roll follows every order in which the rolls can pick the entries.
func (p *linkedPool) roll(rolls int, weights []*big.Rat, left *big.Rat, yields []yield) yield {
	if rolls == 0 {
		return nothing()
	}
	all, miss := yield{ratio(0, 1), ratio(0, 1)}, left
	for i, weight := range weights {
		if weight.Sign() == 0 {
			continue
		}
		miss = minus(miss, weight)
		rest, restLeft := slices.Clone(weights), left
		if p.distinct {
			rest[i], restLeft = ratio(0, 1), minus(left, weight)
		}
		all = all.or(divided(weight, left), yields[i].then(p.roll(rolls-1, rest, restLeft, yields)))
	}
	if miss.Sign() > 0 {
		all = all.or(divided(miss, left), p.roll(rolls-1, weights, left, yields))
	}
	return all
}

// enumerate returns the yield of a prize from each group.
func (pools linkedPools) enumerate(prize string) map[string]yield {
	known := map[string]yield{prize: {ratio(0, 1), ratio(1, 1)}}
	for table, p := range slices.Backward(pools) {
		for group, d := range p.groups {
			var yields, sequence []yield
			for _, e := range d.entries {
				yields = append(yields, p.picked(e, boxName(table, 0), known))
				sequence = append(sequence, slices.Repeat(yields[len(yields)-1:], e.weight)...)
			}
			won := p.roll(max(d.rolls, 0), p.weights(d), ratio(total, 1), yields)
			for _, taken := range sequence[:min(len(sequence), max(-d.rolls, 0))] {
				won = won.then(taken)
			}
			known[boxName(table, group)] = won
		}
	}
	return known
}

func TestLinkedPoolsEqualEnumeration(t *testing.T) {
	outer := t
	rapid.Check(t, func(t *rapid.T) {
		pools := drawLinkedPools(t)
		p, err := project.Load(testenv.Folder(outer, pools.archive()), project.Options{})
		if err != nil || len(p.Blockers()) > 0 {
			t.Fatalf("%v %v\n%s", err, p, pools.archive())
		}
		o := odds.New(p.Build, nil)
		worth := map[odds.Box]*big.Rat{}
		for _, prize := range prizes {
			thing, want := odds.Thing{Table: p.Spec.Table("items"), Name: prize}, pools.enumerate(prize)
			sources := o.Sources(thing)
			for i := range 2 * len(pools) {
				box := odds.Box{Table: p.Spec.Tables[1+i/2], Group: boxName(i/2, i%2)}
				chance, mean := minus(ratio(1, 1), want[box.Group].none), want[box.Group].mean
				wantLine(t, o, box.Table, box.Group, "items/"+prize, chance, mean)
				wantGiven(t, o, box, thing, mean)
				at := slices.IndexFunc(sources, func(s odds.Source) bool { return s.Group == box.Group })
				if (at >= 0) != (mean.Sign() > 0) || at >= 0 && sources[at].Chance.Big().Cmp(chance) != 0 {
					t.Fatalf("%s gives %s at %s, but the sources are %v", box.Group, prize, chance, sources)
				}
				if worth[box] == nil {
					worth[box] = ratio(0, 1)
				}
				worth[box] = plus(worth[box], times(mean, ratio(worths[prize], 1)))
			}
		}
		for box, want := range worth {
			if got, err := o.MeanWorth(box.Table, box.Group); err != nil || got.Expected.Big().Cmp(want) != 0 {
				t.Fatalf("%s is worth %s (%v), want %s", box.Group, got.Expected, err, want)
			}
		}
	})
}

func wantGiven(t failer, o *odds.Odds, box odds.Box, thing odds.Thing, mean *big.Rat) {
	t.Helper()
	wins, err := o.MeanWins(box)
	things, otherErr := o.Gives(box)
	got := ratio(0, 1)
	if at := slices.IndexFunc(wins, func(a odds.Amount) bool { return a.Thing == thing }); at >= 0 {
		got = wins[at].Mean.Big()
	}
	if err != nil || otherErr != nil || got.Cmp(mean) != 0 || slices.Contains(things, thing) != (mean.Sign() > 0) {
		t.Fatalf("%s wins %v (%v) and gives %v (%v), want %s of %s", box.Group, wins, err, things, otherErr, mean, thing)
	}
}

// Larger draws than above, where several entries win one outcome and the rolls can miss.
func TestDistinctRollsEqualEveryOrder(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		sheet, sum := "item,w,lo,hi\n", 0
		var weights []*big.Rat
		var yields []yield
		for range rapid.IntRange(2, 6).Draw(t, "entries") {
			item, weight := rapid.SampledFrom(prizes).Draw(t, "item"), rapid.IntRange(1, 30).Draw(t, "weight")
			least := rapid.IntRange(0, 1).Draw(t, "least")
			sheet += fmt.Sprintf("%s,%d,%d,1\n", item, weight, least)
			sum += weight
			weights, yields = append(weights, ratio(weight, 1)), append(yields, nothing())
			if item == "x" {
				yields[len(yields)-1] = yield{ratio(1-least, 2), ratio(1+least, 2)}
			}
		}
		rolls := rapid.IntRange(2, min(len(weights), 4)).Draw(t, "rolls")
		sum += rapid.SampledFrom([]int{0, 0, 9}).Draw(t, "miss")
		o, table := oddsOf(t, dir, fmt.Sprintf("columns: {item: string, w: int, lo: int, hi: int}, "+
			"pool: {weight: w, outcome: item, count: [lo, hi], total: %d, remainder: true, rolls: %d, distinct: true}", sum, rolls),
			sheet)
		want := (&linkedPool{distinct: true}).roll(rolls, weights, ratio(sum, 1), yields)
		wantLine(t, o, table, "", "x", minus(ratio(1, 1), want.none), want.mean)
	})
}

// stall returns 40 weights, of very different sizes, that add up to a total.
func stall(total int) string {
	random := rand.New(rand.NewPCG(1, 2))
	sheet := "id,w\n"
	for id := range 39 {
		weight := 1 + random.IntN(total/8)
		total -= weight
		sheet += fmt.Sprintf("%d,%d\n", id, weight)
	}
	return sheet + fmt.Sprintf("39,%d\n", total)
}

const stallSettings = "key: id, columns: {id: int, w: int}, pool: {weight: w, total: 10000, remainder: true, rolls: 5, distinct: %t}"

func TestFiveOfFortyAddUpToFive(t *testing.T) {
	o, table := oddsOf(t, t.TempDir(), fmt.Sprintf(stallSettings, true), stall(10_000))
	lines, err := o.Table(table)
	sum := ratio(0, 1)
	for _, line := range lines {
		sum = plus(sum, line.Chance.Big())
	}
	if err != nil || len(lines) != 40 || sum.Cmp(ratio(5, 1)) != 0 {
		t.Errorf("%d chances add up to %s (%v), want 40 that add up to exactly 5", len(lines), sum.FloatString(20), err)
	}
}

func TestDistinctRollsOfHugeWeightsPassALimit(t *testing.T) {
	const settings = "key: id, columns: {id: int, w: int}, pool: {weight: w, rolls: 20, distinct: true}"
	o, table := oddsOf(t, t.TempDir(), settings, stall(1<<50))
	if _, err := o.Table(table); err == nil || !strings.Contains(err.Error(), "more arithmetic than is allowed") {
		t.Errorf("got %v, want a limit", err)
	}
}

// BenchmarkDistinct works out 5 distinct rolls of 40 entries, beside 5 that may repeat.
func BenchmarkDistinct(b *testing.B) {
	for _, c := range []struct {
		name     string
		distinct bool
		sum      int
	}{{"repeating", false, 10_000}, {"distinct", true, 10_000}, {"distinct-with-remainder", true, 9_000}} {
		p := load(b, b.TempDir(), fmt.Sprintf(stallSettings, c.distinct), stall(c.sum))
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if lines, err := odds.New(p.Build, nil).All(); err != nil || len(lines) != 40 {
					b.Fatal(len(lines), err)
				}
			}
		})
	}
}
