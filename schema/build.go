package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/po"
)

// Build is a project's tables as one edition has them.
type Build struct {
	Spec *Spec
	// Edition is nil for the plain build.
	Edition *Edition
	// Tables is in the order of Spec.Tables.
	Tables []*Rows
	// Claims holds the published odds, in the columns of ClaimsTable; or is nil.
	Claims *Rows
	// Files is where the sheets came from, and where paths are looked for.
	Files Files
	// Catalogues has the PO file of each of Spec.Languages.Others, once the project has read them.
	Catalogues []*po.File
	// Checked is the plain build if its faults are reported beside this one's, and else nil.
	Checked *Build
}

// Rows returns a table's rows.
func (b *Build) Rows(t *Table) *Rows { return b.Tables[t.Index] }

// Subset returns a build in which a table has only some of its rows, given in sheet order.
func (b *Build) Subset(t *Table, rows []int) *Build {
	subset := *b
	subset.Tables = slices.Clone(b.Tables)
	subset.Tables[t.Index] = b.Rows(t).pick(rows)
	return &subset
}

// ClaimsTable declares the sheet of published odds. It has no name.
func ClaimsTable(spec *Spec, sources []Source) *Table {
	figure := &Type{Kind: KindFigure, Optional: true}
	text := &Type{Kind: KindString}
	columns := []*Column{
		{Name: "table", Type: text},
		{Name: "group", Type: &Type{Kind: KindString, Optional: true}, Omissible: true},
		{Name: "outcome", Type: text},
		{Name: "chance", Type: figure, Omissible: true},
		{Name: "expected", Type: figure, Omissible: true},
		{Name: "tolerance", Type: figure, Omissible: true},
	}
	for i, column := range columns {
		column.Index = i
	}
	return &Table{Index: -1, Sources: sources, Reading: spec.Reading, Columns: columns}
}
