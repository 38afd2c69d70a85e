package report

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// point is a step of a ladder.
type point struct {
	Row   int     `json:"row"`
	Step  string  `json:"step"`
	Text  string  `json:"text"`
	Value float64 `json:"value"`
}

// slope is a ladder's thresholds, and the rise to each after the first.
type slope struct {
	Curve    *plot  `json:"curve"`
	Rises    *plot  `json:"rises,omitempty"`
	Steepest string `json:"steepest,omitempty"`
}

func (d *drawing) ladder() picture {
	spec := d.rows.Table.Ladder
	series := odds.NewLadder(d.rows, nil)
	p := d.seriesPicture(series)
	p.X, p.Y = spec.Step.Name, spec.Threshold.Name
	for i, rows := range series.Groups {
		g := &p.Groups[i]
		for _, row := range rows {
			if value := d.rows.At(row, spec.Threshold); value.IsSet() {
				shown := point{row, d.text(row, spec.Step), d.text(row, spec.Threshold), measure(spec.Threshold.Type, value)}
				g.Points = append(g.Points, shown)
			}
		}
		if len(g.Points) > 0 {
			g.Slope = d.slopeOf(g.Points, spec.Threshold)
		}
	}
	return p
}

func (d *drawing) slopeOf(points []point, threshold *schema.Column) *slope {
	values := scaleOf(d.rows.Table, threshold.Type)
	var measures, rises []exact.Rat
	var texts []string
	for i, p := range points {
		measures = append(measures, threshold.Type.Exact(d.rows.At(p.Row, threshold)))
		if i > 0 {
			rises = append(rises, measures[i].Sub(measures[i-1]))
		}
		if isNumber(threshold.Type) {
			p.Text = values.text(measures[i])
		}
		texts = append(texts, p.Text)
	}
	s := &slope{Curve: values.plot(measures, texts)}
	if differences := values.differences(); len(rises) > 0 {
		s.Rises = differences.plot(rises, lists.Map(rises, differences.text))
		s.Steepest = differences.text(slices.MaxFunc(rises, exact.Rat.Cmp))
	}
	return s
}
