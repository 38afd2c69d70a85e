package adopt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

var firstOfSeries = lazy.Regexp(`^(\D{3,})1$`)

// joinNumberedColumns makes one list of Skill1, Skill2 and so on, if rows fill them from the left and not all to the end.
func (t *table) joinNumberedColumns() {
	for i := 0; i < len(t.columns) && !t.constants; i++ {
		first := t.columns[i]
		stem := firstOfSeries().FindStringSubmatch(first.header)
		if stem == nil || !first.kind.IsScalar() || t.column(nameOf(stem[1])) != nil {
			continue
		}
		series := t.series(stem[1])
		if len(series) < 2 || !fillsFromLeft(series) {
			continue
		}
		for _, c := range series[1:] {
			first.distinct = append(first.distinct, c.distinct...)
		}
		first.name, first.header = nameOf(stem[1]), stem[1]+header.NumberMark
		first.optional, first.fallback = false, ""
		first.kind = listOf(first.kind, "")
		t.columns = slices.DeleteFunc(t.columns, func(c *column) bool { return slices.Contains(series[1:], c) })
		first.spell(t.reading)
		first.remark = message.New("the columns {first:quoted} to {last:quoted}", stem[1]+"1", stem[1]+strconv.Itoa(len(series)))
	}
}

// series returns the columns that are the stem and a number, if they count up from 1.
func (t *table) series(stem string) (series []*column) {
	for _, c := range t.columns {
		number, found := strings.CutPrefix(header.Normal(c.header), header.Normal(stem))
		if n, err := strconv.Atoi(number); found && err == nil {
			series = append(series, c)
			if n != len(series) {
				return nil
			}
		}
	}
	return series
}

func fillsFromLeft(series []*column) bool {
	for i, c := range series[1:] {
		if len(c.distinct) > 0 && c.kind.Kind != series[0].kind.Kind || c.fallback != "" {
			return false
		}
		for row, index := range c.byRow {
			if index != blank && series[i].byRow[row] == blank {
				return false
			}
		}
	}
	return series[len(series)-1].hasBlanks()
}
