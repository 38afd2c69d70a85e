package ir

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// Plan says how one pool is opened: by each of its draws in turn.
type Plan []Draw

// Draw is one choice by whole weights, made Rolls times. Miss is the weight of winning nothing.
type Draw struct {
	Rolls, Miss int64
	Prizes      []Prize
	// Distinct says that the rolls never pick a prize twice. An entry that wins nothing is then a prize whose Max is 0.
	Distinct bool
}

// Prize is one result of a draw. Its count is drawn evenly from Min to Max.
type Prize struct {
	// Row is the position of its row in the table, and Entry that of its entry in the row.
	Row, Entry       int64
	Weight, Min, Max int64
	// Opens is the number of the plan to open in its place, from 1; or 0.
	Opens int64
}

// Pool returns the meaning that Plans belongs to, or nil.
func (t *Table) Pool() *Meaning { return t.Meaning("pool") }

func (t *Table) namesPools(f *Field) bool {
	return t.Pool() != nil && slices.Equal(t.Pool().Group, []*Field{f})
}

// planPools restates the model that gives the checks and the odds, for the samplers.
func (t *Table) planPools(rows *schema.Rows) {
	pool := t.Pool()
	if pool == nil {
		return
	}
	if pool.Field("entries") != nil && len(t.Key) > 0 {
		pool.Group = t.Key
	}
	groups := odds.NewPool(rows, nil).Groups
	t.Plans = make([]Plan, len(groups))
	for i, group := range groups {
		for _, draw := range group.Draws {
			if planned := planDraw(&draw); planned.Rolls > 0 && len(planned.Prizes) > 0 {
				t.Plans[i] = append(t.Plans[i], planned)
			}
		}
	}
}

// planDraw counts every way of winning nothing as a miss, but for an entry that a distinct draw uses up.
func planDraw(draw *odds.Draw) Draw {
	planned := Draw{Rolls: draw.Rolls, Miss: int64(draw.WholeMiss), Prizes: make([]Prize, 0, len(draw.Entries))}
	planned.Distinct = draw.Distinct()
	for _, e := range draw.Entries {
		prize := Prize{Row: int64(e.Row), Entry: int64(max(e.Index, 0)), Weight: int64(e.Whole), Min: e.Min, Max: e.Max}
		switch wins := e.Kind != odds.NoDrop && draw.Live(&e); {
		case !wins && (!planned.Distinct || e.Whole == 0):
			planned.Miss += int64(e.Whole)
			continue
		case !wins:
			prize.Min, prize.Max = 0, 0
		case e.Kind == odds.Nested:
			prize.Opens = int64(e.Nest) + 1
		}
		planned.Prizes = append(planned.Prizes, prize)
	}
	return planned
}
