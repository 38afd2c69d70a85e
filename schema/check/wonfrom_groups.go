package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// groupName is the name of a group, and where it was typed.
type groupName struct {
	text  string
	place diag.Place
}

// sharedSource finds the groups of a demand that names the same ones for every row.
func (p *demandPass) sharedSource() *prizeSource {
	var names []groupName
	for _, text := range p.demand.Groups {
		names = append(names, groupName{text, p.Build.Spec.Place(p.demand.Line)})
	}
	if in := p.demand.GroupIn; in != nil {
		rows := p.Build.Rows(in.Table)
		for row := range rows.Len() {
			if !p.Sound(rows, row, in.Column) {
				return &prizeSource{}
			}
			names = append(names, namesIn(rows, row, in.Column)...)
		}
		if rows.Incomplete {
			return &prizeSource{}
		}
	} else if names == nil {
		all := make([]int, len(p.pool.Groups))
		for i := range all {
			all[i] = i
		}
		return p.source(nil, all, !p.pool.Rows.Incomplete && len(p.pool.Strays) == 0)
	}
	return p.namedSource(names)
}

// rowSource finds the groups that a row names for itself. A blank names none, and demands nothing.
func (p *demandPass) rowSource(row int) *prizeSource {
	column := p.demand.GroupIn.Column
	names := namesIn(p.Rows, row, column)
	if len(names) == 0 || !p.Sound(p.Rows, row, column) {
		return &prizeSource{}
	}
	text := column.Type.Text(p.Rows.At(row, column))
	if p.sources[text] == nil {
		p.sources[text] = p.namedSource(names)
	}
	return p.sources[text]
}

func namesIn(rows *schema.Rows, row int, column *schema.Column) []groupName {
	var names []groupName
	for _, value := range scalars(rows, row, column) {
		names = append(names, groupName{elementType(column.Type).Text(value), rows.PartPlace(row, column, value)})
	}
	return names
}

func (p *demandPass) namedSource(names []groupName) *prizeSource {
	var texts []string
	var groups []int
	seen, known := map[string]bool{}, true
	for _, name := range names {
		if seen[name.text] {
			continue
		}
		seen[name.text] = true
		group, found := p.pool.GroupNamed(name.text)
		if !found && !p.pool.MayLack(name.text) {
			p.noSuchGroup(name)
		}
		texts, groups, known = append(texts, name.text), append(groups, group), known && found
	}
	return p.source(texts, groups, known)
}

func (p *demandPass) source(names []string, groups []int, known bool) *prizeSource {
	if known {
		if prizes := p.pool.Prizes(groups); prizes.Known {
			return &prizeSource{names, prizes}
		}
	}
	return &prizeSource{}
}

func (p *demandPass) noSuchGroup(name groupName) {
	table := p.demand.Table
	p.Report(0, nil, diag.Diagnostic{
		Code: diag.Ref, Place: name.place, Table: table.Name, Subject: table.Name, Value: name.text,
		Message: fmt.Sprintf("%s is not a group of %s, so nothing can be won from it.", words.Quote(name.text), table.Name),
		Hint: p.didYouMean(name.text, func() []string { return wholeOdds(p.Pass).Groups(table) }) +
			fmt.Sprintf("Name a group that has rows in %s.", sheetName(p.pool.Rows)),
	})
}

// scalars returns a cell's value, or its list's elements, without the nulls.
func scalars(rows *schema.Rows, row int, column *schema.Column) []schema.Value {
	value := rows.At(row, column)
	list := []schema.Value{value}
	if column.Type.Kind == schema.KindList {
		list = make([]schema.Value, value.Len())
		for i := range list {
			list[i] = value.Part(i)
		}
	}
	return slices.DeleteFunc(list, func(v schema.Value) bool { return !v.IsSet() })
}

func elementType(t *schema.Type) *schema.Type {
	if t.Kind == schema.KindList {
		return t.Elem
	}
	return t
}
