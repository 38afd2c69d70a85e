package ingest

import "github.com/rulesheet/rulesheet/ingest/internal/xmlscan"

// Every workbook's formats start with these.
const (
	generalFormat = iota
	isoDateFormat
	isoDateTimeFormat
	isoTimeFormat
	pictureFormat
)

// styles holds the one part of cell styles that bears on values: number formats.
type styles struct {
	formats []*numberFormat
	list    []cellStyle
}

// cellStyle gives the traits of a number and of a text in one style.
type cellStyle struct {
	number, text traits
	kindVaries   bool
}

func (st *styles) at(style int) cellStyle {
	if style < len(st.list) {
		return st.list[style]
	}
	return cellStyle{number: traits(Number), text: traits(Text)}
}

// number returns the traits of a number in a style.
func (st *styles) number(style int, number []byte) traits {
	found := st.at(style)
	if found.kindVaries {
		return st.traitsOf(int(found.number>>formatShift), freeze(number))
	}
	return found.number
}

func (st *styles) traitsOf(format int, number string) traits {
	return traits(format)<<formatShift | traits(st.formats[format].meaningOf(number).kind())
}

func (st *styles) styleOf(index int) cellStyle {
	format := st.formats[index]
	style := cellStyle{number: st.traitsOf(index, "1"), text: traits(Text), kindVaries: format.kindVaries()}
	if format != nil && format.code != nil && format.code.ChangesText() {
		style.text |= traits(index) << formatShift
	}
	return style
}

func readStyles(a archive, part string, system dateSystem) (*styles, error) {
	st := &styles{formats: []*numberFormat{
		generalFormat:     nil,
		isoDateFormat:     {date: true, system: systemISO},
		isoDateTimeFormat: {date: true, clock: true, system: systemISO},
		isoTimeFormat:     {clock: true},
		pictureFormat:     {picture: true},
	}}
	if !a.has(part) {
		return st, nil
	}
	codes := map[int]string{}
	var ids []int
	if err := a.scan(part, func(s *xmlscan.Scanner) { ids = scanStyles(s, "", codes) }); err != nil {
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
		st.list = append(st.list, st.styleOf(indexOf[id]))
	}
	return st, nil
}

// scanStyles fills in the custom format codes, and returns each style's format id. Section is the list being read, if any.
func scanStyles(s *xmlscan.Scanner, section string, codes map[int]string) (ids []int) {
	const longestCode = 1024 // Excel allows 255 characters
	for depth := s.Depth(); s.Child(depth); {
		id, _ := parseIndex(s.RawAttr("numFmtId"))
		switch name := string(s.Name()); {
		case name == "AlternateContent":
			// The last branch is the one for programs that know no extension.
			var branch []int
			for s.Child(depth + 1) {
				branch = scanStyles(s, section, codes)
			}
			ids = append(ids, branch...)
		case name == "numFmts", name == "cellXfs":
			ids = append(ids, scanStyles(s, name, codes)...)
		case name == "numFmt" && section == "numFmts":
			codes[id] = string(unescapeText([]byte(s.Attr("formatCode"))))
		case name == "xf" && section == "cellXfs":
			ids = append(ids, id)
		}
		if len(codes[id]) > longestCode || len(codes)+len(ids) > maxStyles {
			s.Fail(tooManyStyles.Err())
		}
	}
	return ids
}
