package ingest

import (
	"github.com/rulesheet/rulesheet/ingest/internal/xmlscan"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Every workbook's formats start with these.
const (
	generalFormat = iota
	isoDateFormat
	isoDateTimeFormat
	isoTimeFormat
)

// styles holds the one part of cell styles that bears on values: number formats.
type styles struct {
	formats []*numberFormat
	// numbers gives the traits of a number in each style.
	numbers []traits
}

func (st *styles) number(style int) traits {
	if style < len(st.numbers) {
		return st.numbers[style]
	}
	return traits(Number)
}

func (st *styles) traitsOf(format int) traits {
	return traits(format)<<formatShift | traits(st.formats[format].kind())
}

func readStyles(a *archive, part string, system dateSystem) (*styles, *diag.Diagnostic) {
	st := &styles{formats: []*numberFormat{
		generalFormat:     nil,
		isoDateFormat:     {date: true, system: systemISO},
		isoDateTimeFormat: {date: true, clock: true, system: systemISO},
		isoTimeFormat:     {clock: true},
	}}
	if !a.has(part) {
		return st, nil
	}
	codes, ids := map[int]string{}, []int(nil)
	if cause := a.scan(part, func(s *xmlscan.Scanner) { ids = scanStyles(s, codes) }); cause != nil {
		return nil, cause
	}
	indexOf := map[int]int{}
	for _, id := range ids {
		if _, known := indexOf[id]; !known {
			format := builtinFormat(id)
			if code, custom := codes[id]; custom {
				format = parseFormat(code)
			}
			if indexOf[id] = generalFormat; format != nil {
				format.system, indexOf[id] = system, len(st.formats)
				st.formats = append(st.formats, format)
			}
		}
		if len(st.formats) > maxFormats {
			return nil, tooManyStyles()
		}
		st.numbers = append(st.numbers, st.traitsOf(indexOf[id]))
	}
	return st, nil
}

// scanStyles fills in the custom format codes, and returns each style's format id.
func scanStyles(s *xmlscan.Scanner, codes map[int]string) (ids []int) {
	const longestCode = 1024 // Excel allows 255 characters
	for s.Child(1) {
		section := string(s.Name())
		for (section == "numFmts" || section == "cellXfs") && s.Child(2) {
			id, _ := parseIndex(s.RawAttr("numFmtId"))
			switch string(s.Name()) {
			case "numFmt":
				codes[id] = s.Attr("formatCode")
			case "xf", "AlternateContent":
				ids = append(ids, id)
			}
			if len(codes[id]) > longestCode || len(codes)+len(ids) > maxStyles {
				s.Fail(tooManyStyles())
			}
		}
	}
	return ids
}

func tooManyStyles() *diag.Diagnostic {
	return fault(diag.Limit, "Copy the cells into a new workbook.",
		"The workbook is past the limit on styles: 4,000 number formats of 1 KiB each, and a million styles.")
}
