package ingest

import (
	"slices"
	"strings"

	"github.com/xuri/efp"
)

// unstableFunctions give another result on each run or machine, refer to cells
// that cannot be known beforehand, or depend on more than cells' values.
var unstableFunctions = strings.Fields(`RAND RANDBETWEEN RANDARRAY NOW TODAY INDIRECT OFFSET CELL INFO
	ISFORMULA FORMULATEXT SUBTOTAL AGGREGATE ANCHORARRAY SHEET SHEETS`)

// dateFunctions make serial numbers, which excelize does in the 1900 system only.
var dateFunctions = strings.Fields("DATE DATEVALUE")

// precedents returns the ranges that a formula reads, and whether it can be computed from them alone.
func (w *workbook) precedents(tab int, formula string) (ranges []tabRange, ok bool) {
	parser := efp.ExcelParser()
	for _, token := range parser.Parse(formula) {
		switch {
		case token.TType == efp.TokenTypeFunction && token.TSubType == efp.TokenSubTypeStart:
			name := strings.TrimPrefix(strings.ToUpper(token.TValue), "_XLFN.")
			if slices.Contains(unstableFunctions, name) || strings.Contains(name, ":") ||
				w.system == system1904 && slices.Contains(dateFunctions, name) {
				return nil, false
			}
		case token.TType == efp.TokenTypeUnknown, token.TSubType == efp.TokenSubTypeError, token.TSubType == efp.TokenSubTypeIntersection:
			return nil, false
		case token.TSubType == efp.TokenSubTypeRange:
			area, ok := w.resolve(tab, token.TValue)
			if !ok {
				area, ok = w.resolve(tab, w.definition(tab, token.TValue))
			}
			if !ok {
				return nil, false
			}
			ranges = append(ranges, area)
		}
	}
	return ranges, true
}

// resolve reads a reference such as Items!$A$2:$C$9.
func (w *workbook) resolve(tab int, reference string) (tabRange, bool) {
	if i := strings.LastIndexByte(reference, '!'); i >= 0 {
		name := strings.ReplaceAll(strings.Trim(reference[:i], "'"), "''", "'")
		tab = slices.IndexFunc(w.tabs, func(t Tab) bool { return strings.EqualFold(t.Name, name) })
		reference = reference[i+1:]
	}
	area, ok := parseRange(reference)
	return tabRange{tab, area}, ok && tab >= 0
}

// definition returns what a name stands for on a tab, if that is a fixed range.
func (w *workbook) definition(tab int, name string) string {
	found := ""
	for _, defined := range w.definedNames {
		if strings.EqualFold(defined.name, name) && (defined.scope == tab || defined.scope < 0 && found == "") {
			found = defined.formula
		}
	}
	if !strings.Contains(found, "!$") {
		return ""
	}
	return found
}
