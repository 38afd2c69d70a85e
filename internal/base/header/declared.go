package header

import (
	"slices"
	"strings"
)

const (
	// NumberMark stands for the number in the header of a numbered column.
	NumberMark = "{n}"
	// KeyMark stands for the key in the header of a map's column.
	KeyMark = "{key}"
	// FieldMark is the header of a value whose fields have their own names for headers, with nothing before them.
	FieldMark = "{field}"
)

// EntryParts names the columns of a map's entry, as if it were a struct: "bonus.key" and "bonus.value".
var EntryParts = []string{"key", "value"}

// Declared is the headers that a project file gives a value. Reading a sheet and writing one both go by it.
type Declared struct {
	Name string
	// Fields is nil, or has a header for each of a struct's fields. An empty one is made from Name.
	Fields []string
}

// IsNumbered reports whether a list with these headers lies across numbered columns.
func (d Declared) IsNumbered() bool { return len(d.patterns()) > 0 }

func (d Declared) patterns() []string {
	return slices.DeleteFunc(append([]string{d.Name}, d.Fields...), func(h string) bool { return !strings.Contains(h, NumberMark) })
}

// FirstEntry returns a header that a numbered list's first entry would have.
func (d Declared) FirstEntry() string { return strings.Replace(d.patterns()[0], NumberMark, "1", 1) }

// Entry returns the headers of a numbered list's entry.
func (d Declared) Entry(digits string) Declared {
	entry := Declared{Name: strings.Replace(d.Name, NumberMark, digits, 1)}
	for _, field := range d.Fields {
		entry.Fields = append(entry.Fields, strings.Replace(field, NumberMark, digits, 1))
	}
	return entry
}

// Field returns the header of a struct's field, given the field's own: "cost.item".
func (d Declared) Field(index int, own string) Declared {
	if index < len(d.Fields) && d.Fields[index] != "" {
		return Declared{Name: d.Fields[index]}
	}
	if d.Name == FieldMark {
		return Declared{Name: own}
	}
	return Declared{Name: d.Name + "." + own}
}

// Case returns the header over the name of a union's case, given its own: "area.$type".
func (d Declared) Case(own string) Declared { return d.Field(0, own) }

// AfterCase returns the headers of a union's fields.
func (d Declared) AfterCase() Declared {
	if d.Fields != nil {
		d.Fields = d.Fields[1:]
	}
	return d
}
