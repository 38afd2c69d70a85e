package report

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

type banner struct {
	Row      int     `json:"row"`
	Base     *figure `json:"base"`
	SoftStep *figure `json:"softStep"`
	SoftFrom int64   `json:"softFrom"`
	// Last is the first pull that is sure to hit.
	Last int64 `json:"last"`
	Line *line `json:"line,omitempty"`
	// Needed gives the pulls by which half, 90% and 99% of players have hit.
	Needed   []int64   `json:"needed,omitempty"`
	Featured *featured `json:"featured,omitempty"`
}

// featured is a banner's featured prize.
type featured struct {
	Share *figure `json:"share"`
	// Guarantee is how many hits are sure to include it, or 0.
	Guarantee int64 `json:"guarantee"`
	Line      line  `json:"line"`
}

func (d *drawing) pity() picture {
	pity := odds.NewPity(d.rows, nil)
	lines := d.linesByRow(odds.OfPity)
	p := picture{By: schema.Names(pity.By)}
	for i := range pity.Banners {
		b := &pity.Banners[i]
		g := group{Name: pity.Name(b.Row), Label: odds.RowLabel(d.rows, b.Row)}
		if b.Valid() {
			g.Banner = &banner{Row: b.Row, Base: chance(b.Base), SoftStep: chance(b.SoftStep), SoftFrom: b.SoftFrom, Last: b.Last()}
		}
		if l := lines[b.Row]; l != nil && g.Banner != nil {
			g.Banner.Line = l
			for _, percent := range []int64{50, 90, 99} {
				g.Banner.Needed = append(g.Banner.Needed, b.Needed(exact.New(percent, 100)))
			}
		}
		p.Groups = append(p.Groups, g)
	}
	for i := range d.lines {
		if l := &d.lines[i]; l.Outcome.Featured {
			b := &pity.Banners[l.Outcome.Row]
			p.Groups[b.Row].Banner.Featured = &featured{chance(b.Featured), b.Guarantee, lineOf(l)}
		}
	}
	return p
}
