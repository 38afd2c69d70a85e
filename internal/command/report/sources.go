package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// maxSources is how many sources the page holds, over all prizes.
const maxSources = 1_000_000

// origins answers "Where from?". Many prizes share their groups and their figures, so each of those is given once.
type origins struct {
	Prizes []prizeOrigins `json:"prizes"`
	Groups []sourceGroup  `json:"groups"`
	Odds   []sourceOdds   `json:"odds"`
	// Same gives, for a row whose key refers to a prize, that prize's key.
	Same map[string]string `json:"same,omitempty"`
	// Unread names the pools with a prize or a row that could not be read, which may give anything.
	Unread []string `json:"unread,omitempty"`

	build   *schema.Build
	odds    *odds.Odds
	groupAt map[odds.Box]int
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
	Local string `json:"local,omitempty"`
	Label string `json:"label,omitempty"`
}

type sourceOdds struct {
	Chance   *figure `json:"chance,omitempty"`
	OneIn    string  `json:"oneIn,omitempty"`
	Expected *figure `json:"expected,omitempty"`
	// Note says why a figure is missing.
	Note string `json:"note,omitempty"`
}

// originsOf lists the sources of every prize; or, given the key of a row, only of what that row is.
func originsOf(build *schema.Build, all *odds.Odds, only string) *origins {
	o := &origins{
		Prizes: []prizeOrigins{}, Groups: []sourceGroup{}, Odds: []sourceOdds{},
		Same: map[string]string{}, build: build, odds: all, groupAt: map[odds.Box]int{}, oddsAt: map[string]int{},
	}
	winnables, keys := all.Winnables(), map[odds.Thing]string{}
	for _, winnable := range winnables {
		keys[winnable.Thing] = keyOf(winnable)
	}
	for _, rows := range build.Tables {
		o.addSame(rows, keys, only)
		if rows.Table.Pool != nil && isUnread(all.Pool(rows.Table)) {
			o.Unread = append(o.Unread, rows.Table.Name)
		}
	}
	if only != "" {
		winnables = lists.Filter(winnables, func(w odds.Winnable) bool { return keys[w.Thing] == cmp.Or(o.Same[only], only) })
	}
	held := 0
	for _, winnable := range winnables {
		found := prizeOrigins{Key: keys[winnable.Thing], Prize: o.prize(winnable), Sources: [][2]int{}}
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

// addSame finds the rows that stand for a prize, as those of a table of weapons do whose key refers to the items.
func (o *origins) addSame(rows *schema.Rows, keys map[odds.Thing]string, only string) {
	if t := rows.Table; len(t.Key) == 1 && t.Key[0].Type.Kind == schema.KindRef {
		for row := range rows.Len() {
			if only != "" && only != rowKey(t, row) {
				continue
			}
			if key, isPrize := keys[o.odds.RowThing(t, row)]; isPrize {
				o.Same[rowKey(t, row)] = key
			}
		}
	}
}

func isUnread(pool *odds.NamedPool) bool {
	for i := range pool.Groups {
		for _, e := range pool.Groups[i].All() {
			if e.Faults.Has(odds.UnknownPrize | odds.NoSuchGroup) {
				return true
			}
		}
	}
	return pool.Rows.Incomplete || len(pool.Strays) > 0
}

func rowKey(t *schema.Table, row int) string { return strconv.Itoa(t.Index) + ":" + strconv.Itoa(row) }

func keyOf(w odds.Winnable) string {
	switch {
	case w.Outcome.Table != nil:
		return rowKey(w.Outcome.Table, w.Outcome.Row)
	case w.Thing.Table != nil && w.Thing.Column != nil:
		return "value:" + w.Thing.Table.Name + ":" + w.Thing.Column.Name + ":" + w.Thing.Name
	}
	return "name:" + w.Thing.String()
}

func (o *origins) prize(w odds.Winnable) prize {
	won := prizeOf(w.Outcome)
	switch t := w.Thing.Table; {
	case w.Outcome.Table != nil:
		// The page names the table beside it.
		won.Name, won.Local = w.Thing.Name, ""
		if w.Thing.Column == nil {
			won.Local = localName(o.build.Rows(t), w.Outcome.Row, t.Key)
		}
	case t != nil && (schema.RefTarget{Table: t, Column: w.Thing.Column}).NamesGroups():
		if group, found := o.groupOf(odds.Box{Table: t, Group: w.Thing.Name}); found {
			won.Name, won.Local, won.Label = group.Name, group.Local, group.Label
			won.Opens = &poolGroup{t.Name, group.Name}
		}
	}
	return won
}

func (o *origins) groupOf(box odds.Box) (group sourceGroup, found bool) {
	pool := o.odds.Pool(box.Table)
	at, found := pool.GroupNamed(box.Group)
	if found {
		group = sourceGroup{Table: box.Table.Name, Local: localName(pool.Rows, pool.Groups[at].Row, pool.By)}
		group.Name, group.Label = pool.GroupName(at)
	}
	return group, found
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
	box := odds.Box{Table: source.Table, Group: source.Group}
	if _, known := o.groupAt[box]; !known {
		group, _ := o.groupOf(box)
		o.groupAt[box] = len(o.Groups)
		o.Groups = append(o.Groups, group)
	}
	return o.groupAt[box]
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
	case source.Err != nil:
		return whyNoOdds(source.Err)
	case source.Loops:
		return message.New("It can loop, so only the average is known.")
	case source.Chance == nil:
		return message.New("The exact chance has more than {digits:grouped} digits.", odds.MaxChanceDigits)
	}
	return message.Text{}
}
