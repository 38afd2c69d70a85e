package report

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// maxPulls is how many pulls of a banner are drawn, and maxTablePulls how many of all a table's.
const maxPulls, maxTablePulls = 5000, 50_000

type banner struct {
	Row  int     `json:"row"`
	Base *figure `json:"base"`
	Line *line   `json:"line,omitempty"`
	// Counts has the first pull that is sure to hit, and with Line those by which half, 90% and 99% of players have.
	Counts   []string  `json:"counts"`
	Featured *featured `json:"featured,omitempty"`
	// Pulls is an index of the picture's, or -1.
	Pulls int `json:"pulls"`
}

// featured is a banner's featured prize.
type featured struct {
	Share *figure `json:"share"`
	// Guarantee is how many hits are sure to include it, or 0; and Hits writes that out.
	Guarantee int64  `json:"guarantee"`
	Hits      string `json:"hits"`
	Line      line   `json:"line"`
}

// pulls has, for each pull, its own chance, the players who first hit on it, and those who have by then.
type pulls struct {
	Chances []string `json:"chances"`
	Firsts  *plot    `json:"firsts"`
	ByThen  *plot    `json:"byThen"`
}

func (d *drawing) pity() picture {
	pity := odds.NewPity(d.rows, nil)
	lines := d.linesByRow(odds.OfPity)
	p := picture{By: schema.Names(pity.By)}
	curves := pullCurves{picture: &p, known: map[pullRule]int{}}
	for i := range pity.Banners {
		b := &pity.Banners[i]
		g := group{Name: pity.Name(b.Row), Local: localName(d.rows, b.Row, pity.By), Label: odds.RowLabel(d.rows, b.Row)}
		if b.Valid() {
			g.Banner = bannerOf(b, lines[b.Row])
			g.Banner.Pulls, g.Note = curves.add(b)
		}
		p.Groups = append(p.Groups, g)
	}
	for i := range d.lines {
		if l := &d.lines[i]; l.Outcome.Featured {
			b := &pity.Banners[l.Outcome.Row]
			p.Groups[b.Row].Banner.Featured = &featured{chance(b.Featured), b.Guarantee, countText(b.Guarantee), lineOf(l)}
		}
	}
	return p
}

func countText(count int64) string { return words.Grouped(exact.Int(count).Text()) }

// bannerOf takes the line of the banner's hits, or nil if that passes a limit.
func bannerOf(b *odds.Banner, hits *line) *banner {
	shown := &banner{Row: b.Row, Base: chance(b.Base), Line: hits, Counts: []string{countText(b.Last())}}
	if hits != nil {
		for _, percent := range []int64{50, 90, 99} {
			shown.Counts = append(shown.Counts, countText(b.Needed(exact.New(percent, 100))))
		}
	}
	return shown
}

// pullCurves gives a picture the pulls of each different banner once.
type pullCurves struct {
	picture *picture
	known   map[pullRule]int
	held    int64
}

type pullRule struct {
	base, softStep string
	softFrom, last int64
}

// add returns the index of a banner's pulls, and what is left out of them.
func (c *pullCurves) add(b *odds.Banner) (at int, note string) {
	rule := pullRule{b.Base.String(), b.SoftStep.String(), b.SoftFrom, b.Last()}
	at, known := c.known[rule]
	if !known && c.held >= maxTablePulls {
		return -1, message.String("The table has too many different banners to draw them all.")
	}
	if count := min(rule.last, maxPulls); !known {
		at = len(c.picture.Pulls)
		c.known[rule] = at
		c.held += count
		c.picture.Pulls = append(c.picture.Pulls, pullsOf(b, count))
	}
	if rule.last > maxPulls {
		note = message.String("The first {pulls:grouped} pulls are drawn.", maxPulls)
	}
	return at, note
}

func pullsOf(b *odds.Banner, count int64) pulls {
	// After maxPulls roundings, 15 digits are still right.
	const bits = 64
	var chances []string
	var firsts, byThen []exact.Rat
	var lastHit exact.Rat
	all := exact.Int(1)
	for pull, waiting := int64(1), all; pull <= count; pull++ {
		hit := b.Chance(pull)
		if pull > 1 && hit.Cmp(lastHit) == 0 {
			chances = append(chances, chances[pull-2])
		} else {
			chances = append(chances, odds.Percent(hit))
		}
		lastHit = hit
		firsts = append(firsts, waiting.Mul(hit))
		waiting, _ = bounded(waiting.Mul(all.Sub(hit)), bits)
		byThen = append(byThen, all.Sub(waiting))
	}
	shares := scale{kind: schema.KindChance}
	return pulls{
		Chances: chances,
		Firsts:  shares.plot(firsts, lists.Map(firsts, odds.Percent)),
		ByThen:  shares.plot(byThen, lists.Map(byThen, odds.Percent)),
	}
}
