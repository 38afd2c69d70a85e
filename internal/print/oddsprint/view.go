package oddsprint

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// block is one group's odds, laid out for reading.
type block struct {
	// Table is set for a table's first block alone.
	Table, Doc string
	table      string
	// Group is empty where the table is one group.
	Group  string
	Header []string
	Rows   [][]string
	Notes  []string
}

// wording is what differs between the meanings.
type wording struct{ outcome, chance, mean, tries, about string }

var wordings = map[odds.Meaning]wording{
	odds.OfPool:  {"Outcome", "Chance", "Mean amount", "openings", "For a draw, the chance is that of winning the outcome at least once in one opening."},
	odds.OfChain: {"Step", "Chance", "Mean tries", "runs", "For an upgrade, the chance is that of ever passing the step in one run from the first."},
	odds.OfPity:  {"Outcome", "Long-run rate", "Mean pulls", "pulls", "For a banner, the rate is the share of all pulls that hit, pity included."},
}

// certainties are the chances, in percent, for which a single group shows the tries needed.
var certainties = []int64{50, 90, 99}

const noFigure = "n/a"

// audience says who reads the names: players need no id beside one.
type audience bool

const (
	designers audience = false
	players   audience = true
)

// name calls a thing by its label. It adds the id for designers, and wherever the label alone is ambiguous.
func (a audience) name(name, label string, ambiguous bool) string {
	switch {
	case label == "":
		return name
	case a == players && !ambiguous:
		return label
	}
	return label + " (" + name + ")"
}

func (r *Report) blocks(a audience) iter.Seq[block] {
	type label struct{ table, text string }
	var groups [][]odds.Line
	labels := map[label]int{}
	for rest := r.lines; len(rest) > 0; {
		first := rest[0]
		size := slices.IndexFunc(rest, func(l odds.Line) bool {
			return l.Table != first.Table || l.Group != first.Group || l.Meaning != first.Meaning
		})
		if size < 0 {
			size = len(rest)
		}
		groups, rest = append(groups, rest[:size]), rest[size:]
		labels[label{first.Table.Name, cmp.Or(first.GroupLabel, first.Group)}]++
	}
	return func(yield func(block) bool) {
		for i, lines := range groups {
			first := lines[0]
			b := r.block(lines, a)
			b.table, b.Group = first.Table.Name, a.name(first.Group, first.GroupLabel, labels[label{first.Table.Name, first.GroupLabel}] > 1)
			if i == 0 || groups[i-1][0].Table != first.Table {
				b.Table, b.Doc = first.Table.Name, first.Table.Doc
			}
			if !yield(b) {
				return
			}
		}
	}
}

func (r *Report) block(lines []odds.Line, a audience) block {
	w := wordings[lines[0].Meaning]
	b := block{Header: []string{w.outcome, w.chance, "Exactly", "About", w.mean}}
	labels := map[string]int{}
	// Where each win is one of a thing, the mean says what the chance does.
	meansRepeat := lines[0].Meaning == odds.OfPool
	for _, line := range lines {
		labels[cmp.Or(line.Outcome.Label, line.Outcome.Name)]++
		meansRepeat = meansRepeat && line.Chance != nil && line.Chance.Cmp(line.Expected) == 0
	}
	for _, line := range lines {
		outcome := line.Outcome
		row := []string{a.name(outcome.Name, outcome.Label, labels[outcome.Label] > 1), noFigure, "", "", odds.Rounded(line.Expected)}
		if line.Chance != nil {
			row[1], row[2], row[3] = odds.Percent(*line.Chance), odds.Short(*line.Chance), oneIn(*line.Chance)
		} else {
			b.Notes = []string{whyNoChance(line)}
		}
		if r.single {
			row = append(row, r.needed(line)...)
		}
		b.Rows = append(b.Rows, row)
	}
	if r.single {
		for _, percent := range certainties {
			b.Header = append(b.Header, strconv.FormatInt(percent, 10)+"%")
		}
	}
	b.dropColumns(func(header string) bool { return meansRepeat && header == w.mean })
	if slices.Contains(b.Header, "50%") {
		b.Notes = append(b.Notes, "The last three columns give the "+w.tries+" needed for that chance of at least one success.")
	}
	return b
}

// dropColumns takes out the columns that are unwanted, or blank throughout.
func (b *block) dropColumns(unwanted func(header string) bool) {
	for i := len(b.Header) - 1; i > 0; i-- {
		if unwanted(b.Header[i]) || !slices.ContainsFunc(b.Rows, func(row []string) bool { return row[i] != "" }) {
			b.Header = slices.Delete(b.Header, i, i+1)
			for j, row := range b.Rows {
				b.Rows[j] = slices.Delete(row, i, i+1)
			}
		}
	}
}

func whyNoChance(line odds.Line) string {
	if line.Loops {
		return noFigure + ": an opening can win further openings without limit, so only the mean is exact."
	}
	return noFigure + ": the exact chance has more than " + words.Number(odds.MaxChanceDigits) + " digits."
}

func oneIn(chance exact.Rat) string {
	switch {
	case chance.Sign() == 0:
		return "never"
	case chance.IsInt():
		return "always"
	}
	return "1 in " + odds.OneIn(chance)
}

// needed returns the tries that each of the certainties takes.
func (r *Report) needed(line odds.Line) []string {
	cells := make([]string, len(certainties))
	for i, percent := range certainties {
		sure := exact.New(percent, 100)
		var tries int64
		switch {
		case line.Meaning == odds.OfPity:
			tries = odds.NewPity(r.build.Rows(line.Table), nil).Banners[line.Outcome.Row].Needed(sure)
		case line.Chance == nil || line.Chance.Sign() == 0:
			continue
		default:
			tries, _ = odds.Needed(*line.Chance, sure)
		}
		if cells[i] = words.Grouped(strconv.FormatInt(tries, 10)); tries == 0 {
			cells[i] = ">4e18"
		}
	}
	return cells
}

// legend explains the figures of the meanings that the report has.
func (r *Report) legend() []string {
	var sentences []string
	for _, meaning := range []odds.Meaning{odds.OfPool, odds.OfChain, odds.OfPity} {
		if slices.ContainsFunc(r.lines, func(l odds.Line) bool { return l.Meaning == meaning }) {
			sentences = append(sentences, wordings[meaning].about)
		}
	}
	if sentences == nil {
		return []string{nothing}
	}
	return append(sentences, "Percentages and means are rounded; fractions are exact.")
}

const nothing = "There are no odds to show."
