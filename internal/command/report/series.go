package report

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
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

// band runs from From up to, and not including, End. An open end is nil.
type band struct {
	Row   int      `json:"row"`
	Label string   `json:"label,omitempty"`
	From  *float64 `json:"from"`
	End   *float64 `json:"end"`
	// Texts are the two cells.
	Texts [2]string `json:"texts"`
}

// step is one upgrade of a chain.
type step struct {
	Row      int     `json:"row"`
	Name     string  `json:"name"`
	Chance   *figure `json:"chance,omitempty"`
	Fallback string  `json:"fallback,omitempty"`
	Line     *line   `json:"line,omitempty"`
}

type banner struct {
	Row      int     `json:"row"`
	Base     *figure `json:"base"`
	SoftStep *figure `json:"softStep"`
	SoftFrom int64   `json:"softFrom"`
	// Last is the first pull that is sure to hit.
	Last int64 `json:"last"`
	Line *line `json:"line,omitempty"`
	// Needed gives the pulls by which half, 90% and 99% of players have hit.
	Needed []int64 `json:"needed,omitempty"`
}

func (d *drawing) text(row int, c *schema.Column) string { return c.Type.Text(d.rows.At(row, c)) }

func (d *drawing) ladder() picture {
	spec, series := d.rows.Table.Ladder, odds.NewLadder(d.rows, nil)
	p := picture{By: schema.Names(spec.Group), X: spec.Step.Name, Y: spec.Threshold.Name}
	for _, rows := range series.Groups {
		g := group{Name: series.Name(rows[0]), Label: d.groupLabel(rows[0], spec.Group)}
		for _, row := range rows {
			if value := d.rows.At(row, spec.Threshold); value.IsSet() {
				g.Points = append(g.Points, point{row, d.text(row, spec.Step), d.text(row, spec.Threshold), measure(spec.Threshold.Type, value)})
			}
		}
		p.Groups = append(p.Groups, g)
	}
	return p
}

func (d *drawing) bands() picture {
	spec, series := d.rows.Table.Bands, odds.NewBands(d.rows, nil)
	p := picture{By: schema.Names(spec.Group), X: spec.From.Name, Y: spec.To.Name}
	for _, rows := range series.Groups {
		g := group{Name: series.Name(rows[0]), Label: d.groupLabel(rows[0], spec.Group)}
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
				if b.End = new(measure(spec.To.Type, to)); !spec.Exclusive {
					*b.End += smallestStep(spec.To.Type)
				}
			}
			g.Bands = append(g.Bands, b)
		}
		p.Groups = append(p.Groups, g)
	}
	return p
}

// smallestStep returns how far an inclusive end lies before the next band's start.
func smallestStep(t *schema.Type) float64 {
	if t.Plain().Kind == schema.KindDate {
		return 24 * 60 * 60
	}
	return 1
}

func (d *drawing) chain() picture {
	chain, lines := odds.NewChain(d.rows, nil), d.linesByRow(odds.OfChain)
	spec := chain.Spec
	p := picture{By: schema.Names(spec.Group), X: spec.Step.Name}
	for i, rows := range chain.Groups {
		g := group{Name: chain.Name(rows[0]), Label: d.groupLabel(rows[0], spec.Group)}
		for _, s := range chain.Steps(i) {
			shown := step{Row: s.Row, Name: d.text(s.Row, spec.Step)}
			if s.Known {
				shown.Chance = chance(s.Chance)
			}
			if spec.Fallback != nil {
				shown.Fallback = d.text(s.Row, spec.Fallback)
			}
			if l := lines[s.Row]; l != nil {
				shown.Line = new(lineOf(l))
			}
			g.Steps = append(g.Steps, shown)
		}
		p.Groups = append(p.Groups, g)
	}
	return p
}

func (d *drawing) pity() picture {
	pity, lines := odds.NewPity(d.rows, nil), d.linesByRow(odds.OfPity)
	p := picture{By: schema.Names(pity.By)}
	for i := range pity.Banners {
		b := &pity.Banners[i]
		g := group{Name: pity.Name(b.Row), Label: odds.RowLabel(d.rows, b.Row)}
		if b.Valid() {
			g.Banner = &banner{Row: b.Row, Base: chance(b.Base), SoftStep: chance(b.SoftStep), SoftFrom: b.SoftFrom, Last: b.Last()}
		}
		if l := lines[b.Row]; l != nil && g.Banner != nil {
			g.Banner.Line = new(lineOf(l))
			for _, percent := range []int64{50, 90, 99} {
				g.Banner.Needed = append(g.Banner.Needed, b.Needed(exact.New(percent, 100)))
			}
		}
		p.Groups = append(p.Groups, g)
	}
	return p
}
