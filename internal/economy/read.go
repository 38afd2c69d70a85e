package economy

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// reader makes exchanges of rows.
type reader struct {
	*Economy
	sound odds.Sound
	boxes map[odds.Box]opening
	// fixed holds nil for a name that is not found.
	fixed map[schema.FixedThing]*fixedThing

	// rows and row are what is being read. It is no exchange if it is blank, and may be any if it is faulty.
	rows          *schema.Rows
	row           int
	blank, faulty bool
}

func (r *reader) readTable(rows *schema.Rows, spec *schema.Exchange) {
	r.rows, r.doubtful = rows, r.doubtful || rows.Incomplete
	// A fixed thing is looked for even if no row needs it, so that a wrong name never goes unseen.
	for i, part := range slices.Concat(spec.Pay, spec.Get) {
		if part.Thing == nil {
			r.checkFixed(part.Fixed, i < len(spec.Pay))
		}
	}
	unless := r.condition(spec)
	ownKey := len(spec.Pay) == 1 && slices.Equal(rows.Table.Key, []*schema.Column{spec.Pay[0].Thing})
	for r.row = range rows.Len() {
		r.blank, r.faulty = false, false
		if unless() {
			r.doubtful = r.doubtful || r.faulty
			continue
		}
		x := &Exchange{Rows: rows, Row: r.row, Pay: r.parts(spec.Pay, true), Get: r.parts(spec.Get, false), OwnKey: ownKey}
		x.Limited = spec.Limit != nil && r.limited(spec.Limit)
		switch {
		case r.blank:
		case r.faulty:
			r.doubtful = true
		case x.Get != nil:
			r.Exchanges = append(r.Exchanges, x)
		}
	}
}

// limited reports whether a limit is filled in. Sheets write -1 for none, which must not take the row out of the proof.
func (r *reader) limited(c *schema.Column) bool {
	limit, isCount := r.cell(c).Value, c.Type.IsExact() && c.Type.Kind != schema.KindRef
	if isCount && limit.IsSet() && r.isSound(r.rows, r.row, c) && c.Type.Exact(limit).Sign() < 0 {
		written := c.Type.Text(limit)
		r.fail(c, problem.Problem{
			Code:    diag.ExchangePart,
			Message: message.New("The {column} of this exchange is {limit}, but a limit cannot be below 0.", c.Name, written),
			Hint:    message.New("If it means that there is no limit, leave it blank, or give the column `none: {limit}`.", written),
		})
	}
	return limit.IsSet()
}

// condition returns what tells whether `when` leaves the row out, or may.
func (r *reader) condition(spec *schema.Exchange) func() bool {
	if spec.Unless == nil {
		return func() bool { return false }
	}
	// The rule holds wherever it meets a cell that is not sound.
	unless := spec.Unless.Bind(r.build, func(rows *schema.Rows, row int, c *schema.Column) bool {
		sound := r.isSound(rows, row, c)
		r.faulty = r.faulty || !sound
		return sound
	})
	return func() bool {
		for _, c := range spec.Unless.Columns() {
			r.cell(c)
		}
		exempt, err := unless(r.row)
		if err != nil {
			r.fail(nil, problem.Problem{
				Code: diag.Assert, Value: "when: exchange", Essential: true,
				Message: message.New("The `when` of the `exchange` at {setting} cannot be evaluated on this row: {cause}.",
					r.build.Spec.Place(spec.Line), err),
				Hint: message.New("Correct the row, or have the condition allow for it."),
			})
		}
		return exempt || err != nil
	}
}

func (r *reader) isSound(rows *schema.Rows, row int, c *schema.Column) bool {
	return !rows.At(row, c).IsBad() && (r.sound == nil || r.sound(rows, row, c))
}

// cell returns a cell of the row. One that is not sound makes the row faulty.
func (r *reader) cell(c *schema.Column) schema.Part {
	by := c.Type.Tag()
	r.faulty = r.faulty || !r.isSound(r.rows, r.row, c) || by != nil && !r.isSound(r.rows, r.row, by)
	return r.rows.Part(r.row, c)
}

func (r *reader) fail(c *schema.Column, found problem.Problem) {
	r.faulty = true
	r.Faults = append(r.Faults, Fault{r.rows, r.row, c, found})
}

func (r *reader) parts(specs []schema.ExchangePart, paid bool) (parts []Part) {
	for _, spec := range specs {
		if spec.Each == nil {
			parts = r.appendParts(parts, spec, paid, r.cell)
			continue
		}
		whole := r.cell(spec.Each).Value
		records := []schema.Value{whole}
		if spec.Each.Type.Kind == schema.KindList {
			records = piecesOf(whole)
		}
		for _, record := range lists.Filter(records, schema.Value.IsSet) {
			parts = r.appendParts(parts, spec, paid, func(field *schema.Column) schema.Part {
				part := schema.Part{Row: r.row, Column: field, Type: field.Type, Value: record.Part(field.Index)}
				if by := field.Type.Tag(); by != nil {
					part.By = record.Part(by.Index)
				}
				return part
			})
		}
	}
	return parts
}

func piecesOf(whole schema.Value) []schema.Value {
	pieces := make([]schema.Value, whole.Len())
	for i := range pieces {
		pieces[i] = whole.Part(i)
	}
	return pieces
}

// appendParts reads what one declaration says of the row, or of one struct in it.
func (r *reader) appendParts(parts []Part, spec schema.ExchangePart, paid bool, at func(*schema.Column) schema.Part) []Part {
	cellOf := func(part schema.Part) Cell {
		if spec.Each != nil {
			return Cell{spec.Each, part.Value}
		}
		return Cell{part.Column, part.Value}
	}
	add := func(thing odds.Thing, box odds.Box, cell Cell, counts ...schema.Part) {
		p := Part{Thing: r.number(thing), Count: spec.Number, Box: box, ThingCell: cell}
		if spec.Count != nil {
			counts = append(counts, at(spec.Count))
		}
		for _, count := range counts {
			p.CountCell = cellOf(count)
			p.Count = p.Count.Mul(r.count(count, p.CountCell))
		}
		if p.Count.Sign() > 0 && r.open(&p, paid) {
			parts = append(parts, p)
		}
	}
	if spec.Thing == nil {
		if fixed := r.fixed[spec.Fixed]; fixed == nil {
			r.faulty = true
		} else if paid {
			add(fixed.thing, odds.Box{}, Cell{})
		} else {
			add(fixed.thing, fixed.box, Cell{})
		}
		return parts
	}
	eachThing(at(spec.Thing), func(part schema.Part, counts ...schema.Part) {
		thing, box := r.odds.Identify(part)
		if own := (schema.RefTarget{Table: r.rows.Table, Column: part.Column}); !paid && own.IsKey() && own.NamesGroups() {
			box = odds.Box{Table: own.Table, Group: part.Type.Text(part.Value)}
		}
		add(thing, box, cellOf(part), counts...)
	})
	return parts
}

// eachThing visits a value, a list's elements, or a map's keys with their values. It passes over null things.
func eachThing(whole schema.Part, visit func(thing schema.Part, counts ...schema.Part)) {
	piece := func(t *schema.Type, i int) schema.Part {
		return schema.Part{Row: whole.Row, Column: whole.Column, Type: t, Value: whole.Value.Part(i), By: whole.By}
	}
	switch t := whole.Type; {
	case t.Kind == schema.KindMap:
		for i := 0; i < whole.Value.Len(); i += 2 {
			visit(piece(t.Key, i), piece(t.Elem, i+1))
		}
	case t.Kind == schema.KindList:
		for i := range whole.Value.Len() {
			eachThing(piece(t.Elem, i), visit)
		}
	case whole.Value.IsSet():
		visit(whole)
	}
}

// count reads a count, which is 0 unless it is sound. A null one makes the row no exchange.
func (r *reader) count(part schema.Part, cell Cell) exact.Rat {
	r.blank = r.blank || part.Value.IsNull()
	if !part.Value.IsSet() || !r.isSound(r.rows, r.row, cell.Column) {
		return exact.Rat{}
	}
	count := part.Type.Exact(part.Value)
	if count.Sign() >= 0 {
		return count
	}
	r.fail(cell.Column, problem.Problem{
		Code: diag.ExchangePart, Place: r.rows.PartPlace(r.row, cell.Column, cell.Value), Value: part.Type.Text(part.Value),
		Message: message.New("The {column} of this exchange is {count}, but a count cannot be below 0.",
			part.Column.Name, part.Type.Text(part.Value)),
		Hint: message.New("Correct it. If it means that the row is no exchange, leave it blank or give the exchange a `when`."),
	})
	return exact.Rat{}
}
