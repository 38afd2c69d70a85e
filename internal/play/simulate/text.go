package simulate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// Text lays results out as one table for each experiment.
func Text(results []Result) string {
	var b strings.Builder
	for rest := results; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(r Result) bool { return r.Experiment != rest[0].Experiment })
		if end < 0 {
			end = len(rest)
		}
		fmt.Fprintf(&b, "\n%s\n%s", termtext.Safe(rest[0].Experiment), section(rest[:end]))
		rest = rest[end:]
	}
	if slices.ContainsFunc(results, func(r Result) bool { return r.Misses(1) }) {
		b.WriteString("\n* The exact value is outside the interval, as about 1 in 20 will be by chance.\n")
	}
	return b.String()
}

// column is one of the figures of a table. One that no row fills is left out.
type column struct {
	title string
	cell  func(Result) string
}

var columns = []column{
	{"mean", func(r Result) string { return r.figure(r.Mean) }},
	{"95% interval", func(r Result) string {
		if r.Low == nil {
			return "-"
		}
		return r.figure(r.Low) + " to " + r.figure(r.High)
	}},
	{"median", func(r Result) string { return r.rank(r.Median) }},
	{"90%", func(r Result) string { return r.rank(r.P90) }},
	{"never", func(r Result) string {
		if r.Never == 0 {
			return ""
		}
		return fmt.Sprintf("%.1f%%", 100*float64(r.Never)/float64(r.Samples))
	}},
	{"exact", func(r Result) string {
		if r.Exact == nil {
			return ""
		}
		exact, _ := r.Exact.Float64()
		return r.figure(&exact)
	}},
}

func section(results []Result) string {
	used := lists.Filter(columns, func(c column) bool {
		return slices.ContainsFunc(results, func(r Result) bool { return c.cell(r) != "" })
	})
	table := termtext.Table{Indent: "  "}
	titles := []string{"policy", "yield"}
	for _, c := range used {
		table.Right = append(table.Right, len(titles))
		titles = append(titles, c.title)
	}
	table.Row(titles...)
	for i, r := range results {
		row := []string{r.Policy, r.Yield}
		if i > 0 && results[i-1].Policy == r.Policy {
			row[0] = ""
		}
		for _, c := range used {
			row = append(row, c.cell(r))
		}
		table.Row(append(row, r.remark())...)
	}
	return table.String()
}

// remark gives the exact fraction, where it is short enough to be of use.
func (r Result) remark() string {
	var words []string
	if r.Exact != nil && !r.Exact.IsInt() && len(r.Exact.String()) <= 9 {
		words = append(words, "= "+r.Exact.String())
	}
	if r.Misses(1) {
		words = append(words, "*")
	}
	return strings.Join(words, " ")
}

// figure writes all of a result's numbers to the same decimal place.
func (r Result) figure(value *float64) string {
	switch {
	case value == nil:
		return "-"
	case r.rate:
		return fmt.Sprintf("%.2f%%", 100**value)
	case r.Mean != nil && math.Abs(*r.Mean) >= 10:
		return fmt.Sprintf("%.2f", *value)
	}
	return fmt.Sprintf("%.4f", *value)
}

func (r Result) rank(value *int64) string {
	switch {
	case !r.quantiles:
		return ""
	case value != nil:
		return strconv.FormatInt(*value, 10)
	case r.Never > 0:
		return "never"
	}
	return "-"
}
