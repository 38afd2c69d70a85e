package schema

// Separator returns what parts the elements of a list, flags or map.
func (t *Type) Separator() string { return t.sep() }

// FieldSeparator returns what parts a struct's fields, or a map's key from its value.
func (t *Type) FieldSeparator() string { return t.fieldSep() }

// CaseType returns the struct type of one of a union's cases, which must have one, with the union's separator.
func (t *Type) CaseType(at int) *Type { return t.caseType(at) }
