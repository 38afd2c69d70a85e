package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// Rows is a table's typed data. Rows count from 0, in sheet order. It is not
// changed once built, so any number of goroutines may read it.
type Rows struct {
	Table *Table
	// Incomplete says that a sheet could not be read, so rows may be missing.
	// That has been reported. (A missing column's cells are all bad.)
	Incomplete bool

	columns []*Vector
	grids   []*Grid
	origins []origin
	// moved holds the cells that were typed elsewhere than in their row.
	moved map[cellID]origin
	// unpatched is the table before an edition's patch, or nil.
	unpatched *Rows
	// whole is the table with the rows of every edition, if this lacks some.
	whole *sheetRows
	keys  *keyIndex
}

// origin is a record of one of the grids.
type origin struct{ grid, record int32 }

type cellID struct {
	row    int
	column string
}

// Len returns the number of rows. A constants table has one.
func (r *Rows) Len() int { return len(r.origins) }

// Column returns the values of one of the table's columns.
func (r *Rows) Column(c *Column) *Vector { return r.columns[c.Index] }

// At returns one cell's value.
func (r *Rows) At(row int, c *Column) Value { return r.columns[c.Index].At(row) }

// Grids returns the sheets that the rows were read from, patches last.
func (r *Rows) Grids() []*Grid { return r.grids }

// pick returns some of the rows, given in rising order.
func (r *Rows) pick(rows []int) *Rows {
	some := &Rows{Table: r.Table, grids: r.grids, origins: gather(r.origins, rows), moved: map[cellID]origin{}, keys: &keyIndex{}}
	some.columns = lists.Map(r.columns, func(vector *Vector) *Vector { return vector.pick(rows) })
	for cell, from := range r.moved {
		if row, kept := slices.BinarySearch(rows, cell.row); kept {
			some.moved[cellID{row, cell.column}] = from
		}
	}
	return some
}

// AppendJSON appends a row as a JSON object.
func (r *Rows) AppendJSON(out []byte, row int) []byte {
	return appendRecord(out, r.Table.Columns, func(index int) Value { return r.columns[index].At(row) })
}

// View returns the same rows as another table, whose columns are these of ours, in order.
func (r *Rows) View(t *Table, columns []*Column) *Rows {
	view := *r
	view.Table, view.columns = t, lists.Map(columns, r.Column)
	return &view
}

func (r *Rows) source(row int, c *Column) (*Grid, int32) {
	from, isMoved := r.moved[cellID{row, c.Name}]
	if !isMoved {
		from = r.origins[row]
	}
	return r.grids[from.grid], from.record
}

// RowPlace returns the row's place, with no column.
func (r *Rows) RowPlace(row int) diag.Place {
	if from := r.origins[row]; r.grids != nil {
		return r.grids[from.grid].place(from.record, 0)
	}
	return diag.Place{}
}

// Place returns the cell where a value was typed, or the first of its cells.
func (r *Rows) Place(row int, c *Column) diag.Place { return r.PartPlace(row, c, Value{}) }

// PartPlace returns the cell of a part of a value: its own if it has one, else as Place.
func (r *Rows) PartPlace(row int, c *Column, part Value) diag.Place {
	if r.grids == nil {
		return diag.Place{}
	}
	g, record, slot := r.partSource(row, c, part)
	if part.col&inHeader != 0 {
		return g.headerPlace(slot)
	}
	return g.place(record, slot)
}

// EntryPlace is PartPlace, but for a map's key that a header gives it is the row's cell under that header.
func (r *Rows) EntryPlace(row int, c *Column, part Value) diag.Place {
	part.col &^= inHeader
	return r.PartPlace(row, c, part)
}

// PlaceOfChange returns the cell of the first part that differs from an earlier value of the same type, for a value that
// is spread, goes down, or has headers that give its keys or are several rows tall. For any other it is Place.
func (r *Rows) PlaceOfChange(row int, c *Column, before Value) diag.Place {
	isLaidOut := r.Table.HeaderRows > 1 || r.Table.Transpose || r.Table.Record || strings.Contains(c.From, header.KeyMark) ||
		holds(c, c.Type, func(member *Column, _ *Type) bool { return member.Spread || member.Down })
	if isLaidOut && r.grids != nil {
		g, record := r.source(row, c)
		if slot := g.emptiedSlot(record, c, r.At(row, c), before); slot != 0 {
			return g.place(record, slot)
		}
	}
	var found Value
	for now := r.At(row, c); isLaidOut && now.Len() > 0 && now.variant == before.variant; {
		// If entries have only been taken away, the last that is left is the nearest.
		at := 0
		for at < now.Len()-1 && at < before.Len() && now.Part(at).Equal(before.Part(at)) {
			at++
		}
		if now.Part(at).col&inHeader != 0 {
			at++
		}
		now = now.Part(at)
		if now.col != 0 {
			found = now
		}
		if at >= before.Len() {
			break
		}
		before = before.Part(at)
	}
	return r.PartPlace(row, c, found)
}

// RecordPlace is [Grid.RecordPlace], in whichever of the table's sheets has the cell.
func (r *Rows) RecordPlace(cell diag.Place) diag.Place {
	if t := r.Table; t.Transpose || t.Matrix || len(r.grids) > 0 && r.grids[0].down != nil {
		for _, g := range r.grids {
			if g.File == cell.File && g.Sheet.Name == cell.Sheet && cell.Row != 0 {
				return g.RecordPlace(cell)
			}
		}
	}
	cell.Col = 0
	return cell
}

// PartHeader returns the header above a part of a value: "Skill2", where the column's is "Skill{n}".
func (r *Rows) PartHeader(row int, c *Column, part Value) string {
	if part.col == 0 {
		return c.Header()
	}
	g, _, slot := r.partSource(row, c, part)
	return cmp.Or(g.slotHeader(slot), c.Header())
}

func (r *Rows) partSource(row int, c *Column, part Value) (g *Grid, record int32, slot int) {
	if part.col&beneathPatch != 0 && r.unpatched != nil {
		r = r.unpatched
	}
	g, record = r.source(row, c)
	if part.col == 0 {
		return g, record, g.layouts[c.Name].first()
	}
	below, slot := g.down.split(part.col &^ (beneathPatch | inHeader))
	return g, record + below, slot
}

// OwnPlace returns a column's cell in the row itself, even if its value is merged or filled from above.
func (r *Rows) OwnPlace(row int, c *Column) diag.Place {
	g, record, slot := r.partSource(row, c, Value{})
	return g.placeAt(g.own(record, slot))
}

// Written returns a value as its cell shows it; one with no cell of its own, as its type writes it.
func (r *Rows) Written(row int, c *Column) string {
	if r.grids != nil {
		g, record := r.source(row, c)
		if l := g.layouts[c.Name]; l != nil && l.Parts == nil && g.isFilled(record, l) {
			return celltext.Written(g.cell(record, l.Slot))
		}
	}
	return c.Type.TextIn(r.At(row, c), r.Table.Reading.Zone)
}

// Subject names a row without its number: by its group, else its key, else its content.
func (r *Rows) Subject(row int) string {
	if meanings := r.Table.Meanings(); len(meanings) > 0 && len(meanings[0].Group.Columns) > 0 {
		return r.Name(row, meanings[0].Group.Columns)
	}
	if r.Table.Constants {
		return ""
	}
	if len(r.Table.Key) > 0 {
		return r.Name(row, r.Table.Key)
	}
	// In name order, so that reordering the declarations changes nothing.
	byName := func(a, b *Column) int { return strings.Compare(a.Name, b.Name) }
	return r.Name(row, slices.SortedFunc(slices.Values(r.Table.Columns), byName))
}

// Unpatched returns the rows before their edition's patch, or nil if it has none. Those that a patch adds come last.
func (r *Rows) Unpatched() *Rows { return r.unpatched }

// EveryEdition returns the plain build's rows together with those that their
// tags keep out of it, and each row's list of tags. Tags is nil if no row has any.
func (r *Rows) EveryEdition() (rows *Rows, tags *Vector) {
	if r.whole == nil {
		return r, nil
	}
	return r.whole.Rows, r.whole.tags
}
