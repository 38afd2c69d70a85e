package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/words"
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
	// sources holds what has been worked out, by the text of the row's cell that names the groups.
	sources map[string]*prizeSource
}

// prizeSource is the groups that must give a value. It has no prizes if one of them is in doubt.
type prizeSource struct {
	names  []string
	prizes *odds.Prizes
}

func checkWonFrom(pass *Pass) {
	for _, column := range pass.Table.Columns {
		for _, demand := range column.WonFrom {
			p := demandPass{Pass: pass, demand: demand, pool: wholeOdds(pass).Pool(demand.Table), sources: map[string]*prizeSource{}}
			p.column(column)
		}
	}
}

func (p *demandPass) column(column *schema.Column) {
	spared := func(int) (bool, error) { return false, nil }
	if p.demand.Unless != nil {
		spared = p.demand.Unless.Bind(p.Build, p.Sound)
	}
	var shared *prizeSource
	if in := p.demand.GroupIn; in == nil || in.Table != nil {
		shared = p.sharedSource()
	}
	for row := range p.Rows.Len() {
		values := scalars(p.Rows, row, column)
		if len(values) == 0 || !p.Sound(p.Rows, row, column) {
			continue
		}
		skip, err := spared(row)
		if err != nil {
			p.Report(row, nil, diag.Diagnostic{
				Code: diag.Assert, Value: "when: " + column.Name,
				Message: fmt.Sprintf("The `when` of the `wonFrom` at %s cannot be evaluated on this row: %v.", p.Build.Spec.Place(p.demand.Line), err),
				Hint:    "Correct the row, or have the condition allow for it.",
			})
		}
		if skip || err != nil {
			continue
		}
		source := shared
		if source == nil {
			source = p.rowSource(row)
		}
		p.values(row, column, values, source)
	}
}

// scalars returns a cell's value, or its list's elements, without the nulls.
func scalars(rows *schema.Rows, row int, column *schema.Column) []schema.Value {
	value := rows.At(row, column)
	list := []schema.Value{value}
	if column.Type.Kind == schema.KindList {
		list = make([]schema.Value, value.Len())
		for i := range list {
			list[i] = value.Part(i)
		}
	}
	return slices.DeleteFunc(list, func(v schema.Value) bool { return !v.IsSet() })
}

func elementType(t *schema.Type) *schema.Type {
	if t.Kind == schema.KindList {
		return t.Elem
	}
	return t
}

func (p *demandPass) values(row int, column *schema.Column, values []schema.Value, source *prizeSource) {
	part := schema.Part{Row: row, Column: column, Type: elementType(column.Type)}
	if ref := part.Type.Ref; ref != nil && ref.By != nil {
		if part.By = p.Rows.At(row, ref.By); !p.Sound(p.Rows, row, ref.By) {
			return
		}
	}
	for _, part.Value = range values {
		if source.prizes != nil && !source.prizes.Has(part) {
			p.unobtainable(part, source.names)
		}
	}
}

func (p *demandPass) unobtainable(part schema.Part, groups []string) {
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
	p.ReportPart(part.Column, part, diag.Diagnostic{
		Code:    diag.Unobtainable,
		Message: fmt.Sprintf("%s in column %s can never be won from %s.", name, part.Column.Header(), from),
		Hint: fmt.Sprintf("Correct it, or add it to %s with a weight and a count above 0. The demand is at %s.",
			sheetName(p.pool.Rows), p.Build.Spec.Place(p.demand.Line)),
	})
}
