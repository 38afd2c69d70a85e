package schema

import (
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// patcher applies an edition's patch sheets to a table. It copies only the columns that it changes.
type patcher struct {
	spec     *Spec
	edition  *Edition
	original *Rows
	// parsers holds the conventions of the original's grids.
	parsers [][]*parser

	// mayHideKey says that the original may have a key that could not be read.
	mayHideKey bool

	rows *Rows
	// patched holds where each key was patched.
	patched map[string]diag.Place
	faults  []diag.Diagnostic
}

func (l *library) patch(edition *Edition, original *Rows, parsers [][]*parser, sources []Source) (*Rows, []diag.Diagnostic) {
	binders, faults, incomplete := l.bindAll(original.Table, sources, original)
	rows := *original
	rows.Incomplete, rows.unpatched = rows.Incomplete || incomplete, original
	rows.columns, rows.grids, rows.origins = slices.Clone(rows.columns), slices.Clip(rows.grids), slices.Clip(rows.origins)
	rows.moved = map[cellID]origin{}
	maps.Copy(rows.moved, original.moved)
	p := &patcher{spec: l.spec, edition: edition, original: original, parsers: parsers, rows: &rows, patched: map[string]diag.Place{}, faults: faults}
	p.mayHideKey = original.Incomplete || slices.ContainsFunc(original.Table.Key, func(c *Column) bool { return original.Column(c).HasBad() })
	for _, b := range binders {
		p.faults = append(p.faults, b.found...)
		rows.grids = append(rows.grids, b.grid)
		for _, record := range b.grid.records {
			p.apply(b, origin{int32(len(rows.grids) - 1), record})
		}
	}
	return p.rows, p.faults
}

func (p *patcher) apply(b *binder, from origin) {
	tags, faults := readTags(p.spec, b.grid, from.record, &Vector{})
	if p.faults = append(p.faults, faults...); !p.edition.admits(tags) {
		return
	}
	if p.rows.Table.Constants {
		if p.original.grids != nil {
			p.change(b, from, 0)
		}
		return
	}
	key, ok := p.readKey(b, from.record)
	if !ok {
		return
	}
	if row, exists := p.original.Find(key...); exists {
		p.change(b, from, row)
	} else if !p.mayHideKey {
		p.add(b, from, key)
	}
}

func (p *patcher) readKey(b *binder, record int32) (key []Value, ok bool) {
	columns := p.rows.Table.Key
	for _, column := range columns {
		reader := b.grid.reader(column, b.parsers[column.Index])
		key = append(key, reader.read(record, &Vector{}))
		p.keep(reader, "")
	}
	if slices.ContainsFunc(key, Value.IsBad) {
		p.rows.Incomplete = true
		return nil, false
	}
	place := b.grid.placeAt(int(record), b.grid.Col(columns[0]))
	if first, repeated := p.patched[string(joinKey(key))]; repeated {
		name := nameOf(columns, key)
		p.report(diag.Diagnostic{
			Code: diag.DuplicateKey, Place: place, Column: columns[0].Name, Subject: name, Value: name,
			Message: "The row with the key " + words.Quote(name) + " is already patched at " + first.From(place) + ".",
			Hint:    "Put all of a row's changes in one row of the patch.",
			Related: []diag.Related{{Message: "first here", Place: first}},
		})
		return nil, false
	}
	p.patched[string(joinKey(key))] = place
	return key, true
}

// change replaces the cells of a row that the patch fills, and reads a union again if its tag changed.
func (p *patcher) change(b *binder, from origin, row int) {
	changed := map[*Column]bool{}
	for _, column := range readingOrder(p.rows.Table.Columns) {
		above := b.grid.layouts[column.Name]
		filled := b.grid.isFilled(from.record, above)
		if slices.Contains(p.rows.Table.Key, column) || !filled && (column.Type.Union == nil || !changed[column.Type.Union.By]) {
			continue
		}
		changed[column] = true
		grid, record := p.original.source(row, column)
		reader := b.grid.reader(column, b.parsers[column.Index])
		reader.layout = overlay(column.Type, above, grid.layouts[column.Name])
		reader.beneath = layer{grid, record, new(*p.parsers[slices.Index(p.original.grids, grid)][column.Index])}
		p.own(column).put(row, reader.readRow(p.rows, row, from.record))
		p.keep(reader, p.original.Subject(row))
		if filled {
			p.checkPatchedOnce(b, from, cellID{row, column.Name})
			p.rows.moved[cellID{row, column.Name}] = from
		}
	}
}

// checkPatchedOnce catches a constant that two sheets patch, since constants have no key to repeat.
func (p *patcher) checkPatchedOnce(b *binder, from origin, cell cellID) {
	if earlier := p.rows.moved[cell]; int(earlier.grid) >= len(p.original.grids) {
		column, first := p.rows.Table.Column(cell.column), p.rows.grids[earlier.grid]
		b.found = nil
		b.reportRepeat(column, column.Header(), first.place(earlier.record, first.layouts[cell.column].first()),
			b.grid.place(from.record, b.grid.layouts[cell.column].first()))
		p.faults = append(p.faults, b.found...)
	}
}

// add appends a row with a new key. A column that the patch lacks counts as blank.
func (p *patcher) add(b *binder, from origin, key []Value) {
	table, row := p.rows.Table, p.rows.Len()
	name := nameOf(table.Key, key)
	p.rows.origins, p.rows.keys = append(p.rows.origins, from), &keyIndex{}
	var lacking []string
	for _, column := range readingOrder(table.Columns) {
		reader := b.grid.reader(column, b.parsers[column.Index])
		if reader.layout == nil {
			reader.layout = &Layout{}
		}
		p.own(column)
		reader.appendTo(p.rows, from.record)
		for _, f := range reader.faults {
			switch {
			case f.Col == 0:
				lacking = append(lacking, column.Header())
				continue
			case f.Code == diag.Required:
				f.Hint = "Fill it in: the key " + words.Quote(name) + " is not in the table, so this is a new row. To change a row, correct the key."
			}
			f.Subject = name
			p.report(f.Diagnostic)
		}
	}
	if lacking != nil {
		p.report(diag.Diagnostic{
			Code: diag.Required, Place: p.rows.OwnPlace(row, table.Key[0]), Column: table.Key[0].Name, Subject: name, Value: name,
			Message: "The key " + words.Quote(name) + " is not in table " + table.Name + ", so this is a new row; but the patch has no " +
				words.Or(slices.Compact(lacking)) + " for it.",
			Hint: "To change a row, correct the key. To add one, give the patch those columns too.",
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
	for _, f := range reader.faults {
		f.Subject = subject
		p.report(f.Diagnostic)
	}
}

func (p *patcher) report(d diag.Diagnostic) {
	d.Severity, d.Essential, d.Table = diag.Error, true, p.rows.Table.Name
	p.faults = append(p.faults, d)
}
