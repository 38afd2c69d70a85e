package check

import (
	"cmp"
	"fmt"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var obtainable = &Check{Codes: []diag.Code{diag.Unobtainable}, Phase: Whole, Run: checkWonFrom}

type sharedOdds struct{}

// wholeOdds returns the odds that the checks of the Whole phase share.
func wholeOdds(p *Pass) *odds.Odds {
	return memo(p, sharedOdds{}, func() *odds.Odds { return odds.New(p.Build, p.Sound) })
}

// demandPass checks one demand on one column.
type demandPass struct {
	*Pass
	suggester
	demand *schema.WonFrom
	pool   *odds.NamedPool
	unless func(row int) (bool, error)
	// spared is what the condition said of the row last judged.
	judged int
	spared bool
	// shared is the source of every row, unless each names its own.
	shared *prizeSource
	// sources holds what has been worked out, by the text of the row's cell that names the groups.
	sources map[string]*prizeSource
}

// prizeSource is the groups that must give a value. It has no prizes if one of them is in doubt.
type prizeSource struct {
	names  []string
	prizes *odds.Prizes
}

func checkWonFrom(pass *Pass) {
	passes := map[*schema.WonFrom]*demandPass{}
	// A demand is prepared even if no row has a value for it, so that a wrong group never goes unseen.
	demanded := func(c *schema.Column, t *schema.Type) bool {
		for _, demand := range c.WonFrom {
			if passes[demand] == nil {
				passes[demand] = newDemandPass(pass, demand)
			}
		}
		return len(c.WonFrom) > 0 && t.IsScalar()
	}
	for _, column := range pass.Table.Columns {
		pass.Rows.Walk(column, demanded, func(part schema.Part) {
			ref := part.Type.Ref
			tagSound := part.Column != column || ref == nil || ref.By == nil || pass.Sound(pass.Rows, part.Row, ref.By)
			if part.Value.IsSet() && tagSound && pass.Sound(pass.Rows, part.Row, column) {
				for _, demand := range part.Column.WonFrom {
					passes[demand].value(column, part)
				}
			}
		})
	}
}

func newDemandPass(pass *Pass, demand *schema.WonFrom) *demandPass {
	p := &demandPass{Pass: pass, demand: demand, pool: wholeOdds(pass).Pool(demand.Table), sources: map[string]*prizeSource{}, judged: -1}
	if demand.Unless != nil {
		p.unless = demand.Unless.Bind(p.Build, p.Sound)
	}
	if in := demand.GroupIn; in == nil || in.Table != nil {
		// A struct's field may be in several tables.
		p.shared = memo(pass, demand, p.sharedSource)
	}
	return p
}

func (p *demandPass) value(column *schema.Column, part schema.Part) {
	if p.judged != part.Row {
		p.judged, p.spared = part.Row, p.spares(part)
	}
	if p.spared {
		return
	}
	source := p.shared
	if source == nil {
		source = p.rowSource(part.Row)
	}
	if source.prizes != nil && !source.prizes.Has(part) {
		p.unobtainable(column, part, source.names)
	}
}

// spares reports whether the demand's condition leaves a row out.
func (p *demandPass) spares(part schema.Part) bool {
	if p.unless == nil {
		return false
	}
	spared, err := p.unless(part.Row)
	if err != nil {
		p.Report(part.Row, nil, diag.Diagnostic{
			Code: diag.Assert, Value: "when: " + part.Column.Name,
			Message: fmt.Sprintf("The `when` of the `wonFrom` at %s cannot be evaluated on this row: %v.", p.Build.Spec.Place(p.demand.Line), err),
			Hint:    "Correct the row, or have the condition allow for it.",
		})
	}
	return spared || err != nil
}

func (p *demandPass) unobtainable(column *schema.Column, part schema.Part, groups []string) {
	name, from := words.Quote(part.Type.Text(part.Value)), p.demand.Table.Name
	if ref := part.Type.Ref; ref != nil && ref.By != nil {
		name = ref.By.Type.Text(part.By) + " " + name
	}
	if label := wholeOdds(p.Pass).Label(p.Rows, part); label != "" {
		name += " (" + label + ")"
	}
	if len(groups) > 0 {
		quoted := make([]string, len(groups))
		for i, group := range groups {
			quoted[i] = words.Quote(group)
		}
		from = words.Or(quoted) + " in " + from
	}
	hint := fmt.Sprintf("Correct it, or add it to %s with a weight and a count above 0. The demand is at %s.",
		sheetName(p.pool.Rows), p.Build.Spec.Place(p.demand.Line))
	p.ReportPart(column, part, diag.Diagnostic{
		Code: diag.Unobtainable, Hint: cmp.Or(p.demand.Message, hint),
		Message: fmt.Sprintf("%s in column %s can never be won from %s.", name, column.Header(), from),
	})
}
