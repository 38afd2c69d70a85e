package diff

import (
	"cmp"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Table is how one table differs.
type Table struct {
	Name   string
	Change Change
	// Was is its old name, if it is renamed.
	Was string
	// Old and New are the two versions. The one that does not exist is nil.
	Old, New *schema.Rows
	// Columns lists those that came, went, or changed name or type. That alone changes no row.
	Columns []Column
	// Rows has the added and changed ones in the new sheet's order, then the removed ones.
	Rows []Row

	shared []sharedColumn
}

// Column is a column that differs. Old and New are its types, or empty; or its names, if it is renamed.
type Column struct {
	Name     string
	Change   Change
	Old, New string
}

// Row is a row that differs. Old and New count from 0, and are -1 where it does not exist.
type Row struct {
	Change   Change
	Old, New int
}

// Cell is a value that differs.
type Cell struct {
	Column   string
	Old, New Value
	// Place is where the new value was typed, or the old one of a removed row.
	Place diag.Place
}

// Value is one side of a cell. Its Type is nil where the row does not exist.
type Value struct {
	Type  *schema.Type
	Value schema.Value
	// written is a published figure as typed, since a fraction would hide that it is "1.5%".
	written string
	zone    *time.Location
}

// zone returns the one in which both sides' times are shown. Where they have two, one clock time could stand for two
// instants, and hide the change; it is then nil, for UTC.
func (t *Table) zone() *time.Location {
	old, new := cmp.Or(t.Old, t.New).Table.Reading.Zone, cmp.Or(t.New, t.Old).Table.Reading.Zone
	if old.String() != new.String() {
		return nil
	}
	return new
}

func (t *Table) valueAt(rows *schema.Rows, row int, c *schema.Column) Value {
	v := Value{Type: c.Type, Value: rows.At(row, c), zone: t.zone()}
	if c.Type.Kind == schema.KindFigure {
		v.written = rows.Written(row, c)
	}
	return v
}

// Text returns the value as a cell would write it.
func (v Value) Text() string {
	if v.Type == nil || v.written != "" {
		return v.written
	}
	return v.Type.TextIn(v.Value, v.zone)
}

// AppendJSON appends the value as export writes it, or the text of a cell that could not be read.
func (v Value) AppendJSON(out []byte) []byte {
	switch {
	case v.Type == nil:
		return append(out, "null"...)
	case v.Value.IsBad():
		return schema.AppendJSONString(out, strings.ToValidUTF8(v.Value.Str(), "\ufffd"))
	}
	return v.Type.AppendJSON(out, v.Value)
}

func (c *Changes) pairColumns(t *Table) {
	earlier, gone := follow(t.Old.Table.Columns, t.New.Table.Columns, columnHistory)
	for _, column := range t.New.Table.Columns {
		old := earlier[column]
		if old == nil {
			t.Columns = append(t.Columns, Column{column.Name, Added, "", column.Type.String()})
			continue
		}
		if old.Name != column.Name {
			t.Columns = append(t.Columns, Column{column.Name, Renamed, old.Name, column.Name})
		}
		if was, is := old.Type.String(), column.Type.String(); was != is {
			t.Columns = append(t.Columns, Column{column.Name, Changed, was, is})
		}
		shared := sharedColumn{
			columns: [2]*schema.Column{old, column},
			vectors: [2]*schema.Vector{t.Old.Column(old), t.New.Column(column)},
			alike:   shape(old.Type, nil) == shape(column.Type, renamedFields(old.Type, column.Type)),
		}
		switch {
		case unreadable(shared.vectors[0]):
			c.note("Column {column} of {table} is not compared: it has no value in the old sheet.", column.Name, t.Name)
		case unreadable(shared.vectors[1]):
			c.note("Column {column} of {table} is not compared: it has no value in the new sheet.", column.Name, t.Name)
		default:
			t.shared = append(t.shared, shared)
		}
	}
	for _, column := range gone {
		t.Columns = append(t.Columns, Column{column.Name, Removed, column.Type.String(), ""})
	}
}

// unreadable reports whether a column is missing from its sheet, which leaves every cell bad and empty.
func unreadable(v *schema.Vector) bool {
	for row := range v.Len() {
		if value := v.At(row); !value.IsBad() || value.Str() != "" {
			return false
		}
	}
	return v.Len() > 1
}

// Key names a row by its key, with "/" between the values. Without a key it
// goes by the columns of the table's meaning, else by its whole content.
func (t *Table) Key(r Row) string { return t.key(r, (*schema.Rows).Name) }

// LocalKey is Key for a person, with times as the cells have them.
func (t *Table) LocalKey(r Row) string {
	if t.zone() == nil {
		return t.Key(r)
	}
	return t.key(r, (*schema.Rows).LocalName)
}

func (t *Table) key(r Row, name func(*schema.Rows, int, []*schema.Column) string) string {
	rows, row := t.side(r)
	if rows.Table.Constants {
		return ""
	}
	columns := namingColumns(rows.Table)
	if len(columns) == 0 {
		columns = rows.Table.Columns
	}
	return name(rows, row, columns)
}

// Cells returns a changed row's differing cells, or all those of an added or removed row.
func (t *Table) Cells(r Row) []Cell {
	var cells []Cell
	if r.Change == Changed {
		for _, c := range t.shared {
			if c.differs(onePair(r.Old, r.New)) {
				old, new := c.columns[0], c.columns[1]
				place := t.New.Place(r.New, new)
				if c.alike {
					place = t.New.PlaceOfChange(r.New, new, t.Old.At(r.Old, old))
				}
				cells = append(cells, Cell{new.Name, t.valueAt(t.Old, r.Old, old), t.valueAt(t.New, r.New, new), place})
			}
		}
		return cells
	}
	rows, row := t.side(r)
	for _, column := range rows.Table.Columns {
		cell := Cell{Column: column.Name, New: t.valueAt(rows, row, column), Place: rows.Place(row, column)}
		if r.Change == Removed {
			cell.Old, cell.New = cell.New, Value{}
		}
		cells = append(cells, cell)
	}
	return cells
}

func (t *Table) side(r Row) (*schema.Rows, int) {
	if r.Change == Removed {
		return t.Old, r.Old
	}
	return t.New, r.New
}
