package check

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var refs = &Check{Codes: []diag.Code{diag.Ref}, Phase: Cells, Run: checkRefs}

func isRef(_ *schema.Column, t *schema.Type) bool { return t.Kind == schema.KindRef }

func checkRefs(p *Pass) {
	for _, column := range p.Table.Columns {
		ref := column.Type.Ref
		if ref != nil && len(ref.Targets) == 1 && indexOf(p.Build, ref.Targets[0]).HasAll(p.Rows.Column(column)) {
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
	return slices.ContainsFunc(targets, func(target schema.RefTarget) bool {
		_, found := indexOf(build, target).Find(value)
		return found
	})
}

// checkTag checks a tagged ref against its tag, and reports whether it has a value to look up.
func checkTag(p *Pass, column *schema.Column, part schema.Part) bool {
	ref := part.Type.Ref
	selected := ref.Case(part.By)
	if part.By.IsBad() || selected != nil && selected.Target == nil {
		return false
	}
	name := part.Column.Name
	blankAllowed := part.Type.Optional || ref.None != "" && (part.Column != column || p.Rows.Written(part.Row, column) != "")
	switch {
	case selected == nil && (part.Value.IsSet() || part.By.IsSet() && !blankAllowed):
		tag := ref.By.Type.Text(part.By)
		text := message.New("There is no table to look up {column} in, because its {by} is {tag:quoted}.", name, ref.By.Name, tag)
		if part.By.IsNull() {
			text = message.New("There is no table to look up {column} in, because its {by} is blank.", name, ref.By.Name)
		}
		tags := lists.Map(ref.Cases, func(c schema.RefCase) string { return ref.By.Type.Text(c.Tag) })
		hint := message.New("Make the {by} {tags:or}, or add it to `to` at {setting}.", ref.By.Name, tags, p.setting(part.Column.Line))
		p.reportPart(column, part, problem.Problem{Code: diag.Ref, Message: text, Hint: hint})
	case selected != nil && part.Value.IsNull() && !blankAllowed:
		p.reportPart(column, part, problem.Problem{
			Code: diag.Required, Hint: message.New("Fill it in, or change the {by}.", ref.By.Name),
			Message: message.New("The {column} is blank, but needs a reference to {target}, because its {by} is {tag:quoted}.",
				name, selected.Target.String(), ref.By.Name, ref.By.Type.Text(part.By)),
		})
	}
	return selected != nil && part.Value.IsSet()
}

func reportDangling(p *Pass, column *schema.Column, part schema.Part, targets []schema.RefTarget, suggest bool) {
	text, header := p.text(part.Type, part.Value), p.Rows.PartHeader(part.Row, column, part.Value)
	var wanted message.Text
	var sheets []message.Text
	for i, target := range targets {
		rows := p.Build.Rows(target.Table)
		if tags, place, omitted := rows.Omitted(target.Column, part.Value); omitted {
			p.reportPart(column, part, problem.Problem{
				Code: diag.Ref, Related: []problem.Related{{Message: message.New("the tagged row"), Place: place}},
				Message: message.New(
					"{value:quoted} in column {column} refers to a row of {table} that is tagged {tags:and}, so builds without that tag do not have it.",
					text, header, target.Table.Name, tags),
				Hint: message.New("Give this row the same tag, refer to another row, or take the tag off the row at {place}.", place),
			})
			return
		}
		next := message.New("the {column} of any row in {table}", target.Column.Name, target.Table.Name)
		if i > 0 {
			next = message.New("{items}, nor {last}", wanted, next)
		}
		wanted = next
		sheets = append(sheets, sheetName(rows))
	}
	hint := otherCase(p, part)
	if hint.IsZero() && suggest {
		hint = suggestion(p, targets, text)
	}
	sheets = slices.CompactFunc(sheets, func(a, b message.Text) bool { return a.ID() == b.ID() })
	hint = message.Join(hint, message.New("Correct the cell, or add that row to {sheets:or}.", sheets))
	if part.Type.Ref.None == "" && slices.Contains([]string{"0", "-1", "-", "none", "null"}, strings.ToLower(text)) {
		setting := p.setting(part.Column.Line)
		hint = message.Join(hint, message.New("If it means nothing, set `none: {value}` at {setting}.", text, setting))
	}
	p.reportPart(column, part, problem.Problem{
		Code: diag.Ref, Message: message.New("{value:quoted} in column {column} is not {targets}.", text, header, wanted), Hint: hint,
	})
}

// otherCase points out a tagged ref whose value is sound under another tag.
func otherCase(p *Pass, part schema.Part) message.Text {
	ref := part.Type.Ref
	for _, c := range ref.Cases {
		if c.Target != nil && resolves(p.Build, []schema.RefTarget{*c.Target}, part.Value) {
			return message.New("It is in {table}: should the {by} be {other:quoted}, not {tag:quoted}?",
				c.Target.Table.Name, ref.By.Name, ref.By.Type.Text(c.Tag), ref.By.Type.Text(part.By))
		}
	}
	return message.Text{}
}

// suggestion offers a near match among names. Among numbers, nearness means little.
func suggestion(p *Pass, targets []schema.RefTarget, text string) message.Text {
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
	return message.DidYouMean(text, candidates)
}

// sheetName names the sheet of a table that has one, else the table.
func sheetName(rows *schema.Rows) message.Text {
	if grids := rows.Grids(); len(grids) == 1 {
		return message.New("{sheet}", diag.Place{File: grids[0].File, Sheet: grids[0].Sheet.Name})
	}
	return message.New("table {table}", rows.Table.Name)
}
