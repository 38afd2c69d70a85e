package schema

import "github.com/rulesheet/rulesheet/schema/diag"

// Chain declares upgrades that are tried in turn.
type Chain struct {
	Group                  []*Column
	Step, Chance, Fallback *Column
	Line                   int
	// Only is as in Pool.
	Only []string
}

func (c *Chain) meaning() Meaning {
	return Meaning{
		Group: roleOfSeveral("group", &c.Group),
		Roles: []Role{
			role("step", &c.Step).identifying().pairing(),
			role("chance", &c.Chance).explaining(diag.ChainStuck),
			role("fallback", &c.Fallback).explaining(diag.ChainStuck),
		},
		Only: c.Only,
	}
}
