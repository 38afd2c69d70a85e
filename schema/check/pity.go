package check

import (
	"fmt"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var pities = &Check{Codes: []diag.Code{diag.Pity}, Phase: Rules, Run: checkPity}

func checkPity(p *Pass) {
	if p.Table.Pity == nil {
		return
	}
	pity := odds.NewPity(p.Rows, p.Sound)
	for i := range pity.Banners {
		if banner := &pity.Banners[i]; banner.Known && !banner.Valid() {
			p.Report(banner.Row, nil, bannerFault(p, pity, banner))
		}
	}
}

// bannerFault returns the first thing wrong with a banner that is not valid.
func bannerFault(p *Pass, pity *odds.Pity, b *odds.Banner) diag.Diagnostic {
	spec, name := pity.Spec, groupPhrase("of", &pity.Grouping, b.Row)
	set := func(c *schema.Column) bool { return c != nil && p.Rows.At(b.Row, c).IsSet() }
	fault := func(c *schema.Column, problem, hint string) diag.Diagnostic {
		return diag.Diagnostic{
			Code:    diag.Pity,
			Message: fmt.Sprintf("The `%s`%s is %s, %s.", c.Name, name, p.Rows.Written(b.Row, c), problem), Hint: hint,
			Value: c.Name + ": " + c.Type.Text(p.Rows.At(b.Row, c)),
		}
	}
	const pullRange = "but pulls count from 1, up to 63 bits"
	switch {
	case b.Hard < 1:
		return fault(spec.Hard, pullRange, "Type the number of the pull that always hits.")
	case b.SoftFrom < 0 || b.SoftFrom == 0 && set(spec.SoftFrom) && b.SoftStep.Sign() > 0:
		return fault(spec.SoftFrom, pullRange, "Type the first pull with a raised chance, or leave it blank for no soft pity.")
	case b.SoftFrom > b.Hard:
		d := fault(spec.SoftFrom, fmt.Sprintf("which is %d after the hard pity at pull %d, so soft pity never starts", b.SoftFrom-b.Hard, b.Hard),
			fmt.Sprintf("Lower `%s` to %d at most, or raise `%s`.", spec.SoftFrom.Name, b.Hard, spec.Hard.Name))
		d.Value += fmt.Sprintf(", %s: %d", spec.Hard.Name, b.Hard)
		return d
	case b.SoftStep.Sign() > 0 && !set(spec.SoftFrom):
		return fault(spec.SoftStep, "but no pull is given for soft pity to start at", "Fill in both cells of the soft pity, or neither.")
	}
	return fault(spec.SoftFrom, "but no step is given for the chance to rise by", "Fill in both cells of the soft pity, or neither.")
}
