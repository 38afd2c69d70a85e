package diagprint

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// unchecked says where a baseline excuses unusable values, since checks pass over whatever needs them. It is empty if nowhere.
func (p *Part) unchecked() message.Text {
	if p.Project == nil {
		return message.Text{}
	}
	var places []string
	for _, d := range p.Project.Excused {
		if d.Severity == diag.Error && d.Essential {
			places = append(places, "("+termtext.Safe(d.String())+")")
		}
	}
	if places == nil {
		return message.Text{}
	}
	return message.New("The baseline excuses values that cannot be used {places:and}. Until they are mended, the sums, rules and claims that need them are not checked.",
		slices.Compact(places))
}
