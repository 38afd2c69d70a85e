package economy

import (
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// This file finds the things that the project file names itself.

type fixedThing struct {
	thing odds.Thing
	box   odds.Box
	// isRow says that it names a row, though that may be a box too.
	isRow bool
}

func (r *reader) readFree() {
	if r.build.Spec.Economy == nil {
		return
	}
	// Problems with the list are put with the first table that has an exchange.
	r.rows = lists.Find(r.build.Tables, func(rows *schema.Rows) bool { return rows.Table.Exchanges != nil })
	for _, name := range r.build.Spec.Economy.Free {
		r.checkFixed(name, false)
		fixed := r.fixed[name]
		if fixed == nil {
			continue
		}
		if fixed.isRow {
			r.free = append(r.free, r.number(fixed.thing))
		}
		if fixed.box.Table != nil {
			things, err := r.odds.Gives(fixed.box)
			r.free, r.doubtful = append(r.free, lists.Map(things, r.number)...), r.doubtful || err != nil
		}
	}
}

// checkFixed looks for a fixed thing: a row by its key, or else a group.
func (r *reader) checkFixed(name schema.FixedThing, paid bool) {
	t, rows := name.Table, r.build.Rows(name.Table)
	found := &fixedThing{thing: odds.Thing{Table: t, Name: name.Name}}
	row, isRow := r.named[t]()[name.Name]
	unread := rows.Incomplete || slices.ContainsFunc(t.Key, func(c *schema.Column) bool { return rows.Column(c).HasBad() })
	if t.Pool != nil && (!isRow || slices.Equal(r.odds.Pool(t).By, t.Key)) {
		if _, isGroup := r.odds.Pool(t).GroupNamed(name.Name); isGroup {
			found.box = odds.Box{Table: t, Group: name.Name}
		}
		unread = unread || r.odds.Pool(t).MayLack(name.Name)
	}
	if isRow {
		found.thing, found.isRow = r.odds.RowThing(t, row), true
	}
	fault := problem.Problem{Place: r.build.Spec.Place(name.Line), Subject: t.Name, Value: name.Name}
	switch {
	case found.box.Table != nil && paid && found.thing.Table == t:
		fault = paidBox(found.box, fault.Place)
		fault.Subject = t.Name
	case isRow || found.box.Table != nil:
		r.fixed[name] = found
		return
	case !unread:
		names := slices.Concat(slices.Sorted(maps.Keys(r.named[t]())), r.odds.Groups(t))
		fault.Code = diag.Ref
		fault.Message = message.New("{name:quoted} is neither the key of a row of {table}, nor a group of a pool there.",
			name.Name, t.Name)
		fault.Hint = message.Join(message.DidYouMean(name.Name, names), message.New("Correct the name, or add that row."))
	}
	r.doubtful = true
	if fault.Code != "" {
		r.Faults = append(r.Faults, Fault{Rows: r.rows, Problem: fault})
	}
}
