package check

import (
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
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
	// exempt is what the condition said of lastRow, so that it is tested once for all of a row's values.
	lastRow int
	exempt  bool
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
	pool := wholeOdds(pass).Pool(demand.Table)
	p := &demandPass{Pass: pass, demand: demand, pool: pool, sources: map[string]*prizeSource{}, lastRow: -1}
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
	if p.lastRow != part.Row {
		p.lastRow, p.exempt = part.Row, p.exempts(part)
	}
	if p.exempt {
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

// exempts reports whether the demand's condition leaves a row out.
func (p *demandPass) exempts(part schema.Part) bool {
	if p.unless == nil {
		return false
	}
	exempt, err := p.unless(part.Row)
	if err != nil {
		p.report(part.Row, nil, problem.Problem{
			Code: diag.Assert, Value: "when: " + part.Column.Name,
			Message: message.New("The `when` of the `wonFrom` at {setting} cannot be evaluated on this row: {cause}.",
				p.setting(p.demand.Line), err),
			Hint: message.New("Correct the row, or have the condition allow for it."),
		})
	}
	return exempt || err != nil
}

func (p *demandPass) unobtainable(column *schema.Column, part schema.Part, groups []string) {
	var tag string
	if ref := part.Type.Ref; ref != nil && ref.By != nil {
		tag = ref.By.Type.Text(part.By)
	}
	hint := message.Verbatim(p.demand.Message)
	if hint.IsZero() {
		hint = message.New("Correct it, or add it to {sheet} with a weight and a count above 0. The demand is at {setting}.",
			sheetName(p.pool.Rows), p.setting(p.demand.Line))
	}
	p.reportPart(column, part, problem.Problem{
		Code: diag.Unobtainable, Hint: hint,
		Message: message.New("{?{tag} }{value:quoted}{? ({label})} in column {column} can never be won from {?{groups:quoted:or} in }{table}.",
			tag, part.Type.Text(part.Value), wholeOdds(p.Pass).Label(p.Rows, part), column.Header(), groups, p.demand.Table.Name),
	})
}

// typedName is the name of a group, and where it was typed.
type typedName struct {
	text  string
	place diag.Place
}

// sharedSource finds the groups of a demand that names the same ones for every row.
func (p *demandPass) sharedSource() *prizeSource {
	names := lists.Map(p.demand.Groups, func(text string) typedName { return typedName{text, p.setting(p.demand.Line)} })
	if in := p.demand.GroupIn; in != nil {
		rows := p.Build.Rows(in.Table)
		for row := range rows.Len() {
			if !p.Sound(rows, row, in.Column) {
				return &prizeSource{}
			}
			names = append(names, namesIn(rows, row, in.Column)...)
		}
		if rows.Incomplete {
			return &prizeSource{}
		}
	} else if names == nil {
		all := lists.UpTo(len(p.pool.Groups))
		return p.source(nil, all, !p.pool.Rows.Incomplete && len(p.pool.Strays) == 0)
	}
	return p.namedSource(names)
}

// rowSource finds the groups that a row names for itself. A blank names none, and demands nothing.
func (p *demandPass) rowSource(row int) *prizeSource {
	column := p.demand.GroupIn.Column
	names := namesIn(p.Rows, row, column)
	if len(names) == 0 || !p.Sound(p.Rows, row, column) {
		return &prizeSource{}
	}
	text := column.Type.Text(p.Rows.At(row, column))
	if p.sources[text] == nil {
		p.sources[text] = p.namedSource(names)
	}
	return p.sources[text]
}

// namesIn returns a cell's value, or its list's elements, without the nulls.
func namesIn(rows *schema.Rows, row int, column *schema.Column) (names []typedName) {
	add := func(t *schema.Type, value schema.Value) {
		if value.IsSet() {
			names = append(names, typedName{t.Text(value), rows.PartPlace(row, column, value)})
		}
	}
	if value := rows.At(row, column); column.Type.Kind == schema.KindList {
		for i := range value.Len() {
			add(column.Type.Elem, value.Part(i))
		}
	} else {
		add(column.Type, value)
	}
	return names
}

func (p *demandPass) namedSource(names []typedName) *prizeSource {
	var texts []string
	var groups []int
	seen, known := map[string]bool{}, true
	for _, name := range names {
		if seen[name.text] {
			continue
		}
		seen[name.text] = true
		group, found := p.pool.GroupNamed(name.text)
		if !found && !p.pool.MayLack(name.text) {
			p.noSuchGroup(name)
		}
		texts, groups = append(texts, name.text), append(groups, group)
		known = known && found
	}
	return p.source(texts, groups, known)
}

func (p *demandPass) source(names []string, groups []int, known bool) *prizeSource {
	if known {
		if prizes := p.pool.Prizes(groups); prizes.Known {
			return &prizeSource{names, prizes}
		}
	}
	return &prizeSource{}
}

func (p *demandPass) noSuchGroup(name typedName) {
	table := p.demand.Table
	nearest := p.didYouMean(name.text, func() []string { return wholeOdds(p.Pass).Groups(table) })
	p.report(0, nil, problem.Problem{
		Code: diag.Ref, Place: name.place, Table: table.Name, Subject: table.Name, Value: name.text,
		Message: message.New("{name:quoted} is not a group of {table}, so nothing can be won from it.", name.text, table.Name),
		Hint:    message.Join(nearest, message.New("Name a group that has rows in {sheet}.", sheetName(p.pool.Rows))),
	})
}
