package check

import (
	"cmp"
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var bands = &Check{
	Codes: []diag.Code{diag.BandsGap, diag.BandsOverlap, diag.BandsOrder}, Phase: Rules, Run: checkBands, meaning: "bands",
}

// edge is where a band starts, or the first value past its end.
type edge struct {
	at exact.Rat
	// open is -1 below every value, 1 above every value, or 0.
	open int
	// value is what the cell holds.
	value schema.Value
}

func (e edge) compare(other edge) int {
	return cmp.Or(cmp.Compare(e.open, other.open), e.at.Cmp(other.at))
}

type band struct {
	row        int
	start, end edge
}

type bandsPass struct {
	groupPass
	spec *schema.Bands
	// faultyEdges holds the edges of the group's faulty bands. A gap that touches one is not reported, as they may cause it.
	faultyEdges []edge
}

func checkBands(pass *Pass) {
	spec := pass.Table.Bands
	series := odds.NewBands(pass.Rows, pass.soundness())
	p := bandsPass{groupPass: groupPass{pass, &series.Grouping}, spec: spec}
	if p.Rows.Len() == 0 && len(spec.Group) == 0 && spec.Covers != nil && !p.Rows.Incomplete {
		span, stored := p.span(p.start(spec.Covers[0]), p.end(spec.Covers[1]))
		p.reportTable(problem.Problem{
			Code: diag.BandsGap, Value: stored,
			Message: message.New("The table has no rows, so no band holds {span}.", span), Hint: message.New("Add the bands."),
		})
	}
	for _, rows := range series.Groups {
		if sound := p.soundBands(rows); len(sound) > 0 {
			p.group(sound)
		}
	}
}

func (p *bandsPass) start(from schema.Value) edge {
	if from.IsNull() {
		return edge{open: -1, value: from}
	}
	return edge{at: p.spec.From.Type.Exact(from), value: from}
}

func (p *bandsPass) end(to schema.Value) edge {
	if to.IsNull() {
		return edge{open: 1, value: to}
	}
	e := edge{at: p.spec.To.Type.Exact(to), value: to}
	if !p.spec.Exclusive {
		e.at = e.at.Add(p.unit())
	}
	return e
}

func (p *bandsPass) ofDates() bool { return p.spec.To.Type.Plain().Kind == schema.KindDate }

// unit is how far a band that includes its `to` reaches past it. Dates are measured in seconds.
func (p *bandsPass) unit() exact.Rat {
	if p.ofDates() {
		return exact.Int(24 * 60 * 60)
	}
	return exact.Int(1)
}

// whole writes an int or a date, of a band that includes its `to`.
func (p *bandsPass) whole(at exact.Rat) figure {
	if seconds, _ := at.Int64(); p.ofDates() {
		return figure{digits: time.Unix(seconds, 0).UTC().Format(time.DateOnly)}
	}
	return figure{digits: at.String()}
}

// soundBands returns those of a group's bands whose ends are sound and in order.
func (p *bandsPass) soundBands(rows []int) []band {
	bands := make([]band, 0, len(rows))
	p.faultyEdges = p.faultyEdges[:0]
	for _, row := range rows {
		b := band{row: row, start: p.start(p.Rows.At(row, p.spec.From))}
		if !p.Sound(p.Rows, row, p.spec.To) {
			p.faultyEdges = append(p.faultyEdges, b.start)
			continue
		}
		b.end = p.end(p.Rows.At(row, p.spec.To))
		if b.start.compare(b.end) < 0 {
			bands = append(bands, b)
		} else {
			p.inverted(b)
			p.faultyEdges = append(p.faultyEdges, b.start, b.end)
		}
	}
	slices.SortFunc(p.faultyEdges, edge.compare)
	return bands
}

func (p *bandsPass) group(bands []band) {
	covers := p.spec.Covers
	if first := bands[0]; covers != nil {
		p.gap(p.start(covers[0]), first.start, first.row, p.spec.From, nil)
	}
	// A band that reaches too far overlaps many, but is reported with the next alone.
	furthest := bands[0]
	for i, b := range bands[1:] {
		if !p.spec.Overlaps && b.start.compare(bands[i].end) < 0 {
			p.overlap(b, bands[i])
		}
		p.gap(furthest.end, b.start, b.row, p.spec.From, &furthest)
		if b.end.compare(furthest.end) > 0 {
			furthest = b
		}
	}
	if covers != nil {
		p.gap(furthest.end, p.end(covers[1]), furthest.row, p.spec.To, nil)
	}
}

func (p *bandsPass) gap(start, end edge, row int, c *schema.Column, before *band) {
	if p.spec.Gaps || start.compare(end) >= 0 || !p.grouping.Whole(row) {
		return
	}
	at, _ := slices.BinarySearchFunc(p.faultyEdges, start, edge.compare)
	if at < len(p.faultyEdges) && p.faultyEdges[at].compare(end) <= 0 {
		return
	}
	span, stored := p.span(start, end)
	found := problem.Problem{Code: diag.BandsGap, Value: stored}
	found.Message = message.New("No band{? of {group}} holds {span}.", p.groupName(row), span)
	switch covers := p.setting(p.spec.Line); {
	case before != nil:
		found.Hint = message.New("Start this band at {from}, end the one before at {to}, or add a band between them.",
			p.first(start), p.last(end))
		if p.spec.Exclusive && p.ofDates() && end.at.Sub(start.at).Cmp(p.unit()) == 0 {
			found.Hint = message.Join(found.Hint, message.New(
				"If `{column}` is a band's last day, set `exclusive: false` at {setting}.", p.spec.To.Name, covers))
		}
		found.Related = []problem.Related{p.related(before.row, p.spec.To, "the band before")}
	case start.open != 0 || end.open != 0:
		found.Hint = message.New("Clear this cell to leave the band open, add a band, or change `covers` at {setting}.", covers)
	case c == p.spec.To:
		found.Hint = message.New("End this band at {to}, add a band, or change `covers` at {setting}.", p.last(end), covers)
	default:
		found.Hint = message.New("Start this band at {from}, add a band, or change `covers` at {setting}.", p.first(start), covers)
	}
	p.reportGroup(row, c, found)
}

func (p *bandsPass) overlap(b, before band) {
	span, stored := p.span(b.start, slices.MinFunc([]edge{b.end, before.end}, edge.compare))
	hint := message.New("Move one of the two, or delete it.")
	if before.start.compare(b.start) < 0 {
		hint = message.New("End the one before at {to}.", p.last(b.start))
		if before.end.compare(b.end) < 0 {
			hint = message.New("Start this band at {from}, or end the one before at {to}.", p.first(before.end), p.last(b.start))
		}
	}
	if !p.spec.Exclusive && b.start.value.Equal(before.end.value) && b.start.open == 0 {
		hint = message.Join(hint, message.New("If `{column}` is never part of its band, set `exclusive: true` at {setting}.",
			p.spec.To.Name, p.setting(p.spec.Line)))
	}
	p.reportGroup(b.row, p.spec.From, problem.Problem{
		Code: diag.BandsOverlap, Value: stored, Hint: hint,
		Message: message.New("Two bands{? of {group}} hold {span}: this one and that of {row}.",
			p.groupName(b.row), span, p.Rows.RowPlace(before.row).From(p.Rows.RowPlace(b.row))),
		Related: []problem.Related{p.related(before.row, p.spec.To, "the band before")},
	})
}

func (p *bandsPass) inverted(b band) {
	group, from, to := p.groupName(b.row), p.Rows.Written(b.row, p.spec.From), p.Rows.Written(b.row, p.spec.To)
	found := problem.Problem{
		Code: diag.BandsOrder, Value: p.first(b.start).stored() + " to " + p.last(b.end).stored(),
		Message: message.New("This band{? of {group}} goes from {from} to {to}, so it ends before it starts.", group, from, to),
		Hint:    message.New("Swap the two, or correct one of them."),
		Related: []problem.Related{p.related(b.row, p.spec.From, "its start")},
	}
	if p.spec.Exclusive && b.start.compare(b.end) == 0 {
		found.Message = message.New("This band{? of {group}} goes from {from} to just before {to}, so it holds nothing.",
			group, from, to)
		found.Hint = message.New("Raise its end, or delete the row.")
	}
	p.reportGroup(b.row, p.spec.To, found)
}

// first returns the `from` of a band that starts at an edge.
func (p *bandsPass) first(e edge) figure {
	from := p.spec.From
	switch {
	case from.Type.IsInteger() || !p.spec.Exclusive:
		return p.whole(e.at)
	case from.Type.IsExact() && p.Rows.Len() > 0:
		return notationOf(from.Type, p.Rows.Written(p.Rows.Len()-1, from)).write(e.at)
	}
	return figure{digits: p.text(from.Type, e.value), inUTC: from.Type.Text(e.value)}
}

// last returns the `to` of a band that ends at an edge.
func (p *bandsPass) last(e edge) figure {
	if p.spec.Exclusive {
		return p.first(e)
	}
	return p.whole(e.at.Sub(p.unit()))
}

// span names the values between two edges, for a message and for a baseline. The stored form must never change.
func (p *bandsPass) span(start, end edge) (shown message.Text, stored string) {
	switch {
	case start.open != 0 && end.open != 0:
		return message.New("any value"), "any value"
	case start.open != 0:
		return message.New("the values below {to}", p.first(end)), "the values below " + p.first(end).stored()
	case end.open != 0:
		return message.New("the values from {from} up", p.first(start)), "the values from " + p.first(start).stored() + " up"
	}
	from, to := p.first(start), p.last(end)
	switch {
	case (p.spec.From.Type.IsInteger() || !p.spec.Exclusive) && end.at.Sub(start.at).Cmp(p.unit()) == 0:
		return message.Verbatim(from.digits), from.digits
	case p.spec.Exclusive:
		stored = "the values from " + from.stored() + " to just before " + to.stored()
		return message.New("the values from {from} to just before {to}", from, to), stored
	}
	return message.New("{from} to {to}", from, to), from.stored() + " to " + to.stored()
}
