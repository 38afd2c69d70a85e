package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/internal/band"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// bandRow runs from From up to, and not including, End. An open end is nil.
type bandRow struct {
	Row   int      `json:"row"`
	Label string   `json:"label,omitempty"`
	From  *float64 `json:"from"`
	End   *float64 `json:"end"`
	// Texts are the two cells.
	Texts [2]string `json:"texts"`
}

// bandChart is a group's bands on a line, which runs from 0 to 1.
type bandChart struct {
	Blocks []bandBlock `json:"blocks"`
	Gaps   []gapBlock  `json:"gaps,omitempty"`
	// Squeezed says that it is not to scale, and Crowded that some blocks lie over others.
	Squeezed bool `json:"squeezed,omitempty"`
	Crowded  bool `json:"crowded,omitempty"`
}

// bandBlock is one of the group's bands, by its index; or with Count, so many from that one to the one at Last.
type bandBlock struct {
	Band  int     `json:"band"`
	Last  int     `json:"last,omitempty"`
	Count int     `json:"count,omitempty"`
	Lane  int     `json:"lane,omitempty"`
	Left  float64 `json:"left"`
	Right float64 `json:"right"`
}

type gapBlock struct {
	Left  float64 `json:"left"`
	Right float64 `json:"right"`
	Text  string  `json:"text"`
}

// Past manyBands, those that lie within finest of the line's length share a block.
const manyBands, finest, maxLanes = 100, 0.008, 12

func (d *drawing) bands() picture {
	spec := d.rows.Table.Bands
	series := odds.NewBands(d.rows, nil)
	p := d.seriesPicture(series)
	p.X, p.Y, p.Gaps, p.Exclusive = spec.From.Name, spec.To.Name, spec.Gaps, spec.Exclusive
	name := d.bandNamer()
	isRead := func(rows *schema.Rows, row int, c *schema.Column) bool { return !rows.At(row, c).IsBad() }
	for i, rows := range series.Groups {
		g, at := &p.Groups[i], map[int]int{}
		for _, row := range rows {
			if !isRead(d.rows, row, spec.To) {
				continue
			}
			at[row] = len(g.Bands)
			g.Bands = append(g.Bands, bandRow{
				Row: row, Label: name(row), Texts: [2]string{d.text(row, spec.From), d.text(row, spec.To)},
				From: edgeValue(band.Start(spec, d.rows.At(row, spec.From))), End: edgeValue(band.End(spec, d.rows.At(row, spec.To))),
			})
		}
		line := band.NewLine(d.rows, rows, isRead)
		var gaps []band.Gap
		if series.Whole(rows[0]) {
			gaps = line.Gaps()
		}
		if len(line.Bands) > 0 {
			g.Chart = d.chartOf(line.Bands, gaps, at)
		}
	}
	return p
}

func edgeValue(e band.Edge) *float64 {
	if e.Open != 0 {
		return nil
	}
	return new(drawable(e.At))
}

// bandNamer names a band as the odds would; failing that by its key, or by the first column that holds a word.
func (d *drawing) bandNamer() func(row int) string {
	t := d.rows.Table
	placing := append([]*schema.Column{t.Bands.From, t.Bands.To}, t.Bands.Group...)
	isFree := func(c *schema.Column) bool { return !slices.Contains(placing, c) }
	isWord := func(c *schema.Column) bool {
		kind := c.Type.Kind
		return isFree(c) && (kind == schema.KindString || kind == schema.KindEnum || kind == schema.KindRef)
	}
	column := cmp.Or(lists.Find(t.Key, isWord), lists.Find(t.Columns, isWord), lists.Find(t.Key, isFree))
	return func(row int) string {
		if label := odds.RowLabel(d.rows, row); label != "" || column == nil {
			return label
		}
		return cmp.Or(d.odds.Label(d.rows, d.rows.Part(row, column)), d.text(row, column))
	}
}

// chartOf lays out bands in order of their starts. The index of each row's is in at.
func (d *drawing) chartOf(bands []band.Band, gaps []band.Gap, at map[int]int) *bandChart {
	var edges []band.Edge
	for _, b := range bands {
		edges = append(edges, b.Start, b.End)
	}
	for _, gap := range gaps {
		edges = append(edges, gap.Start, gap.End)
	}
	place, toScale := placeEdges(edges)
	chart, merges := &bandChart{Squeezed: !toScale}, len(bands) > manyBands
	type lane struct {
		end   band.Edge
		block int
	}
	var lanes []lane
	for _, b := range bands {
		next := bandBlock{Band: at[b.Row], Left: place(b.Start), Right: place(b.End)}
		next.Lane = slices.IndexFunc(lanes, func(l lane) bool { return l.end.Compare(b.Start) <= 0 })
		switch {
		case next.Lane < 0 && len(lanes) < maxLanes:
			next.Lane = len(lanes)
			lanes = append(lanes, lane{block: -1})
		case next.Lane < 0:
			next.Lane, chart.Crowded = maxLanes-1, true
		}
		l := &lanes[next.Lane]
		if l.block < 0 || l.end.Compare(b.End) < 0 {
			l.end = b.End
		}
		if merges && l.block >= 0 && next.Left < chart.Blocks[l.block].Left+finest && next.Right < chart.Blocks[l.block].Right+finest {
			last := &chart.Blocks[l.block]
			last.Last = next.Band
			last.Count = max(last.Count, 1) + 1
			last.Right = max(last.Right, next.Right)
			continue
		}
		l.block = len(chart.Blocks)
		chart.Blocks = append(chart.Blocks, next)
	}
	for len(gaps) > 0 {
		left, count := place(gaps[0].Start), 1
		for merges && count < len(gaps) && place(gaps[count].End) < left+finest {
			count++
		}
		chart.Gaps = append(chart.Gaps, gapBlock{left, place(gaps[count-1].End), d.gapText(gaps[:count])})
		gaps = gaps[count:]
	}
	return chart
}

// placeEdges spreads edges from 0 to 1: to scale, unless that would hide a band.
func placeEdges(edges []band.Edge) (place func(band.Edge) float64, toScale bool) {
	const openSize = 0.15
	slices.SortFunc(edges, band.Edge.Compare)
	edges = slices.CompactFunc(edges, func(a, b band.Edge) bool { return a.Compare(b) == 0 })
	closed := lists.Filter(edges, func(e band.Edge) bool { return e.Open == 0 })
	sizes := make([]float64, len(edges)-1)
	for i := range sizes {
		sizes[i] = openSize
		if edges[i].Open == 0 && edges[i+1].Open == 0 {
			sizes[i] = edges[i+1].At.Sub(edges[i].At).Quo(closed[len(closed)-1].At.Sub(closed[0].At)).Float()
		}
	}
	count := float64(len(sizes))
	toScale = slices.Min(sizes) >= min(0.02, 0.5/count)
	sums := make([]float64, len(edges))
	for i, size := range sizes {
		if !toScale {
			size = 0.3/count + math.Sqrt(size/count)
		}
		sums[i+1] = sums[i] + size
	}
	return func(e band.Edge) float64 {
		at, _ := slices.BinarySearchFunc(edges, e, band.Edge.Compare)
		return position(sums[at] / sums[len(sizes)])
	}, toScale
}

// gapText says which values one gap leaves out, or where several lie.
func (d *drawing) gapText(gaps []band.Gap) string {
	spec := d.rows.Table.Bands
	values := scaleOf(d.rows.Table, spec.From.Type)
	start, end := gaps[0].Start, gaps[len(gaps)-1].End
	// An edge is written as the cells beside it are, wherever a cell could hold it.
	from, to := values.text(start.At), values.text(end.At.Sub(band.Unit(spec)))
	if spec.Exclusive {
		from, to = localText(d.rows.Table, spec.From.Type, start.Value), localText(d.rows.Table, spec.From.Type, end.Value)
	}
	switch {
	case len(gaps) > 1:
		return message.String("{count:grouped} gaps lie here", len(gaps))
	case start.Open != 0:
		return message.String("No band below {to}", localText(d.rows.Table, spec.From.Type, end.Value))
	case end.Open != 0:
		return message.String("No band from {from} up", from)
	case spec.Exclusive:
		return message.String("No band from {from} to just before {to}", from, to)
	case from == to:
		return message.String("No band for {value}", from)
	}
	return message.String("No band from {from} to {to}", from, to)
}
