package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var pools = &Check{
	Codes: []diag.Code{diag.PoolWeight, diag.PoolZero, diag.PoolCount, diag.PoolTotal, diag.PoolEmpty, diag.PoolCycle},
	Phase: Rules, Run: checkPool,
	meaning: "pool", odds: odds.OfPool, nameFigure: poolFigure,
}

func poolFigure(isChance bool, outcome, group message.Text) message.Text {
	if isChance {
		return message.New("the chance of {outcome} from {group}", outcome, group)
	}
	return message.New("the mean amount of {outcome} from {group}", outcome, group)
}

// poolPass reports the faults that the model of a pool has found.
type poolPass struct {
	groupPass
	suggester
	pool *odds.Pool
	spec *schema.Pool
	// wrongTotal holds the groups with a wrong total that is an error, and that no baseline excuses.
	wrongTotal map[int]bool
}

func newPoolPass(pass *Pass, pool *odds.Pool) *poolPass {
	return &poolPass{groupPass: groupPass{pass, &pool.Grouping}, pool: pool, spec: pool.Spec, wrongTotal: map[int]bool{}}
}

func checkPool(pass *Pass) {
	pool := odds.NewPool(pass.Rows, pass.soundness())
	p := newPoolPass(pass, pool)
	if p.Rows.Len() == 0 && len(pool.By) == 0 && !p.Rows.Incomplete {
		p.reportTable(problem.Problem{
			Code: diag.PoolEmpty, Message: message.New("The table has no rows, so its pool has nothing to draw."),
			Hint: message.New("Add a row with a weight above 0."),
		})
	}
	for i := range pool.Groups {
		p.group(i, &pool.Groups[i])
	}
	p.nests()
	p.cycles()
}

func (p *poolPass) group(index int, group *odds.Group) {
	// Each independent entry is a draw, so it is the group that may be empty.
	empty := p.spec.Independent && !slices.ContainsFunc(group.Draws, func(d odds.Draw) bool {
		return d.Sum.Sign() > 0 || d.Faults.Has(odds.UnknownWeight|odds.BadWeight|odds.Empty)
	})
	if empty {
		all := odds.Draw{Row: group.Draws[0].Row}
		for _, e := range group.All() {
			all.Entries = append(all.Entries, *e)
		}
		p.empty(&all)
	}
	for i := range group.Draws {
		draw := &group.Draws[i]
		// The draws of one row's entries share its rolls.
		if draw.Faults != 0 && (i == 0 || p.spec.Entries == nil) {
			p.row(draw)
		}
		if draw.Faults.Has(odds.UnevenRolls) {
			p.unevenRolls(draw)
		}
		if draw.Faults.Has(odds.FewEntries) {
			p.fewEntries(draw)
		}
		p.draw(index, draw)
		for j := range draw.Entries {
			if e := &draw.Entries[j]; e.Faults != 0 {
				p.entry(e)
			} else if e.Weight.Sign() == 0 && e.Kind != odds.NoDrop && !empty && !draw.Faults.Has(odds.Empty) {
				p.zero(e)
			}
		}
	}
}

// place returns where an entry's value in one of the pool's columns was typed.
func (p *poolPass) place(e *odds.Entry, c *schema.Column) diag.Place {
	if e.Index < 0 {
		return p.pool.Rows.Place(e.Row, c)
	}
	return p.pool.Rows.PartPlace(e.Row, p.spec.Entries, p.pool.Field(e, c))
}

// written returns an entry's value as its cell has it.
func (p *poolPass) written(e *odds.Entry, c *schema.Column) figure {
	if e.Index < 0 {
		return figure{digits: p.Rows.Written(e.Row, c)}
	}
	value := p.pool.Field(e, c)
	if c.Type.Kind == schema.KindChance && value.IsSet() {
		return notationOf(c.Type, p.Rows.Written(e.Row, p.spec.Entries)).write(c.Type.Exact(value))
	}
	return figure{digits: c.Type.Text(value)}
}

// reportEntry reports one of an entry's values.
func (p *poolPass) reportEntry(e *odds.Entry, c *schema.Column, found problem.Problem) {
	found.Place = p.place(e, c)
	found.Value = cmp.Or(found.Value, p.prize(e)+": "+c.Type.Text(p.pool.Field(e, c)))
	p.reportGroup(e.Row, cmp.Or(p.spec.Entries, c), found)
}

// prize returns what an entry wins or opens.
func (p *poolPass) prize(e *odds.Entry) string {
	if e.Kind == odds.Nested {
		return p.pool.Name(p.pool.Groups[e.Nest].Row)
	}
	texts := lists.Map(p.spec.Outcome, func(column *schema.Column) string { return column.Type.Text(p.pool.Field(e, column)) })
	return strings.Join(texts, "/")
}

// entryName is what a message calls an entry: `"statue" in "gold_box"`.
func (p *poolPass) entryName(e *odds.Entry) message.Text {
	if prize := p.prize(e); prize != "" && e.Kind != odds.NoDrop {
		return message.New("{prize:quoted}{? in {group}}", prize, p.groupName(e.Row))
	}
	return message.New("this entry{? in {group}}", p.groupName(e.Row))
}

func (p *poolPass) zero(e *odds.Entry) {
	p.reportEntry(e, p.spec.Weight, problem.Problem{
		Code: diag.PoolZero, Severity: diag.Warning,
		Message: message.New("The weight of {entry} is {weight}, so this entry can never drop.",
			p.entryName(e), p.written(e, p.spec.Weight)),
		Hint: message.New("Give it a weight above 0, or take it out."),
	})
}

func (p *poolPass) entry(e *odds.Entry) {
	if e.Faults.Has(odds.BadWeight) {
		p.weight(e)
	}
	if e.Faults.Has(odds.BadCount | odds.HugeCount) {
		p.count(e)
	}
	if e.Faults.Has(odds.NoSuchGroup) {
		p.dangling(e)
	}
}

func (p *poolPass) weight(e *odds.Entry) {
	written := p.written(e, p.spec.Weight)
	text := message.New("The weight of {entry} is {weight}, but a weight cannot be negative.", p.entryName(e), written)
	hint := message.New("Give it a weight above 0, or 0 to keep it from dropping.")
	if total := p.spec.Total; e.Weight.Sign() > 0 {
		n := notationOf(p.spec.Weight.Type, written.digits)
		text = message.New("The weight of {entry} is {weight}, which is {excess} more than the {total} that makes a drop certain.",
			p.entryName(e), written, n.write(e.Weight.Sub(*total)), n.write(*total))
		hint = message.New("Each row is rolled alone. Lower it to {total} at most, and add a row for a second roll.", n.write(*total))
	}
	p.reportEntry(e, p.spec.Weight, problem.Problem{Code: diag.PoolWeight, Message: text, Hint: hint})
}

var hugeHint = message.New("Lower it to 9,223,372,036,854,775,807 at most.")

func (p *poolPass) count(e *odds.Entry) {
	least, most := p.spec.CountMin, p.spec.CountMax
	at, entry, found := least, p.entryName(e), problem.Problem{Code: diag.PoolCount}
	switch value := p.pool.Field(e, least); {
	case e.Faults.Has(odds.HugeCount):
		if _, fits := least.Type.Exact(value).Int64(); fits || value.IsNull() {
			at = most
		}
		found = problem.Problem{Code: diag.Limit, Hint: hugeHint}
		found.Message = message.New("The count of {entry}, {count}, does not fit in 63 bits.", entry, p.written(e, at))
	case e.Min < 0 || e.Max < 0:
		if e.Min >= 0 {
			at = most
		}
		found.Message = message.New("The count of {entry} is {count}, but a count cannot be negative.", entry, p.written(e, at))
		found.Hint = message.New("Give it a count of 0 or more.")
	default:
		found.Message = message.New("The count of {entry} goes from {min} to {max}, but `{minColumn}` cannot be above `{maxColumn}`.",
			entry, e.Min, e.Max, least.Name, most.Name)
		found.Hint = message.New("Swap the two, or correct one of them.")
		if value.IsNull() {
			found.Hint = message.New("A blank `{minColumn}` is 1. Fill it in, or raise `{maxColumn}`.", least.Name, most.Name)
		}
		found.Value = fmt.Sprintf("%s: %d to %d", p.prize(e), e.Min, e.Max)
		found.Related = []problem.Related{{Message: message.New("the greatest count"), Place: p.place(e, most)}}
	}
	p.reportEntry(e, at, found)
}

// row reports the faults in the rolls and the miss that a draw takes from its first row.
func (p *poolPass) row(draw *odds.Draw) {
	report := func(fault odds.Fault, c *schema.Column, code diag.Code, text, hint message.Text) {
		if draw.Faults.Has(fault) {
			text = text.With("group", p.groupName(draw.Row)).With("value", p.Rows.Written(draw.Row, c))
			p.report(draw.Row, c, problem.Problem{Code: code, Message: text, Hint: hint, Essential: true})
		}
	}
	report(odds.BadRolls, p.spec.Rolls, diag.PoolCount,
		message.New("The number of rolls{? of {@group}} is {@value}, but it cannot be negative."),
		message.New("Give it 0 rolls or more."))
	report(odds.HugeRolls, p.spec.Rolls, diag.Limit,
		message.New("The number of rolls{? of {@group}}, {@value}, does not fit in 63 bits."), hugeHint)
	report(odds.BadMiss, p.spec.Miss, diag.PoolWeight,
		message.New("The no-drop weight{? of {@group}} is {@value}, but a weight cannot be negative."),
		message.New("Use 0 if every roll drops something."))
}
