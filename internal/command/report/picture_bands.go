package report

import (
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// band runs from From up to, and not including, End. An open end is nil.
type band struct {
	Row   int      `json:"row"`
	Label string   `json:"label,omitempty"`
	From  *float64 `json:"from"`
	End   *float64 `json:"end"`
	// Texts are the two cells.
	Texts [2]string `json:"texts"`
}

func (d *drawing) bands() picture {
	spec := d.rows.Table.Bands
	series := odds.NewBands(d.rows, nil)
	p := d.seriesPicture(series)
	p.X, p.Y, p.Gaps = spec.From.Name, spec.To.Name, spec.Gaps
	for i, rows := range series.Groups {
		for _, row := range rows {
			from, to := d.rows.At(row, spec.From), d.rows.At(row, spec.To)
			if from.IsBad() || to.IsBad() {
				continue
			}
			b := band{Row: row, Label: odds.RowLabel(d.rows, row), Texts: [2]string{d.text(row, spec.From), d.text(row, spec.To)}}
			if from.IsSet() {
				b.From = new(measure(spec.From.Type, from))
			}
			if to.IsSet() {
				b.End = new(measure(spec.To.Type, to) + gapAfter(spec))
			}
			p.Groups[i].Bands = append(p.Groups[i].Bands, b)
		}
	}
	return p
}

// gapAfter returns how far a band's end lies before the next one's start.
func gapAfter(spec *schema.Bands) float64 {
	switch {
	case spec.Exclusive:
		return 0
	case spec.To.Type.Plain().Kind == schema.KindDate:
		return 24 * 60 * 60
	}
	return 1
}
