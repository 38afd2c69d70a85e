package report

import (
	"errors"
	"math"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// maxLines is how many lines of odds the page holds for one table.
const maxLines = 200_000

// picture is what the page draws for one meaning of a table.
type picture struct {
	Meaning string `json:"meaning"`
	// By names the columns that make the groups, and X and Y those along the axes.
	By     []string `json:"by"`
	X      string   `json:"x,omitempty"`
	Y      string   `json:"y,omitempty"`
	Groups []group  `json:"groups"`
	// Gaps says that the bands may leave values out.
	Gaps bool `json:"gaps,omitempty"`
	// Exclusive says that a band's end is not in it.
	Exclusive bool `json:"exclusive,omitempty"`
	// Pulls holds the curves that a pity's banners share.
	Pulls []pulls `json:"pulls,omitempty"`
	// Note says why some figures are missing.
	Note string `json:"note,omitempty"`
}

// group has the fields of its picture's meaning.
type group struct {
	Name string `json:"name"`
	// Local is the name with its times by the sheet's clock, if it has any.
	Local string `json:"local,omitempty"`
	Label string `json:"label,omitempty"`
	// Note says why some of its figures are missing.
	Note string `json:"note,omitempty"`

	Draws []poolDraw `json:"draws,omitempty"`
	Lines []line     `json:"lines,omitempty"`
	// Plain says that the lines say no more than the shares of the one draw.
	Plain bool    `json:"plain,omitempty"`
	Worth *figure `json:"worth,omitempty"`

	Points []point `json:"points,omitempty"`
	Slope  *slope  `json:"slope,omitempty"`

	Bands []bandRow  `json:"bands,omitempty"`
	Chart *bandChart `json:"chart,omitempty"`

	Steps []step `json:"steps,omitempty"`
	// Tries is the mean over all the steps.
	Tries *figure `json:"tries,omitempty"`

	Banner *banner `json:"banner,omitempty"`

	Trades []trade `json:"trades,omitempty"`
	Loops  []loop  `json:"loops,omitempty"`
}

// figure is a number to draw, to read, and as a fraction if that is short.
type figure struct {
	Value float64 `json:"value"`
	Text  string  `json:"text"`
	Exact string  `json:"exact,omitempty"`
}

// drawable returns the nearest number that JSON can hold.
func drawable(r exact.Rat) float64 { return min(max(r.Float(), -math.MaxFloat64), math.MaxFloat64) }

func amount(r exact.Rat) *figure { return &figure{drawable(r), odds.Rounded(r), odds.Short(r)} }

func chance(r exact.Rat) *figure { return &figure{r.Float(), odds.Percent(r), odds.Short(r)} }

// prize is what can be won, and the row that it refers to; Table is -1 if there is none.
type prize struct {
	Name string `json:"name"`
	// Local is as a group's.
	Local string `json:"local,omitempty"`
	Label string `json:"label,omitempty"`
	Table int    `json:"table"`
	Row   int    `json:"row"`
	// Opens is set if the prize names a group of another table's pool.
	Opens *poolGroup `json:"opens,omitempty"`
}

type poolGroup struct {
	Table string `json:"table"`
	Group string `json:"group"`
}

func prizeOf(outcome odds.Outcome) prize {
	won := prize{Name: outcome.Name, Local: outcome.LocalName, Label: outcome.Label, Table: -1}
	if outcome.Table != nil {
		won.Table, won.Row = outcome.Table.Index, outcome.Row
	}
	return won
}

type line struct {
	Prize    prize   `json:"prize"`
	Chance   *figure `json:"chance,omitempty"`
	OneIn    string  `json:"oneIn,omitempty"`
	Expected *figure `json:"expected"`
	Loops    bool    `json:"loops,omitempty"`

	exact *odds.Line
}

func lineOf(l *odds.Line) line {
	shown := line{Prize: prizeOf(l.Outcome), Expected: amount(l.Expected), Loops: l.Loops, exact: l}
	if l.Chance != nil {
		shown.Chance = chance(*l.Chance)
		if l.Chance.Sign() > 0 {
			shown.OneIn = odds.OneIn(*l.Chance)
		}
	}
	return shown
}

// drawing is one table, with its odds.
type drawing struct {
	build *schema.Build
	odds  *odds.Odds
	rows  *schema.Rows
	lines []odds.Line
	// solved says that lines has those of every sound group.
	solved  bool
	trading func() *trading
}

// drawers holds the meanings that have a picture, each of which has a script of that name.
var drawers = map[string]func(*drawing) picture{
	"pool":     (*drawing).pool,
	"ladder":   (*drawing).ladder,
	"bands":    (*drawing).bands,
	"chain":    (*drawing).chain,
	"pity":     (*drawing).pity,
	"exchange": (*drawing).exchange,
}

// meaningsOf names those of a table's meanings that have a picture.
func meaningsOf(t *schema.Table) []string {
	names := []string{}
	for _, meaning := range t.Meanings() {
		if drawers[meaning.Name] != nil {
			names = append(names, meaning.Name)
		}
	}
	if t.Exchanges != nil {
		names = append(names, "exchange")
	}
	return names
}

func draw(build *schema.Build, chances *odds.Odds, trades func() *trading, rows *schema.Rows) []picture {
	d := &drawing{build: build, odds: chances, rows: rows, trading: trades}
	note := ""
	if odds.Has(rows.Table) {
		switch lines, err := chances.Table(rows.Table); {
		case err != nil:
			note = err.Error()
		case len(lines) > maxLines:
			note = message.String("The table has {lines:grouped} lines of odds, too many for this page. `rulesheet odds` prints them.",
				len(lines))
		default:
			d.lines = lines
			d.solved = true
		}
	}
	pictures := []picture{}
	for _, meaning := range meaningsOf(rows.Table) {
		p := drawers[meaning](d)
		p.Meaning = meaning
		p.Note = note
		nameApart(p.Groups)
		p.Groups = append([]group{}, p.Groups...) // the page needs a list, not null
		pictures = append(pictures, p)
	}
	return pictures
}

// nameApart numbers the groups that share a name, as "a/b" with "c" does that of "a" with "b/c", so that each has an address.
func nameApart(groups []group) {
	counts := map[string]int{}
	for i := range groups {
		name := groups[i].Name
		counts[name]++
		if counts[name] > 1 {
			groups[i].Name = name + " (" + strconv.Itoa(counts[name]) + ")"
		}
	}
}

// whyNoLines says why a group has none, unless the picture's note does or it has nothing to give.
func (d *drawing) whyNoLines(name string) string {
	if !d.solved {
		return ""
	}
	_, err := d.odds.Group(d.rows.Table, name)
	return whyNoOdds(err).String()
}

func whyNoOdds(err error) message.Text {
	switch {
	case err == nil, errors.Is(err, odds.ErrNoGroup):
		return message.Text{}
	case errors.Is(err, odds.ErrUnsound):
		return message.New("Its odds depend on a cell with an error.")
	case errors.Is(err, odds.ErrEndless):
		return message.New("It leads into pools that open one another without end.")
	}
	return message.New("Its exact odds take more arithmetic than is allowed.")
}

func (d *drawing) text(row int, c *schema.Column) string {
	return localText(d.rows.Table, c.Type, d.rows.At(row, c))
}

// seriesPicture starts a picture with a series' groups, named but empty.
func (d *drawing) seriesPicture(series *odds.Series) picture {
	p := picture{By: schema.Names(series.By)}
	for _, rows := range series.Groups {
		p.Groups = append(p.Groups, group{
			Name: series.Name(rows[0]), Local: localName(d.rows, rows[0], series.By), Label: d.groupLabel(rows[0], series.By),
		})
	}
	return p
}

// linesByRow returns one meaning's lines, by the row that each is about.
func (d *drawing) linesByRow(meaning odds.Meaning) map[int]*line {
	byRow := map[int]*line{}
	for i := range d.lines {
		if l := &d.lines[i]; l.Meaning == meaning && !l.Outcome.Featured {
			byRow[l.Outcome.Row] = new(lineOf(l))
		}
	}
	return byRow
}
