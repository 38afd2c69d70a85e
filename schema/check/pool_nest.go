package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// maxCompared bounds the names that one check compares in search of the nearest.
const maxCompared = 2_000_000

// suggester offers the nearest name, until a flood of faults has made that too slow.
type suggester struct{ compared int }

func (s *suggester) didYouMean(word string, candidates func() []string) string {
	if s.compared > maxCompared {
		return ""
	}
	names := candidates()
	s.compared += len(names)
	return words.DidYouMean(word, names)
}

func (p *poolPass) groupNames() []string {
	if p.names == nil {
		for _, group := range p.pool.Groups {
			p.names = append(p.names, p.pool.Name(group.Row))
		}
	}
	return p.names
}

func (p *poolPass) dangling(e *odds.Entry) {
	name := p.spec.Nest.Type.Text(p.pool.Field(e, p.spec.Nest))
	if p.pool.MayLack(name) {
		return
	}
	p.report(e, p.spec.Nest, diag.Diagnostic{
		Code: diag.Ref, Value: name,
		Message: fmt.Sprintf("%s is not a group of %s, so it cannot be opened.", words.Quote(name), p.Table.Name),
		Hint:    p.didYouMean(name, p.groupNames) + "Name a group that has rows, or leave the cell blank.",
	})
}

func (p *poolPass) circles() {
	if !p.spec.Loops {
		follow := func(*odds.Draw, *odds.Entry) bool { return true }
		for _, circle := range p.pool.Circles(follow) {
			p.reportCircle(circle, p.pool.Path(circle, follow), "Nesting goes in a circle: %s.",
				fmt.Sprintf("Change one of these cells, or set `loops: true` at %s if a group is meant to win more openings of itself.", p.Build.Spec.Place(p.spec.Line)))
		}
		return
	}
	for _, circle := range p.pool.Circles((*odds.Draw).Opens) {
		if !slices.ContainsFunc(circle, p.unsettled) {
			p.loop(circle)
		}
	}
}

// unsettled reports whether a group's chances are in doubt, for a cause that has been reported.
func (p *poolPass) unsettled(group int) bool {
	for draw := range p.pool.Groups[group].All() {
		if p.mistotalled[draw] {
			return true
		}
	}
	return !p.pool.Settled(group)
}

func (p *poolPass) loop(circle []int) {
	finite, known := p.pool.Ends(circle)
	if finite && known {
		return
	}
	path := p.pool.Path(circle, (*odds.Draw).Opens)
	if !known {
		p.report(path[0], p.spec.Nest, diag.Diagnostic{
			Code: diag.Limit, Essential: true,
			Message: fmt.Sprintf("%s open one another, which is too many to prove that an opening ends.", words.Count(len(circle), "group")),
			Hint:    "Break the loop up, or have each of its groups lead to less than 1 further opening on average.",
		})
		return
	}
	growth := "On average each time round leads to at least one more"
	if len(circle) == 1 {
		var mean exact.Rat
		for draw, e := range p.pool.Groups[circle[0]].All() {
			if draw.Opens(e) && e.Nest == circle[0] {
				mean = mean.Add(draw.Mean(e))
			}
		}
		growth = "On average each opening wins " + odds.Rounded(mean) + " more"
	}
	p.reportCircle(circle, path, "The loop %s does not die out. "+growth+", and that must be less than 1.",
		"Lower the weights or the counts of the rows that open these groups.")
}

// maxSpelled is how many groups of a circle a message names.
const maxSpelled = 20

// reportCircle reports one way round a circle, which it spells out into the format.
func (p *poolPass) reportCircle(circle []int, path []*odds.Entry, format, hint string) {
	d := diag.Diagnostic{Code: diag.PoolCycle, Hint: hint}
	names := []string{p.pool.Name(path[0].Row)}
	for i, e := range path {
		names = append(names, p.prize(e))
		if i > 0 && i < maxWeightsListed {
			d.Related = append(d.Related, diag.Related{Message: "opens " + p.prize(e), Place: p.place(e, p.spec.Nest)})
		}
	}
	if len(names) > maxSpelled {
		names = slices.Replace(names, maxSpelled-2, len(names)-1, "("+words.Number(len(names)-maxSpelled+1)+" more)")
	}
	d.Value = strings.Join(names, " -> ")
	d.Message = fmt.Sprintf(format, d.Value)
	if others := len(circle) - len(path); others > 0 {
		d.Message += fmt.Sprintf(" Other ways round take in %s.", words.Count(others, "more group"))
	}
	p.report(path[0], p.spec.Nest, d)
}
