package schema

// Pity declares banners whose chance rises with each miss.
type Pity struct {
	Group                          []*Column
	Base, SoftFrom, SoftStep, Hard *Column
	Line                           int
	// Only is as in Pool.
	Only []string
}

func (p *Pity) meaning() Meaning {
	return Meaning{
		Group: roleOfSeveral("group", &p.Group),
		Roles: []Role{
			role("base", &p.Base),
			role("softFrom", &p.SoftFrom),
			role("softStep", &p.SoftStep),
			role("hard", &p.Hard),
		},
		Only: p.Only,
	}
}
