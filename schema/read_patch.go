package schema

import (
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// patcher applies an edition's patch sheets to a table. It copies only the columns that it changes.
type patcher struct {
	original *Rows
	// mayHideKey says that the original may have a key that could not be read.
	mayHideKey bool

	rows *Rows
	// patched holds where each key was patched.
	patched map[string]diag.Place
	// skipped finds the original's rows that `skipRows` leaves out, by key. It is made when first needed.
	skipped map[string]origin
	found   []diag.Diagnostic
}

func (l *library) patch(edition *Edition, original *Rows, sources []Source) (*Rows, []diag.Diagnostic) {
	binders, found, incomplete := l.bindAll(original.Table, sources, original)
	rows := *original
	rows.Incomplete = rows.Incomplete || incomplete
	rows.unpatched = original
	rows.columns, rows.grids, rows.origins = slices.Clone(rows.columns), slices.Clip(rows.grids), slices.Clip(rows.origins)
	rows.moved = map[cellID]origin{}
	maps.Copy(rows.moved, original.moved)
	p := &patcher{original: original, rows: &rows, patched: map[string]diag.Place{}, found: found}
	p.mayHideKey = original.Incomplete ||
		slices.ContainsFunc(original.Table.Key, func(c *Column) bool { return original.Column(c).HasBad() })
	for _, b := range binders {
		p.found = append(p.found, b.found...)
		rows.grids = append(rows.grids, b.grid)
		for _, record := range b.grid.records {
			tags, unknown := readTags(l.spec, b.grid, record, &Vector{})
			p.found = append(p.found, unknown...)
			if edition.admits(tags) {
				p.apply(b.grid, origin{int32(len(rows.grids) - 1), record})
			}
		}
	}
	return p.rows, p.found
}

func (p *patcher) apply(g *Grid, from origin) {
	if p.rows.Table.Constants {
		if p.original.grids != nil {
			p.change(g, from, 0)
		}
		return
	}
	key, ok := p.readKey(g, from.record)
	if !ok {
		return
	}
	if row, exists := p.original.Find(key...); exists {
		p.change(g, from, row)
	} else if p.mayHideKey || p.reportOmitted(g, from.record, key) || p.reportSkipped(g, from.record, key) {
		// What needs this row must not be blamed for its absence.
		p.rows.Incomplete = true
	} else {
		p.add(g, from, key)
	}
}

// names returns a key as a baseline holds it, and as a message shows it.
func (p *patcher) names(key []Value) (stored, shown string) {
	table := p.rows.Table
	return nameOf(table.Key, key, nil), nameOf(table.Key, key, table.Reading.Zone)
}

// reportOmitted reports a patch of a row that the edition's tags leave out, which would come back with only the patch's cells.
func (p *patcher) reportOmitted(g *Grid, record int32, key []Value) (reported bool) {
	whole, columns := p.original.whole, p.rows.Table.Key
	if whole == nil {
		return false
	}
	row, found := whole.Find(key...)
	if found {
		name, shown := p.names(key)
		p.report(problem.Problem{
			Code: diag.Ref, Place: g.placeAt(g.own(record, g.Layout(columns[0]).first())),
			Column: columns[0].Name, Subject: name, Value: name,
			Message: message.New("The row with the key {key:quoted} is tagged {tags:and}, so this edition does not have it to patch.",
				shown, whole.tagsOf(row)),
			Hint: message.New("Delete this row of the patch, or give it the same tag in a column {header:quoted}. If the edition should have the row, add one of the edition's tags to it.",
				p.rows.Table.Tags),
			Related: []problem.Related{{Message: message.New("the tagged row"), Place: whole.Place(row, columns[0])}},
		})
	}
	return found
}

// reportSkipped reports a patch of a row that `skipRows` leaves out, if the row would come back without some of its cells.
func (p *patcher) reportSkipped(g *Grid, record int32, key []Value) (reported bool) {
	if p.skipped == nil {
		p.skipped = p.original.skipped(p.rows.Table.Key)
	}
	name, shown := p.names(key)
	from, found := p.skipped[name]
	if !found {
		return false
	}
	table, beneath := p.rows.Table, p.original.grids[from.grid]
	lost := lists.Filter(table.Columns, func(c *Column) bool {
		return beneath.firstOwn(from.record, beneath.Layout(c).slots()) != 0 && !g.isFilled(record, g.Layout(c))
	})
	if len(lost) == 0 {
		return false
	}
	first := table.Key[0]
	p.report(problem.Problem{
		Code: diag.Ref, Place: g.placeAt(g.own(record, g.Layout(first).first())), Column: first.Name, Subject: name, Value: name,
		Message: message.New("`skipRows` leaves out the row with the key {key:quoted}, so the patch would add it anew, without its {headers:and}.",
			shown, lists.Map(lost, (*Column).Header)),
		Hint: message.New("Delete this row of the patch. If the edition should have the row, give all its values in the patch."),
		Related: []problem.Related{{
			Message: message.New("the skipped row"), Place: beneath.place(from.record, beneath.Layout(first).first()),
		}},
	})
	return true
}

func (p *patcher) readKey(g *Grid, record int32) (key []Value, ok bool) {
	columns := p.rows.Table.Key
	for _, column := range columns {
		reader := g.reader(column)
		key = append(key, reader.read(record, &Vector{}))
		p.keep(reader, "")
	}
	if slices.ContainsFunc(key, Value.IsBad) {
		p.rows.Incomplete = true
		return nil, false
	}
	place := g.placeAt(g.own(record, g.Layout(columns[0]).first()))
	if first, repeated := p.patched[string(joinKey(key))]; repeated {
		name, shown := p.names(key)
		p.report(problem.Problem{
			Code: diag.DuplicateKey, Place: place, Column: columns[0].Name, Subject: name, Value: name,
			Message: message.New("The row with the key {key:quoted} is already patched at {first}.", shown, first.From(place)),
			Hint:    message.New("Put all of a row's changes in one row of the patch."),
			Related: []problem.Related{{Message: message.New("first here"), Place: first}},
		})
		return nil, false
	}
	p.patched[string(joinKey(key))] = place
	return key, true
}

// change replaces the cells of a row that the patch fills, and reads a union again if its tag changed.
func (p *patcher) change(g *Grid, from origin, row int) {
	changed := map[*Column]bool{}
	for _, column := range readingOrder(p.rows.Table.Columns) {
		above := g.layouts[column.Name]
		filled := g.isFilled(from.record, above)
		if slices.Contains(p.rows.Table.Key, column) || !filled && (!isUnion(column) || !changed[column.Type.Union.By]) {
			continue
		}
		changed[column] = true
		beneath, record := p.original.source(row, column)
		reader := g.reader(column)
		reader.layout = overlay(column.Type, above, beneath.layouts[column.Name])
		reader.beneath = layer{grid: beneath, parser: new(*beneath.parsers[column.Index]), mark: beneathPatch}
		reader.beneath.moveTo(record)
		p.own(column).put(row, reader.readRow(p.rows, row, from.record))
		if p.original.At(row, column).IsBad() {
			// What the patch leaves blank is the original's fault, which has been reported.
			reader.problems = slices.DeleteFunc(reader.problems, func(bad rowProblem) bool { return bad.Code == diag.Required })
		}
		if len(reader.problems) > 0 {
			p.keep(reader, p.original.Subject(row))
		}
		if filled {
			p.checkPatchedOnce(g, from, cellID{row, column.Name})
			p.rows.moved[cellID{row, column.Name}] = from
		}
	}
}

// checkPatchedOnce catches a constant that two sheets patch, since constants have no key to repeat.
func (p *patcher) checkPatchedOnce(g *Grid, from origin, cell cellID) {
	if earlier := p.rows.moved[cell]; int(earlier.grid) >= len(p.original.grids) {
		column, first := p.rows.Table.Column(cell.column), p.rows.grids[earlier.grid]
		p.report(first.repeated(column, column.Header(), first.place(earlier.record, first.layouts[cell.column].first()),
			g.place(from.record, g.layouts[cell.column].first())))
	}
}

// add appends a row with a new key. A column that the patch lacks counts as blank.
func (p *patcher) add(g *Grid, from origin, key []Value) {
	table, row := p.rows.Table, p.rows.Len()
	name, shown := p.names(key)
	p.rows.origins = append(p.rows.origins, from)
	p.rows.keys = &keyIndex{}
	var lacking []string
	for _, column := range readingOrder(table.Columns) {
		reader := g.reader(column)
		if reader.layout == nil {
			reader.layout = &Layout{}
		}
		p.own(column)
		reader.appendTo(p.rows, from.record)
		for _, bad := range reader.problems {
			switch {
			case bad.Place.Col == 0:
				lacking = append(lacking, column.Header())
				continue
			case bad.Code == diag.Required:
				bad.Hint = message.New("Fill it in: the key {key:quoted} is not in the table, so this is a new row. To change a row, correct the key.",
					shown)
			}
			bad.Subject = name
			p.report(bad.Problem)
		}
	}
	if lacking != nil {
		p.report(problem.Problem{
			Code: diag.Required, Place: p.rows.OwnPlace(row, table.Key[0]), Column: table.Key[0].Name, Subject: name, Value: name,
			Message: message.New("The key {key:quoted} is not in table {table}, so this is a new row; but the patch has no {headers:or} for it.",
				shown, table.Name, slices.Compact(lacking)),
			Hint: message.New("To change a row, correct the key. To add one, give the patch those columns too."),
		})
	}
}

// own returns a column's vector, copied first if it is still the original's.
func (p *patcher) own(c *Column) *Vector {
	if p.rows.Column(c) == p.original.Column(c) {
		p.rows.columns[c.Index] = p.original.Column(c).clone()
	}
	return p.rows.Column(c)
}

func (p *patcher) keep(reader *columnReader, subject string) {
	for _, bad := range reader.problems {
		bad.Subject = subject
		p.report(bad.Problem)
	}
}

func (p *patcher) report(bad problem.Problem) {
	bad.Essential = true
	bad.Table = p.rows.Table.Name
	p.found = append(p.found, bad.Diagnostic())
}
