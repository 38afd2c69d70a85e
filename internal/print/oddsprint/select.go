package oddsprint

import (
	"errors"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// Query says which odds are wanted.
type Query struct {
	// Path is empty for all, or names a table, or a table and a group.
	Path []string
	// Outcome, unless it is empty, leaves out the other outcomes.
	Outcome string
	// Confidence is above 0 and below 1, or nil.
	Confidence *exact.Rat
}

// Select works out the odds of a checked build. A limit that is passed is a *diag.Diagnostic.
func Select(build *schema.Build, query Query) (*Report, error) {
	r := &Report{build: build, confidence: query.Confidence}
	all := odds.New(build, nil)
	tables, err := selectTables(build.Spec, query.Path)
	if err != nil {
		return nil, err
	}
	for _, table := range tables {
		groups := all.Groups(table)
		if len(query.Path) == 2 {
			local := lists.Map(groups, func(group string) string { return all.LocalGroup(table, group) })
			at := slices.Index(local, all.LocalGroup(table, query.Path[1]))
			if at < 0 {
				return nil, message.Error("the table {table} has no group {group:quoted}. {advice}",
					table.Name, query.Path[1], offerGroup(query.Path[1], local))
			}
			groups = groups[at : at+1]
		}
		r.single = len(query.Path) > 0 && len(groups) == 1
		if err := r.add(all, table, groups, query); err != nil {
			return nil, err
		}
	}
	if query.Outcome != "" && len(r.lines) == 0 {
		return nil, message.Error("there are no odds of an outcome {outcome:quoted}{? in {path:commas}}. {advice}",
			query.Outcome, query.Path, offerOutcome(all, tables, query))
	}
	return r, nil
}

func selectTables(spec *schema.Spec, path []string) ([]*schema.Table, error) {
	if len(path) == 0 {
		return lists.Filter(spec.Tables, odds.Has), nil
	}
	table := spec.Table(path[0])
	switch {
	case table == nil:
		return nil, message.Error("there is no table {table:quoted}. {advice}", path[0], offerTable(path[0], spec))
	case !odds.Has(table):
		settings := lists.Map(meanings, func(m meaning) string { return m.setting })
		return nil, message.Error("the table {table} declares no {meanings:or}, so it has no odds. {advice}",
			table.Name, settings, offerTable("", spec))
	}
	return []*schema.Table{table}, nil
}

// add adds the lines and the worths of some of a table's groups.
func (r *Report) add(all *odds.Odds, table *schema.Table, groups []string, query Query) (err error) {
	var lines []odds.Line
	switch {
	case query.Outcome != "":
		lines, err = outcomeLines(all, table, groups, query.Outcome)
		groups = lists.Map(lines, func(line odds.Line) string { return line.Group })
	case len(query.Path) == 2:
		lines, err = all.Group(table, groups[0])
	default:
		lines, err = all.Table(table)
	}
	r.lines = append(r.lines, lines...)
	if err != nil || table.Pool == nil || table.Pool.Worth == nil {
		return err
	}
	r.worths = append([]groupWorth{}, r.worths...)
	for _, group := range groups {
		mean, err := all.MeanWorth(table, group)
		if err == nil {
			r.worths = append(r.worths, groupWorth{odds.Box{Table: table, Group: group}, mean.Expected})
		} else if !errors.Is(err, odds.ErrUnsound) && !errors.Is(err, odds.ErrNoGroup) {
			return err
		}
	}
	return nil
}

// outcomeLines works out little besides the one outcome, so it can answer where all of them would pass a limit.
func outcomeLines(all *odds.Odds, table *schema.Table, groups []string, outcome string) (lines []odds.Line, err error) {
	for _, group := range groups {
		line, err := all.Line(table, group, outcome)
		if err == nil {
			lines = append(lines, line)
		} else if !errors.Is(err, odds.ErrNoOutcome) && !errors.Is(err, odds.ErrUnsound) {
			return nil, err
		}
	}
	return lines, nil
}

// offerOutcome looks at the first groups only, which is enough to show how outcomes are named.
func offerOutcome(all *odds.Odds, tables []*schema.Table, query Query) message.Text {
	const enough = 200
	var names []string
	for _, table := range tables {
		groups := all.Groups(table)
		if len(query.Path) == 2 {
			groups = query.Path[1:]
		}
		for _, group := range groups[:min(len(groups), enough)] {
			names = append(names, all.Outcomes(table, group)...)
		}
	}
	names = lists.Distinct(names)
	if at := slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, "/"+query.Outcome) }); at >= 0 {
		return message.New("Give its whole name: {outcome:quoted}", names[at])
	}
	if nearest := message.DidYouMean(query.Outcome, names); !nearest.IsZero() {
		return nearest
	}
	if len(names) == 0 {
		return message.New("There is no outcome")
	}
	return message.New("Name an outcome: {outcomes:quoted:or}", names)
}

func offerTable(name string, spec *schema.Spec) message.Text {
	tables := odds.Tables(spec)
	switch nearest := message.DidYouMean(name, tables); {
	case len(tables) == 0:
		return message.New("There is no table with odds")
	case !nearest.IsZero():
		return nearest
	}
	return message.New("Name a table with odds: {tables:quoted:or}", tables)
}

func offerGroup(name string, groups []string) message.Text {
	switch nearest := message.DidYouMean(name, groups); {
	case len(groups) == 0:
		return message.New("There is no group")
	case len(groups) == 1 && groups[0] == "":
		return message.New("The whole table is one group, so leave the group out")
	case !nearest.IsZero():
		return nearest
	}
	return message.New("Name a group: {groups:quoted:or}", groups)
}
