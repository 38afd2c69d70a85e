package schema

import "github.com/rulesheet/rulesheet/schema/diag"

// Pity declares banners whose chance rises with each miss.
type Pity struct {
	Group                          []*Column
	Base, SoftFrom, SoftStep, Hard *Column
	// Featured is the share of hits that are the featured prize, and Guarantee how many hits are sure to include it.
	Featured, Guarantee *Column
	Line                int
	// Only is as in Pool.
	Only []string
}

func (p *Pity) meaning() Meaning {
	return Meaning{
		Group: roleOfSeveral("group", &p.Group),
		Roles: []Role{
			role("base", &p.Base).explaining(diag.Pity),
			role("softFrom", &p.SoftFrom).explaining(diag.Pity),
			role("softStep", &p.SoftStep).explaining(diag.Pity),
			role("hard", &p.Hard).explaining(diag.Pity),
			role("featured", &p.Featured).explaining(diag.Pity),
			role("guarantee", &p.Guarantee).explaining(diag.Pity),
		},
		Only: p.Only,
	}
}
