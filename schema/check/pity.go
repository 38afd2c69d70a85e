package check

import (
	"fmt"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

var pities = &Check{
	Codes: []diag.Code{diag.Pity}, Phase: Rules, Run: checkPity,
	meaning: "pity", odds: odds.OfPity, nameFigure: pityFigure,
}

func pityFigure(isChance bool, _, banner message.Text) message.Text {
	if isChance {
		return message.New("the long-run hit rate of {banner}", banner)
	}
	return message.New("the mean number of pulls for a hit on {banner}", banner)
}

func featuredFigure(isChance bool, banner message.Text) message.Text {
	if isChance {
		return message.New("the long-run rate of the featured prize of {banner}", banner)
	}
	return message.New("the mean number of pulls for the featured prize of {banner}", banner)
}

func checkPity(pass *Pass) {
	pity := odds.NewPity(pass.Rows, pass.Sound)
	for i := range pity.Banners {
		if banner := &pity.Banners[i]; banner.Known && !banner.Valid() {
			reportBanner(&groupPass{pass, &pity.Grouping}, banner)
		}
	}
}

// reportBanner reports the first thing wrong with a banner that is not valid.
func reportBanner(p *groupPass, b *odds.Banner) {
	spec := p.Table.Pity
	set := func(c *schema.Column) bool { return c != nil && p.Rows.At(b.Row, c).IsSet() }
	at, storedHard := spec.SoftFrom, ""
	text := message.New("The `{@column}`{? of {@banner}} is {@value}, but pulls count from 1, up to 63 bits.")
	hint := message.New("Fill in both cells of the soft pity, or neither.")
	switch {
	case b.HitsValid() && b.Guarantee < 1:
		at = spec.Guarantee
		text = message.New("The `{@column}`{? of {@banner}} is {@value}, but hits count from 1, up to 63 bits.")
		hint = message.New("Type how many hits are sure to include the featured prize, or leave it blank for no guarantee.")
	case b.HitsValid():
		at = spec.Guarantee
		text = message.New("The `{@column}`{? of {@banner}} is {@value}, but no share of hits is given for the featured prize.")
		hint = message.New("Fill in `{featured}`, or clear this cell if the banner has no featured prize.", spec.Featured.Name)
	case b.Hard < 1:
		at = spec.Hard
		hint = message.New("Type the number of the pull that always hits.")
	case b.SoftFrom < 0 || b.SoftFrom == 0 && set(spec.SoftFrom) && b.SoftStep.Sign() > 0:
		hint = message.New("Type the first pull with a raised chance, or leave it blank for no soft pity.")
	case b.SoftFrom > b.Hard:
		text = message.New(
			"The `{@column}`{? of {@banner}} is {@value}, which is {excess} after the hard pity at pull {hard}, so soft pity never starts.",
			b.SoftFrom-b.Hard, b.Hard)
		hint = message.New("Lower `{softColumn}` to {hard} at most, or raise `{hardColumn}`.", at.Name, b.Hard, spec.Hard.Name)
		storedHard = fmt.Sprintf(", %s: %d", spec.Hard.Name, b.Hard)
	case b.SoftStep.Sign() > 0 && !set(spec.SoftFrom):
		at = spec.SoftStep
		text = message.New("The `{@column}`{? of {@banner}} is {@value}, but no pull is given for soft pity to start at.")
	default:
		text = message.New("The `{@column}`{? of {@banner}} is {@value}, but no step is given for the chance to rise by.")
	}
	p.report(b.Row, nil, problem.Problem{
		Code: diag.Pity, Value: at.Name + ": " + at.Type.Text(p.Rows.At(b.Row, at)) + storedHard, Hint: hint,
		Message: text.With("column", at.Name).With("banner", p.groupName(b.Row)).With("value", p.Rows.Written(b.Row, at)),
	})
}
