package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// doubles finds the ints that TypeScript would round. Its decimals, durations and weights are exact at any size.
var doubles = &Check{Codes: []diag.Code{diag.Precision}, Phase: Cells, Run: checkDoubles}

// largestDouble is 2^53. A double holds every whole number up to it.
const largestDouble = 1 << 53

func checkDoubles(p *Pass) {
	var counts []*schema.Column
	if pool := p.Table.Pool; pool != nil && inTypeScript(p.Build.Spec, p.Table.Only, pool.Only) {
		counts = []*schema.Column{pool.CountMin, pool.CountMax, pool.Rolls}
	}
	isNumber := func(c *schema.Column, t *schema.Type) bool {
		return t.Plain().Kind == schema.KindInt && !t.Plain().BigInt || t.Plain().IsInteger() && slices.Contains(counts, c)
	}
	for _, column := range p.Table.Columns {
		if !inTypeScript(p.Build.Spec, p.Table.Only, column.Only) {
			continue
		}
		p.Rows.Walk(column, isNumber, func(part schema.Part) {
			if !part.Value.IsSet() || fitsDouble(part) {
				return
			}
			text := message.New("{value} in column {column} is beyond ±9007199254740992 (2^53), so TypeScript would round it.",
				part.Type.Text(part.Value), p.Rows.PartHeader(part.Row, column, part.Value))
			if hint := roundingHint(p, part, slices.Contains(counts, part.Column)); !hint.IsZero() {
				p.reportPart(column, part, problem.Problem{Code: diag.Precision, Message: text, Hint: hint})
			}
		})
	}
}

func fitsDouble(part schema.Part) bool {
	if part.Type.Plain().Kind == schema.KindUint64 {
		return part.Value.Uint() <= largestDouble
	}
	return part.Value.Int() <= largestDouble && part.Value.Int() >= -largestDouble
}

// roundingHint is empty for a ref whose value is reported where it points, or as pointing nowhere.
func roundingHint(p *Pass, part schema.Part, isCount bool) message.Text {
	declared := part.Column
	switch ref := part.Type.Ref; {
	case isCount:
		return message.New("Use a smaller number: in TypeScript, a pool's counts and rolls are never bigints.")
	case ref != nil:
		targets := ref.TargetsFor(part.By)
		isChecked := func(to schema.RefTarget) bool { return inTypeScript(p.Build.Spec, to.Table.Only, to.Column.Only) }
		if len(targets) > 0 && lists.All(targets, isChecked) {
			return message.Text{}
		}
		if all := slices.Concat(targets, ref.AllTargets()); len(all) > 0 {
			declared = all[0].Column
		}
	}
	return message.New("Use a smaller number, or add `bigint: true` to {name:code} at {setting}.",
		declared.Name, p.setting(declared.Line))
}

func inTypeScript(spec *schema.Spec, only ...[]string) bool {
	return isGenerated(spec, "typescript", only...)
}

// isGenerated reports whether a language is generated for a build that all these `only` settings admit.
func isGenerated(spec *schema.Spec, language string, only ...[]string) bool {
	return slices.ContainsFunc(spec.Outputs, func(out schema.Output) bool {
		admits := func(names []string) bool {
			return out.Target == nil || names == nil || slices.Contains(names, out.Target.Name)
		}
		return out.Language == language && lists.All(only, admits)
	})
}
