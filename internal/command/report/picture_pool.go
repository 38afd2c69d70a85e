package report

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

type poolDraw struct {
	Slot  string `json:"slot,omitempty"`
	Rolls int64  `json:"rolls"`
	// Alone says that each entry is rolled by itself; or with InOrder, taken a number of times.
	Alone    bool    `json:"alone,omitempty"`
	InOrder  bool    `json:"inOrder,omitempty"`
	Distinct bool    `json:"distinct,omitempty"`
	Entries  []entry `json:"entries"`
	Miss     *figure `json:"miss,omitempty"`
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
}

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
		g.Lines = lines[g.Name]
		if pool.Spec.Worth != nil {
			if mean, err := d.odds.MeanWorth(d.rows.Table, g.Name); err == nil {
				g.Worth = amount(mean.Expected)
			}
		}
		for j := range pool.Groups[i].Draws {
			next := drawOf(pool, &pool.Groups[i].Draws[j], opens)
			if last := len(g.Draws) - 1; next.Alone && last >= 0 && g.Draws[last].Slot == next.Slot && g.Draws[last].Rolls == next.Rolls {
				g.Draws[last].Entries = append(g.Draws[last].Entries, next.Entries...)
			} else {
				g.Draws = append(g.Draws, next)
			}
		}
		p.Groups = append(p.Groups, g)
	}
	return p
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
	if spec.Slot != nil && len(draw.Entries) > 0 {
		shown.Slot = spec.Slot.Type.Text(pool.Field(&draw.Entries[0], spec.Slot))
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
	return shown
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
	case odds.NoDrop:
		return shown
	}
	if e.Min != e.Max {
		shown.Count = words.Number(int(e.Min)) + "–" + words.Number(int(e.Max))
	} else if e.Min != 1 {
		shown.Count = words.Number(int(e.Min))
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
