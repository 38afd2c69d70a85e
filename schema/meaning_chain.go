package schema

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
		Roles: []Role{role("step", &c.Step).identifying(), role("chance", &c.Chance), role("fallback", &c.Fallback)},
		Only:  c.Only,
	}
}
