package check

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

func (p *poolPass) dangling(e *odds.Entry) {
	name := p.spec.Nest.Type.Text(p.pool.Field(e, p.spec.Nest))
	if p.pool.MayLack(name) {
		return
	}
	nearest := p.didYouMean(name, func() []string {
		return lists.Map(p.pool.Groups, func(group odds.Group) string { return p.pool.Name(group.Row) })
	})
	p.reportEntry(e, p.spec.Nest, problem.Problem{
		Code: diag.Ref, Value: name,
		Message: message.New("{name:quoted} is not a group of {table}, so it cannot be opened.", name, p.Table.Name),
		Hint:    message.Join(nearest, message.New("Name a group that has rows, or leave the cell blank.")),
	})
}

// cycles reports each strongly connected component of the nesting; with `loops`, only those that never end.
func (p *poolPass) cycles() {
	if p.spec.Loops {
		// A group's chances may be in doubt, for a cause that has been reported.
		unsettled := func(group int) bool { return p.wrongTotal[group] || !p.pool.Settled(group) }
		for _, component := range p.pool.Circles((*odds.Draw).Opens) {
			if !slices.ContainsFunc(component, unsettled) {
				p.loop(component)
			}
		}
		return
	}
	follow := func(*odds.Draw, *odds.Entry) bool { return true }
	for _, component := range p.pool.Circles(follow) {
		p.reportCycle(component, p.pool.Path(component, follow), message.New("Nesting forms a cycle: {@cycle}."), message.New(
			"Change one of these cells, or set `loops: true` at {setting} if a group is meant to win more openings of itself.",
			p.setting(p.spec.Line)))
	}
}

func (p *poolPass) loop(component []int) {
	finite, known := p.pool.Ends(component)
	if finite && known {
		return
	}
	cycle := p.pool.Path(component, (*odds.Draw).Opens)
	if !known {
		p.reportEntry(cycle[0], p.spec.Nest, problem.Problem{
			Code: diag.Limit, Essential: true,
			Message: message.New("{count:# group|# groups} open one another, which is too many to prove that an opening ends.",
				len(component)),
			Hint: message.New("Break the loop up, or have each of its groups lead to less than 1 further opening on average."),
		})
		return
	}
	growth := endlessGrowth
	if len(component) == 1 {
		var mean exact.Rat
		for draw, e := range p.pool.Groups[component[0]].All() {
			if draw.Opens(e) && e.Nest == component[0] {
				mean = mean.Add(draw.Mean(e))
			}
		}
		growth = message.New("On average each opening wins {mean} more, and that must be less than 1.", odds.Rounded(mean))
	}
	p.reportCycle(component, cycle, message.Join(message.New("The loop {@cycle} does not die out."), growth), endlessHint)
}

var (
	endlessGrowth = message.New("On average each pass through it leads to at least one more, and that must be less than 1.")
	endlessHint   = message.New("Lower the weights or the counts of the rows that open these groups.")
)

// maxSpelled is how many groups of a cycle a message names.
const maxSpelled = 20

// spellCycle writes the way round a cycle, for a baseline and for a reader.
func spellCycle(names []string) (value string, spelled message.Text) {
	if len(names) <= maxSpelled {
		value = strings.Join(names, " -> ")
		return value, message.Verbatim(value)
	}
	head, more, last := strings.Join(names[:maxSpelled-2], " -> "), len(names)-maxSpelled+1, names[len(names)-1]
	value = head + " -> (" + words.Number(more) + " more) -> " + last
	return value, message.New("{first} -> ({count:grouped} more) -> {last}", head, more, last)
}

// reportCycle reports a component by one of its cycles, which the text takes as {@cycle}.
func (p *poolPass) reportCycle(component []int, cycle []*odds.Entry, text, hint message.Text) {
	found := problem.Problem{Code: diag.PoolCycle, Hint: hint}
	names := []string{p.pool.Name(cycle[0].Row)}
	for i, e := range cycle {
		names = append(names, p.prize(e))
		if i > 0 && i < maxRelated {
			opens := message.New("opens {group}", p.prize(e))
			found.Related = append(found.Related, problem.Related{Message: opens, Place: p.place(e, p.spec.Nest)})
		}
	}
	var spelled message.Text
	found.Value, spelled = spellCycle(names)
	found.Message = text.With("cycle", spelled)
	if others := len(component) - len(cycle); others > 0 {
		found.Message = message.Join(found.Message, message.New("Other cycles take in {count:# more group|# more groups}.", others))
	}
	p.reportEntry(cycle[0], p.spec.Nest, found)
}

// openedRows returns the rows of each group that another group nests, since
// those count as used. Known is false if a faulty cell may nest one more.
func openedRows(p *Pass) (opened map[int]bool, known bool) {
	if p.Table.Pool == nil || p.Table.Pool.Nest == nil {
		return nil, true
	}
	pool, opened := odds.NewPool(p.Rows, p.soundness()), map[int]bool{}
	known = !p.Rows.Incomplete && len(pool.Strays) == 0
	for i := range pool.Groups {
		group := &pool.Groups[i]
		known = known && !slices.ContainsFunc(group.Draws, func(d odds.Draw) bool { return d.Faults.Has(odds.UnknownPrize) })
		for _, e := range group.All() {
			if e.Kind == odds.Nested && e.Nest != i && !opened[pool.Groups[e.Nest].Row] {
				opened[pool.Groups[e.Nest].Row] = true
				for _, inner := range pool.Groups[e.Nest].All() {
					opened[inner.Row] = true
				}
			}
		}
	}
	return opened, known
}
