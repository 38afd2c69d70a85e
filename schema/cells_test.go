package schema_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// textCells gives, for a column's declaration, pairs of a cell and what wantCell should find.
var textCells = map[string][]string{
	"int": {
		"010", "10", "1,200", "1200", "1 200", "1200", "1\u00a0200", "1200", "12.0", "12", "1e3", "1000", "−5", "-5", "＋７", "7",
		"9223372036854775807", "9223372036854775807", "-9223372036854775808", "-9223372036854775808",
		"9223372036854775808", "!type does not fit", "1e999999", "!type does not fit", "1.5", "!type rounded", "1.250", "!type rounded",
		"12,34", "!type", "0,100", "!type", "1,2345", "!type", "1_000", "!type", "0x10", "!type", "50%", "!type percent",
		"--1", "!type",
		"-", "!type", ".", "!type", "1e", "!type", "$5", "!type", "1.23457E+11", "!precision Text",
		"1,23457E+17", "!precision", "1E+10", "10000000000",
		"1.23457E+011", "!precision",
		"#DIV/0!", "!cell-error", "#BEZUG!", "!cell-error", "Err:502", "!cell-error", "", "!required", " \u3000", "!required",
	},
	"int?":                       {"", "null", "0", "0", "null", "!type"},
	"{type: int, default: 07}":   {"", "7"},
	`{type: "int?", default: 7}`: {"", "7"},
	"int32":                      {"-2147483648", "-2147483648", "2147483648", "!type 2,147,483,647"},
	"uint32":                     {"-1", "!type", "4294967295", "4294967295"},
	"uint64":                     {"18446744073709551615", "18446744073709551615", "18446744073709551616", "!type", "-1", "!type"},
	"float": {
		"0.1", "0.1", "-0", "0", "-0.0", "0", ".5", "0.5", "5.", "5", "1e21", "1e+21", "12.5%", "0.125", "1,234.5", "1234.5",
		"3,5", "3.5",
		"0.1234567890123456789", "0.12345678901234568", "NaN", "!type", "Inf", "!type", "1e999", "!type", "1e-999", "!type",
		"0x1p2", "!type",
	},
	"decimal": {
		"0.10", "0.1", "150%", "1.5", "5‰", "0.005", "-0.05", "-0.05", "1e-3", "0.001", "0.123456789012345678", "0.123456789012345678",
		"0.12345678901234567891", "!precision", "1/3", "!type", "1.2.3", "!type",
	},
	"chance": {
		"12.5%", `"1/8"`, "１２．５％", `"1/8"`, "2 / 6", `"1/3"`, "1/1,000", `"1/1000"`, "100%", `"1"`, "0", `"0"`,
		"0.5", "!type scale", "1", "!type scale",
		"100.1%", "!type 100%", "-1%", "!type", "1/0", "!type", "9/8", "!type", "1/2/3", "!type", "8-Jan", "!type Excel",
		"01/08/2026", "!type Excel",
	},
	"{type: chance, scale: 10000}": {"25", `"1/400"`, "1%", `"1/100"`, "2.5", `"1/4000"`, "10001", "!type 10,000"},
	"bool": {
		"YES", "true", "False", "false", "否", "false", "０", "false", "2", "!type", "maybe", "!type yes or no",
	},
	"string": {
		" a  b\u00a0", `"a  b"`, "００７", `"００７"`, "1e3", `"1e3"`, "a\"\\\n\x01b", `"a\"\\\n\u0001b"`, "#1", `"#1"`,
		"#N/A", "!cell-error", "1.23457E+17", "!precision", "", "!required",
	},
	"{type: string, trim: false}": {" a ", `" a "`},
	"duration": {
		"90s", "90", "1h30m", "5400", "1H 30Min", "5400", "2d", "172800", "1.5h", "5400", "250ms", "0.25", "-1m", "-60",
		"1小时30分", "5400",
		"01:30:00", "5400", "100:00:00.5", "360000.5", "0", "0", "30", "!type unit", "1:30", "!type 1h30m", "1m30", "!type",
		"1m30m", "!type",
		"1:75:00", "!type", "5 parsecs", "!type", "999999d", "!type 292", "h", "!type",
		"+5s", "5", "-+5s", "!type",
	},
	"{type: duration, unit: ms}": {"1500", "1.5", "-5", "-0.005", "2s", "2", "5%", "!type"},
	"date": {
		"2026-03-04", `"2026-03-04"`, "2026/3/4", `"2026-03-04"`, "2026年3月4日", `"2026-03-04"`, "20260304", `"2026-03-04"`,
		"4 Mar 2026", `"2026-03-04"`, "March 4th, 2026", `"2026-03-04"`, "Wednesday, March 4, 2026", `"2026-03-04"`,
		"25.12.2026", `"2026-12-25"`,
		"4/4/2026", `"2026-04-04"`, "2026-03-04 00:00:00", `"2026-03-04"`, "03/04/2026", "!type dateOrder",
		"3/4/26", "!type four digits",
		"2026-02-30", "!type calendar", "Monday, March 4, 2026", "!type calendar", "2026-03-04 10:00", "!type datetime",
		"46085", "!type", "soon", "!type",
		`4th of March 2026`, `"2026-03-04"`,
	},
	"datetime": {
		"2026-03-04", `"2026-03-04T00:00:00Z"`, "2026-03-04T05:06:07.25+09:00", `"2026-03-03T20:06:07.25Z"`,
		"2026-03-04 5:06 PM", `"2026-03-04T17:06:00Z"`,
		"2026-03-04 12:00 am", `"2026-03-04T00:00:00Z"`, "20260304T050607Z", `"2026-03-04T05:06:07Z"`,
		"2026-03-04 05:06 UTC-0330", `"2026-03-04T08:36:00Z"`,
		"2026-03-04 25:00", "!type clock", "2026-03-04 05:06 EST", "!type", "05:06", "!type",
		"March 4, 2026 at 5 PM", `"2026-03-04T17:00:00Z"`, "2026-03-04T05Z", `"2026-03-04T05:00:00Z"`,
	},
	"kind": {
		"Weapon", `"weapon"`, "武器", `"weapon"`, "20", `"armor"`, "２０", `"armor"`, "1", "!type",
		"wepon", `!type Did you mean "weapon"`,
	},
	"flags<element>": {"wind|FIRE", `["fire","wind"]`, "", "[]", "3", `["wind"]`, "ice|ice", "!type twice", "ice,fire", "!type sep"},
	"list<int>": {
		"1| 2 |3", "[1,2,3]", "１｜２", "[1,2]", "1|2|", "[1,2]", "1,200|3", "[1200,3]", "", "[]", "1||3", "!type extra",
		"1|x", "!type entry 2",
		"1;2", "!type sep", "100,200", "!type sep", "100 200", "!type sep", "1|#REF!", "!cell-error",
	},
	`{type: list<int>, sep: ","}`: {"100,200", "[100,200]", "1，2", "[1,2]"},
	`{type: list<int>, sep: " "}`: {"1  2", "[1,2]"},
	"list<int?>":                  {"1||3", "[1,null,3]"},
	"list<int>?":                  {"", "null"},
	"list<float>":                 {"1,5", "!type sep", "1.5", "[1.5]"},
	"list<string>":                {"a, b|１", `["a, b","１"]`},
	"cost": {
		"1:2", `{"item":1,"count":2}`, "1：2", `{"item":1,"count":2}`, "1", "!type item:count", "1:2:3", "!type 3 parts",
		"1001:05:00", "!type Excel", "1:", "!type count", "1;2", "!type fieldSep",
	},
	"label": {
		"hi", `{"text":"hi","size":12}`, "a:1:2", "!type size may be left out", "注意：火:3", `{"text":"注意：火","size":3}`,
	},
	"list<cost>": {
		"1:2|3:4", `[{"item":1,"count":2},{"item":3,"count":4}]`, "1:2|3:x", `!type "x" (the count of entry 2`,
	},
	`"map<element,int>"`: {
		"ice:2|fire:1", `{"ice":2,"fire":1}`, "", "{}", "ice:1|Ice:2", "!type repeats", "ice", "!type pair", "ice:", "!type",
		"10:05:00 AM", "!type Excel",
	},
	`"map<int,duration>"`: {"2:01:30:00|1:5s", `{"2":5400,"1":5}`},
}

func TestTextCells(t *testing.T) {
	for column, pairs := range textCells {
		for i := 0; i < len(pairs); i += 2 {
			t.Run(column+"="+pairs[i], func(t *testing.T) { wantCell(t, oneColumn(t, column, pairs[i]), pairs[i+1]) })
		}
	}
}

func TestWorkbookCells(t *testing.T) {
	march4 := time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		column string
		value  any
		format string
		want   string
	}{
		{"int", 95040.000000000015, "", "95040"},
		{"int", 2.5, "0", "!type rounded"},
		{"int", 999999999999999.0, "", "999999999999999"},
		{"int", 1234567890123456.0, "", "!precision Text"},
		{"int", "1234567890123456789", "@", "1234567890123456789"},
		{"int", true, "", "!type"},
		{"int", march4, "yyyy-mm-dd", "!type date"},
		{"float", 0.30000000000000004, "", "0.3"},
		{"decimal", 2.456, "0.0", "2.456"},
		{"decimal", "1,250", "@", "!type decimal"},
		{"chance", 0.125, "0%", `"1/8"`},
		{"{type: chance, scale: 100}", 0.125, "0.0%", `"1/8"`},
		{"chance", 0.125, "0.000", "!type scale"},
		{"chance", march4, "d-mmm", "!type Text"},
		{"{type: chance, scale: 100}", 0.125, "# ?/?", `"1/8"`},
		{"{type: chance, scale: 100}", 12.5, "# ?/?", `"1/8"`},
		{"chance", 1.0 / 3, "# ??/??", `"1/3"`},
		{"chance", 0.124, "# ?/?", `"31/250"`},
		{"chance", 1.004, "0%", "!type 100.4%"},
		{"chance", 1.0 / 30000, "0.00%", "!precision 1/30000"},
		{"chance", "1.125%", "@", `"9/800"`},
		{"chance", "1,125%", "@", `"9/800"`},
		{"{type: chance, scale: 10000}", "1.125", "@", "!type decimal"},
		{"string", 123456789012.0, "0.00E+00", "!precision"},
		{"duration", 46085.5, "h:mm", "!type date"},
		{"duration", 1e9, "[h]:mm", "!type 27 years"},
		{"bool", true, "", "true"},
		{"bool", 0, "", "false"},
		{"string", 7, "000", `"007"`},
		{"string", 123456789012.0, "", `"123456789012"`},
		{"string", 1234567890123456.0, "", "!precision"},
		{"string", march4, "d-mmm", "!type date"},
		{"string", march4, "yyyy-mm-dd", `"2026-03-04"`},
		{"duration", 0.0625, "h:mm:ss", "5400"},
		{"duration", 1.5, "[h]:mm:ss", "129600"},
		{"duration", march4, "yyyy-mm-dd", "!type date"},
		{"date", march4, "dd/mm/yy", `"2026-03-04"`},
		{"date", 46085, "", "!type Format"},
		{"datetime", 46085.75, "yyyy-mm-dd hh:mm", `"2026-03-04T18:00:00Z"`},
		{"datetime", 0.75, "hh:mm", "!type no date"},
		{"kind", 10, "", `"weapon"`},
		{"list<int>", 5, "", "[5]"},
		{`{type: list<int>, sep: ","}`, 100200, "#,##0", "!type number"},
		{"list<cost>", 41.7, "[h]:mm:ss", "!type time"},
		{`"map<int,int>"`, 0.04, "h:mm", "!type time"},
		{"list<duration>", 0.0625, "h:mm:ss", "[5400]"},
	} {
		t.Run(c.column+"/"+c.format, func(t *testing.T) {
			table := "tables:\n  t:\n    source: t.xlsx\n    columns:\n      x: " + c.column + "\n"
			wantCell(t, withWorkbook(t, table, func(book *excelize.File) {
				_ = book.SetCellValue("Sheet1", "A1", "x")
				_ = book.SetCellValue("Sheet1", "A2", c.value)
				if c.format != "" {
					style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
					_ = book.SetCellStyle("Sheet1", "A2", "A2", style)
				}
			}), c.want)
		})
	}
}

func TestMergedCells(t *testing.T) {
	const table = "tables:\n  t:\n    source: t.xlsx\n    columns: {box: int, n: int}\n"
	sheet := func(top any, merges ...string) func(*excelize.File) {
		return func(book *excelize.File) {
			_ = book.SetSheetRow("Sheet1", "A1", &[]any{"box", "n"})
			_ = book.SetSheetRow("Sheet1", "A2", &[]any{top, 1})
			_ = book.SetSheetRow("Sheet1", "B3", &[]any{2, 3})
			for i := 0; i < len(merges); i += 2 {
				_ = book.MergeCell("Sheet1", merges[i], merges[i+1])
			}
		}
	}
	if p := withWorkbook(t, table, sheet(7, "A2", "A3")); jsonOf(p.Build.Tables[0]) != `{"box":7,"n":1}`+"\n"+`{"box":7,"n":2}` {
		t.Errorf("merged downward: got %s", jsonOf(p.Build.Tables[0]))
	}
	if got := brief(withWorkbook(t, table, sheet("x", "A2", "A3")).Diagnostics); got != "type t.xlsx!A2" {
		t.Errorf("a bad merged cell is one error, got %s", got)
	}
	if p := withWorkbook(t, table, sheet("## old", "A2", "A3")); p.Build.Tables[0].Len() != 0 || len(p.Diagnostics) > 0 {
		t.Errorf("a comment merged downward: got %s", jsonOf(p.Build.Tables[0]))
	}
	if got := brief(withWorkbook(t, table, sheet(7, "A2", "A3", "B1", "C1")).Diagnostics); got != "read t.xlsx!C3" {
		t.Errorf("a value under a header merged across: got %s", got)
	}
}

func TestAFloodOfTyposEndsTheSuggestions(t *testing.T) {
	found := oneColumn(t, "element", slices.Repeat([]string{"fyre"}, 40_000)...).Diagnostics
	if len(found) != 40_000 || !strings.Contains(found[0].Hint, "Did you mean") ||
		strings.Contains(found[len(found)-1].Hint, "Did you mean") {
		t.Errorf("got %d errors, with hints from %q to %q", len(found), found[0].Hint, found[len(found)-1].Hint)
	}
}
