package check

import (
	"cmp"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// This file reports the entries whose `nest` makes them do something other than the sheet seems to say.

// taggedGroup is the first row of a group that has tags.
type taggedGroup struct {
	rows *schema.Rows
	row  int
	tags schema.Value
}

// taggedGroups finds by name the groups that tags may keep out of this build.
func (p *poolPass) taggedGroups() map[string]taggedGroup {
	rows, tags := p.Rows.EveryEdition()
	if tags == nil || p.Rows.Incomplete {
		return nil
	}
	groups := map[string]taggedGroup{}
	for row := rows.Len() - 1; row >= 0; row-- {
		if tags.At(row).IsSet() {
			groups[rows.Name(row, p.pool.By)] = taggedGroup{rows, row, tags.At(row)}
		}
	}
	return groups
}

// groupsMovedFrom finds by name the groups that a patch takes a row out of, and that row.
func (p *poolPass) groupsMovedFrom(unpatched *schema.Rows) map[string]int {
	moved := map[string]int{}
	for _, column := range p.pool.By {
		if unpatched == nil || unpatched.Column(column) == p.Rows.Column(column) {
			continue
		}
		for row := range unpatched.Len() {
			if !unpatched.At(row, column).Equal(p.Rows.At(row, column)) {
				moved[unpatched.Name(row, p.pool.By)] = row
			}
		}
	}
	return moved
}

func (p *poolPass) nests() {
	nest := p.spec.Nest
	if nest == nil {
		return
	}
	isOutcome := slices.Contains(p.spec.Outcome, nest)
	// A tagged ref says for itself whether it means a group.
	mayBeEither := isOutcome && (nest.Type.Ref == nil || nest.Type.Ref.By == nil)
	tagged, unpatched := p.taggedGroups(), p.Rows.Unpatched()
	skipped := p.Rows.Skipped(p.pool.By)
	if isOutcome && tagged == nil && unpatched == nil && len(skipped) == 0 {
		return
	}
	moved := p.groupsMovedFrom(unpatched)
	for i := range p.pool.Groups {
		for _, e := range p.pool.Groups[i].All() {
			switch {
			case e.Faults != 0:
			case e.Kind == odds.Win && mayBeEither && len(tagged)+len(moved)+len(skipped) > 0:
				p.omittedGroup(e, tagged, moved, skipped)
			case e.Kind == odds.Nested && mayBeEither && unpatched != nil:
				p.addedGroup(e, unpatched, tagged)
			case e.Kind == odds.Nested && !isOutcome:
				p.hiddenOutcome(e)
			}
		}
	}
}

// omittedGroup reports a prize that is the name of a group that this build lacks.
func (p *poolPass) omittedGroup(
	e *odds.Entry, tagged map[string]taggedGroup, moved map[string]int, skipped map[string]diag.Place,
) {
	name := p.spec.Nest.Type.Text(p.pool.Field(e, p.spec.Nest))
	group, isTagged := tagged[name]
	row, isMoved := moved[name]
	place, isSkipped := skipped[name]
	if !isTagged && !isMoved && !isSkipped || name == "" || p.pool.MayLack(name) {
		return
	}
	if !isTagged && !isMoved {
		p.reportEntry(e, p.spec.Nest, problem.Problem{
			Code: diag.Ref, Value: name,
			Message: message.New("{name:quoted} is a group whose rows `skipRows` leaves out, so it would be given as a prize.", name),
			Hint:    message.New("Take this entry out too, or bring back one of the group's rows."),
			Related: []problem.Related{{Message: message.New("the skipped group"), Place: place}},
		})
		return
	}
	if isMoved {
		p.reportEntry(e, p.spec.Nest, problem.Problem{
			Code: diag.Ref, Value: name,
			Message: message.New("{name:quoted} is a group whose rows the patch moves to others, so this edition would give it as a prize.",
				name),
			Hint:    message.New("Patch this cell too, or leave the group one of its rows."),
			Related: []problem.Related{p.related(row, p.pool.By[0], "moved here")},
		})
		return
	}
	var tags []string
	for i := range group.tags.Len() {
		tags = append(tags, group.tags.Part(i).Str())
	}
	p.reportEntry(e, p.spec.Nest, problem.Problem{
		Code: diag.Ref, Value: name,
		Message: message.New("{name:quoted} is a group whose rows are tagged {tags:and}, so builds without that tag would give it as a prize.",
			name, tags),
		Hint:    message.New("Give this row the same tag, or take the tag off one of the group's rows."),
		Related: []problem.Related{{Message: message.New("the tagged group"), Place: group.rows.RowPlace(group.row)}},
	})
}

// addedGroup warns of an entry that a patch leaves alone, but that opens a group which only the patch has.
func (p *poolPass) addedGroup(e *odds.Entry, unpatched *schema.Rows, tagged map[string]taggedGroup) {
	column, first := cmp.Or(p.spec.Entries, p.spec.Nest), p.pool.Groups[e.Nest].Row
	if e.Row >= unpatched.Len() || first < unpatched.Len() || !unpatched.At(e.Row, column).Equal(p.Rows.At(e.Row, column)) {
		return
	}
	if _, reported := tagged[p.prize(e)]; reported {
		return
	}
	p.reportEntry(e, p.spec.Nest, problem.Problem{
		Code: diag.PoolZero, Severity: diag.Warning, Value: p.prize(e),
		Message: message.New("{name:quoted} opens a group that this edition's patch adds, but builds without the patch give it as a prize.",
			p.prize(e)),
		Hint:    message.New("Put the group in the table's own sheet; or give it another name, and patch this cell to that."),
		Related: []problem.Related{{Message: message.New("the added group"), Place: p.Rows.RowPlace(first)}},
	})
}

// hiddenOutcome warns of an entry that names a prize, which it never gives because it opens a group.
func (p *poolPass) hiddenOutcome(e *odds.Entry) {
	for _, column := range p.spec.Outcome {
		value := p.pool.Field(e, column)
		isFiller := slices.Contains(p.Table.Key, column) || column.Default != nil && value.Equal(*column.Default) ||
			p.spec.Nest.Type.Ref != nil && p.spec.Nest.Type.Ref.By == column
		if !value.IsSet() || isFiller || column.Type.Text(value) == "" || column.Type.Text(value) == p.prize(e) {
			continue
		}
		p.reportEntry(e, column, problem.Problem{
			Code: diag.PoolZero, Severity: diag.Warning,
			Message: message.New("{outcome:quoted} can never drop from this entry, because it opens {group:quoted} instead.",
				column.Type.Text(value), p.prize(e)),
			Hint: message.New("Clear one of the two cells (a type that ends in ? may be blank), or give each a row of its own."),
		})
		return
	}
}
