package tableau

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

const ignoreHeader = "#IGNORE"

// findData sorts each sheet's rows. One with no value for any field is no entry, whatever notes it has.
func (t *table) findData(fields []*field) {
	for i, s := range t.sheets {
		names := t.names[i]
		isField := lists.Map(names, func(name string) bool { return name != "" && name != ignoreHeader && covers(fields, name, 0) })
		isNamed := lists.Map(names, func(name string) bool { return name != "" && name[0] != '#' })
		ignore, next := slices.Index(names, ignoreHeader)+1, t.firstRow()
		for row := range s.Rows(next) {
			isIgnored := options{"": carry.Text(row, ignore)}.isSet("")
			isData := !isIgnored && isFilled(row, isField)
			if t.gap.File == "" && (row.Number() > next || !isData && !isIgnored) {
				t.gap = s.At(next, 1)
			}
			next = row.Number() + 1
			switch {
			case isData:
				s.Data = append(s.Data, row)
			case isFilled(row, isNamed) && (!isIgnored || !t.followsIgnore()):
				s.Unused = append(s.Unused, row)
			}
		}
	}
}

func isFilled(row ingest.Row, counts []bool) bool {
	for i, isCounted := range counts {
		if isCounted && carry.Text(row, i+1) != "" {
			return true
		}
	}
	return false
}

// covers reports whether one of the fields may read the column of that name.
func covers(fields []*field, name string, depth int) bool {
	return slices.ContainsFunc(fields, func(f *field) bool {
		switch {
		case f.layout == oneCell:
			return name == f.name
		case f.name != "" || f.of.fields == nil || depth > deepestLevel:
			return strings.HasPrefix(name, f.name)
		}
		return covers(f.of.fields, name, depth+1)
	})
}

// followsIgnore reports whether `skipRows` can go by the column that marks rows, which every sheet must then have.
func (t *table) followsIgnore() bool {
	return lists.All(t.names, func(names []string) bool { return slices.Contains(names, ignoreHeader) })
}

func (t *table) skipRows() (rules plan.Map, ok bool) {
	if !t.followsIgnore() {
		return carry.SkipUnused(t.sheets, t.headerRow())
	}
	mark := t.headerText(ignoreHeader)
	rules, ok = carry.SkipUnused(t.sheets, t.headerRow(), mark)
	rules.Add(true, mark, `[true, 1, "1.0", t, T]`)
	return rules, ok
}
