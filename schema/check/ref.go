package check

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var refs = &Check{Codes: []diag.Code{diag.Ref}, Phase: Cells, Run: checkRefs}

func isRef(_ *schema.Column, t *schema.Type) bool { return t.Kind == schema.KindRef }

func checkRefs(p *Pass) {
	for _, column := range p.Table.Columns {
		if ref := column.Type.Ref; ref != nil && len(ref.Targets) == 1 && indexOf(p.Build, ref.Targets[0]).HasAll(p.Rows.Column(column)) {
			continue
		}
		suggestions := maxSuggestions
		p.Rows.Walk(column, isRef, func(part schema.Part) {
			ref := part.Type.Ref
			if ref.By != nil && !checkTag(p, column, part) {
				return
			}
			if targets := ref.TargetsFor(part.By); !resolves(p.Build, targets, part.Value) && !mayBeUnread(p, targets, part) {
				suggestions--
				reportDangling(p, column, part, targets, suggestions >= 0)
			}
		})
	}
}

func indexOf(build *schema.Build, target schema.RefTarget) *schema.Index {
	return build.Rows(target.Table).Column(target.Column).Index()
}

// resolves reports whether one of the targets has the value.
func resolves(build *schema.Build, targets []schema.RefTarget, value schema.Value) bool {
	for _, target := range targets {
		if _, ok := indexOf(build, target).Find(value); ok {
			return true
		}
	}
	return false
}

// checkTag checks a tagged ref against its tag, and reports whether it has a value to look up.
func checkTag(p *Pass, column *schema.Column, part schema.Part) bool {
	ref := part.Type.Ref
	selected := ref.Case(part.By)
	if part.By.IsBad() || selected != nil && selected.Target == nil {
		return false
	}
	tag := "its " + ref.By.Name + " is " + words.Quote(ref.By.Type.Text(part.By))
	if part.By.IsNull() {
		tag = "its " + ref.By.Name + " is blank"
	}
	blankAllowed := part.Type.Optional || ref.None != "" && (part.Column != column || p.Rows.Written(part.Row, column) != "")
	switch {
	case selected == nil && (part.Value.IsSet() || part.By.IsSet() && !blankAllowed):
		p.ReportPart(column, part, diag.Diagnostic{
			Code:    diag.Ref,
			Message: "There is no table to look up " + part.Column.Name + " in, because " + tag + ".",
			Hint:    "Make the " + ref.By.Name + " " + words.Or(caseNames(ref)) + ", or add it to `to` at " + p.Build.Spec.Place(part.Column.Line).String() + ".",
		})
	case selected != nil && part.Value.IsNull() && !blankAllowed:
		p.ReportPart(column, part, diag.Diagnostic{
			Code:    diag.Required,
			Message: "The " + part.Column.Name + " is blank, but needs a reference to " + selected.Target.String() + ", because " + tag + ".",
			Hint:    "Fill it in, or change the " + ref.By.Name + ".",
		})
	}
	return selected != nil && part.Value.IsSet()
}

func caseNames(ref *schema.Ref) []string {
	names := make([]string, len(ref.Cases))
	for i, c := range ref.Cases {
		names[i] = ref.By.Type.Text(c.Tag)
	}
	return names
}

// maxSuggestions is how many of a column's dangling refs or paths get a search for a near match, which reads the whole target.
const maxSuggestions = 20

func reportDangling(p *Pass, column *schema.Column, part schema.Part, targets []schema.RefTarget, suggest bool) {
	text, header := part.Type.Text(part.Value), p.Rows.PartHeader(part.Row, column, part.Value)
	d := diag.Diagnostic{Code: diag.Ref}
	var wanted, sheets []string
	for _, target := range targets {
		rows := p.Build.Rows(target.Table)
		wanted = append(wanted, "the "+target.Column.Name+" of any row in "+target.Table.Name)
		sheets = append(sheets, sheetName(rows))
		if tags, place, omitted := rows.Omitted(target.Column, part.Value); omitted {
			d.Message = words.Quote(text) + " in column " + header + " refers to a row of " + target.Table.Name +
				" that is tagged " + words.And(tags) + ", so builds without that tag do not have it."
			d.Hint = "Give this row the same tag, refer to another row, or take the tag off the row at " + place.String() + "."
			d.Related = []diag.Related{{Message: "the tagged row", Place: place}}
			p.ReportPart(column, part, d)
			return
		}
	}
	d.Message = words.Quote(text) + " in column " + header + " is not " + strings.Join(wanted, ", nor ") + "."
	if d.Hint = otherCase(p, part); d.Hint == "" && suggest {
		d.Hint = suggestion(p, targets, text)
	}
	d.Hint += "Correct the cell, or add that row to " + words.Or(slices.Compact(sheets)) + "."
	if ref := part.Type.Ref; ref.None == "" && slices.Contains([]string{"0", "-1", "-", "none", "null"}, strings.ToLower(text)) {
		d.Hint += " If it means nothing, set `none: " + text + "` at " + p.Build.Spec.Place(part.Column.Line).String() + "."
	}
	p.ReportPart(column, part, d)
}

// otherCase points out a tagged ref whose value is sound under another tag.
func otherCase(p *Pass, part schema.Part) string {
	ref := part.Type.Ref
	for _, c := range ref.Cases {
		if c.Target != nil && resolves(p.Build, []schema.RefTarget{*c.Target}, part.Value) {
			return "It is in " + c.Target.Table.Name + ": should the " + ref.By.Name + " be " + words.Quote(ref.By.Type.Text(c.Tag)) +
				", not " + words.Quote(ref.By.Type.Text(part.By)) + "? "
		}
	}
	return ""
}

// suggestion offers a near match among names. Among numbers, nearness means little.
func suggestion(p *Pass, targets []schema.RefTarget, text string) string {
	var candidates []string
	for _, target := range targets {
		if target.Column.Type.IsMeasurable() {
			continue
		}
		rows := p.Build.Rows(target.Table)
		for row := range rows.Len() {
			if value := rows.At(row, target.Column); value.IsSet() {
				candidates = append(candidates, target.Column.Type.Text(value))
			}
		}
	}
	return words.DidYouMean(text, candidates)
}

// sheetName names the sheet of a table that has one, else the table.
func sheetName(rows *schema.Rows) string {
	if grids := rows.Grids(); len(grids) == 1 {
		return diag.Place{File: grids[0].File, Sheet: grids[0].Sheet.Name}.String()
	}
	return "table " + rows.Table.Name
}
