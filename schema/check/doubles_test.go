package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

func TestIntsThatTypeScriptWouldRound(t *testing.T) {
	const whole, client = "typescript: {out: web}", "targets: {client: {typescript: {out: web}}, server: {}}"
	// BIG is 2^53 + 1, and the table ids has that key for the server alone.
	for _, test := range []struct{ outputs, settings, cells, want string }{
		{whole, "columns: {a: int}", "9007199254740992\n-9007199254740992\nBIG\n-BIG", "A4 `a`; A5 `a`"},
		{whole, "columns: {a: {type: int, bigint: true}}", "BIG", ""},
		{whole, "columns: {a: uint64}", "BIG", ""},
		{"lua: {out: web}", "columns: {a: int}", "BIG", ""},
		{whole, "key: a, columns: {a: int}", "BIG", "A2 `a`"},
		{whole, "columns: {a: list<int?>}", "1|BIG", "A2 `a`"},
		{whole, "columns: {a: 'map<int,int>'}", "1:BIG\nBIG:1", "A2 `a`; A3 `a`"},
		{whole, "columns: {a: {type: 'map<int,int>', bigint: true}}", "BIG:BIG", ""},
		{whole, "columns: {a: {type: union, to: {x: entry}}}", "x:1:BIG", "A2 `count`"},
		{whole, "columns: {a: {type: 'int?', default: BIG}, b: int}", ",1", "A2 `a`"},
		{whole, "key: a, columns: {a: int, b: ref<t>}", "BIG,BIG", "A2 `a`"},
		{whole, "columns: {a: duration, b: decimal}", "9999d,0.123456789012345678", ""},
		{whole, "columns: {a: uint64, b: uint64}, pool: {weight: a, outcome: a, count: b}", "BIG,BIG", "B2 counts"},
		{whole, "key: a, columns: {a: int, b: {type: list<entry>, bigint: true}}, pool: {entries: b, weight: weight, outcome: weight, count: count}",
			"1,BIG:BIG", "B2 counts"},
		{client, "columns: {a: int, b: {type: int, only: [server]}}", "BIG,BIG", "A2 `a`"},
		{client, "only: [server], columns: {a: int}", "BIG", ""},
		{client, "columns: {a: ref<ids>}", "BIG", "A2 `id`"},
	} {
		header, ids := "a", ""
		if strings.Contains(test.settings, " b: ") {
			header = "a,b"
		}
		if test.outputs == client {
			ids = "ids: {source: ids.csv, only: [server], key: id, columns: {id: int}}"
		}
		archive := fmt.Sprintf("-- rulesheet.yaml --\nversion: 1\n%s\nstructs: {entry: {weight: int, count: int}}\n"+
			"tables:\n  t: {source: t.csv, %s}\n  %s\n-- t.csv --\n%s\n%s\n-- ids.csv --\nid\nBIG\n",
			test.outputs, test.settings, ids, header, test.cells)
		p, err := project.Load(testenv.Folder(t, strings.ReplaceAll(archive, "BIG", "9007199254740993")), project.Options{})
		if err != nil {
			t.Fatal(test.settings, err)
		}
		found := lists.Map(p.Blockers(), func(d diag.Diagnostic) string {
			_, name, _ := strings.Cut(d.Hint, "`bigint: true` to ")
			name, _, _ = strings.Cut(name, " at ")
			switch {
			case d.Code != diag.Precision || !strings.Contains(d.Message, "9007199254740993 in column"):
				return d.Message
			case strings.Contains(d.Hint, "counts"):
				name = "counts"
			}
			return d.Cell() + " " + name
		})
		if got := strings.Join(found, "; "); got != test.want {
			t.Errorf("%s with %q: got %q, want %q", test.settings, test.cells, got, test.want)
		}
	}
}
