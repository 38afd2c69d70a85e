package check

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// unevenRolls reports the first row of a draw whose rolls are not those of the draw's first row.
func (p *poolPass) unevenRolls(draw *odds.Draw) {
	at := slices.IndexFunc(draw.Entries, func(e odds.Entry) bool { return e.Faults.Has(odds.UnevenRolls) })
	row, rolls := draw.Entries[at].Row, p.spec.Rolls
	written := func(row int) message.Text {
		if p.Rows.At(row, rolls).IsNull() {
			return message.New("blank")
		}
		return message.Verbatim(p.Rows.Written(row, rolls))
	}
	p.reportGroup(row, rolls, problem.Problem{
		Code: diag.PoolCount, Essential: true,
		Message: message.New("The number of rolls{? of {draw}} is {value} here, but {first} in its first row.",
			p.drawName(draw), written(row), written(draw.Row)),
		Hint:    message.New("Put the same number in every row of the draw."),
		Related: []problem.Related{p.related(draw.Row, rolls, "the draw's first row")},
	})
}

// fewEntries reports a distinct draw that would run out of entries.
func (p *poolPass) fewEntries(draw *odds.Draw) {
	if strays, unbounded := p.strays(draw); unbounded || len(strays) > 0 {
		return
	}
	found := problem.Problem{
		Code: diag.PoolCount, Essential: true, Value: fmt.Sprintf("%d rolls of %d", draw.Rolls, draw.Pickable()),
		Message: message.New("The {rolls:grouped} rolls{? of {draw}} must each pick a different entry, but only {count:# entry has|# entries have} a weight above 0.",
			draw.Rolls, p.drawName(draw), draw.Pickable()),
	}
	if p.spec.Rolls == nil {
		found.Hint = message.New("Add entries, or lower `rolls` at {setting}.", p.setting(p.spec.Line))
		p.reportDraw(draw, found)
		return
	}
	found.Hint = message.New("Add entries, or lower the rolls to {count:grouped}.", draw.Pickable())
	p.reportGroup(draw.Row, p.spec.Rolls, found)
}
