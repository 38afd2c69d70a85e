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
		var tries []exact.Rat
		for _, s := range chain.Steps(i) {
			shown := step{Row: s.Row, Name: d.text(s.Row, chain.Spec.Step), Line: lines[s.Row]}
			if s.Known {
				shown.Chance = chance(s.Chance)
			}
			if chain.Spec.Fallback != nil {
				shown.Fallback = d.text(s.Row, chain.Spec.Fallback)
			}
			if shown.Line != nil {
				tries = append(tries, shown.Line.exact.Expected)
			}
			p.Groups[i].Steps = append(p.Groups[i].Steps, shown)
		}
		if lines[rows[0]] != nil {
			p.Groups[i].Tries = total(tries)
		} else {
			p.Groups[i].Note = d.whyNoLines(p.Groups[i].Name)
		}
	}
	return p
}

// total adds up some means, far beyond the digits that are shown. It states no fraction for a sum that was rounded.
func total(means []exact.Rat) *figure {
	const bits = 256
	sum, isExact := exact.Rat{}, true
	for _, mean := range means {
		term, termIsExact := bounded(mean, bits)
		next, nextIsExact := bounded(sum.Add(term), bits)
		sum, isExact = next, isExact && termIsExact && nextIsExact
	}
	shown := amount(sum)
	if !isExact {
		shown.Exact = ""
	}
	return shown
}
