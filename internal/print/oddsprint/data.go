package oddsprint

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/gocarina/gocsv"

	"github.com/rulesheet/rulesheet/internal/base/charset"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// json writes one line of odds to a line of text.
func (r *Report) json(out io.Writer) {
	quote := func(text string) string { return termtext.JSONForLog(string(schema.AppendJSONString(nil, text))) }
	list := func(name string, count int, item func(i int) string) {
		fmt.Fprintf(out, `"%s": [`, name)
		for i := range count {
			end := ","
			if i == count-1 {
				end = "\n"
			}
			fmt.Fprint(out, "\n  {"+item(i)+"}"+end)
		}
		fmt.Fprint(out, "]")
	}
	fmt.Fprint(out, "{")
	list("odds", len(r.lines), func(i int) string {
		line, chance := &r.lines[i], "null"
		if line.Chance != nil {
			chance = `"` + line.Chance.String() + `"`
		}
		return fmt.Sprintf(`"table": %s, "group": %s, "outcome": %s, "chance": %s, "expected": "%s"%s`,
			quote(line.Table.Name), quote(line.Group), quote(line.Outcome.Name), chance, line.Expected.String(), r.neededJSON(line))
	})
	if r.worths != nil {
		fmt.Fprint(out, ", ")
		list("worth", len(r.worths), func(i int) string {
			w := r.worths[i]
			return fmt.Sprintf(`"table": %s, "group": %s, "mean": "%s"`, quote(w.Table.Name), quote(w.Group), w.mean.String())
		})
	}
	fmt.Fprintln(out, "}")
}

func (r *Report) neededJSON(line *odds.Line) string {
	if r.confidence == nil {
		return ""
	}
	if tries := meanings[line.Meaning].needed(r.build, line, *r.confidence); tries > 0 {
		return fmt.Sprintf(`, "needed": %d`, tries)
	}
	return `, "needed": null`
}

// claim is a row of a sheet of claims.
type claim struct {
	Table    string `csv:"table"`
	Group    string `csv:"group"`
	Outcome  string `csv:"outcome"`
	Chance   string `csv:"chance"`
	Expected string `csv:"expected"`
}

// csv writes claims that this project reads back, whatever its settings for reading sheets.
func (r *Report) csv(out io.Writer) error {
	reading := r.build.Spec.Reading
	claims := make([]claim, len(r.lines))
	ascii := true
	for i, line := range r.lines {
		c := claim{
			Table: odds.ClaimCell(line.Table.Name), Group: odds.ClaimCell(line.Group), Outcome: odds.ClaimCell(line.Outcome.Name),
			Expected: line.Expected.String(),
		}
		if slices.ContainsFunc(reading.Comment, func(mark string) bool { return strings.HasPrefix(c.Table, mark) }) {
			c.Table = "'" + line.Table.Name + "'"
		}
		if c.Outcome == "" {
			c.Outcome = "''"
		}
		if line.Chance != nil {
			c.Chance = line.Chance.String()
		}
		claims[i] = c
		ascii = ascii && !strings.ContainsFunc(c.Table+c.Group+c.Outcome, func(r rune) bool { return r > unicode.MaxASCII })
	}
	// Without the mark Excel takes the text for the system's code page, and a project for its `encoding`.
	if !ascii || reading.Encoding != "" {
		fmt.Fprint(out, charset.Mark)
	}
	writer := csv.NewWriter(out)
	if reading.Delimiter != 0 {
		writer.Comma = reading.Delimiter
	}
	return gocsv.MarshalCSV(claims, gocsv.NewSafeCSVWriter(writer))
}
