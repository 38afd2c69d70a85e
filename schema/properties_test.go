package schema_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// TestShortCutsChangeNothing compares whole columns, which take short cuts, with their cells read one by one.
func TestShortCutsChangeNothing(t *testing.T) {
	pieces := []string{
		"0", "1", "7", "00", "250", "99999999", "-", "+", ".", "|", "|", " ", "e", "E+11", "%", "fire", "ice", "true",
		"n", "#N/A", "１",
	}
	random := rand.New(rand.NewPCG(1, 2))
	cells := make([]string, 3000)
	for i := range cells {
		for range 1 + random.IntN(4) {
			cells[i] += pieces[random.IntN(len(pieces))]
		}
	}
	for _, declared := range []string{
		"int", "uint32", "int32?", "float", "decimal", "bool", "element", "string", "list<int>", "list<float>",
		"list<decimal>", "list<element>", "{type: int, none: 7}", "{type: decimal, none: '0.0'}", "{type: element, none: ice}",
	} {
		wantSameOneByOne(t, declared, cells)
	}
}

// TestJSONShortCutsChangeNothing does the same for JSON cells, each a good one with a few slips.
func TestJSONShortCutsChangeNothing(t *testing.T) {
	slips := []string{"", "", "0", "-", ".", "e1", ",", " ", "[", "]", "{", "}", ":", `"`, `\`, `\n`, "\t", "true", "null", "%"}
	for declared, good := range map[string]string{
		"list<list<int32>>": `[[1, -20],[],["3"]]`, "list<decimal>": `[0.5,-0,"1.25",2E-2]`, "list<float>": `[-0.0, 10.1]`,
		"list<bool>": `[true,false,1,"yes"]`, "list<element>": `["fire","ice"]`, "list<string>": `["a b\n\u00e9\\", "#N/A"]`,
		"list<cost>": `[{"item":1,"count": 2},[3,4]]`, "label": `{"text":"\ud83d\ude00\/","size":1}`,
		"list<label>": `[{"size":3, "text":"a"}, {"text":"b"},["c"]]`, "'list<cost?>'": `[null ,{"count":2,"item":1}]`,
		"'map<int,list<int?>>'": `{"1":[null,2], "10" :[]}`, "'map<string,label>'": `{"":["a"],"0":{"text":""}}`,
		"flags<element>": `["wind",1,"ice"]`, "list<duration>": `["90s",0]`, "list<chance>": `["1/8", "5%", 0]`,
		"list<union>, to: {c: cost, l: label, n: null}": `[{"$type":"c","count":1,"item":2},["l","a"],["n"]]`,
	} {
		random := rand.New(rand.NewPCG(3, 4))
		cells := make([]string, 1000)
		for i := range cells {
			cells[i] = good
			for range random.IntN(3) {
				at := random.IntN(len(cells[i]))
				cells[i] = cells[i][:at] + slips[random.IntN(len(slips))] + cells[i][at+random.IntN(2):]
			}
		}
		wantSameOneByOne(t, "{type: "+declared+", format: json}", cells)
	}
}

func wantSameOneByOne(t *testing.T, declared string, cells []string) {
	t.Helper()
	// A cell by itself is read with a point, so the sheet's slips must not vote for a comma.
	rows := oneColumn(t, declared+"\n    decimal: '.'", cells...).Build.Tables[0]
	column, sound := rows.Table.Columns[0], 0
	for row, text := range cells {
		want, err := column.Type.ParseText(text, schema.Reading{})
		if got := rows.At(row, column); !got.Equal(want) {
			t.Errorf("%s %q: got %q, want %q", declared, text, column.Type.Text(got), column.Type.Text(want))
		}
		if err == nil {
			sound++
		}
	}
	if sound < 20 {
		t.Errorf("%s: only %d cells are sound", declared, sound)
	}
}

// FuzzCell reads a text as every type. Whatever is accepted must be valid JSON, and a scalar must read back the same.
func FuzzCell(f *testing.F) {
	file := declarations + "tables:\n  t:\n    source: t.csv\n    columns:\n"
	for column, pairs := range textCells {
		file += "      c" + strings.Repeat("c", strings.Count(file, "\n")) + ": " + column + "\n"
		f.Add(pairs[0], false)
		f.Add(pairs[len(pairs)-2], true)
	}
	spec, mistakes := projectfile.Load(testenv.Folder(f, "-- rulesheet.yaml --\n"+file)+"/rulesheet.yaml", schema.Disk{})
	if mistakes != nil {
		f.Fatal(mistakes)
	}
	f.Fuzz(func(t *testing.T, text string, decimalComma bool) {
		var reading schema.Reading
		if decimalComma {
			reading.Decimal = ','
		}
		for _, column := range spec.Tables[0].Columns {
			value, err := column.Parse(ingest.Cell{Kind: ingest.Text, Text: strings.ToValidUTF8(text, "?")}, reading)
			if err != nil {
				continue
			}
			if encoded := column.Type.AppendJSON(nil, value); !json.Valid(encoded) {
				t.Errorf("%s: %q gives the JSON %s", column.Type, text, encoded)
			}
			if !column.Type.IsScalar() {
				continue
			}
			written := column.Type.Text(value)
			if again, err := column.Type.ParseText(written, schema.Reading{}); err != nil || !again.Equal(value) {
				t.Errorf("%s: %q is written %q, which reads back otherwise: %v", column.Type, text, written, err)
			}
		}
	})
}
