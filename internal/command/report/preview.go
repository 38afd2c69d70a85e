package report

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/diffprint"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

// maxChanges is how many changed rows, and how many moved odds, a preview lists.
const maxChanges = 500

// Preview is what would differ if a project had other versions of some files.
type Preview struct {
	Problems []problemInfo `json:"problems"`
	// Fresh and Fixed count the problems that would come and go, and Masked those that may only seem to go.
	Fresh     int         `json:"fresh"`
	Fixed     int         `json:"fixed"`
	Masked    int         `json:"masked"`
	Moves     []move      `json:"moves"`
	MoveCount int         `json:"moveCount"`
	Rows      []rowChange `json:"rows"`
	RowCount  int         `json:"rowCount"`
	Notes     []string    `json:"notes,omitempty"`
}

type move struct {
	Edition string    `json:"edition,omitempty"`
	Table   string    `json:"table"`
	Group   string    `json:"group"`
	Prize   prize     `json:"prize"`
	Chances [2]string `json:"chances"`
	// Means is left out where it says no more than Chances.
	Means *[2]string `json:"means,omitempty"`
	// Values are the two chances, or failing those the means.
	Values [2]float64 `json:"values"`
	// ChanceDirection and MeanDirection are "up" or "down". A figure that stays, or is unknown on one side, has neither.
	ChanceDirection string `json:"chanceDirection,omitempty"`
	MeanDirection   string `json:"meanDirection,omitempty"`
}

type rowChange struct {
	Edition string `json:"edition,omitempty"`
	Table   string `json:"table"`
	Key     string `json:"key"`
	Change  string `json:"change"`
	// Cells has a column's name, its old value and its new one.
	Cells [][3]string `json:"cells"`
}

// NewPreview compares a project with the same one after some files, named as in its diagnostics, were replaced.
func NewPreview(files []string, before, after *project.Project) *Preview {
	all := []*diff.Changes{diff.Compare(before.Build, after.Build)}
	if before.Build.Edition == nil {
		all = append(all, diff.CompareEditions(before, after, all[0])...)
	}
	p := &Preview{Moves: []move{}, Rows: []rowChange{}, Notes: diffprint.Notes(all...)}
	p.addProblems(files, before, after)
	for _, changes := range all {
		p.addChanges(changes)
	}
	return p
}

func (p *Preview) addChanges(changes *diff.Changes) {
	p.MoveCount += len(changes.Odds)
	for _, m := range changes.Odds[:min(len(changes.Odds), maxChanges-len(p.Moves))] {
		shown := moveOf(m)
		shown.Edition = changes.Edition
		p.Moves = append(p.Moves, shown)
	}
	for _, table := range changes.Tables {
		p.RowCount += len(table.Rows)
		for _, row := range table.Rows[:min(len(table.Rows), maxChanges-len(p.Rows))] {
			changed := rowChange{Table: table.Name, Key: table.LocalKey(row), Change: string(row.Change), Cells: [][3]string{}}
			changed.Edition = changes.Edition
			for _, cell := range table.Cells(row) {
				changed.Cells = append(changed.Cells, [3]string{cell.Column, shortened(cell.Old.Text()), shortened(cell.New.Text())})
			}
			p.Rows = append(p.Rows, changed)
		}
	}
}

// addProblems lists those that would be new, then the files' old ones. As in a baseline, a problem may move to another row.
func (p *Preview) addProblems(files []string, before, after *project.Project) {
	fresh, old, _ := baseline.New(before.Diagnostics).Apply(after.Diagnostics)
	gone, _, _ := baseline.New(after.Diagnostics).Apply(before.Diagnostics)
	p.Fresh = len(fresh)
	p.Masked = lists.Count(gone, masksOf(after.Build, fresh).mayHide)
	p.Fixed = len(gone) - p.Masked
	p.Problems, _ = problemsOf(after, fresh, false)
	for i := range p.Problems {
		p.Problems[i].Fresh = true
	}
	staying, _ := problemsOf(after, lists.Filter(old, func(d diag.Diagnostic) bool { return slices.Contains(files, d.File) }), false)
	p.Problems = append(p.Problems, staying...)
}

func moveOf(m diff.Move) move {
	l := m.Line()
	shown := move{Table: l.Table.Name, Group: cmp.Or(l.GroupLabel, l.LocalGroup, l.Group), Prize: prizeOf(l.Outcome)}
	if l.Worth {
		shown.Prize.Name = message.String("mean worth")
	}
	chances := diffprint.Chances(m)
	shown.Chances = chances.Texts
	if means, wanted := diffprint.Means(m); wanted {
		shown.Means = &means.Texts
	}
	for i, side := range []*odds.Line{m.Old, m.New} {
		if side != nil && side.Chance != nil && !chances.Same {
			shown.Values[i] = side.Chance.Float()
		} else if side != nil {
			shown.Values[i] = amount(side.Expected).Value
		}
	}
	// A line that comes or goes starts from nothing, or ends there.
	nothing := &odds.Line{Chance: &exact.Rat{}}
	old, now := cmp.Or(m.Old, nothing), cmp.Or(m.New, nothing)
	if old.Chance != nil && now.Chance != nil {
		shown.ChanceDirection = directionOf(*old.Chance, *now.Chance)
	}
	shown.MeanDirection = directionOf(old.Expected, now.Expected)
	return shown
}

func directionOf(old, now exact.Rat) string { return map[int]string{1: "up", -1: "down"}[now.Cmp(old)] }
