package report

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// step is one upgrade of a chain.
type step struct {
	Row      int     `json:"row"`
	Name     string  `json:"name"`
	Chance   *figure `json:"chance,omitempty"`
	Fallback string  `json:"fallback,omitempty"`
	Line     *line   `json:"line,omitempty"`
}

func (d *drawing) chain() picture {
	chain := odds.NewChain(d.rows, nil)
	lines := d.linesByRow(odds.OfChain)
	p := d.seriesPicture(chain.Series)
	p.X = chain.Spec.Step.Name
	for i, rows := range chain.Groups {
		var tries exact.Rat
		for _, s := range chain.Steps(i) {
			shown := step{Row: s.Row, Name: d.text(s.Row, chain.Spec.Step), Line: lines[s.Row]}
			if s.Known {
				shown.Chance = chance(s.Chance)
			}
			if chain.Spec.Fallback != nil {
				shown.Fallback = d.text(s.Row, chain.Spec.Fallback)
			}
			if shown.Line != nil {
				tries = bounded(tries.Add(bounded(shown.Line.exact.Expected)))
			}
			p.Groups[i].Steps = append(p.Groups[i].Steps, shown)
		}
		if lines[rows[0]] != nil {
			p.Groups[i].Tries = amount(tries)
		} else {
			p.Groups[i].Note = d.whyNoLines(p.Groups[i].Name)
		}
	}
	return p
}
