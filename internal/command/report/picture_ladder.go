package report

import "github.com/rulesheet/rulesheet/schema/odds"

// point is a step of a ladder.
type point struct {
	Row   int     `json:"row"`
	Step  string  `json:"step"`
	Text  string  `json:"text"`
	Value float64 `json:"value"`
}

func (d *drawing) ladder() picture {
	spec := d.rows.Table.Ladder
	series := odds.NewLadder(d.rows, nil)
	p := d.seriesPicture(series)
	p.X, p.Y = spec.Step.Name, spec.Threshold.Name
	for i, rows := range series.Groups {
		for _, row := range rows {
			if value := d.rows.At(row, spec.Threshold); value.IsSet() {
				shown := point{row, d.text(row, spec.Step), d.text(row, spec.Threshold), measure(spec.Threshold.Type, value)}
				p.Groups[i].Points = append(p.Groups[i].Points, shown)
			}
		}
	}
	return p
}
