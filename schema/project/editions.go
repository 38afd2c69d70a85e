package project

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/check"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// cause tells one diagnostic from another. The same one turns up in several
// editions, in several rows that share a merged cell, and in tables that share a file.
type cause struct {
	code      diag.Code
	place     diag.Place
	messageID string
}

type excuser = func(*diag.Diagnostic) bool

// checkBuilds checks the builds in turn, and returns each diagnostic once, sorted.
// One that the plain build lacks carries the first edition that has it.
func (p *Project) checkBuilds(editions []*schema.Edition, excused excuser, step func(string)) (all []diag.Diagnostic) {
	seen := map[cause]bool{}
	for _, edition := range editions {
		build, faults := p.data.Build(edition)
		p.builds = append(p.builds, build)
		found := check.Run(build, faults, excused)
		var inPlain map[cause]bool
		if len(editions) == 1 && edition != nil && len(found) > 0 {
			inPlain = p.plainCauses(excused)
		}
		for _, d := range found {
			id := cause{d.Code, d.Place, d.MessageID}
			if seen[id] {
				continue
			}
			seen[id] = true
			if edition != nil && !inPlain[id] {
				d.Edition = edition.Name
			}
			all = append(all, d)
		}
		step(message.String("Checking"))
	}
	diag.Sort(all)
	return all
}

// plainCauses checks the plain build, so that an edition checked alone is blamed only for its own faults.
func (p *Project) plainCauses(excused excuser) map[cause]bool {
	causes := map[cause]bool{}
	build, faults := p.data.Build(nil)
	for _, d := range check.Run(build, faults, excused) {
		causes[cause{d.Code, d.Place, d.MessageID}] = true
	}
	return causes
}
