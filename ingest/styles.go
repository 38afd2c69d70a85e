package ingest

import "github.com/rulesheet/rulesheet/ingest/internal/xmlscan"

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

func readStyles(a archive, part string, system dateSystem) (*styles, error) {
	st := &styles{formats: []*numberFormat{
		generalFormat:     nil,
		isoDateFormat:     {date: true, system: systemISO},
		isoDateTimeFormat: {date: true, clock: true, system: systemISO},
		isoTimeFormat:     {clock: true},
	}}
	if !a.has(part) {
		return st, nil
	}
	codes := map[int]string{}
	var ids []int
	if err := a.scan(part, func(s *xmlscan.Scanner) { ids = scanStyles(s, codes) }); err != nil {
		return nil, err
	}
	indexOf := map[int]int{}
	for _, id := range ids {
		if _, known := indexOf[id]; !known {
			format := builtinFormat(id)
			if code, custom := codes[id]; custom {
				format = parseFormat(code)
			}
			indexOf[id] = generalFormat
			if format != nil {
				format.system = system
				indexOf[id] = len(st.formats)
				st.formats = append(st.formats, format)
			}
		}
		if len(st.formats) > maxFormats {
			return nil, tooManyStyles.Err()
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
				s.Fail(tooManyStyles.Err())
			}
		}
	}
	return ids
}
