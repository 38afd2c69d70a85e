package odds

import (
	"math"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// RowLabel returns a row's name, or "" if its table has no column for one.
func RowLabel(rows *schema.Rows, row int) string {
	best, label := math.MaxInt, ""
	for _, column := range rows.Table.Columns {
		if column.Type.Kind != schema.KindString {
			continue
		}
		rank := header.LabelRank(column.Name)
		if value := rows.At(row, column); rank >= 0 && rank < best && value.IsSet() {
			best, label = rank, value.Str()
		}
	}
	return label
}

// Label returns the name of the row that a cell's value refers to, or is the key of; or "".
func (o *Odds) Label(rows *schema.Rows, part schema.Part) string {
	column := part.Column
	if part.Type != column.Type {
		column = &schema.Column{Type: part.Type}
	}
	value := func(c *schema.Column) schema.Value {
		if c == column {
			return part.Value
		}
		return part.By
	}
	return record{o.build, rows, part.Row, value}.describe([]*schema.Column{column}, part.Type.Text(part.Value)).Label
}

// record is a row, or one of its entries.
type record struct {
	build *schema.Build
	rows  *schema.Rows
	row   int
	value func(*schema.Column) schema.Value
}

// describe returns the outcome that some columns make up: the row that they refer to, and what players call it.
func (r record) describe(columns []*schema.Column, name string) Outcome {
	outcome, zone := Outcome{Name: name}, r.rows.Table.Reading.Zone
	labels := lists.Map(columns, func(c *schema.Column) string { return c.Type.TextIn(r.value(c), zone) })
	for i, column := range columns {
		if zone != nil && labels[i] != column.Type.Text(r.value(column)) {
			outcome.LocalName = strings.Join(labels, "/")
		}
	}
	// Players know a time by the sheet's clock.
	named := outcome.LocalName != ""
	for i, column := range columns {
		rows, row := r.referent(column)
		if rows == nil {
			continue
		}
		if outcome.Table == nil || tagOf(column) != nil {
			outcome.Table, outcome.Row = rows.Table, row
		}
		if label := RowLabel(rows, row); label != "" {
			labels[i], named = label, true
			if tag := slices.Index(columns, tagOf(column)); tag >= 0 {
				labels[tag] = ""
			}
		}
	}
	if named {
		outcome.Label = strings.Join(slices.DeleteFunc(labels, func(label string) bool { return label == "" }), " / ")
	}
	if slices.Equal(columns, r.rows.Table.Key) && len(columns) > 0 {
		if outcome.Table == nil {
			outcome.Table, outcome.Row = r.rows.Table, r.row
		}
		if label := RowLabel(r.rows, r.row); label != "" {
			outcome.Label = label
		}
	}
	if outcome.Label == name {
		outcome.Label = ""
	}
	return outcome
}

// referent returns the row that a ref points at, or nil if its target column is not unique.
func (r record) referent(c *schema.Column) (*schema.Rows, int) {
	var tag schema.Value
	if by := tagOf(c); by != nil {
		tag = r.value(by)
	}
	for _, target := range targetsOf(c, tag) {
		rows := r.build.Rows(target.Table)
		if row, found := rows.Column(target.Column).Index().Find(r.value(c)); found {
			if namesRows(target) {
				return rows, row
			}
			break
		}
	}
	return nil, 0
}

// namesRows reports whether each of a column's values belongs to one row.
func namesRows(target schema.RefTarget) bool {
	alone := func(set []*schema.Column) bool { return len(set) == 1 && set[0] == target.Column }
	return target.IsKey() || slices.ContainsFunc(target.Table.Unique, alone)
}

// tagOf returns the column that selects a tagged ref's target, or nil for any other column.
func tagOf(c *schema.Column) *schema.Column {
	if c == nil || c.Type.Kind != schema.KindRef {
		return nil
	}
	return c.Type.Ref.By
}

func targetsOf(c *schema.Column, tag schema.Value) []schema.RefTarget {
	if c.Type.Kind != schema.KindRef {
		return nil
	}
	return c.Type.Ref.TargetsFor(tag)
}
