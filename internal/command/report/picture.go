package report

import (
	"math"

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
	// Note says why some figures are missing.
	Note string `json:"note,omitempty"`
}

// group has the fields of its picture's meaning.
type group struct {
	Name string `json:"name"`
	// Local is the name with its times by the sheet's clock, if it has any.
	Local  string     `json:"local,omitempty"`
	Label  string     `json:"label,omitempty"`
	Draws  []poolDraw `json:"draws,omitempty"`
	Lines  []line     `json:"lines,omitempty"`
	Worth  *figure    `json:"worth,omitempty"`
	Points []point    `json:"points,omitempty"`
	Bands  []band     `json:"bands,omitempty"`
	Steps  []step     `json:"steps,omitempty"`
	Banner *banner    `json:"banner,omitempty"`
	Trades []trade    `json:"trades,omitempty"`
	Loops  []loop     `json:"loops,omitempty"`
}

// figure is a number to draw, to read, and as a fraction if that is short.
type figure struct {
	Value float64 `json:"value"`
	Text  string  `json:"text"`
	Exact string  `json:"exact,omitempty"`
}

func amount(r exact.Rat) *figure {
	return &figure{min(max(r.Float(), -math.MaxFloat64), math.MaxFloat64), odds.Rounded(r), odds.Short(r)}
}

func chance(r exact.Rat) *figure { return &figure{r.Float(), odds.Percent(r), odds.Short(r)} }

// prize is what can be won, and the row that it refers to; Table is -1 if there is none.
type prize struct {
	Name  string `json:"name"`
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
	won := prize{Name: outcome.Name, Label: outcome.Label, Table: -1}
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
}

func lineOf(l *odds.Line) line {
	shown := line{Prize: prizeOf(l.Outcome), Expected: amount(l.Expected), Loops: l.Loops}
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
	build   *schema.Build
	odds    *odds.Odds
	rows    *schema.Rows
	lines   []odds.Line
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
		}
	}
	pictures := []picture{}
	for _, meaning := range meaningsOf(rows.Table) {
		p := drawers[meaning](d)
		p.Meaning = meaning
		p.Note = note
		p.Groups = append([]group{}, p.Groups...) // the page needs a list, not null
		pictures = append(pictures, p)
	}
	return pictures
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
