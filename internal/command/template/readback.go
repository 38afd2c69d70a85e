package template

import (
	"bytes"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/overlay"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// trialName is where the workbook seems to be while it is read back.
const trialName = ".template.xlsx"

// pointedAt returns a copy of a project whose tables are read from their tabs.
func pointedAt(original *schema.Spec, tabs []*tab) *schema.Spec {
	spec := *original
	spec.Tables = lists.Map(spec.Tables, func(table *schema.Table) *schema.Table { return new(*table) })
	for _, t := range tabs {
		spec.Tables[t.table.Index].Sources = []schema.Source{{Path: trialName, Sheet: t.Name}}
	}
	spec.Editions = lists.Map(spec.Editions, func(edition *schema.Edition) *schema.Edition { return new(*edition) })
	for _, edition := range spec.Editions {
		edition.Patches = slices.Clone(edition.Patches)
		for i, patch := range edition.Patches {
			edition.Patches[i].Table = spec.Tables[patch.Table.Index]
		}
	}
	return &spec
}

// readBack reads the tables from the workbook, and demands the same rows in each edition that it was made for.
func readBack(p *project.Project, tabs []*tab, workbook []byte) error {
	spec := pointedAt(p.Spec, tabs)
	files := overlay.File{Files: p.Build.Files, Path: spec.Abs(trialName), Data: workbook}
	data := schema.Read(spec, files, func(*schema.Table) {})
	editions := append([]*schema.Edition{nil}, spec.Editions...)
	if p.Build.Edition != nil {
		editions = editions[:1]
	}
	for _, edition := range editions {
		before := p.Build
		if edition != nil {
			before = p.Edition(edition.Name)
		}
		after, _ := data.Build(edition)
		for _, t := range tabs {
			if err := compare(before.Rows(t.table), after.Rows(t.table)); err != nil {
				return err
			}
		}
	}
	return nil
}

func compare(before, after *schema.Rows) error {
	var want, got []byte
	for row := range min(before.Len(), after.Len()) {
		for i, column := range before.Table.Columns {
			twin := after.Table.Columns[i]
			want = column.Type.AppendJSON(want[:0], before.At(row, column))
			got = twin.Type.AppendJSON(got[:0], after.At(row, twin))
			if column.BlankEntry != nil && after.At(row, twin).Len() > before.At(row, column).Len() {
				return message.Error("{cell} has fewer entries of {column} than the tab has columns for, and `blankEntry` would fill in the rest. Give all its sheets the same columns, or leave the table {table} out",
					before.Place(row, column), column.Name, before.Table.Name)
			}
			if !bytes.Equal(want, got) || after.At(row, twin).IsBad() != before.At(row, column).IsBad() {
				return message.Error("{cell} holds {text:quoted}, which a tab of the workbook would not give back. Change that cell, or leave the table {table} out",
					before.Place(row, column), before.Written(row, column), before.Table.Name)
			}
		}
	}
	if before.Len() != after.Len() {
		return message.Error("the table {table} has {rows:# row|# rows}, but its tab would give back {count}: a row would read as blank, or as a comment. Leave the table out",
			before.Table.Name, before.Len(), after.Len())
	}
	return nil
}
