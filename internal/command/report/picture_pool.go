package report

import (
	"cmp"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

type poolDraw struct {
	Slot  string `json:"slot,omitempty"`
	Rolls int64  `json:"rolls"`
	// Times writes out Rolls, unless that is 1.
	Times string `json:"times,omitempty"`
	// Alone says that each entry is rolled by itself; or with InOrder, taken a number of times.
	Alone    bool    `json:"alone,omitempty"`
	InOrder  bool    `json:"inOrder,omitempty"`
	Distinct bool    `json:"distinct,omitempty"`
	Entries  []entry `json:"entries"`
	Miss     *figure `json:"miss,omitempty"`
	// Small is the entries that are too small to draw apart, if there are several.
	Small *smallEntries `json:"small,omitempty"`
	// Fault says why the shares are missing, or not what was meant.
	Fault string `json:"fault,omitempty"`
}

type entry struct {
	Row int `json:"row"`
	// Prize is nil for no drop, and for an entry that opens the group Nest; which is otherwise -1.
	Prize  *prize  `json:"prize,omitempty"`
	Nest   int     `json:"nest"`
	Weight string  `json:"weight"`
	Count  string  `json:"count,omitempty"`
	Share  *figure `json:"share,omitempty"`
	// Small marks one of the draw's small entries.
	Small bool `json:"small,omitempty"`
	// Line is the outcome of the line of odds that is about just its prize, if there is one.
	Line *string `json:"line,omitempty"`
}

type smallEntries struct {
	Count int     `json:"count"`
	Share *figure `json:"share"`
}

// leastDrawn is the share that is a few pixels wide.
var leastDrawn = exact.New(1, 250)

func (d *drawing) pool() picture {
	pool := d.odds.Pool(d.rows.Table)
	lines := map[string][]line{}
	opens := foreignGroups(pool)
	for i := range d.lines {
		if l := &d.lines[i]; l.Meaning == odds.OfPool {
			shown := lineOf(l)
			if !pool.Spec.Through {
				shown.Prize.Opens = opens[l.Outcome.Name]
			}
			lines[l.Group] = append(lines[l.Group], shown)
		}
	}
	p := picture{By: schema.Names(pool.By)}
	for i := range pool.Groups {
		var g group
		g.Name, g.Label = pool.GroupName(i)
		if g.Label == "" {
			g.Label = d.groupLabel(pool.Groups[i].Row, pool.By)
		}
		g.Local = localName(d.rows, pool.Groups[i].Row, pool.By)
		g.Lines = lines[g.Name]
		g.Plain = isPlain(pool, &pool.Groups[i], g.Lines)
		if g.Lines == nil {
			g.Note = d.whyNoLines(g.Name)
		}
		if pool.Spec.Worth != nil {
			if mean, err := d.odds.MeanWorth(d.rows.Table, g.Name); err == nil {
				g.Worth = amount(mean.Expected)
			}
		}
		for j := range pool.Groups[i].Draws {
			next := drawOf(pool, &pool.Groups[i].Draws[j], opens)
			if last := len(g.Draws) - 1; next.Alone && last >= 0 && g.Draws[last].Slot == next.Slot && g.Draws[last].Rolls == next.Rolls {
				g.Draws[last].Entries = append(g.Draws[last].Entries, next.Entries...)
				g.Draws[last].Fault = cmp.Or(g.Draws[last].Fault, next.Fault)
			} else {
				g.Draws = append(g.Draws, next)
			}
		}
		p.Groups = append(p.Groups, g)
	}
	return p
}

// isPlain reports whether a group is one draw, whose lines only repeat its entries' names and shares.
func isPlain(pool *odds.NamedPool, g *odds.Group, lines []line) bool {
	if len(g.Draws) != 1 || g.Draws[0].InOrder || len(g.Draws[0].Entries) != len(lines) {
		return false
	}
	draw := &g.Draws[0]
	for i, l := range lines {
		e := &draw.Entries[i]
		outcome, isLine := pool.LineOf(e)
		if !isLine || outcome != l.Prize.Name || pool.OutcomeOf(e).Label != l.Prize.Label {
			return false
		}
		if share := draw.Chance(e); l.Chance == nil || l.exact.Chance.Cmp(share) != 0 || l.exact.Expected.Cmp(share) != 0 {
			return false
		}
	}
	return true
}

// foreignGroups finds the outcomes that refer to a group of another table's pool, by their names.
func foreignGroups(pool *odds.NamedPool) map[string]*poolGroup {
	opens := map[string]*poolGroup{}
	if len(pool.Rows.Table.OpenedPools()) == 0 {
		return opens
	}
	for i := range pool.Groups {
		for _, e := range pool.Groups[i].All() {
			if box := pool.BoxOf(e); box.Table != nil {
				opens[pool.OutcomeOf(e).Name] = &poolGroup{box.Table.Name, box.Group}
			}
		}
	}
	return opens
}

// groupColumn returns the one column that names the groups of a table's pool, or -1.
func groupColumn(t *schema.Table) int {
	if t.Pool == nil || len(t.Pool.Group) != 1 {
		return -1
	}
	return t.Pool.Group[0].Index
}

func drawOf(pool *odds.NamedPool, draw *odds.Draw, opens map[string]*poolGroup) poolDraw {
	spec := pool.Spec
	shown := poolDraw{Rolls: draw.Rolls, Alone: spec.Independent, Distinct: draw.Distinct(), Entries: []entry{}}
	if draw.InOrder {
		shown.Rolls, shown.Alone, shown.InOrder = 1, true, true
	}
	if shown.Rolls != 1 {
		shown.Times = countText(shown.Rolls)
	}
	if spec.Slot != nil && len(draw.Entries) > 0 {
		shown.Slot = localText(pool.Rows.Table, spec.Slot.Type, pool.Field(&draw.Entries[0], spec.Slot))
	}
	isSound := !draw.Faults.Fatal()
	switch {
	case !isSound:
		shown.Fault = message.String("This draw has a faulty cell, so it has no odds yet.")
	case draw.Faults.Has(odds.WrongTotal):
		shown.Fault = message.String("The weights add up to {sum}, not {total}. These are their shares of that sum.",
			weightText(spec, draw.Sum), weightText(spec, *spec.Total))
	}
	if isSound && !spec.Independent && draw.Miss.Sign() > 0 {
		shown.Miss = chance(draw.MissChance())
	}
	for i := range draw.Entries {
		e := entryOf(pool, &draw.Entries[i], opens)
		if isSound && draw.InOrder {
			e.Share = &figure{Value: float64(draw.Rolls), Text: message.String("{count:# time|# times}", draw.Rolls)}
		} else if isSound {
			e.Share = chance(draw.Chance(&draw.Entries[i]))
		}
		shown.Entries = append(shown.Entries, e)
	}
	if isSound && !shown.Alone {
		shown.gatherSmall(draw)
	}
	return shown
}

func (shown *poolDraw) gatherSmall(draw *odds.Draw) {
	var small []int
	var sum exact.Rat
	for i := range draw.Entries {
		if share := draw.Chance(&draw.Entries[i]); share.Sign() > 0 && share.Cmp(leastDrawn) < 0 {
			small = append(small, i)
			sum = sum.Add(share)
		}
	}
	if len(small) < 2 {
		return
	}
	shown.Small = &smallEntries{len(small), chance(sum)}
	for _, i := range small {
		shown.Entries[i].Small = true
	}
}

func entryOf(pool *odds.NamedPool, e *odds.Entry, opens map[string]*poolGroup) entry {
	weight := pool.Spec.Weight
	shown := entry{Row: e.Row, Nest: -1, Weight: weight.Type.Text(pool.Field(e, weight))}
	if e.Index < 0 {
		shown.Weight = pool.Rows.Written(e.Row, weight)
	}
	switch e.Kind {
	case odds.Nested:
		shown.Nest = e.Nest
	case odds.Win:
		shown.Prize = new(prizeOf(pool.OutcomeOf(e)))
		shown.Prize.Opens = opens[shown.Prize.Name]
		if outcome, ok := pool.LineOf(e); ok {
			shown.Line = &outcome
		}
	case odds.NoDrop:
		return shown
	}
	if e.Min != e.Max {
		shown.Count = countText(e.Min) + "–" + countText(e.Max)
	} else if e.Min != 1 {
		shown.Count = countText(e.Min)
	}
	return shown
}

func weightText(pool *schema.Pool, weight exact.Rat) string {
	if pool.Weight.Type.Kind == schema.KindChance {
		return odds.PercentTo(weight, 8)
	}
	return odds.RoundedTo(weight, 8)
}

// winsOf lists the tables whose rows a table's pool can give.
func winsOf(t *schema.Table) []int {
	if t.Pool == nil {
		return []int{}
	}
	wins := []int{t.Index}
	for _, to := range t.Pool.PrizeTargets() {
		wins = append(wins, to.Table.Index)
	}
	return wins
}
