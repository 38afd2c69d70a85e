package ingest

import "strings"

// numberFormat is what a number format says about the cells that have it.
type numberFormat struct {
	// code is empty where the plain form is shown: for General, and for formats
	// that change with the viewer's region.
	code             string
	date, clock      bool
	percent, grouped bool
	fraction         bool
	system           dateSystem
}

func (f *numberFormat) kind() Kind {
	switch {
	case f != nil && f.date:
		return Date
	case f != nil && f.clock:
		return Time
	}
	return Number
}

// builtinCodes are the formats that a workbook names by number alone.
var builtinCodes = map[int]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
	5: "#,##0;(#,##0)", 6: "#,##0;(#,##0)", 7: "#,##0.00;(#,##0.00)", 8: "#,##0.00;(#,##0.00)",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss",
	37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
	41: "#,##0;(#,##0)", 42: "#,##0;(#,##0)", 43: "#,##0.00;(#,##0.00)", 44: "#,##0.00;(#,##0.00)",
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
	59: "0", 60: "0.00", 61: "#,##0", 62: "#,##0.00", 67: "0%", 68: "0.00%", 69: "# ?/?", 70: "# ??/??",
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
	case id == 14, 27 <= id && id <= 36, 50 <= id && id <= 58, 71 <= id && id <= 81:
		// 34, 35, 55 and 56 are times in Chinese Excel, but dates in Japanese and Korean.
		return &numberFormat{date: true}
	}
	return nil
}

// parseFormat classifies a format code. It returns nil for General and Text.
func parseFormat(code string) *numberFormat {
	if code == "" || code == "@" || strings.EqualFold(code, "general") {
		return nil
	}
	symbols, elapsed := formatSymbols(code)
	f := &numberFormat{code: code}
	f.clock = elapsed || strings.ContainsAny(symbols, "hs")
	// An m is minutes beside hours or seconds, and otherwise a month.
	f.date = strings.ContainsAny(symbols, "ydeg") || strings.Contains(symbols, "aaa") ||
		strings.Contains(symbols, "mmm") || !f.clock && strings.Contains(symbols, "m")
	if f.date || f.clock {
		f.date = f.date && !elapsed
		return f
	}
	f.percent = strings.Contains(symbols, "%")
	f.fraction = strings.Contains(symbols, "?/") || strings.Contains(symbols, "#/") || strings.Contains(symbols, "0/")
	f.grouped = strings.Contains(symbols, ",#") || strings.Contains(symbols, ",0") || strings.Contains(symbols, ",?")
	return f
}

var formatWords = strings.NewReplacer("g/标准", "", "g/通用格式", "", "g/標準", "", "g/표준", "", "general", "", "standard", "",
	"am/pm", "h", "a/p", "h", "e+", "", "e-", "")

// formatSymbols returns the symbols of a code's first section in lower case,
// without literal text, colours and conditions.
func formatSymbols(code string) (symbols string, elapsed bool) {
	var kept []byte
	for i := 0; i < len(code) && code[i] != ';'; i++ {
		switch code[i] {
		case '\\', '_', '*', '!':
			i++
		case '"':
			literal, _, _ := strings.Cut(code[i+1:], `"`)
			i += len(literal) + 1
		case '[':
			inside, _, _ := strings.Cut(code[i+1:], "]")
			i += len(inside) + 1
			elapsed = elapsed || inside != "" && strings.Trim(inside, "hHmMsS") == ""
		default:
			kept = append(kept, code[i])
		}
	}
	return formatWords.Replace(strings.ToLower(string(kept))), elapsed
}
