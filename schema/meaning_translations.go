package schema

// Translations declares that each row holds one text, in a column for each language.
// A language is named as its column is.
type Translations struct {
	Source *Column
	Into   []*Column
	Line   int
	// Only is as in Pool.
	Only []string
}

func (t *Translations) meaning() Meaning {
	into := roleOfSeveral("into", &t.Into)
	into.Separable = true
	return Meaning{Roles: []Role{role("source", &t.Source), into}, Only: t.Only}
}
