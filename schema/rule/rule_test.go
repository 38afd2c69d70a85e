package rule_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
	"github.com/rulesheet/rulesheet/schema/rule"
)

// game is a project whose table t has one row, and the rule RULE.
const game = `
-- rulesheet.yaml --
version: 1
timezone: Asia/Seoul
enums:
  rarity: {common: 1, rare: {aliases: [blue]}, epic: 3}
  kind: [hit, mend, stun]
structs:
  cost: {item: ref<items>, count: int}
  hit: {amount: int}
  mend: {share: chance}
tables:
  items: {source: items.csv, key: id, columns: {id: int, name: string, price: int?, rarity: rarity, tags: list<string>}}
  stars: {source: stars.csv, key: [hero, star], columns: {hero: string, star: int, power: decimal}}
  config: {source: config.csv, layout: constants, columns: {max_level: int}}
  t:
    source: t.csv
    columns:
      {n: int, big: uint64, a: decimal, f: float, p: chance, s: string, note: string?, yes: bool, rarity: rarity,
       2handed: bool, 名称: string, wait: {type: duration, unit: ms}, day: date, at: datetime, ids: list<int>,
       bonus: "map<rarity,int>", cost: cost, item: ref<items>, none: {type: ref<items>, none: 0}, kind: kind,
       effect: {type: union, by: kind, to: {hit: hit, mend: mend, stun: null}}, max: int, row: int}
    assert:
      - RULE
-- t.csv --
n,big,a,f,p,s,note,yes,rarity,2handed,名称,wait,day,at,ids,bonus,cost,item,none,kind,effect,max,row
7,18446744073709551615,0.1,0.2,1/3,Sword,,yes,rare,no,剑,1500,2026-03-04,2026-03-04 09:00,3|1|3,epic:5,2:4,1,0,hit,9,10,2
-- items.csv --
id,name,price,rarity,tags
1,Sword,100,rare,sharp|iron
2,Shield,,common,iron|iron
3,Crown,250,epic,
-- stars.csv --
hero,star,power
ann,1,1.5
ann,2,2.25
bob,1,1
-- config.csv --
name,value
max_level,60
`

func check(tb testing.TB, archive, rule string) []diag.Diagnostic {
	tb.Helper()
	p, err := project.Load(testenv.Folder(tb, strings.Replace(archive, "RULE", strconv.Quote(rule), 1)), project.Options{})
	if err != nil {
		tb.Fatalf("%s: %v", rule, err)
	}
	return p.Diagnostics
}

var truths = []string{
	`a + 0.2 == 0.3`, `a + f == 0.3`, `1 / 2 == 0.5`, `p * 3 == 1`, `p == "1/3" && p > "33.3%"`, `a != 0.10000000000000000001`,
	`名称 == "剑" && a == 0.1 && len(名称) == 1`, `big + 1 == 18446744073709551616.0`, `n * 9223372036854775807 > 0`,
	`010 == 10 && 1_000 == 1e3`,
	`n % 4 == 3 && -n % 4 == -3 && 7.5 % 2 == 1.5`,
	`floor(-n / 2) == -4 && ceil(n / 2) == 4 && round(-n / 2) == -4 && abs(-n) == n`,
	`1 < n <= 7`, `n in 1..7 && n not in 8..9`, `sum(1..n) == 28`, `max(n, max) == 10 && min(ids) == 1`,
	`not (n < 0) and (n < 0 or yes)`,
	`rarity == "rare" && rarity == "BLUE" && rarity > "common" && rarity < "epic"`, `rarity in ["rare", "epic"]`, `rarity != s`,
	`note == nil && (note ?? "x") == "x" && note != "x"`, `none == nil && none?.price == nil`, `yes && !row["2handed"] && row == 2`,
	`s startsWith "Sw" && s endsWith "rd" && s contains "wor" && s matches "^[A-Z]" && lower(s) + "s" == "swords"`, `s < "T"`,
	`wait == "1.5s" && wait < duration("1m") && wait * 2 == "3s"`,
	`day == "2026-03-04" && day + "7d" == date("2026-03-11")`,
	`at - day == "9h" && day + "9h" == at && at in [day + "9h"] && day in [at - "9h"] && max(day + "10h", at) == "2026-03-04 10:00"`,
	`at - "9h" == date("2026-03-04") && day < at && (yes ? day : at) == "2026-03-04 00:00" && map(1..1, day) == [at - "9h"]`,
	`名称 + "//" == "剑//" /* a // b */ && n /* c *//* d */ == 7`,
	`at == "2026-03-04T00:00:00Z" && at - "2026-03-04 08:00" == "1h" && at - "1h" < at`,
	`ids[0] == 3 && ids[-2] == 1 && ids?.[5] == nil && ids == [3, 1, 3] && 1 in ids && len(uniq(ids)) == 2`,
	`all(ids, # > 0) && any(ids, # == 1) && none(ids, # > 3) && one(ids, # == 1) && count(ids, # == 3) == 2 && sum(ids) == 7`,
	`filter(ids, # > 1) == [3, 3] && map(ids, # * 2) == [6, 2, 6]`, `(yes ? n : 0) == 7 && (n < 0 ? "epic" : rarity) == "rare"`,
	`bonus.epic == 5 && bonus["rare"] == nil && "epic" in bonus && keys(bonus) == ["epic"] && sum(values(bonus)) == 5`,
	`cost.count == 4 && cost.item.name == "Shield"`, `effect.amount == 9 && effect.share == nil`,
	`tables.items[item].price == 100 && item.price == 100 && tables.items[n] == nil`,
	`item in tables.items && n not in tables.items`,
	`tables.config.max_level == 60 && len(tables.items) == 3`, `tables.stars[["ann", row]].power == 2.25`,
	`any(tables.items, .name == s && .rarity == rarity)`, `count(tables.items, "iron" in .tags) == 2`,
	`all(tables.items, .id != item || .name == s)`,
	`sum(filter(tables.stars, .hero == "ann"), .power) == 3.75`, `max(map(tables.items, .price ?? 0)) == 250`,
	`s in map(tables.items, .name)`,
	`any(tables.items, .price != nil && .price + 1 == 251)`, `!any(tables.items, none != nil && .id == none + 1)`,
	`all(tables.items, { let id = .id; id > 2 || any(tables.stars, .star == id) })`,
}

func TestRulesHoldAndTheirOppositesDoNot(t *testing.T) {
	for _, rule := range truths {
		if found := check(t, game, rule); len(found) != 0 {
			t.Errorf("%s: %s", rule, found[0].Error())
		}
		if found := check(t, game, "!("+rule+")"); len(found) != 1 || !strings.HasPrefix(found[0].Message, "The row breaks") {
			t.Errorf("the opposite of %s: got %v", rule, found)
		}
	}
}

func TestMessages(t *testing.T) {
	for rule, want := range map[string]string{
		`n < 5 || rarity == "epic"`: "The row breaks the rule `n < 5 || rarity == \"epic\"`. Here n is 7 and rarity is \"rare\".",

		`item.price > tables.config.max_level * 2`: "Here item is 1, item.price is 100 and tables.config.max_level is 60.",
		`count(tables.stars, .hero == "ann") == n`: `count(tables.stars, .hero == "ann") is 2`,
		`at < day`:                                    "Here at is 2026-03-04 09:00 and day is 2026-03-04.",
		`min(at, day + "1d") < day`:                   `min(at, day + "1d") is 2026-03-04 09:00`,
		`all(ids, # > 1)`:                             "it fails for 1",
		`all(tables.stars, .power < 2)`:               "it fails for the row at stars.csv, row 3",
		`len(note) > 0`:                               "cannot be tested on this row, because note is blank",
		`tables.items[n].price > 0`:                   "because items has no row whose key is 7",
		`tables.items[2].price > 0`:                   "because tables.items[2].price is blank",
		`ids[3] > 0`:                                  "because ids has no entry 3",
		`bonus.rare > 0`:                              `because bonus has no value for "rare"`,
		`1 / (n - 7) > 0`:                             "because it divides by n - 7, which is 0",
		`min(filter(ids, # > 5)) > 0`:                 "is empty, so it has no min",
		`any(tables.items, .price * 2 == n) || n > 0`: "because .price is blank",
	} {
		found := check(t, game, rule)
		if len(found) != 1 || found[0].Code != diag.Assert || found[0].Row != 2 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s: got %+v, want %q", rule, found, want)
		}
	}
}

func TestEveryFunctionIsOffered(t *testing.T) {
	_, found := rule.Compile(`frobnicate(1)`, nil, nil, nil)
	if len(found) != 1 || !strings.Contains(found[0].Hint, "uniq") || strings.Contains(found[0].Hint, "more") {
		t.Errorf("got %v", found)
	}
}

func TestSyntaxMistakesSayWhere(t *testing.T) {
	for text, want := range map[string]string{
		`n >`:       "The rule ends too soon.",
		`(n > 1`:    "The rule ends too soon.",
		`n > 1)`:    `The rule cannot be read from ")" on.`,
		`n > 1 EOF`: `The rule cannot be read from "EOF" on.`,
	} {
		if _, found := rule.Compile(text, nil, nil, nil); len(found) != 1 || found[0].Message != want {
			t.Errorf("%s: got %v, want %q", text, found, want)
		}
	}
}

func TestARuleOnConstantsPointsAtTheirCells(t *testing.T) {
	found := check(t, "-- rulesheet.yaml --\nversion: 1\n"+
		"tables: {t: {source: t.csv, layout: constants, columns: {a: int, b: int}, assert: [RULE]}}\n"+
		"-- t.csv --\nname,value\na,1\nb,2\n", "b < a")
	if len(found) != 1 || found[0].Cell() != "B3" || len(found[0].Related) != 1 || found[0].Related[0].Cell() != "B2" {
		t.Errorf("got %+v", found)
	}
}

func TestABadCellIsReportedOnce(t *testing.T) {
	for _, c := range []struct{ good, bad, rule string }{
		{"\n7,", "\nseven,", `n > 100`},
		{",2:4,1,", ",2:4,9,", `item.price > 1000`},
		{"1,Sword,100", "1,Sword,lots", `item.price > 1000`},
		{"1,Sword,100", "1,Sword,lots", `sum(tables.items, .price ?? 0) == 350`},
		{"ann,2", "ann,two", `any(tables.stars, .star == row)`},
		{"ann,2", "ann,two", `tables.stars[["ann", 2]].power > 0`},
		{"3,Crown", "three,Crown", `3 in tables.items`},
		{"-- stars.csv", "-- moved.csv", `len(tables.stars) == 3`},
		{"max_level,60", "max_level,high", `tables.config.max_level > 100`},
	} {
		if found := check(t, strings.Replace(game, c.good, c.bad, 1), c.rule); len(found) != 1 || found[0].Code == diag.Assert {
			t.Errorf("%s with %q: got %+v", c.rule, c.bad, found)
		}
	}
}

// pair is a project of two tables with the columns g and n, where t has the rule RULE.
func pair(own, other string) string {
	return "-- rulesheet.yaml --\nversion: 1\ntables:\n  t: {source: t.csv, columns: {g: int, n: 'int?'}, assert: [RULE]}\n" +
		"  u: {source: u.csv, columns: {g: int, n: 'int?'}}\n-- t.csv --\ng,n\n" + own + "-- u.csv --\ng,n\n" + other
}

func numbered(rows int, row func(i int) string) string {
	var text strings.Builder
	for i := range rows {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

// Row by row, each of these would pass the limit on work several times over.
func TestLargeTablesAreNotComparedRowByRow(t *testing.T) {
	rows := numbered(20_000, func(i int) string { return fmt.Sprintf("%d,%d", i%2, i) })
	for _, rule := range []string{
		`any(tables.u, .n == n) && all(tables.u, .n != n || .g == g) && n in map(tables.u, .n)`,
		`n < 2 || any(tables.t, .g == g && .n == n - 2)`,
		`count(tables.u, .g == g) == 10000 && len(filter(tables.u, .g == g)) == 10000 && sum(tables.u, .g) >= g`,
	} {
		if found := check(t, pair(rows, rows), rule); len(found) != 0 {
			t.Errorf("%s: %s", rule, found[0].Error())
		}
	}
}

func TestEndlessWorkIsGivenUp(t *testing.T) {
	found := check(t, pair("1,1\n2,2\n", ""), `let l = 1..99999; len(map(l, l)) > g`)
	if len(found) != 1 || found[0].Code != diag.Limit {
		t.Errorf("got %+v", found)
	}
}

func TestAnIndexChangesNoResult(t *testing.T) {
	testenv.Seeded(t, 40)
	row := rapid.StringMatching(`[0-2],[0-3]?\n`)
	rows := rapid.Map(rapid.SliceOfN(row, 0, 30), func(rows []string) string { return strings.Join(rows, "") })
	rapid.Check(t, func(r *rapid.T) {
		archive := pair(rows.Draw(r, "t"), rows.Draw(r, "u"))
		rule := rapid.SampledFrom([]string{
			`any(tables.u, IF(.g == g && .n == n))`, `all(tables.u, IF(.n != n || .g > 0))`, `count(tables.u, IF(n == .n)) < 3`,
			`none(tables.u, IF(!(.g != g + 1)))`, `sum(filter(tables.u, IF(.g == g)), .n ?? 0) > 5`, `one(tables.u, IF(n in [.g, .n]))`,
		}).Draw(r, "rule")
		var failing [2][]int
		// A comparison with true hides the tests from the index.
		for i, wrapper := range []string{"", "true == "} {
			for _, d := range check(t, archive, strings.Replace(rule, "IF", wrapper, 1)) {
				failing[i] = append(failing[i], d.Row)
			}
		}
		if fmt.Sprint(failing[0]) != fmt.Sprint(failing[1]) {
			r.Fatalf("with an index rows %v fail, and without it %v", failing[0], failing[1])
		}
	})
}
