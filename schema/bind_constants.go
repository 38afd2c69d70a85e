package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// locateConstants finds the columns of names and values, and then each constant's row.
func (b *binder) locateConstants() bool {
	g, table := b.grid, b.grid.Table
	text := &Type{Kind: KindString}
	columns := []*Column{{Name: "name", From: table.NameHeader, Type: text}, {Name: "value", From: table.ValueHeader, Type: text}}
	if !b.findHeader(columns) {
		return false
	}
	top := b.readHeader(columns)
	b.claimSkipRules(top)
	nameCol, valueCol := top.match(columns[0]).first(), top.match(columns[1]).first()
	b.namesNothing = nameCol == 0 && valueCol == 0 && !b.headerIsGiven
	b.reportHeaders(top, func(*Column) bool { return true })
	if nameCol == 0 || valueCol == 0 || len(top.repeats) > 0 {
		return false
	}
	g.setRead(map[int]bool{nameCol: true, valueCol: true})
	b.applySkipRules()
	b.findRecords(top)
	g.spreadMerges(map[int]bool{valueCol: true})

	names := newMatcher(table.Columns)
	for _, record := range g.records {
		if name := g.cell(record, nameCol); !celltext.IsBlank(name) {
			names.Add(celltext.Written(name), int(record)+1)
		} else if value := g.upright.Row(int(record)).Cell(valueCol); !celltext.IsBlank(value) {
			b.report(problem.Problem{
				Code: diag.Required, Place: g.place(record, nameCol), Value: celltext.Written(value),
				Message: message.New("The value {value:quoted} has no name.", celltext.Written(value)),
				Hint:    message.New("Name it, or clear the row."),
			})
		}
	}
	g.view, g.headings = constantsView{nameCol, valueCol}, nil
	g.records = []int32{int32(g.header)}
	clear(g.layouts)
	names.matchAll(table.Columns, g.layouts)
	// Several sheets may share the constants, so one that is wholly absent is for readConstants to report.
	absent := func(c *Column) bool { return g.layouts[c.Name] == nil && !names.hasFault(c) }
	b.absent = lists.Filter(table.Columns, absent)
	b.unclaimed = names.Unclaimed()
	b.reportHeaders(names, func(c *Column) bool { return !b.isPatch && !absent(c) })
	return true
}

// readConstants makes one record of the sheets that hold a table's constants.
func readConstants(rows *Rows, binders []*binder) (problems []rowProblem) {
	// Others count on the one record, even if no sheet could be read.
	rows.origins = append(rows.origins, origin{})[:1]
	rows.moved = map[cellID]origin{}
	columns := rows.Table.Columns
	hasSome := func(b *binder) bool { return len(b.absent) < len(columns) }
	if !rows.Incomplete && len(columns) > 1 && len(binders) > 0 && !slices.ContainsFunc(binders, hasSome) {
		missing := lists.Map(columns, func(c *Column) missingHeader { return missingHeader{c, c.Header()} })
		binders[0].reportWrongSheet(missing, binders[0].unclaimed)
		rows.Incomplete = true
	}
	for _, column := range readingOrder(columns) {
		at := holderOf(column, binders, rows.Incomplete)
		if at < 0 {
			rows.Column(column).append(badValue(""))
			continue
		}
		g := rows.grids[at]
		rows.moved[cellID{0, column.Name}] = origin{int32(at), g.records[0]}
		reader := g.reader(column)
		reader.appendTo(rows, g.records[0])
		problems = append(problems, reader.problems...)
	}
	return problems
}

// holderOf returns which sheet has a constant, or -1; it reports one that none has, or two.
func holderOf(column *Column, binders []*binder, incomplete bool) int {
	holder, mentioned := -1, false
	for at, b := range binders {
		mentioned = mentioned || !slices.Contains(b.absent, column)
		slot := b.grid.layouts[column.Name].first()
		if slot != 0 && holder >= 0 {
			first := binders[holder].grid
			b.report(first.repeated(column, column.Header(), first.headerPlace(first.Layout(column).first()), b.grid.headerPlace(slot)))
		} else if slot != 0 {
			holder = at
		}
	}
	if !mentioned && !incomplete && len(binders) > 0 {
		binders[0].reportMissing(missingHeader{column, column.Header()}, binders[0].unclaimed)
	}
	return holder
}
