package constraint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/schema/check"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// BenchmarkKeyword checks 100,000 rows against each keyword, and has the validator alone do the same.
func BenchmarkKeyword(b *testing.B) {
	const rows = 100_000
	for _, c := range []struct{ typed, cell, keywords string }{
		{"int", "N", `"minimum":0`},
		{"int", "N", `"multipleOf":1`},
		{"float", "N.5", `"maximum":1000`},
		{"decimal", "N.5", `"maximum":1000`},
		{"int", "2", `"enum":[1,2,3]`},
		{"int", "N", `"not":{"type":"null"}`},
		{"int", "N", `"anyOf":[{"const":-1},{"minimum":0}]`},
		{"int", "N", `"oneOf":[{"const":-1},{"minimum":0}]`},
		{"int", "N", `"if":{"minimum":500},"then":{"maximum":999}`},
		{"string", "itemN", `"maxLength":8`},
		{"string", "itemN", `"pattern":"^[a-z0-9]+$"`},
		{"string", "10.0.0.1", `"format":"ipv4"`},
		{"list<int>", "1|2|3|1N", `"maxItems":4`},
		{"list<int>", "1|2|3|1N", `"uniqueItems":true`},
		{"list<int>", "1|2|3|1N", `"items":{"minimum":0}`},
		{"list<int>", "1|2|3|1N", `"contains":{"minimum":0}`},
		{"map<string,int>", "a:1|b:N", `"properties":{"b":{"minimum":0}}`},
		{"map<string,int>", "a:1|b:N", `"required":["a"]`},
	} {
		var sheet strings.Builder
		for i := range rows {
			sheet.WriteString("\n" + strings.ReplaceAll(c.cell, "N", fmt.Sprint(i%1000)))
		}
		b.Run(c.typed+" "+c.keywords, func(b *testing.B) {
			p := load(b, fmt.Sprintf("    columns: {c: {type: %q, %s}}", c.typed, c.keywords), "c"+sheet.String(), "")
			b.Run("check", func(b *testing.B) {
				for b.Loop() {
					if found := check.Run(p.Build, nil, func(*diag.Diagnostic) bool { return false }); len(found) > 0 {
						b.Fatal(found[0].Error())
					}
				}
			})
			b.Run("validator", func(b *testing.B) {
				column := p.Spec.Tables[0].Columns[0]
				validator := validatorFor(b, "{"+c.keywords+"}")
				for b.Loop() {
					for row := range rows {
						if err := validator.Validate(exported(b, column.Type, p.Build.Tables[0].At(row, column))); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		})
	}
}
