package check

import (
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// notation writes sums and differences the way that a column writes its figures.
type notation struct {
	kind schema.Kind
	// per is what 1 is written as, before the sign.
	per      int64
	sign     string
	fraction bool
	// grouped puts commas between thousands; decimalComma puts one for the point.
	grouped, decimalComma bool
}

var (
	groupedNumber = lazy.Regexp(`^\D*[1-9]\d{0,2}(,\d{3})+(\.\d+)?\D*$`)
	commaDecimal  = lazy.Regexp(`^\D*\d+,\d+\D*$`)
)

// notationOf goes by some of a column's cells.
func notationOf(t *schema.Type, written ...string) notation {
	n := unitOf(t, written)
	// "1,250" could be either, and gives way to a cell such as "0,5".
	n.decimalComma = slices.ContainsFunc(written, func(text string) bool {
		return commaDecimal().MatchString(text) && !groupedNumber().MatchString(text)
	})
	n.grouped = !n.decimalComma && slices.ContainsFunc(written, groupedNumber().MatchString)
	return n
}

// unitOf goes by the first of the cells that shows a unit.
func unitOf(t *schema.Type, written []string) notation {
	n := notation{kind: t.Plain().Kind, per: 1}
	if !t.IsExact() && n.kind != schema.KindFloat {
		return n
	}
	for _, text := range written {
		switch {
		case strings.ContainsAny(text, "%％"):
			return notation{per: 100, sign: "%"}
		case strings.Contains(text, "‰"):
			return notation{per: 1000, sign: "‰"}
		case strings.ContainsAny(text, "/／"):
			return notation{per: 1, fraction: true}
		case t.Scale > 0 && strings.ContainsAny(text, "123456789"):
			return notation{per: t.Scale}
		}
	}
	if n.kind == schema.KindChance {
		return notation{per: 100, sign: "%"}
	}
	return n
}

// maxFigure is the longest figure that a message gives exactly.
const maxFigure = 48

func (n notation) write(figure exact.Rat) string {
	switch n.kind {
	case schema.KindDate:
		days, _ := figure.Quo(exact.Int(24 * 60 * 60)).Int64()
		return words.Count(int(days), "day")
	case schema.KindDuration, schema.KindDateTime:
		if nanoseconds, fits := figure.Mul(exact.Int(int64(time.Second))).Int64(); fits {
			return (&schema.Type{Kind: schema.KindDuration}).Text(schema.IntValue(nanoseconds))
		}
		return words.Grouped(figure.Text()) + " seconds"
	default:
	}
	scaled := figure.Mul(exact.Int(n.per))
	text, ends := scaled.Decimal()
	if n.grouped {
		text = words.Grouped(text)
	} else if n.decimalComma {
		text = strings.Replace(text, ".", ",", 1)
	}
	if text += n.sign; n.fraction || !ends {
		text = figure.String()
	}
	if len(text) > maxFigure {
		return "about " + odds.RoundedTo(scaled, 12) + n.sign
	}
	return text
}

// groupPhrase returns ` of "gold_box"` for the preposition "of", or nothing where the table is one group.
func groupPhrase(preposition string, g *odds.Grouping, row int) string {
	if len(g.By) == 0 {
		return ""
	}
	return " " + preposition + " " + words.Quote(g.Name(row))
}

// groupSubject names a group for baselines. Where the table is one group, that is the table.
func groupSubject(g *odds.Grouping, row int) string {
	if name := g.Name(row); name != "" {
		return name
	}
	return g.Rows.Table.Name
}

// cellRange names some cells for a reader who is at the first: "D14:D16", or "D14, D20 and D31".
func cellRange(places []diag.Place) string {
	first, last := places[0], places[len(places)-1]
	names, block := make([]string, 0, len(places)), true
	for i, place := range places {
		if i == 0 || place != places[i-1] {
			names = append(names, place.From(first))
		}
		block = block && place.File == first.File && place.Sheet == first.Sheet && place.Col == first.Col && place.Row == first.Row+i
	}
	if block && len(places) > 1 && first.Col > 0 {
		return first.Cell() + ":" + last.Cell()
	}
	return words.Or(names)
}

// related returns a cell of the pass's table as a related place.
func (p *Pass) related(row int, c *schema.Column, message string) diag.Related {
	return diag.Related{Message: message, Place: p.Rows.Place(row, c)}
}

// cellFrom names one cell of the pass's table for a reader who is at the same column of another row.
func (p *Pass) cellFrom(row int, c *schema.Column, reader int) string {
	return p.Rows.Place(row, c).From(p.Rows.Place(reader, c))
}

// soundness is Sound for a model of the pass's table. Nil, where that is clean, lets the model take short cuts.
func (p *Pass) soundness() odds.Sound {
	if p.Clean(p.Rows) {
		return nil
	}
	return p.Sound
}

// reportTable adds a diagnostic about a table that has no rows, at its header.
func (p *Pass) reportTable(d diag.Diagnostic) {
	d.Subject, d.Place = p.Table.Name, p.Build.Spec.Place(p.Table.Line)
	if grids := p.Rows.Grids(); len(grids) > 0 {
		d.Place = diag.Place{File: grids[0].File, Sheet: grids[0].Sheet.Name, Row: grids[0].HeaderRow}
	}
	p.Report(0, nil, d)
}
