package report

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/baseline"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/diffprint"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

// maxChanges is how many changed rows, and how many moved odds, a preview lists.
const maxChanges = 500

type preview struct {
	File     string        `json:"file"`
	Problems []problemInfo `json:"problems"`
	// Fresh and Fixed count the problems that would come and go.
	Fresh     int         `json:"fresh"`
	Fixed     int         `json:"fixed"`
	Moves     []move      `json:"moves"`
	MoveCount int         `json:"moveCount"`
	Rows      []rowChange `json:"rows"`
	RowCount  int         `json:"rowCount"`
	Notes     []string    `json:"notes,omitempty"`
}

type move struct {
	Table   string    `json:"table"`
	Group   string    `json:"group"`
	Prize   prize     `json:"prize"`
	Chances [2]string `json:"chances"`
	// Means is left out where it says no more than Chances.
	Means *[2]string `json:"means,omitempty"`
	// Values are the two chances, or failing those the means.
	Values [2]float64 `json:"values"`
}

type rowChange struct {
	Table  string `json:"table"`
	Key    string `json:"key"`
	Change string `json:"change"`
	// Cells has a column's name, its old value and its new one.
	Cells [][3]string `json:"cells"`
}

// Preview returns the JSON of what would differ if a project had another version of one file.
func Preview(file string, before, after *project.Project) ([]byte, error) {
	changes := diff.Compare(before.Build, after.Build)
	p := preview{File: file, Moves: []move{}, MoveCount: len(changes.Odds), Rows: []rowChange{}}
	p.Notes = diffprint.Notes(changes)
	p.addProblems(before, after)
	for _, m := range changes.Odds[:min(len(changes.Odds), maxChanges)] {
		p.Moves = append(p.Moves, moveOf(m))
	}
	for _, table := range changes.Tables {
		p.RowCount += len(table.Rows)
		for _, row := range table.Rows[:min(len(table.Rows), maxChanges-len(p.Rows))] {
			changed := rowChange{Table: table.Name, Key: table.LocalKey(row), Change: string(row.Change), Cells: [][3]string{}}
			for _, cell := range table.Cells(row) {
				changed.Cells = append(changed.Cells, [3]string{cell.Column, shortened(cell.Old.Text()), shortened(cell.New.Text())})
			}
			p.Rows = append(p.Rows, changed)
		}
	}
	return json.Marshal(p)
}

// addProblems lists those that would be new, then the file's old ones. As in a baseline, a problem may move to another row.
func (p *preview) addProblems(before, after *project.Project) {
	fresh, old, _ := baseline.New(before.Diagnostics).Apply(after.Diagnostics)
	p.Fresh = len(fresh)
	p.Fixed = len(before.Diagnostics) - len(old)
	old = slices.DeleteFunc(old, func(d diag.Diagnostic) bool { return d.File != p.File })
	p.Problems = problemsOf(after, fresh, false)
	for i := range p.Problems {
		p.Problems[i].Fresh = true
	}
	p.Problems = append(p.Problems, problemsOf(after, old, false)...)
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
	return shown
}
