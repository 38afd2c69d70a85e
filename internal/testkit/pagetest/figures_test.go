package pagetest_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/print/oddsprint"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

var figureSeeds = flag.Uint64("figures.seeds", 4, "how many random projects to compare with their odds")

// Every figure that the browser shows is one that `rulesheet odds` prints, or follows from those.
func TestEveryFigureEqualsTheOdds(t *testing.T) {
	for seed := range *figureSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			game := newRandomGame(seed)
			dir := testenv.Folder(t, game.archive(game.tossCoin, false))
			var page *tab
			if seed%2 == 0 {
				page, _ = openReport(t, dir, "")
			} else {
				page = openLive(t, dir)
			}
			page.resize([]int{768, 1280}[seed/2%2])
			printed := printOdds(t, dir, 50)
			for _, table := range randomTables {
				for _, group := range game.groups[table.name] {
					printed.comparePool(page, group, page.read(address("table", table.name, "group", group)))
				}
			}
			for _, group := range game.groups["forge"] {
				printed.compareChain(page, group, page.read(address("table", "forge", "group", group)))
			}
			needed := []*printedOdds{printed, printOdds(t, dir, 90), printOdds(t, dir, 99)}
			for _, group := range game.groups["banners"] {
				comparePity(page, needed, group, page.read(address("table", "banners", "group", group)))
			}
			compareSources(t, page, game)
		})
	}
}

// printedOdds is the JSON of `rulesheet odds`. In a random game, no two tables' groups share a name.
type printedOdds struct {
	Odds  []printedLine
	Worth []struct{ Group, Mean string }
}

type printedLine struct {
	Group, Outcome, Chance, Expected string
	Needed                           int
}

func printOdds(t *testing.T, dir string, confidence int64) *printedOdds {
	p, err := project.Load(dir, project.Options{})
	testenv.Check(t, err)
	if p.Errors() > 0 {
		t.Fatalf("the project has errors: %v", p.Diagnostics)
	}
	report, err := oddsprint.Select(p.Build, oddsprint.Query{Confidence: new(exact.New(confidence, 100))})
	testenv.Check(t, err)
	var out bytes.Buffer
	testenv.Check(t, report.Print(&out, "json"))
	printed := &printedOdds{}
	testenv.Check(t, json.Unmarshal(out.Bytes(), printed))
	return printed
}

func (p *printedOdds) of(group string) []printedLine {
	return lists.Filter(p.Odds, func(l printedLine) bool { return l.Group == group })
}

func (p *printedOdds) line(tb testing.TB, group, outcome string) printedLine {
	at := slices.IndexFunc(p.Odds, func(l printedLine) bool { return l.Group == group && l.Outcome == outcome })
	if at < 0 {
		tb.Fatalf("the odds of %s have no %s", group, outcome)
	}
	return p.Odds[at]
}

func fraction(text string) exact.Rat {
	number, _ := exact.Parse(text)
	return number
}

// written is a figure as read finds it: its text, then the fraction that pointing at it gives.
func written(write func(exact.Rat) string, number exact.Rat) string {
	return strings.TrimSuffix(write(number)+" Exactly "+odds.Short(number), " Exactly ")
}

func (l printedLine) chance() string { return written(odds.Percent, fraction(l.Chance)) }
func (l printedLine) mean() string   { return written(odds.Rounded, fraction(l.Expected)) }

// cells returns the chance, the "1 in" and the mean.
func (l printedLine) cells() []string {
	if fraction(l.Chance).Sign() == 0 {
		return []string{l.chance(), "", l.mean()}
	}
	return []string{l.chance(), odds.OneIn(fraction(l.Chance)), l.mean()}
}

// seen is what a view shows.
type seen struct {
	Worth string
	Stats []string
	Cards []struct {
		Title string
		Rows  []seenRow
		// Blocks has what pointing at each says, and the figure on it.
		Blocks [][2]string
	}
}

// seenRow has the words and the id in a row's first cell, and its other cells.
type seenRow struct {
	Label, ID string
	Cells     []string
}

func (t *tab) read(fragment string) (view seen) {
	t.Helper()
	t.visit(fragment)
	t.await(first(".picked") + " && [...document.querySelectorAll('.chart')].every(chart => chart.children.length)")
	testenv.Check(t, json.Unmarshal([]byte(t.eval(`(() => {
		const all = (parent, selector) => [...parent.querySelectorAll(selector)];
		const figure = e => e ? [e.textContent, (e.querySelector('[title]') ?? e).title].join(' ').trim() : '';
		const row = tr => {
			const name = tr.cells[0].querySelector('a') ?? tr.cells[0], words = [...name.childNodes].find(node => node.textContent);
			const id = all(name, '.id').find(id => !id.textContent.startsWith('in ')) ?? words;
			return {label: words.textContent, id: id.textContent, cells: [...tr.cells].slice(1).map(figure)};
		};
		return JSON.stringify({
			worth: figure(document.querySelector('.worth')), stats: all(document, '.stat strong').map(figure),
			cards: all(document, '.card').map(card => ({
				title: card.querySelector('h2').textContent, rows: all(card, 'tbody tr').map(row),
				blocks: all(card, '.block').map(block =>
					[block.querySelector('title').textContent, block.querySelector('.figure')?.textContent ?? '']),
			})),
		});
	})()`)), &view))
	return view
}

func (t *tab) equal(what string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("at %s, %s:\ngot  %q\nwant %q", t.eval("location.hash"), what, got, want)
	}
}

func (p *printedOdds) comparePool(page *tab, group string, view seen) {
	lines, last := p.of(group), view.Cards[len(view.Cards)-1]
	isPlain := last.Title != "What one opening gives"
	rows := lists.Filter(last.Rows, func(row seenRow) bool { return row.Label != "No drop" })
	if len(rows) != len(lines) || len(lines) == 0 {
		page.Fatalf("%s has %d lines of odds, and the page %d", group, len(lines), len(rows))
	}
	// chances has those of the prizes, by what a chart calls them.
	chances := map[string]string{}
	for i, row := range rows {
		if isPlain {
			// The shares stand for the chances and the means alike.
			page.equal(row.ID, []string{row.Cells[3], lines[i].Chance}, []string{lines[i].chance(), lines[i].Expected})
			chances[row.Label] = odds.Percent(fraction(lines[i].Chance))
			continue
		}
		line := p.line(page, group, row.ID)
		page.equal(row.ID, row.Cells[1:], line.cells())
		chances[row.Label] = odds.Percent(fraction(line.Chance))
	}
	for _, card := range view.Cards {
		if isPlain || card.Title != last.Title {
			compareShares(page, card.Rows, len(card.Blocks) == 0)
		}
		for _, block := range card.Blocks {
			compareBlock(page, block[0], block[1], chances, card.Rows)
		}
	}
	worth := ""
	if at := slices.IndexFunc(p.Worth, func(w struct{ Group, Mean string }) bool { return w.Group == group }); at >= 0 {
		sentence := func(mean exact.Rat) string { return "One opening is worth " + odds.Rounded(mean) + " on average." }
		worth = written(sentence, fraction(p.Worth[at].Mean))
	}
	page.equal("the worth", []string{view.Worth}, []string{worth})
}

// compareShares works a draw's shares out from the weights beside them. A random game's only total is 100.
func compareShares(page *tab, rows []seenRow, areAlone bool) {
	var sum int64
	weights := lists.Map(rows, func(row seenRow) int64 {
		weight, _ := strconv.ParseInt(row.Cells[1], 10, 64)
		sum += weight
		return weight
	})
	if rows[len(rows)-1].Cells[1] == "" {
		weights[len(rows)-1], sum = 100-sum, 100
	} else if areAlone {
		sum = 100
	}
	page.equal("the shares", lists.Map(rows, func(row seenRow) string { return row.Cells[3] }),
		lists.Map(weights, func(weight int64) string { return written(odds.Percent, exact.New(weight, sum)) }))
}

func compareBlock(page *tab, title, figure string, chances map[string]string, entries []seenRow) {
	name, rest, _ := strings.Cut(title, ": ")
	stated, unit, _ := strings.Cut(rest, " ")
	isItsShare := func(row seenRow) bool { return row.Label == name && strings.HasPrefix(row.Cells[3], stated+" ") }
	isTrue := unit == "in one opening" && stated == chances[name] ||
		unit == "of one roll" && slices.ContainsFunc(entries, isItsShare)
	if unit == "of one roll" {
		figure = strings.TrimSuffix(figure, " a roll")
	}
	if rest != "" && !isTrue || figure != "" && figure != stated {
		page.Errorf("at %s a block says %q and %q, and the chances are %v", page.eval("location.hash"), title, figure, chances)
	}
}

func (p *printedOdds) compareChain(page *tab, group string, view seen) {
	lines := p.of(group)
	var tries exact.Rat
	for i, line := range lines {
		row, want := view.Cards[0].Rows[i], line.cells()
		// Where a failure can lead to a step, a bar stands in place of the "1 in".
		if row.Cells[1] != "" {
			want[1] = ""
		}
		page.equal(line.Outcome, append([]string{row.ID}, row.Cells[3:]...), append([]string{line.Outcome}, want...))
		tries = tries.Add(fraction(line.Expected))
	}
	page.equal("the totals", view.Stats,
		[]string{strconv.Itoa(len(lines)), lines[len(lines)-1].chance(), written(odds.Rounded, tries)})
}

// comparePity takes the odds at 50%, 90% and 99% confidence. It passes over the figures that repeat a cell.
func comparePity(page *tab, printed []*printedOdds, group string, view seen) {
	hit, featured := printed[0].of(group)[0], printed[0].of(group)[1]
	needed := lists.Map(printed, func(p *printedOdds) int { return p.of(group)[0].Needed })
	page.equal("the hits", view.Stats[1:6], append([]string{hit.chance(), hit.mean()}, lists.Map(needed, strconv.Itoa)...))
	page.equal("the featured prize", view.Stats[8:10], []string{featured.chance(), featured.mean()})
	// The curve must reach each confidence at the pull that is needed for it, and 100% at the worst.
	byThen := strings.Split(page.eval(`(chart => Array.from({length: `+view.Stats[6]+`}, () => {
		chart.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
		return chart.closest('.card').querySelector('[aria-live]').textContent.split('%')[0].replace('>', '');
	}))(document.querySelector('.hue-1[tabindex]'))`), ",")
	for i, percent := range []int64{50, 90, 99} {
		before, at := fraction(byThen[needed[i]-2]), fraction(byThen[needed[i]-1])
		if before.Cmp(exact.Int(percent)) > 0 || at.Cmp(exact.Int(percent)) < 0 || slices.Index(byThen, "100") != len(byThen)-1 {
			page.Errorf("%s needs %d pulls for %d%%, but its curve is %v", group, needed[i], percent, byThen)
		}
	}
}

// compareSources finds in "Where from?" just the groups that `wonFrom` accepts, each with the odds that `through` gives.
func compareSources(t *testing.T, page *tab, game *randomGame) {
	always := func() bool { return true }
	whole := printOdds(t, testenv.Folder(t, game.archive(always, false)), 50)
	probed, err := project.Load(testenv.Folder(t, game.archive(game.tossCoin, true)), project.Options{})
	testenv.Check(t, err)
	for item := 1; item <= randomItems; item++ {
		want := map[string][]string{}
		for _, table := range randomTables {
			for i, group := range game.groups[table.name] {
				refuses := func(d diag.Diagnostic) bool {
					return d.Code == diag.Unobtainable && d.Table == "probe_"+table.name && d.Row == 1+i*randomItems+item
				}
				if !slices.ContainsFunc(probed.Diagnostics, refuses) {
					want[group] = whole.line(t, group, fmt.Sprint("items/", item)).cells()
				}
			}
		}
		got := map[string][]string{}
		for _, card := range page.read(address("view", "sources", "at", fmt.Sprint("0:", item-1))).Cards {
			for _, row := range card.Rows {
				got[row.Label] = row.Cells[1:]
			}
		}
		if !maps.EqualFunc(got, want, slices.Equal) {
			t.Errorf("item %d comes from\n%q\nwant\n%q", item, got, want)
		}
	}
}
