package ingest

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest/internal/calc"
)

// resolve reads a reference such as Items!$A$2:$C$9.
func (w *workbook) resolve(tab int, reference string) (calc.Area, bool) {
	if i := strings.LastIndexByte(reference, '!'); i >= 0 {
		name := strings.ReplaceAll(strings.Trim(reference[:i], "'"), "''", "'")
		tab = slices.IndexFunc(w.tabs, func(t Tab) bool { return strings.EqualFold(t.Name, name) })
		reference = reference[i+1:]
	}
	area, ok := parseRange(reference)
	first, last := calc.Place{Row: area.Top, Col: area.Left}, calc.Place{Row: area.Bottom, Col: area.Right}
	return calc.Area{Tab: tab, First: first, Last: last}, ok && tab >= 0
}

// definition returns what a name stands for on a tab, if that is a fixed range.
func (w *workbook) definition(tab int, name string) string {
	found := ""
	for _, defined := range w.definedNames {
		if strings.EqualFold(defined.name, name) && (defined.scope == tab || defined.scope < 0 && found == "") {
			found = defined.formula
		}
	}
	for _, part := range referencePart().FindAllString(found[strings.LastIndexByte(found, '!')+1:], -1) {
		if part[0] != '$' {
			return ""
		}
	}
	return found
}
