package odds

import "github.com/rulesheet/rulesheet/schema"

// Prizes is what some groups of a pool can give, at any chance above 0.
type Prizes struct {
	// Known is false if a fault in the pool leaves that in doubt.
	Known bool

	odds *Odds
	// won holds each value won, under its own column and each column that it refers to.
	won map[prize]bool
	// names holds the outcomes' names.
	names map[string]bool
	// referred holds the columns that the pool's outcomes can refer to.
	referred map[*schema.Column]bool
	opened   map[opened]bool
}

// prize is a value of a column; or, with no column, of a tagged ref whose tag points at nothing.
type prize struct {
	column    *schema.Column
	tag, text string
}

type opened struct {
	table *schema.Table
	group int
}

// Prizes finds what can be won from some of the pool's groups. An outcome that
// refers to a group of another table's pool also gives what that group can.
func (p *NamedPool) Prizes(groups []int) *Prizes {
	prizes := &Prizes{
		Known: true, odds: p.odds, won: map[prize]bool{}, names: map[string]bool{},
		referred: map[*schema.Column]bool{}, opened: map[opened]bool{},
	}
	for _, column := range p.Spec.Outcome {
		if column.Type.Kind == schema.KindRef {
			for _, target := range column.Type.Ref.AllTargets() {
				prizes.referred[target.Column] = true
			}
		}
	}
	prizes.open(p, groups, true)
	return prizes
}

func (s *Prizes) open(p *NamedPool, groups []int, first bool) {
	settled := p.Reached(groups, func(draw *Draw, e *Entry) {
		if e.Kind != Win || e.Faults != 0 || !draw.Live(e) {
			return
		}
		if first {
			s.names[p.OutcomeOf(e).Name] = true
		}
		for _, column := range p.Spec.Outcome {
			tag, _ := p.field(e, tagOf(column))
			own := schema.RefTarget{Table: p.Rows.Table, Column: column}
			s.identify(own, column.Type, p.Field(e, column), tag, func(t prize, in *schema.Table) {
				s.won[t] = true
				if in != nil && in != p.Rows.Table {
					s.follow(in, t)
				}
			})
		}
	})
	s.Known = s.Known && settled
}

// follow opens the group that a prize names, if its table has a pool that is grouped by its column.
func (s *Prizes) follow(table *schema.Table, t prize) {
	if table.Pool == nil {
		return
	}
	p := s.odds.Pool(table)
	if len(p.By) != 1 || p.By[0] != t.column {
		return
	}
	if group, found := p.GroupNamed(t.text); !found {
		s.Known = s.Known && !p.MayLack(t.text)
	} else if !s.opened[opened{table, group}] {
		s.opened[opened{table, group}] = true
		s.open(p, []int{group}, false)
	}
}

// identify visits a value as a prize of its own column, and of each column that it refers to, however indirectly.
func (s *Prizes) identify(own schema.RefTarget, t *schema.Type, value, tag schema.Value, visit func(prize, *schema.Table)) {
	if !value.IsSet() {
		return
	}
	text := t.Text(value)
	visit(prize{column: own.Column, text: text}, own.Table)
	if t.Kind != schema.KindRef {
		return
	}
	targets := t.Ref.TargetsFor(tag)
	if len(targets) == 0 {
		visit(prize{tag: t.Ref.By.Type.Text(tag), text: text}, nil)
	}
	for _, target := range targets {
		rows := s.odds.build.Rows(target.Table)
		if row, found := rows.Column(target.Column).Index().Find(value); found {
			by, _ := cells{rows: rows}.at(row, tagOf(target.Column))
			s.identify(target, target.Column.Type, value, by, visit)
		}
	}
}

// Has reports whether a value is among the prizes. It compares the rows that the
// value and the outcomes refer to, and their texts only where one side is no ref.
func (s *Prizes) Has(part schema.Part) bool {
	own, won := schema.RefTarget{Column: part.Column}, false
	s.identify(own, part.Type, part.Value, part.By, func(t prize, _ *schema.Table) { won = won || s.won[t] })
	byText := len(s.referred) == 0 || part.Type.Kind != schema.KindRef && !s.referred[part.Column]
	return won || byText && s.names[part.Type.Text(part.Value)]
}
