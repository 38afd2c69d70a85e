package schema

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// reportHeaders reports the headers that are missing, repeated or unknown. A column that lacks one is left unread.
func (b *binder) reportHeaders(names *matcher, isNeeded func(*Column) bool) {
	g := b.grid
	unclaimed := names.Unclaimed()
	var wanted []string
	for _, missing := range names.missing {
		wanted = append(wanted, missing.text)
		if isNeeded(missing.column) {
			g.layouts[missing.column.Name] = nil
			b.reportMissing(missing, unclaimed)
		}
	}
	for _, repeat := range names.repeats {
		g.layouts[repeat.column.Name] = nil
		b.reportRepeat(repeat.column, repeat.later.Text, g.headerPlace(repeat.first.Slot), g.headerPlace(repeat.later.Slot))
	}
	for _, unknown := range unclaimed {
		b.reportUnknown(unknown, wanted)
	}
}

func (b *binder) reportRepeat(column *Column, text string, first, later diag.Place) {
	b.report(diag.Diagnostic{
		Code: diag.DuplicateColumn, Place: later, Column: column.Name, Value: text,
		Message: words.Quote(text) + " names the same " + b.slotNoun() + " as " + first.From(later) + ", so there is no telling which is meant.",
		Hint:    "Delete one of them, rename it, or start its name with # to make it a note.",
		Related: []diag.Related{{Message: "first here", Place: first}},
	})
}

func (b *binder) reportMissing(missing missingHeader, unclaimed []*header.Name) {
	g := b.grid
	d := diag.Diagnostic{
		Code: diag.MissingColumn, Place: g.placeAt(g.header, 0), Column: missing.column.Name, Value: missing.text,
		Message: "The sheet has no " + b.slotNoun() + " named " + words.Quote(missing.text) + ", which " + b.tableName() + " needs.",
		Hint:    "Add it, even if it stays blank.",
	}
	var others []string
	if b.affords(len(unclaimed)) {
		for _, other := range unclaimed {
			others = append(others, other.Text)
		}
	}
	if nearest, ok := words.Nearest(missing.text, others); ok {
		at := g.headerPlace(unclaimed[slices.Index(others, nearest)].Slot)
		d.Hint = "Is " + words.Quote(nearest) + " in " + at.Cell() + " meant? Rename it."
		d.Related = []diag.Related{{Message: "a similar name", Place: at}}
	}
	if b.namesNothing && len(g.layouts) > 1 && d.Related == nil {
		d.Hint = "No row near the top names any of the table's columns. Is this the right sheet, and has it a row of names? If that is far down, set `headerRow`."
	}
	if line := missing.column.Line; line != 0 {
		d.Hint += " If the sheet is right, change the declaration at " + b.spec.Place(line).String() + "; `from` gives a column another header."
	}
	b.report(d)
}

func (b *binder) reportUnknown(unknown *header.Name, wanted []string) {
	severity := cmp.Or(b.grid.Table.Reading.ExtraColumns, diag.Warning)
	if b.isPatch {
		severity, wanted = diag.Error, headersOf(b.grid.Table.Columns)
	}
	// A column that may be absent is not missed, so a slip in its name would turn its checks off in silence.
	for _, column := range b.grid.Table.Columns {
		if !column.Omissible || b.grid.layouts[column.Name] != nil {
			continue
		}
		if _, near := words.Nearest(unknown.Text, []string{column.Header()}); near {
			severity = diag.Error
		}
	}
	if severity == diag.Off {
		return
	}
	b.found = append(b.found, diag.Diagnostic{
		Code: diag.UnknownColumn, Severity: severity, Essential: b.isPatch, Table: b.grid.Table.Name,
		Place: b.grid.headerPlace(unknown.Slot), Column: unknown.Text, Value: unknown.Text,
		Message: "The " + b.slotNoun() + " " + words.Quote(unknown.Text) + " is not declared for " + b.tableName() + ", so its values are not read.",
		Hint:    b.didYouMean(unknown.Text, wanted) + "Declare it in the project file, or start its name with # to make it a note.",
	})
}

// checkMergedHeaders reports values under the right-hand part of a merged header, which would be lost in silence.
func (b *binder) checkMergedHeaders(read map[int]bool) {
	g := b.grid
	for _, merge := range g.Sheet.Merges {
		if merge.Top > g.HeaderRow || merge.Bottom < g.HeaderRow || merge.Right == merge.Left || !read[merge.Left] {
			continue
		}
		if index, col, ok := b.firstValueIn(merge.Left+1, merge.Right); ok {
			header := g.placeAt(g.header, merge.Left)
			b.report(diag.Diagnostic{
				Code: diag.Read, Place: g.placeAt(index, col),
				Message: "The header in " + header.Cell() + " is merged across several columns, but only the first is read, so this value would be left out.",
				Hint:    "Unmerge the header and name each column: Skill1, Skill2 for a list (with `from: Skill{n}`), or cost.item, cost.count for a struct.",
				Related: []diag.Related{{Message: "the merged header", Place: header}},
			})
		}
	}
}

func (b *binder) firstValueIn(left, right int) (index, col int, ok bool) {
	g := b.grid
	for i := b.firstDataIndex(); i < g.Sheet.Len(); i++ {
		for col, cell := range g.Sheet.Row(i).Cells() {
			if left <= col && col <= right && !isBlank(cell) && b.isData(i) {
				return i, col, true
			}
		}
	}
	return 0, 0, false
}
