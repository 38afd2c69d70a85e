package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var pools = &Check{
	Codes: []diag.Code{diag.PoolWeight, diag.PoolZero, diag.PoolCount, diag.PoolTotal, diag.PoolEmpty, diag.PoolCycle},
	Phase: Rules,
	Run:   checkPool,
}

// poolPass puts into words the faults that the model of a pool has found.
type poolPass struct {
	*Pass
	pool *odds.Pool
	spec *schema.Pool
	suggester
	// names holds the groups' names, once a message has needed them.
	names []string
	// mistotalled holds the draws whose wrong total is an error that is yet to be fixed.
	mistotalled map[*odds.Draw]bool
}

func checkPool(pass *Pass) {
	if pass.Table.Pool == nil {
		return
	}
	p := poolPass{Pass: pass, pool: odds.NewPool(pass.Rows, pass.soundness()), spec: pass.Table.Pool, mistotalled: map[*odds.Draw]bool{}}
	if p.Rows.Len() == 0 && len(p.pool.By) == 0 && !p.Rows.Incomplete {
		p.reportTable(diag.Diagnostic{
			Code: diag.PoolEmpty, Message: "The table has no rows, so its pool has nothing to draw.", Hint: "Add a row with a weight above 0.",
		})
	}
	for i := range p.pool.Groups {
		p.group(&p.pool.Groups[i])
	}
	p.circles()
}

func (p *poolPass) group(group *odds.Group) {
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
		if draw.Faults != 0 {
			p.draw(draw)
		}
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
		return p.Rows.Place(e.Row, c)
	}
	return p.Rows.PartPlace(e.Row, p.spec.Entries, p.pool.Field(e, c))
}

// written returns an entry's value as its cell has it.
func (p *poolPass) written(e *odds.Entry, c *schema.Column) string {
	if e.Index < 0 {
		return p.Rows.Written(e.Row, c)
	}
	if value := p.pool.Field(e, c); c.Type.Kind == schema.KindChance && value.IsSet() {
		return notationOf(c.Type, p.Rows.Written(e.Row, p.spec.Entries)).write(c.Type.Exact(value))
	}
	return c.Type.Text(p.pool.Field(e, c))
}

// report places a diagnostic at one of an entry's values.
func (p *poolPass) report(e *odds.Entry, c *schema.Column, d diag.Diagnostic) {
	d.Place, d.Subject = p.place(e, c), groupSubject(&p.pool.Grouping, e.Row)
	if d.Value == "" {
		d.Value = p.prize(e) + ": " + c.Type.Text(p.pool.Field(e, c))
	}
	if e.Index >= 0 {
		c = p.spec.Entries
	}
	p.Report(e.Row, c, d)
}

// prize returns what an entry wins or opens.
func (p *poolPass) prize(e *odds.Entry) string {
	if e.Kind == odds.Nested {
		return p.pool.Name(p.pool.Groups[e.Nest].Row)
	}
	text := ""
	for i, column := range p.spec.Outcome {
		if i > 0 {
			text += "/"
		}
		text += column.Type.Text(p.pool.Field(e, column))
	}
	return text
}

// entryName is how a message calls an entry: `"statue" in "gold_box"`.
func (p *poolPass) entryName(e *odds.Entry) string {
	name := "this entry"
	if prize := p.prize(e); prize != "" && e.Kind != odds.NoDrop {
		name = words.Quote(prize)
	}
	return name + groupPhrase("in", &p.pool.Grouping, e.Row)
}

func (p *poolPass) zero(e *odds.Entry) {
	p.report(e, p.spec.Weight, diag.Diagnostic{
		Code: diag.PoolZero, Severity: diag.Warning,
		Message: fmt.Sprintf("The weight of %s is %s, so this entry can never drop.", p.entryName(e), p.written(e, p.spec.Weight)),
		Hint:    "Give it a weight above 0, or take it out.",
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
	d := diag.Diagnostic{
		Code:    diag.PoolWeight,
		Message: fmt.Sprintf("The weight of %s is %s, but a weight cannot be negative.", p.entryName(e), written),
		Hint:    "Give it a weight above 0, or 0 to keep it from dropping.",
	}
	if e.Weight.Sign() > 0 {
		n := notationOf(p.spec.Weight.Type, written)
		d.Message = fmt.Sprintf("The weight of %s is %s, which is %s more than the %s that makes a drop certain.",
			p.entryName(e), written, n.write(e.Weight.Sub(*p.spec.Total)), n.write(*p.spec.Total))
		d.Hint = fmt.Sprintf("Each row is rolled alone. Lower it to %s at most, and add a row for a second roll.", n.write(*p.spec.Total))
	}
	p.report(e, p.spec.Weight, d)
}

const hugeHint = "Lower it to 9,223,372,036,854,775,807 at most."

func (p *poolPass) count(e *odds.Entry) {
	least, most := p.spec.CountMin, p.spec.CountMax
	at, d := least, diag.Diagnostic{Code: diag.PoolCount, Hint: "Give it a count of 0 or more."}
	switch {
	case e.Faults.Has(odds.HugeCount):
		if value := p.pool.Field(e, least); value.IsNull() {
			at = most
		} else if _, fits := least.Type.Exact(value).Int64(); fits {
			at = most
		}
		d.Code, d.Hint = diag.Limit, hugeHint
		d.Message = fmt.Sprintf("The count of %s, %s, does not fit in 63 bits.", p.entryName(e), p.written(e, at))
	case e.Min < 0 || e.Max < 0:
		if e.Min >= 0 {
			at = most
		}
		d.Message = fmt.Sprintf("The count of %s is %s, but a count cannot be negative.", p.entryName(e), p.written(e, at))
	default:
		d.Message = fmt.Sprintf("The count of %s goes from %d to %d, but `%s` cannot be above `%s`.", p.entryName(e), e.Min, e.Max, least.Name, most.Name)
		d.Hint = "Swap the two, or correct one of them."
		if p.pool.Field(e, least).IsNull() {
			d.Hint = fmt.Sprintf("A blank `%s` is 1. Fill it in, or raise `%s`.", least.Name, most.Name)
		}
		d.Value = fmt.Sprintf("%s: %d to %d", p.prize(e), e.Min, e.Max)
		d.Related = []diag.Related{{Message: "the greatest count", Place: p.place(e, most)}}
	}
	p.report(e, at, d)
}

// row reports the faults in the rolls and the miss of a row that is a whole pool.
func (p *poolPass) row(draw *odds.Draw) {
	report := func(c *schema.Column, code diag.Code, format, hint string) {
		message := fmt.Sprintf(format, groupPhrase("of", &p.pool.Grouping, draw.Row), p.Rows.Written(draw.Row, c))
		p.Report(draw.Row, c, diag.Diagnostic{Code: code, Message: message, Hint: hint, Essential: true})
	}
	if draw.Faults.Has(odds.BadRolls) {
		report(p.spec.Rolls, diag.PoolCount, "The number of rolls%s is %s, but it cannot be negative.", "Give it 0 rolls or more.")
	}
	if draw.Faults.Has(odds.HugeRolls) {
		report(p.spec.Rolls, diag.Limit, "The number of rolls%s, %s, does not fit in 63 bits.", hugeHint)
	}
	if draw.Faults.Has(odds.BadMiss) {
		report(p.spec.Miss, diag.PoolWeight, "The no-drop weight%s is %s, but a weight cannot be negative.", "Use 0 if every roll drops something.")
	}
}
