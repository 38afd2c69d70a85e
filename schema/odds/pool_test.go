package odds_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var prizes = []string{"x", "y"}

// total is above any sum of the weights that the tests draw.
const total = 13

type testEntry struct {
	item                string
	weight, least, most int
}

type testDraw struct {
	entries     []testEntry
	rolls, miss int
}

// testPool is a pool as the manual describes it, with nothing of the model under test.
type testPool struct {
	form   string
	groups [][]testDraw
}

func groupName(group int) string { return fmt.Sprint("g", group) }

// drawPool lets a group nest those before it, or with loops any.
func drawPool(t *rapid.T, loops bool) testPool {
	p := testPool{form: rapid.SampledFrom([]string{"slots", "remainder", "independent", "entries"}).Draw(t, "form")}
	p.groups = make([][]testDraw, rapid.IntRange(1, 3).Draw(t, "groups"))
	for group := range p.groups {
		items, draws := slices.Clone(prizes), 1
		for other := range p.groups {
			if loops || other < group {
				items = append(items, groupName(other))
			}
		}
		if p.form != "entries" {
			items = append(items, "")
		}
		if p.form == "slots" {
			draws = rapid.IntRange(1, 2).Draw(t, "slots")
		}
		for range draws {
			p.groups[group] = append(p.groups[group], p.drawDraw(t, items))
		}
	}
	return p
}

func (p testPool) drawDraw(t *rapid.T, items []string) testDraw {
	d := testDraw{rolls: 1}
	if p.form == "entries" {
		d.rolls, d.miss = rapid.IntRange(0, 2).Draw(t, "rolls"), rapid.IntRange(0, 2).Draw(t, "miss")
	}
	for i := range rapid.IntRange(1, 3).Draw(t, "entries") {
		e := testEntry{item: rapid.SampledFrom(items).Draw(t, "item"), weight: rapid.IntRange(max(0, 1-i), 4).Draw(t, "weight")}
		e.least = rapid.IntRange(0, 2).Draw(t, "least")
		e.most = rapid.IntRange(e.least, 2).Draw(t, "most")
		d.entries = append(d.entries, e)
	}
	return d
}

// project writes the pool out, its rows shuffled.
func (p testPool) project(t *rapid.T, loops bool) (settings, sheet string) {
	pool := fmt.Sprintf("pool: {weight: w, outcome: item, nest: item, count: [lo, hi], loops: %t, ", loops)
	var rows []string
	for group, draws := range p.groups {
		for slot, d := range draws {
			var cells []string
			for _, e := range d.entries {
				cells = append(cells, fmt.Sprintf("%s:%d:%d:%d", e.item, e.weight, e.least, e.most))
				if p.form != "entries" {
					rows = append(rows, fmt.Sprintf("%s,%d,%s,%d,%d,%d\n", groupName(group), slot, e.item, e.weight, e.least, e.most))
				}
			}
			if p.form == "entries" {
				rows = append(rows, fmt.Sprintf("%s,%d,%d,%s\n", groupName(group), d.rolls, d.miss, strings.Join(cells, "|")))
			}
		}
	}
	sheet = strings.Join(rapid.Permutation(rows).Draw(t, "order"), "")
	if p.form == "entries" {
		return "key: box, columns: {box: string, rolls: int, miss: int, all: list<entry>}, " +
				pool + "entries: all, rolls: rolls, miss: miss}",
			"box,rolls,miss,all\n" + sheet
	}
	form := fmt.Sprintf("%s: true, total: %d", p.form, total)
	if p.form == "slots" {
		form = "slot: slot"
	}
	return `columns: {box: string, slot: int, item: "string?", w: int, lo: int, hi: int}, ` + pool + "group: box, " + form + "}",
		"box,slot,item,w,lo,hi\n" + sheet
}

// rolls lists each roll of an opening as its entries and their total weight.
func (p testPool) rolls(group int) (entries [][]testEntry, totals []int) {
	for _, d := range p.groups[group] {
		sum := d.miss
		for _, e := range d.entries {
			sum += e.weight
			if p.form == "independent" {
				entries, totals = append(entries, []testEntry{e}), append(totals, total)
			}
		}
		if p.form == "remainder" {
			sum = total
		}
		for i := 0; i < d.rolls && p.form != "independent"; i++ {
			entries, totals = append(entries, d.entries), append(totals, sum)
		}
	}
	return entries, totals
}

// ways gives the chance of each amount of one prize.
type ways map[int]*big.Rat

func (w ways) add(amount int, chance *big.Rat) {
	if w[amount] == nil {
		w[amount] = ratio(0, 1)
	}
	w[amount] = plus(w[amount], chance)
}

func (w ways) then(other ways) ways {
	both := ways{}
	for first, p := range w {
		for second, q := range other {
			both.add(first+second, times(p, q))
		}
	}
	return both
}

// enumerate follows every pick and every count of an opening.
func (p testPool) enumerate(group int, prize string, byItem map[string]ways) ways {
	opening := ways{0: ratio(1, 1)}
	rolls, totals := p.rolls(group)
	for i, entries := range rolls {
		roll, left := ways{}, totals[i]
		for _, e := range entries {
			left -= e.weight
			won := ways{0: ratio(1, 1)}
			for count := 0; count <= e.most; count++ {
				for amount, chance := range won {
					if count >= e.least {
						roll.add(amount, times(chance, ratio(e.weight, totals[i]*(e.most-e.least+1))))
					}
				}
				if e.item == prize {
					won = won.then(ways{1: ratio(1, 1)})
				} else if byItem[e.item] != nil && count < e.most {
					won = won.then(byItem[e.item])
				}
			}
		}
		roll.add(0, ratio(left, totals[i]))
		opening = opening.then(roll)
	}
	return opening
}

func TestPoolOddsEqualEnumeration(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		p := drawPool(t, false)
		settings, sheet := p.project(t, false)
		o, table := oddsOf(t, dir, settings, sheet)
		for _, prize := range prizes {
			byItem := map[string]ways{}
			for group := range p.groups {
				byItem[groupName(group)] = p.enumerate(group, prize, byItem)
				chance, expected := ratio(0, 1), ratio(0, 1)
				for amount, share := range byItem[groupName(group)] {
					chance, expected = plus(chance, times(share, ratio(min(amount, 1), 1))), plus(expected, times(share, ratio(amount, 1)))
				}
				wantLine(t, o, table, groupName(group), prize, chance, expected)
			}
		}
	})
}

// means returns, for each group, the mean direct openings of each group, and last the mean direct amount of a prize.
func (p testPool) means(prize string) [][]*big.Rat {
	n := len(p.groups)
	matrix := zeros(n, n+1)
	for group, row := range matrix {
		rolls, totals := p.rolls(group)
		for i, entries := range rolls {
			for _, e := range entries {
				for j := range row {
					if j == n && e.item == prize || j < n && e.item == groupName(j) {
						row[j] = plus(row[j], ratio(e.weight*(e.least+e.most), 2*totals[i]))
					}
				}
			}
		}
	}
	return matrix
}

func TestLoopsEqualTheirEquations(t *testing.T) {
	dir := t.TempDir()
	endless, looping := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		p := drawPool(t, true)
		settings, sheet := p.project(t, true)
		loaded := load(t, dir, settings, sheet)
		amounts, finite := solveDense(p.means("x"))
		refused := slices.ContainsFunc(loaded.Blockers(), func(d diag.Diagnostic) bool { return d.Code == diag.PoolCycle })
		if refused == finite {
			t.Fatalf("finite is %t, but the check says %v", finite, loaded.Blockers())
		}
		if !finite {
			endless++
			return
		}
		o, table := odds.New(loaded.Build, nil), loaded.Spec.Tables[0]
		for group, amount := range amounts {
			line, _ := o.Line(table, groupName(group), "x")
			if line.Expected.Big().Cmp(amount) != 0 || line.Loops && line.Chance != nil {
				t.Fatalf("got %s, want a mean of %s", brief(line), amount)
			}
			if line.Loops {
				looping++
				wantLine(t, o, table, groupName(group), "x", nil, amount)
			}
		}
	})
	if endless == 0 || looping == 0 {
		t.Errorf("the test met %d endless pools and %d loops that end", endless, looping)
	}
}
