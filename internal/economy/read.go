package economy

import (
	"errors"
	"maps"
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

type fixedThing struct {
	thing odds.Thing
	box   odds.Box
	// isRow says that it names a row, though that may be a box too.
	isRow bool
}

type opening struct {
	wins  []Amount
	known bool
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

// open gives a part that is a box its wins, and reports whether the part can be used.
func (r *reader) open(p *Part, paid bool) bool {
	switch {
	case p.Box.Table == nil:
		return true
	case paid:
		r.fail(p.ThingCell.Column, problem.Problem{
			Code: diag.ExchangePart, Place: r.rows.PartPlace(r.row, p.ThingCell.Column, p.ThingCell.Value), Value: p.Box.Group,
			Message: message.New("This exchange costs {group:quoted}, a group of the pool of {table}, which can be got but not paid.",
				p.Box.Group, p.Box.Table.Name),
			Hint: message.New("Have it cost an item instead."),
		})
		return false
	}
	if _, opened := r.boxes[p.Box]; !opened {
		r.boxes[p.Box] = r.meanWins(p)
	}
	p.Wins, r.faulty = r.boxes[p.Box].wins, r.faulty || !r.boxes[p.Box].known
	return true
}

func (r *reader) meanWins(p *Part) opening {
	wins, err := r.odds.MeanWins(p.Box)
	if limit, isLimit := errors.AsType[*diag.Diagnostic](err); isLimit {
		r.fail(p.ThingCell.Column, problem.Problem{
			Code: diag.Limit, Message: message.Join(message.New("This exchange cannot be checked."), message.Verbatim(limit.Message)),
			Hint:    message.New("Use rounder chances or less nesting there."),
			Related: []problem.Related{{Message: message.New("the group"), Place: limit.Place}},
		})
	} else if errors.Is(err, odds.ErrEndless) {
		r.fail(p.ThingCell.Column, problem.Problem{
			Code: diag.ExchangePart, Value: p.Box.Group,
			Message: message.New("This exchange opens {group:quoted} of {table}, which opens pools of other tables without end.",
				p.Box.Group, p.Box.Table.Name),
			Hint: message.New("Break the cycle of pools, or lower the chance of going round it."),
		})
	}
	// A group that does not exist has been reported as a ref, and gives nothing.
	known := err == nil || errors.Is(err, odds.ErrNoGroup)
	return opening{lists.Map(wins, func(a odds.Amount) Amount { return Amount{r.number(a.Thing), a.Mean} }), known}
}

func (r *reader) readFree() {
	if r.build.Spec.Economy == nil {
		return
	}
	// Problems with the list are put with the first table that has an exchange.
	r.rows = lists.Find(r.build.Tables, func(rows *schema.Rows) bool { return rows.Table.Exchanges != nil })
	for _, name := range r.build.Spec.Economy.Free {
		r.checkFixed(name, false)
		fixed := r.fixed[name]
		if fixed == nil {
			continue
		}
		if fixed.isRow {
			r.free = append(r.free, r.number(fixed.thing))
		}
		if fixed.box.Table != nil {
			things, err := r.odds.Gives(fixed.box)
			r.free, r.doubtful = append(r.free, lists.Map(things, r.number)...), r.doubtful || err != nil
		}
	}
}

// checkFixed looks for a fixed thing: a row by its key, or else a group.
func (r *reader) checkFixed(name schema.FixedThing, paid bool) {
	t, rows := name.Table, r.build.Rows(name.Table)
	found := &fixedThing{thing: odds.Thing{Table: t, Name: name.Name}}
	row, isRow := r.named[t]()[name.Name]
	unread := rows.Incomplete || slices.ContainsFunc(t.Key, func(c *schema.Column) bool { return rows.Column(c).HasBad() })
	if t.Pool != nil && (!isRow || slices.Equal(r.odds.Pool(t).By, t.Key)) {
		if _, isGroup := r.odds.Pool(t).GroupNamed(name.Name); isGroup {
			found.box = odds.Box{Table: t, Group: name.Name}
		}
		unread = unread || r.odds.Pool(t).MayLack(name.Name)
	}
	if isRow {
		found.thing, found.isRow = r.odds.RowThing(t, row), true
	}
	fault := problem.Problem{Place: r.build.Spec.Place(name.Line), Subject: t.Name, Value: name.Name}
	switch {
	case found.box.Table != nil && paid && found.thing.Table == t:
		fault.Code, fault.Hint = diag.ExchangePart, message.New("Have it cost an item instead.")
		fault.Message = message.New("This exchange costs {group:quoted}, a group of the pool of {table}, which can be got but not paid.",
			name.Name, t.Name)
	case isRow || found.box.Table != nil:
		r.fixed[name] = found
		return
	case !unread:
		names := slices.Concat(slices.Sorted(maps.Keys(r.named[t]())), r.odds.Groups(t))
		fault.Code = diag.Ref
		fault.Message = message.New("{name:quoted} is neither the key of a row of {table}, nor a group of a pool there.",
			name.Name, t.Name)
		fault.Hint = message.Join(message.DidYouMean(name.Name, names), message.New("Correct the name, or add that row."))
	}
	r.doubtful = true
	if fault.Code != "" {
		r.Faults = append(r.Faults, Fault{Rows: r.rows, Problem: fault})
	}
}
