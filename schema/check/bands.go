package check

import (
	"cmp"
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/internal/band"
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

type bandsPass struct {
	groupPass
	spec *schema.Bands
}

func checkBands(pass *Pass) {
	spec := pass.Table.Bands
	series := odds.NewBands(pass.Rows, pass.soundness())
	p := bandsPass{groupPass: groupPass{pass, &series.Grouping}, spec: spec}
	if p.Rows.Len() == 0 && len(spec.Group) == 0 && spec.Covers != nil && !p.Rows.Incomplete {
		span, stored := p.span(band.Start(spec, spec.Covers[0]), band.End(spec, spec.Covers[1]))
		p.reportTable(problem.Problem{
			Code: diag.BandsGap, Value: stored,
			Message: message.New("The table has no rows, so no band holds {span}.", span), Hint: message.New("Add the bands."),
		})
	}
	for _, rows := range series.Groups {
		p.group(band.NewLine(p.Rows, rows, p.Sound))
	}
}

func (p *bandsPass) ofDates() bool { return p.spec.To.Type.Plain().Kind == schema.KindDate }

// whole writes an int or a date, of a band that includes its `to`.
func (p *bandsPass) whole(at exact.Rat) figure {
	if seconds, _ := at.Int64(); p.ofDates() {
		return figure{digits: time.Unix(seconds, 0).UTC().Format(time.DateOnly)}
	}
	return figure{digits: at.String()}
}

func (p *bandsPass) group(line *band.Line) {
	for _, b := range line.Inverted {
		p.inverted(b)
	}
	// A band that reaches too far overlaps many, but is reported with the next alone.
	for i := 1; i < len(line.Bands) && !p.spec.Overlaps; i++ {
		if b, before := line.Bands[i], line.Bands[i-1]; b.Start.Compare(before.End) < 0 {
			p.overlap(b, before)
		}
	}
	if gaps := line.Gaps(); len(gaps) > 0 && p.grouping.Whole(line.Bands[0].Row) {
		for _, gap := range gaps {
			p.gap(gap)
		}
	}
}

func (p *bandsPass) gap(gap band.Gap) {
	start, end := gap.Start, gap.End
	row, c := cmp.Or(gap.After, gap.Before).Row, p.spec.From
	if gap.After == nil {
		c = p.spec.To
	}
	span, stored := p.span(start, end)
	found := problem.Problem{Code: diag.BandsGap, Value: stored}
	found.Message = message.New("No band{? of {group}} holds {span}.", p.groupName(row), span)
	switch covers := p.setting(p.spec.Line); {
	case gap.Before != nil && gap.After != nil:
		found.Hint = message.New("Start this band at {from}, end the one before at {to}, or add a band between them.",
			p.first(start), p.last(end))
		if p.spec.Exclusive && p.ofDates() && end.At.Sub(start.At).Cmp(band.Unit(p.spec)) == 0 {
			found.Hint = message.Join(found.Hint, message.New(
				"If `{column}` is a band's last day, set `exclusive: false` at {setting}.", p.spec.To.Name, covers))
		}
		found.Related = []problem.Related{p.related(gap.Before.Row, p.spec.To, "the band before")}
	case start.Open != 0 || end.Open != 0:
		found.Hint = message.New("Clear this cell to leave the band open, add a band, or change `covers` at {setting}.", covers)
	case c == p.spec.To:
		found.Hint = message.New("End this band at {to}, add a band, or change `covers` at {setting}.", p.last(end), covers)
	default:
		found.Hint = message.New("Start this band at {from}, add a band, or change `covers` at {setting}.", p.first(start), covers)
	}
	p.reportGroup(row, c, found)
}

func (p *bandsPass) overlap(b, before band.Band) {
	span, stored := p.span(b.Start, slices.MinFunc([]band.Edge{b.End, before.End}, band.Edge.Compare))
	hint := message.New("Move one of the two, or delete it.")
	if before.Start.Compare(b.Start) < 0 {
		hint = message.New("End the one before at {to}.", p.last(b.Start))
		if before.End.Compare(b.End) < 0 {
			hint = message.New("Start this band at {from}, or end the one before at {to}.", p.first(before.End), p.last(b.Start))
		}
	}
	if !p.spec.Exclusive && b.Start.Value.Equal(before.End.Value) && b.Start.Open == 0 {
		hint = message.Join(hint, message.New("If `{column}` is never part of its band, set `exclusive: true` at {setting}.",
			p.spec.To.Name, p.setting(p.spec.Line)))
	}
	p.reportGroup(b.Row, p.spec.From, problem.Problem{
		Code: diag.BandsOverlap, Value: stored, Hint: hint,
		Message: message.New("Two bands{? of {group}} hold {span}: this one and that of {row}.",
			p.groupName(b.Row), span, p.Rows.RowPlace(before.Row).From(p.Rows.RowPlace(b.Row))),
		Related: []problem.Related{p.related(before.Row, p.spec.To, "the band before")},
	})
}

func (p *bandsPass) inverted(b band.Band) {
	group, from, to := p.groupName(b.Row), p.Rows.Written(b.Row, p.spec.From), p.Rows.Written(b.Row, p.spec.To)
	found := problem.Problem{
		Code: diag.BandsOrder, Value: p.first(b.Start).stored() + " to " + p.last(b.End).stored(),
		Message: message.New("This band{? of {group}} goes from {from} to {to}, so it ends before it starts.", group, from, to),
		Hint:    message.New("Swap the two, or correct one of them."),
		Related: []problem.Related{p.related(b.Row, p.spec.From, "its start")},
	}
	if p.spec.Exclusive && b.Start.Compare(b.End) == 0 {
		found.Message = message.New("This band{? of {group}} goes from {from} to just before {to}, so it holds nothing.",
			group, from, to)
		found.Hint = message.New("Raise its end, or delete the row.")
	}
	p.reportGroup(b.Row, p.spec.To, found)
}

// first returns the `from` of a band that starts at an edge.
func (p *bandsPass) first(e band.Edge) figure {
	from := p.spec.From
	switch {
	case from.Type.IsInteger() || !p.spec.Exclusive:
		return p.whole(e.At)
	case from.Type.IsExact() && p.Rows.Len() > 0:
		return notationOf(from.Type, p.Rows.Written(p.Rows.Len()-1, from)).write(e.At)
	}
	return figure{digits: p.text(from.Type, e.Value), inUTC: from.Type.Text(e.Value)}
}

// last returns the `to` of a band that ends at an edge.
func (p *bandsPass) last(e band.Edge) figure {
	if p.spec.Exclusive {
		return p.first(e)
	}
	return p.whole(e.At.Sub(band.Unit(p.spec)))
}

// span names the values between two edges, for a message and for a baseline. The stored form must never change.
func (p *bandsPass) span(start, end band.Edge) (shown message.Text, stored string) {
	switch {
	case start.Open != 0 && end.Open != 0:
		return message.New("any value"), "any value"
	case start.Open != 0:
		return message.New("the values below {to}", p.first(end)), "the values below " + p.first(end).stored()
	case end.Open != 0:
		return message.New("the values from {from} up", p.first(start)), "the values from " + p.first(start).stored() + " up"
	}
	from, to := p.first(start), p.last(end)
	switch {
	case (p.spec.From.Type.IsInteger() || !p.spec.Exclusive) && end.At.Sub(start.At).Cmp(band.Unit(p.spec)) == 0:
		return message.Verbatim(from.digits), from.digits
	case p.spec.Exclusive:
		stored = "the values from " + from.stored() + " to just before " + to.stored()
		return message.New("the values from {from} to just before {to}", from, to), stored
	}
	return message.New("{from} to {to}", from, to), from.stored() + " to " + to.stored()
}
