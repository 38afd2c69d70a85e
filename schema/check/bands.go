package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var banded = &Check{Codes: []diag.Code{diag.BandsGap, diag.BandsOverlap, diag.BandsOrder}, Phase: Rules, Run: checkBands}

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
	*Pass
	series *odds.Series
	spec   *schema.Bands
	// doubted holds the edges of the group's faulty bands. A gap that touches one may be their doing.
	doubted []edge
}

func checkBands(pass *Pass) {
	spec := pass.Table.Bands
	if spec == nil {
		return
	}
	p := bandsPass{Pass: pass, series: odds.NewBands(pass.Rows, pass.soundness()), spec: spec}
	if p.Rows.Len() == 0 && len(spec.Group) == 0 && spec.Covers != nil && !p.Rows.Incomplete {
		span := p.span(p.start(spec.Covers[0]), p.end(spec.Covers[1]))
		p.reportTable(diag.Diagnostic{Code: diag.BandsGap, Value: span, Message: "The table has no rows, so no band holds " + span + ".", Hint: "Add the bands."})
	}
	for _, rows := range p.series.Groups {
		if bands := p.bands(rows); len(bands) > 0 {
			p.group(bands)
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
		e.at = e.at.Add(exact.Int(1))
	}
	return e
}

// bands returns those of a group's bands whose ends are sound and in order.
func (p *bandsPass) bands(rows []int) []band {
	bands := make([]band, 0, len(rows))
	p.doubted = p.doubted[:0]
	for _, row := range rows {
		b := band{row: row, start: p.start(p.Rows.At(row, p.spec.From))}
		if !p.Sound(p.Rows, row, p.spec.To) {
			p.doubted = append(p.doubted, b.start)
			continue
		}
		if b.end = p.end(p.Rows.At(row, p.spec.To)); b.start.compare(b.end) < 0 {
			bands = append(bands, b)
		} else {
			p.inverted(b)
			p.doubted = append(p.doubted, b.start, b.end)
		}
	}
	slices.SortFunc(p.doubted, edge.compare)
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
		if b.start.compare(bands[i].end) < 0 {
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

func (p *bandsPass) report(row int, c *schema.Column, d diag.Diagnostic) {
	d.Subject = groupSubject(&p.series.Grouping, row)
	p.Report(row, c, d)
}

func (p *bandsPass) gap(start, end edge, row int, c *schema.Column, before *band) {
	if start.compare(end) >= 0 || !p.series.Whole(row) {
		return
	}
	if at, _ := slices.BinarySearchFunc(p.doubted, start, edge.compare); at < len(p.doubted) && p.doubted[at].compare(end) <= 0 {
		return
	}
	span := p.span(start, end)
	d := diag.Diagnostic{Code: diag.BandsGap, Value: span, Message: fmt.Sprintf("No band%s holds %s.", groupPhrase("of", &p.series.Grouping, row), span)}
	fix := "Start this band at " + p.first(start)
	if c == p.spec.To {
		fix = "End this band at " + p.last(end)
	}
	if start.open != 0 || end.open != 0 {
		fix = "Clear this cell to leave the band open"
	}
	if before == nil {
		d.Hint = fmt.Sprintf("%s, add a band, or change `covers` at %s.", fix, p.Build.Spec.Place(p.spec.Line))
	} else {
		d.Hint = fmt.Sprintf("%s, end the one before at %s, or add a band between them.", fix, p.last(end))
		d.Related = []diag.Related{p.related(before.row, p.spec.To, "the band before")}
	}
	p.report(row, c, d)
}

func (p *bandsPass) overlap(b, before band) {
	span := p.span(b.start, slices.MinFunc([]edge{b.end, before.end}, edge.compare))
	other := p.Rows.RowPlace(before.row).From(p.Rows.RowPlace(b.row))
	hint := "Move one of the two, or delete it."
	if before.start.compare(b.start) < 0 {
		hint = fmt.Sprintf("End the one before at %s.", p.last(b.start))
		if before.end.compare(b.end) < 0 {
			hint = fmt.Sprintf("Start this band at %s, or end the one before at %s.", p.first(before.end), p.last(b.start))
		}
	}
	if !p.spec.Exclusive && b.start.value.Equal(before.end.value) && b.start.open == 0 {
		hint += fmt.Sprintf(" If `%s` is never part of its band, set `exclusive: true` at %s.", p.spec.To.Name, p.Build.Spec.Place(p.spec.Line))
	}
	p.report(b.row, p.spec.From, diag.Diagnostic{
		Code: diag.BandsOverlap, Value: span, Hint: hint,
		Message: fmt.Sprintf("Two bands%s hold %s: this one and that of %s.", groupPhrase("of", &p.series.Grouping, b.row), span, other),
		Related: []diag.Related{p.related(before.row, p.spec.To, "the band before")},
	})
}

func (p *bandsPass) inverted(b band) {
	from, to := p.Rows.Written(b.row, p.spec.From), p.Rows.Written(b.row, p.spec.To)
	d := diag.Diagnostic{
		Code: diag.BandsOrder, Value: p.first(b.start) + " to " + p.last(b.end),
		Message: fmt.Sprintf("This band%s goes from %s to %s, so it ends before it starts.", groupPhrase("of", &p.series.Grouping, b.row), from, to),
		Hint:    "Swap the two, or correct one of them.",
		Related: []diag.Related{p.related(b.row, p.spec.From, "its start")},
	}
	if p.spec.Exclusive && b.start.compare(b.end) == 0 {
		d.Message = fmt.Sprintf("This band%s goes from %s to just before %s, so it holds nothing.", groupPhrase("of", &p.series.Grouping, b.row), from, to)
		d.Hint = "Raise its end, or delete the row."
	}
	p.report(b.row, p.spec.To, d)
}
