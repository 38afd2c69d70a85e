package report

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// maxSources is how many sources the page holds, over all prizes.
const maxSources = 1_000_000

// origins answers "Where from?". Many prizes share their groups and their figures, so each of those is given once.
type origins struct {
	Prizes []prizeOrigins `json:"prizes"`
	Groups []sourceGroup  `json:"groups"`
	Odds   []sourceOdds   `json:"odds"`

	groupAt map[sourceGroup]int
	oddsAt  map[string]int
}

type prizeOrigins struct {
	// Key names the prize in an address. For a row it is "table:row".
	Key   string `json:"key"`
	Prize prize  `json:"prize"`
	// Sources holds an index of Groups and one of Odds for each, the likeliest first.
	Sources [][2]int `json:"sources"`
	// Note says why they are not listed.
	Note string `json:"note,omitempty"`
}

type sourceGroup struct {
	Table string `json:"table"`
	Name  string `json:"name"`
	Label string `json:"label,omitempty"`
}

type sourceOdds struct {
	Chance   *figure `json:"chance,omitempty"`
	OneIn    string  `json:"oneIn,omitempty"`
	Expected *figure `json:"expected,omitempty"`
	// Note says why a figure is missing.
	Note string `json:"note,omitempty"`
}

func originsOf(all *odds.Odds) *origins {
	o := &origins{
		Prizes: []prizeOrigins{}, Groups: []sourceGroup{}, Odds: []sourceOdds{},
		groupAt: map[sourceGroup]int{}, oddsAt: map[string]int{},
	}
	held := 0
	for _, winnable := range all.Winnables() {
		found := prizeOrigins{Key: keyOf(winnable), Prize: winnablePrize(winnable), Sources: [][2]int{}}
		if held > maxSources {
			found.Note = message.String("The pools have more than {limit:grouped} sources in all, too many for this page. `rulesheet odds --outcome` prints one prize's.",
				maxSources)
		} else {
			found.Sources = o.add(all.Sources(winnable.Thing))
			held += len(found.Sources)
		}
		if len(found.Sources) > 0 || found.Note != "" {
			o.Prizes = append(o.Prizes, found)
		}
	}
	return o
}

func keyOf(w odds.Winnable) string {
	switch {
	case w.Outcome.Table != nil:
		return strconv.Itoa(w.Outcome.Table.Index) + ":" + strconv.Itoa(w.Outcome.Row)
	case w.Thing.Table != nil && w.Thing.Column != nil:
		return "value:" + w.Thing.Table.Name + ":" + w.Thing.Column.Name + ":" + w.Thing.Name
	}
	return "name:" + w.Thing.String()
}

func winnablePrize(w odds.Winnable) prize {
	won := prizeOf(w.Outcome)
	if w.Outcome.Table != nil {
		// The page names the table beside it.
		won.Name = w.Thing.Name
	}
	return won
}

func (o *origins) add(sources []odds.Source) [][2]int {
	pairs := make([][2]int, len(sources))
	for i := range sources {
		pairs[i] = [2]int{o.group(&sources[i]), o.figures(&sources[i])}
	}
	slices.SortStableFunc(pairs, func(a, b [2]int) int { return cmp.Compare(o.Odds[b[1]].likelihood(), o.Odds[a[1]].likelihood()) })
	return pairs
}

func (s *sourceOdds) likelihood() float64 {
	switch {
	case s.Chance != nil:
		return s.Chance.Value
	case s.Expected != nil:
		return min(s.Expected.Value, 1)
	}
	return -1
}

func (o *origins) group(source *odds.Source) int {
	group := sourceGroup{source.Table.Name, source.Group, source.GroupLabel}
	if _, known := o.groupAt[group]; !known {
		o.groupAt[group] = len(o.Groups)
		o.Groups = append(o.Groups, group)
	}
	return o.groupAt[group]
}

func (o *origins) figures(source *odds.Source) int {
	note := sourceNote(source)
	key := source.Expected.String() + " " + note.ID()
	if source.Chance != nil {
		key += source.Chance.String()
	}
	if _, known := o.oddsAt[key]; !known {
		shown := sourceOdds{Note: note.String()}
		if source.Err == nil {
			l := lineOf(&source.Line)
			shown.Chance, shown.OneIn, shown.Expected = l.Chance, l.OneIn, l.Expected
		}
		o.oddsAt[key] = len(o.Odds)
		o.Odds = append(o.Odds, shown)
	}
	return o.oddsAt[key]
}

func sourceNote(source *odds.Source) message.Text {
	switch {
	case errors.Is(source.Err, odds.ErrUnsound):
		return message.New("Its odds depend on a cell with an error.")
	case errors.Is(source.Err, odds.ErrEndless):
		return message.New("It leads into pools that open one another without end.")
	case source.Err != nil:
		return message.New("Its exact odds take more arithmetic than is allowed.")
	case source.Loops:
		return message.New("It can loop, so only the average is known.")
	case source.Chance == nil:
		return message.New("The exact chance has more than {digits:grouped} digits.", odds.MaxChanceDigits)
	}
	return message.Text{}
}
