package project_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// valuesInRecord is how many values each record has beside its key. A transposed text sheet holds at most 16,383 records.
const valuesInRecord = 100

// laidOutSheet is one way to lay out a table of ints. Its functions give the header, and the lines of a record.
type laidOutSheet struct {
	name, table string
	header      func() string
	record      func(id int, values []string) string
}

func joined(format string, count int) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = strings.ReplaceAll(format, "@", fmt.Sprint(i))
	}
	return strings.Join(parts, ",")
}

func across(format string, count int) func() string {
	return func() string { return "id," + joined(format, count) + "\n" }
}

func oneLine(id int, values []string) string {
	return fmt.Sprint(id, ",", strings.Join(values, ","), "\n")
}

// inOneCell writes a record's values in one cell, so many to an entry.
func inOneCell(before, entry, between, after string, width int) func(int, []string) string {
	return func(id int, values []string) string {
		var entries []string
		for some := range slices.Chunk(values, width) {
			entries = append(entries, strings.Replace(strings.Replace(entry, "%s", some[0], 1), "%s", some[width-1], 1))
		}
		return fmt.Sprint(id, `,"`, before, strings.Join(entries, between), after, "\"\n")
	}
}

// downLines gives each row of a record so many values; with nested, the first of them starts every other row.
func downLines(width int, nested bool) func(int, []string) string {
	return func(id int, values []string) string {
		var text strings.Builder
		fmt.Fprint(&text, id)
		for row := 0; len(values) > 0; row++ {
			n := width
			if nested && row%2 == 1 {
				text.WriteString(",")
				n--
			}
			n = min(n, len(values))
			text.WriteString("," + strings.Join(values[:n], ",") + "\n")
			values = values[n:]
		}
		return text.String()
	}
}

var flatColumns = "key: id, columns: {id: int, " + joined("v@: int", valuesInRecord) + "}"

var laidOutSheets = []laidOutSheet{
	{"baseline: flat and wide", flatColumns, across("v@", valuesInRecord), oneLine},
	{"headerRows", "headerRows: 2, key: id, columns: {id: int, " + joined("p@: pair", valuesInRecord/2) + "}",
		func() string { return across("p@,", valuesInRecord/2)() + "," + joined("a,b", valuesInRecord/2) + "\n" }, oneLine},
	{"spread", "key: id, columns: {id: int, v: {type: list<int>, spread: true}}", across("v", valuesInRecord), oneLine},
	{"spread structs", "key: id, columns: {id: int, v: {type: list<pair>, spread: true}}", across("v", valuesInRecord), oneLine},
	{"keys", `key: id, columns: {id: int, v: {type: "map<int,int>", from: "v{key}"}}`, across("v@", valuesInRecord), oneLine},
	{"skipRows", "skipRows: {v0: off}, " + flatColumns, across("v@", valuesInRecord), oneLine},
	{"transpose", "transpose: true, " + flatColumns, across("v@", valuesInRecord), oneLine},
	{"none", "key: id, columns: {id: int, " + joined("v@: {type: int, none: -1}", valuesInRecord) + "}",
		across("v@", valuesInRecord), oneLine},
	{"baseline: flat, a row for each value", "key: [id, n], columns: {id: int, n: int, v: int}", across("n,v", 1),
		func(id int, values []string) string {
			var text strings.Builder
			for n, value := range values {
				fmt.Fprint(&text, id, ",", n, ",", value, "\n")
			}
			return text.String()
		}},
	{"matrix", "layout: matrix, columns: {id: int, top: int, v: int}", across("@", valuesInRecord), oneLine},
	{"down", "key: id, columns: {id: int, v: {type: list<int>, down: true}}", across("v", 1), downLines(1, false)},
	{"down structs", "key: id, columns: {id: int, v: {type: list<pair>, down: true}}", across("v.a,v.b", 1), downLines(2, false)},
	{"down nested", "key: id, columns: {id: int, v: {type: list<wave>, down: true}}", across("v.a,v.b", 1), downLines(2, true)},
	{"baseline: flat, structs in a cell", "key: id, columns: {id: int, v: list<pair>}", across("v", 1),
		inOneCell("", "%s:%s", "|", "", 2)},
	{"json", "key: id, columns: {id: int, v: {type: list<int>, format: json}}", across("v", 1), inOneCell("[", "%s", ",", "]", 1)},
	{"json structs", "key: id, columns: {id: int, v: {type: list<pair>, format: json}}", across("v", 1),
		inOneCell("[", `{""a"":%s,""b"":%s}`, ",", "]", 2)},
	{"json reordered", "key: id, columns: {id: int, v: {type: list<pair>, format: json}}", across("v", 1),
		inOneCell("[", `{""b"": %s, ""a"": %s}`, ", ", "]", 2)},
	{"json unions", "key: id, columns: {id: int, v: {type: list<union>, to: {p: pair}, format: json}}", across("v", 1),
		inOneCell("[", `{""$type"":""p"",""a"":%s,""b"":%s}`, ",", "]", 2)},
	{"json map", `key: id, columns: {id: int, v: {type: "map<int,int>", format: json}}`, across("v", 1),
		inOneCell("{", `""%s"":%s`, ",", "}", 2)},
	{"json escapes", "key: id, columns: {id: int, v: {type: list<string>, format: json}}", across("v", 1),
		inOneCell("[", `""%s\n%s""`, ",", "]", 2)},
	{"unions", "key: id, columns: {id: int, v: {type: list<union>, to: {p: pair}}}", across("v", 1),
		inOneCell("", "p:%s:%s", "|", "", 2)},
}

func (s laidOutSheet) text(values int) string {
	var text strings.Builder
	text.WriteString(s.header())
	cells := make([]string, valuesInRecord)
	for id := range values / valuesInRecord {
		for i := range cells {
			cells[i] = fmt.Sprint((id*31 + i*977) % 10_000)
		}
		text.WriteString(s.record(id, cells))
	}
	if s.name != "transpose" {
		return text.String()
	}
	columns := make([][]string, valuesInRecord+1)
	for line := range strings.Lines(text.String()) {
		for i, cell := range strings.Split(strings.TrimSpace(line), ",") {
			columns[i] = append(columns[i], cell)
		}
	}
	text.Reset()
	for _, column := range columns {
		text.WriteString(strings.Join(column, ",") + "\n")
	}
	return text.String()
}

// BenchmarkLayouts checks the same values in each layout, and in the flat sheet that is nearest to it.
func BenchmarkLayouts(b *testing.B) {
	const structs = "structs: {pair: {a: int, b: int}, wave: {a: int, b: {type: list<int>, down: true}}}\n"
	for _, values := range []int{100_000, 1_000_000} {
		for _, sheet := range laidOutSheets {
			b.Run(fmt.Sprint(values, "/", sheet.name), func(b *testing.B) {
				dir := b.TempDir()
				testenv.Write(b, filepath.Join(dir, "t.csv"), sheet.text(values))
				testenv.Write(b, filepath.Join(dir, project.FileName),
					"version: 1\n"+structs+"tables: {t: {source: t.csv, "+sheet.table+"}}\n")
				benchmarkCheck(b, dir)
			})
		}
	}
}
