package schema

// Bands declares ranges with no gap and no overlap, unless it allows them.
type Bands struct {
	Group    []*Column
	From, To *Column
	// Covers is nil, or the low and high end in the columns' type; a null end is open.
	Covers *[2]Value
	// Exclusive says that To is not in the band: as declared, or as its type implies.
	Exclusive bool
	// Gaps lets a value have no band, and Overlaps several.
	Gaps, Overlaps bool
	Line           int
	// Only is as in Pool.
	Only []string
}

func (b *Bands) meaning() Meaning {
	return Meaning{
		Group:    roleOfSeveral("group", &b.Group),
		Roles:    []Role{role("from", &b.From).identifying(), role("to", &b.To).identifying()},
		Settings: []Setting{flag("exclusive", b.Exclusive), flag("overlaps", b.Overlaps)},
		Only:     b.Only,
	}
}
