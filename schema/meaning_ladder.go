package schema

// Ladder declares consecutive steps with rising thresholds.
type Ladder struct {
	Group           []*Column
	Step, Threshold *Column
	Strict, Growing bool
	Line            int
	// Only is as in Pool.
	Only []string
}

func (l *Ladder) meaning() Meaning {
	return Meaning{
		Group:    roleOfSeveral("group", &l.Group),
		Roles:    []Role{role("step", &l.Step).identifying().pairing(), role("threshold", &l.Threshold)},
		Settings: []Setting{flag("strict", l.Strict), flag("growing", l.Growing)},
		Only:     l.Only,
	}
}
