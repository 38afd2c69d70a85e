package oddsprint

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// block is one group's odds, laid out for reading.
type block struct {
	Table *schema.Table
	// First marks a table's first block.
	First bool
	// Group is empty where the table is one group.
	Group  string
	Header []string
	Rows   [][]string
	Notes  []string
}

// certainties are the chances for which a single group shows the tries needed.
var certainties = []exact.Rat{exact.New(50, 100), exact.New(90, 100), exact.New(99, 100)}

// audience says who reads the names: players need no id beside one.
type audience bool

const (
	designers audience = false
	players   audience = true
)

// name calls a thing by its label. It adds the id for designers, and wherever the label alone is ambiguous.
func (a audience) name(name, label string, ambiguous bool) string {
	switch {
	case label == "", label == name:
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
		groups = append(groups, rest[:size])
		rest = rest[size:]
		labels[label{first.Table.Name, cmp.Or(first.GroupLabel, first.Group)}]++
	}
	worths := map[odds.Box]exact.Rat{}
	for _, w := range r.worths {
		worths[w.Box] = w.mean
	}
	return func(yield func(block) bool) {
		for i, lines := range groups {
			first := lines[0]
			b := r.block(lines, a)
			b.Table = first.Table
			b.First = i == 0 || groups[i-1][0].Table != first.Table
			b.Group = a.name(first.LocalGroup, first.GroupLabel, labels[label{first.Table.Name, first.GroupLabel}] > 1)
			mean, known := worths[odds.Box{Table: first.Table, Group: first.Group}]
			if known && a == designers && first.Meaning == odds.OfPool {
				b.Notes = append(b.Notes, message.String("One opening is worth {mean} on average.", odds.Rounded(mean)))
			}
			if !yield(b) {
				return
			}
		}
	}
}

func (r *Report) block(lines []odds.Line, a audience) block {
	m := meanings[lines[0].Meaning]
	labels := map[string]int{}
	showMeans := false
	for i, line := range lines {
		labels[cmp.Or(line.Outcome.Label, line.Outcome.Name)]++
		showMeans = showMeans || !MeanIsChance(&lines[i])
	}
	b := block{Header: []string{m.outcome.String(), m.chance.String()}}
	for _, line := range lines {
		name := a.name(line.Outcome.Name, labelOf(&line), labels[line.Outcome.Label] > 1)
		if line.Chance == nil {
			b.Rows = append(b.Rows, []string{name, message.String("n/a")})
			b.Notes = []string{whyNoChance(line)}
		} else {
			b.Rows = append(b.Rows, []string{name, odds.Percent(*line.Chance)})
		}
	}
	b.addColumn(message.String("Exactly"), lines, ofChance(odds.Short))
	b.addColumn(message.String("About"), lines, ofChance(oneIn))
	if showMeans {
		b.addColumn(m.mean.String(), lines, func(line *odds.Line) string { return odds.Rounded(line.Expected) })
	}
	switch {
	case r.confidence != nil:
		r.addNeeded(&b, lines, m.chosenNote, *r.confidence)
	case r.single:
		r.addNeeded(&b, lines, m.neededNote, certainties...)
	}
	return b
}

// addNeeded adds a column of the tries needed for each of the chances.
func (r *Report) addNeeded(b *block, lines []odds.Line, note message.Text, chances ...exact.Rat) {
	before := len(b.Header)
	for _, sure := range chances {
		b.addColumn(odds.PercentTo(sure, 12), lines, func(line *odds.Line) string {
			return triesText(meanings[line.Meaning].needed(r.build, line, sure))
		})
	}
	if len(b.Header) > before {
		b.Notes = append(b.Notes, note.String())
	}
}

// addColumn adds a cell for each line, unless all would be blank.
func (b *block) addColumn(header string, lines []odds.Line, cell func(*odds.Line) string) {
	cells := make([]string, len(lines))
	for i := range lines {
		cells[i] = cell(&lines[i])
	}
	if cmp.Or(cells...) == "" {
		return
	}
	b.Header = append(b.Header, header)
	for i := range cells {
		b.Rows[i] = append(b.Rows[i], cells[i])
	}
}

// ofChance makes cells that are blank where a line has no chance.
func ofChance(write func(exact.Rat) string) func(*odds.Line) string {
	return func(line *odds.Line) string {
		if line.Chance == nil {
			return ""
		}
		return write(*line.Chance)
	}
}

func whyNoChance(line odds.Line) string {
	if line.Loops {
		return message.String("n/a: an opening can win further openings without limit, so only the mean is exact.")
	}
	return message.String("n/a: the exact chance has more than {digits:grouped} digits.", odds.MaxChanceDigits)
}

func oneIn(chance exact.Rat) string {
	switch {
	case chance.Sign() == 0:
		return message.String("never")
	case chance.IsInt():
		return message.String("always")
	}
	return message.String("1 in {number}", odds.OneIn(chance))
}

func triesText(tries int64) string {
	switch tries {
	case never:
		return ""
	case 0:
		return ">4e18"
	}
	return words.Grouped(strconv.FormatInt(tries, 10))
}

// legend explains the figures of the meanings that the report has, a sentence to an item.
func (r *Report) legend() (sentences []string) {
	if len(r.lines) == 0 {
		return []string{noOdds.String()}
	}
	for i, m := range meanings {
		if slices.ContainsFunc(r.lines, func(l odds.Line) bool { return int(l.Meaning) == i }) {
			sentences = append(sentences, m.legend.String())
		}
	}
	return append(sentences, message.String("Percentages and means are rounded; fractions are exact."))
}

var noOdds = message.New("There are no odds to show.")

func (r *Report) text(out io.Writer) {
	if len(r.lines) == 0 {
		fmt.Fprint(out, noOdds.String()+"\n")
	}
	separator := ""
	for b := range r.blocks(designers) {
		title := message.String("{table}{?: {group}}", b.Table.Name, b.Group)
		table := termtext.Table{Indent: "  "}
		for i := range b.Header[1:] {
			table.Right = append(table.Right, i+1)
		}
		table.Row(b.Header...)
		for _, row := range b.Rows {
			table.Row(row...)
		}
		fmt.Fprint(out, termtext.ForLog(separator+termtext.Safe(title)+"\n"+table.String()))
		for _, note := range b.Notes {
			fmt.Fprint(out, "\n  "+note+"\n")
		}
		separator = "\n"
	}
}
