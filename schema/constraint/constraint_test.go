package constraint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

const declarations = `version: 1
enums: {rarity: {common: 1, rare: {aliases: [blue]}, epic: 3}}
structs: {cost: {item: int, count: {type: int, minimum: 1}}, odds: {p: chance}}
tables:
  t:
    source: t.csv
`

func load(tb testing.TB, table, sheet, others string) *project.Project {
	tb.Helper()
	dir := testenv.Folder(tb, "-- rulesheet.yaml --\n"+declarations+table+"\n-- t.csv --\n"+sheet+"\n"+others)
	p, err := project.Load(dir, project.Options{})
	if err != nil {
		tb.Fatalf("%s: %v", table, err)
	}
	return p
}

func summary(p *project.Project) (lines []string) {
	for _, d := range p.Diagnostics {
		lines = append(lines, strings.TrimPrefix(d.String(), "t.csv, ")+" "+string(d.Code)+": "+d.Message)
	}
	return lines
}

func TestColumns(t *testing.T) {
	for _, c := range []struct{ settings, good, bad, want string }{
		{"type: int, minimum: 0, multipleOf: 2", "0", "-5", "The c is -5, but it must be at least 0."},
		{"type: int, maximum: 9007199254740992", "9007199254740992", "9007199254740993", "must be at most 9007199254740992."},
		{"type: 'int?', enum: [1, 2]", "", "3", "The c is 3, but it must be 1 or 2."},
		{"type: decimal, multipleOf: 0.1", "0.3", "0.35", "must be a multiple of 0.1."},
		{"type: chance, scale: 10000, maximum: 0.5", "5000", "5001", "The c is 50.01%, but it must be at most 50%."},
		{"type: chance, exclusiveMinimum: 1/3", "33.34%", "1/3", "must be above 1/3."},
		{"type: chance, enum: [0.5, 25%]", "1/4", "1/5", "must be 50% or 25%."},
		{"type: list<chance>, contains: {minimum: 50%}", "1%|1/2", "1%|49%", "must be a list in which some entry is at least 50%."},
		{"type: list<odds>, contains: {properties: {p: {const: 1/2}}}", "50%", "51%", "some entry is one where p is 50%."},
		{"type: duration, unit: ms, minimum: 2s", "2000", "1999", "must be at least 2s."},
		{"type: duration, maximum: 1h", "60m", "61m", "must be at most 1h."},
		{"type: date, minimum: 2026-01-01", "2026/1/1", "2025-12-31", "must be at least 2026-01-01."},
		{"type: list<date>, contains: {maximum: 2026-01-01}", "2026-01-01", "2026-01-02", "some entry is at most 2026-01-01."},
		{"type: string, maxLength: 2", "剑盾", "abc", `The c is "abc" (3 characters), but it must be at most 2 characters long.`},
		{"type: string, enum: [010, no, null, 1e3]", "010", "10", `must be "010", "no", "null" or "1e3".`},
		{"type: string, pattern: '^[a-z]+$'", "ab", "Ab", "must be text that matches the pattern ^[a-z]+$."},
		{`type: string, pattern: '^[\u4e00-\u9fa5\u002e]+$'`, "剑.盾", "剑a", `pattern ^[\u4e00-\u9fa5\u002e]+$.`},
		{"type: string, format: ipv4", "10.0.0.1", "10.0.0", "must be a valid ipv4."},
		{"type: rarity, not: {const: Blue}", "epic", "2", `The c is "rare", but it must be other than "rare".`},
		{"type: int, anyOf: [{const: -1}, {minimum: 1}]", "-1", "0", "must be -1, or at least 1."},
		{"type: list<int>, minItems: 1", "1", "", "The c is empty, but it must be at least 1 entry long."},
		{"type: list<int>, uniqueItems: true", "1|2", "1|2|1", "must be a list with no entry repeated."},
		{"type: list<int>, items: {$ref: '#/$defs/n'}, $defs: {n: {minimum: 1}}", "1|2", "1|0",
			"Entry 2 of c is 0, but it must be at least 1."},
		{"type: 'map<rarity,int>', properties: {blue: {maximum: 5}}", "rare:5|epic:9", "rare:6",
			`The value for "rare" in c is 6, but it must be at most 5.`},
		{"type: list<cost>", "1:1", "1:1|2:0", "In c: The count is 0, but it must be at least 1."},
	} {
		got := summary(load(t, "    columns: {n: int, c: {"+c.settings+"}}", "n,c\n1,"+c.good+"\n2,"+c.bad, ""))
		if len(got) != 1 || !strings.HasPrefix(got[0], "B3 constraint: ") || !strings.HasSuffix(got[0], c.want) {
			t.Errorf("%s: got %q, want %q", c.settings, got, c.want)
		}
	}
}

// A scan that cleared a column wrongly would hide its faults.
func TestColumnScansAgreeWithSingleTests(t *testing.T) {
	numbers, numeric := []string{"0", "0.1", "0.25", "0.5", "1"}, []string{
		"minimum: 0.1", "minimum: 1", "maximum: 0.5", "maximum: 0", "exclusiveMinimum: 0", "exclusiveMaximum: 0.5",
		"exclusiveMaximum: 1", "minimum: 0.10000000000000000001", "multipleOf: 0.1", "multipleOf: 1", "enum: [0, 1]",
	}
	for _, c := range []struct {
		typed           string
		cells, keywords []string
	}{
		{"int", []string{"-3", "0", "1", "4"}, append(numeric, "multipleOf: 2")},
		{"uint64", []string{"0", "1", "18446744073709551615"}, numeric},
		{"decimal", numbers, numeric}, {"float", numbers, numeric},
		{"chance, scale: 1", numbers, numeric}, {"duration, unit: s", numbers, numeric},
		{"string", []string{"a", "剑", "abcd", "剑盾剑", "😀😀"},
			[]string{"minLength: 2", "maxLength: 2", "pattern: ^a", "enum: [a, 剑]"}},
	} {
		var columns, headers []string
		for i, keyword := range c.keywords {
			columns = append(columns, fmt.Sprintf("c%d: {type: %s, %s}", i, c.typed, keyword))
			headers = append(headers, fmt.Sprint("c", i))
		}
		for _, cell := range c.cells {
			sheet := strings.Join(headers, ",") + "\n" + strings.Repeat(cell+",", len(columns)-1) + cell
			p := load(t, "    columns: {"+strings.Join(columns, ", ")+"}", sheet, "")
			for i, column := range p.Spec.Tables[0].Columns {
				vector, constraint := p.Build.Tables[0].Column(column), column.Constraints[0]
				if cleared, violation := constraint.Clears(vector), constraint.Test(vector.At(0)); cleared != (violation == nil) {
					t.Errorf("%s, %s, on %s: the scan says %v, and the test %v", c.typed, c.keywords[i], cell, cleared, violation)
				}
			}
		}
	}
}

func TestAPartIsReportedAtItsOwnCell(t *testing.T) {
	got := summary(load(t, `    columns:
      skills: {type: list<int>, from: "S{n}", items: {minimum: 1}}
      loot: {type: list<cost>, from: {item: "I{n}", count: "N{n}"}}`, "S1,S2,I1,N1,I2,N2\n1,0,7,1,8,0", ""))
	if len(got) != 2 || !strings.HasPrefix(got[0], "B2 ") || !strings.HasPrefix(got[1], "F2 ") {
		t.Errorf("got %q", got)
	}
}

func TestRowSchema(t *testing.T) {
	p := load(t, "    schema: rules/row.json\n    columns: {rarity: rarity, price: int, p: chance, note: 'string?', other: int}",
		`rarity,price,p,note,other
common,1,50%,,1
epic,99,5%,,1
epic,lots,5%,x,1
rare,0,0%,,x
common,1,51%,,1`, `-- rules/row.json --
{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "required": ["rarity", "note"], "x-owner": "shop",
 "properties": {"p": {"$ref": "shared.yaml#/definitions/modest"}},
 "anyOf": [{"properties": {"price": {"minimum": 1}}}, {"properties": {"p": {"exclusiveMinimum": 0}}}],
 "if": {"properties": {"rarity": {"const": "epic"}}},
 "then": {"properties": {"price": {"minimum": 100}, "note": {"not": {"type": "null"}}}}}
-- rules/shared.yaml --
definitions: {modest: {maximum: 0.5}}
`)
	got := slices.DeleteFunc(summary(p), func(line string) bool { return strings.Contains(line, " "+string(diag.Type)+": ") })
	want := []string{
		`B3 constraint: The price is 99, but it must be at least 100 when rarity is "epic".`,
		`D3 constraint: The note is blank, but it must be filled in when rarity is "epic".`,
		`row 5 constraint: The row must be one where price is at least 1, or p is above 0%. Here rarity is "rare", price is 0, p is 0% and note is blank.`,
		`C6 constraint: The p is 51%, but it must be at most 50%.`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if !slices.Equal(p.Spec.Includes, []string{"rules/row.json", "rules/shared.yaml"}) {
		t.Errorf("the files read are %q", p.Spec.Includes)
	}
}

func TestDraft7Tuples(t *testing.T) {
	table := "    columns: {l: list<int>}\n    schema: {properties: {l: {items: [{const: 1}], additionalItems: {minimum: 5}}}}"
	got := summary(load(t, table, "l\n1|5\n2|5\n1|4", ""))
	if len(got) != 2 || !strings.HasPrefix(got[0], "A3 ") || !strings.HasPrefix(got[1], "A4 ") {
		t.Errorf("got %q", got)
	}
}

// Each clause that the validator takes counts by its length, so the count can pass the limit in one step.
func TestASchemaTooLargeForTheValidatorIsRefused(t *testing.T) {
	defs := "d0: {contains: {const: " + strings.Repeat("a", 200_000) + "}}"
	for i := range 5 {
		defs += fmt.Sprintf(", d%d: {allOf: [{$ref: '#/$defs/d%d'}, {$ref: '#/$defs/d%[2]d'}]}", i+1, i)
	}
	column := "{type: list<string>, allOf: [{$ref: '#/$defs/d5'}, {maxItems: 1}], $defs: {" + defs + "}}"
	dir := testenv.Folder(t, "-- rulesheet.yaml --\n"+declarations+"    columns: {c: "+column+"}\n-- t.csv --\nc\n")
	_, err := project.Load(dir, project.Options{})
	if err == nil || strings.Count(err.Error(), "the schema has more than 20,000 parts") != 1 {
		t.Errorf("got %v, want the limit, once", err)
	}
}
