package ingest

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest/internal/numfmt"
)

// numberFormat is what a number format says about the cells that have it.
type numberFormat struct {
	// code is nil for a date or a time whose look depends on the viewer's region. It is shown in its plain form.
	code *numfmt.Format
	// date and clock say what such a format shows.
	date, clock bool
	// dateOrTime marks a format that is a date in some regions and a time in others.
	dateOrTime bool
	// picture marks no format, but the cell that stands in for a picture.
	picture bool
	system  dateSystem
}

// meaning is what a format makes of one number.
type meaning struct{ date, clock, percent, grouped, fraction bool }

func (f *numberFormat) meaningOf(number string) meaning {
	switch {
	case f == nil:
		return meaning{}
	case f.dateOrTime && isBelow(number, 1): // no date is that early
		return meaning{clock: true}
	case f.code == nil:
		return meaning{date: f.date, clock: f.clock}
	}
	s := f.code.SectionOf(number)
	// Through January 1900, the day of the month is the number of days.
	isLength := s.DayCount && f.system == system1900 && isBelow(number, 32)
	return meaning{date: s.Date && !isLength, clock: s.Clock, percent: s.Percent, grouped: s.Grouped, fraction: s.Fraction}
}

func isBelow(number string, limit float64) bool {
	x, err := strconv.ParseFloat(number, 64)
	return err == nil && 0 <= x && x < limit
}

func (m meaning) kind() Kind {
	switch {
	case m.date:
		return Date
	case m.clock:
		return Time
	}
	return Number
}

// kindVaries reports whether it may take a number to tell its kind.
func (f *numberFormat) kindVaries() bool {
	return f != nil && (f.dateOrTime || f.code != nil && f.code.MayBeDate())
}

// builtinCodes are the formats that a workbook names by number alone. [region] is no code of Excel's:
// like any that is unknown, it marks a section whose look is not sure.
var builtinCodes = map[int]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
	5: "[region]#,##0;[region](#,##0)", 6: "[region]#,##0;[region](#,##0)",
	7: "[region]#,##0.00;[region](#,##0.00)", 8: "[region]#,##0.00;[region](#,##0.00)",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss",
	37: "#,##0;[region](#,##0)", 38: "#,##0;[region](#,##0)", 39: "#,##0.00;[region](#,##0.00)", 40: "#,##0.00;[region](#,##0.00)",
	41: "#,##0;[region](#,##0);[region]0", 42: "[region]#,##0;[region](#,##0)",
	43: "#,##0.00;[region](#,##0.00);[region]0.00", 44: "[region]#,##0.00;[region](#,##0.00)",
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
	59: "[region]0", 60: "[region]0.00", 61: "[region]#,##0", 62: "[region]#,##0.00",
	67: "[region]0%", 68: "[region]0.00%", 69: "[region]# ?/?", 70: "[region]# ??/??",
}

// builtinFormat returns nil for General, Text and unknown formats.
func builtinFormat(id int) *numberFormat {
	switch {
	case builtinCodes[id] != "":
		return parseFormat(builtinCodes[id])
	case id == 22, id == 77:
		return &numberFormat{date: true, clock: true}
	case id == 32, id == 33, id == 75, id == 76, 78 <= id && id <= 80:
		return &numberFormat{clock: true}
	case id == 34, id == 35, id == 52, id == 53, id == 55, id == 56:
		// These are times in one Chinese edition of Excel or both, but dates in the Japanese and Korean.
		return &numberFormat{date: true, dateOrTime: true}
	case id == 14, 27 <= id && id <= 36, 50 <= id && id <= 58, 71 <= id && id <= 81:
		return &numberFormat{date: true}
	}
	return nil
}

// parseFormat returns nil for General and Text.
func parseFormat(code string) *numberFormat {
	if code == "" || code == "@" || strings.EqualFold(code, "general") {
		return nil
	}
	return &numberFormat{code: numfmt.Parse(code)}
}
