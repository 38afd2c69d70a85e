package projectfile_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

const fixture = "testdata/version1/rulesheet.yaml"

func mustLoad(tb testing.TB, text string) *schema.Spec {
	tb.Helper()
	spec, mistakes := load(text)
	for _, d := range mistakes {
		tb.Error(d.Error())
	}
	if spec == nil {
		tb.FailNow()
	}
	return spec
}

func TestVersion1(t *testing.T) {
	path, _ := filepath.Abs(fixture)
	spec, mistakes := projectfile.Load(path, schema.Disk{})
	if spec == nil {
		t.Fatalf("%+v", mistakes)
	}
	items, drops, chests, levels := spec.Table("items"), spec.Table("drops"), spec.Table("chests").Pool, spec.Table("levels")
	boost := drops.Column("boost").Type.Union.Cases[0].Type.Struct
	_, offset := time.Unix(0, 0).In(drops.Reading.Zone).Zone()
	for _, c := range []struct {
		got  []any
		want string
	}{
		{
			[]any{spec.Go.Package, spec.Go.Out, spec.Go.Standalone, spec.Go.Import},
			"gamedata gen/gamedata true example.com/game/gen/gamedata",
		},
		{
			[]any{*spec.Targets[0].Go, spec.Targets[1].Go.Package, spec.Targets[1].Go.Standalone, spec.Targets[2].Go},
			"{clientdata gen/client  true 18} gamedata false <nil>",
		},
		{
			[]any{len(spec.Outputs), spec.Outputs[3].Target.Name, spec.Outputs[3].Namespace, spec.Outputs[3].Out, spec.Targets[3].Go},
			"6 unity Studio.Data gen/unity <nil>",
		},
		{
			[]any{spec.Severity, items.Severity, spec.Baseline, spec.Includes},
			"map[bands-gap:warning pool-zero:error] map[unused-row:error] known.json [row.schema.json po/de.po po/ko.po]",
		},
		{
			[]any{spec.Editions[0].Tags, spec.Editions[1].Patches[0].Sources[0].Path, spec.Editions[1].Claims[0].Path},
			"[test cheat] korea/items.csv korea/published.csv",
		},
		{
			[]any{spec.Enums[1].Doc, spec.Enums[1].Values},
			"What a reward gives. [{item Goes in the bag. 10 [道具]} {box  11 []} {gold  20 []}]",
		},
		{[]any{items.Reading}, "{gb18030 59 44 dmy [// ##] error Asia/Seoul}"},
		{[]any{drops.Reading, drops.Reading.Comment != nil, offset}, "{utf-8 9 46 mdy [] off -03:30} true -12600"},
		{
			[]any{items.Sources, spec.Table("config").Sources[0].Path, spec.Table("config").Sources[0].Sheet},
			"[{design.xlsx Items 47} {more/*.csv  47}] #1 settings.xlsx #Config",
		},
		{
			[]any{
				items.RowName, items.HeaderRow, items.FirstRow, items.Tags, items.Used, len(items.Indexes), len(items.Unique),
				len(items.Asserts),
			},
			"Item 2 4 #tags true 2 2 2",
		},
		{
			[]any{
				items.Column("name").From, items.Column("name").Type.KeepSpaces, items.Column("code").Doc,
				items.Column("margin").Only,
			},
			"Display Name true For support staff. [server]",
		},
		{
			[]any{
				items.Column("sizes").Type.Sep, items.Column("sizes").Type.Elem.Sep, items.Column("refund").Type.FieldSep,
				items.Column("recipe").FromFields,
			},
			"; , * [Item{n} Count{n}]",
		},
		{
			[]any{
				items.Column("icon").Type.Root, items.Column("icon").Type.Suffix, items.Column("upgrade").Type.Ref.None,
				len(items.Column("id").WonFrom),
			},
			"../assets .png 0 3",
		},
		{
			[]any{
				drops.Column("what").Type.Ref.AllTargets(), drops.Column("box").Fill, boost.Fields[0].Type.Scale,
				boost.Fields[1].Type.Unit,
			},
			"[items drops.box] true 100 1m0s",
		},
		{
			[]any{
				drops.Pool.Total, schema.Names(drops.Pool.Outcome), drops.Pool.CountMax.Name, drops.Pool.Remainder,
				drops.Pool.Loops,
			},
			"1 [kind what] max true true",
		},
		{
			[]any{chests.Entries.Name, chests.CountMin.Name, chests.Rolls.Name, chests.Miss.Name, chests.Total},
			"entries amount picks nothing <nil>",
		},
		{[]any{schema.Names(spec.Table("finds").Pool.Outcome), spec.Table("finds").Pool.Independent}, "[zone item] true"},
		{
			[]any{levels.Ladder.Strict, levels.Ladder.Growing, levels.Bands.Exclusive, levels.Bands.Covers[1].IsNull()},
			"false true true true",
		},
		{
			[]any{schema.Names(spec.Table("forge").Columns), spec.Table("forge").Column("xp").Type},
			"[job level xp until chance back fee] decimal",
		},
		{
			[]any{
				spec.Table("forge").Chain.Fallback.Name, spec.Table("banners").Pity.SoftStep.Name,
				spec.Table("config").Constants,
			},
			"back ramp true",
		},
	} {
		if got := strings.TrimSuffix(fmt.Sprintln(c.got...), "\n"); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

// settingNames lists every setting that the schema has, at any depth.
func settingNames(t *testing.T, described map[string]any) (names []string) {
	t.Helper()
	settings, _ := described["properties"].(map[string]any)
	for name, setting := range settings {
		inner, _ := setting.(map[string]any)
		if inner["description"] == nil {
			t.Errorf("the schema does not describe %s", name)
		}
		names = append(append(names, name), settingNames(t, inner)...)
	}
	for _, keyword := range []string{"additionalProperties", "items", "then", "else"} {
		if inner, ok := described[keyword].(map[string]any); ok {
			names = append(names, settingNames(t, inner)...)
		}
	}
	return names
}

func TestEverySettingIsInTheFixtureAndTheManual(t *testing.T) {
	var described map[string]any
	if err := json.Unmarshal(projectfile.Schema(), &described); err != nil {
		t.Fatal(err)
	}
	stored := testenv.Read(t, fixture)
	manual := testenv.Read(t, "../../docs/project-file.md") + testenv.Read(t, "../../docs/constraints.md")
	for _, name := range settingNames(t, described) {
		if !regexp.MustCompile(`[\s{]` + regexp.QuoteMeta(name) + `:`).MatchString(stored) {
			t.Errorf("the fixture does not use %s", name)
		}
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("the manual does not have %s", name)
		}
	}
}

func TestScalarsKeepTheirText(t *testing.T) {
	for _, text := range []string{
		"010", "1e3", "no", "null", "~", "1:30", "True", "0x1F", "1_000", "1.10", ".inf", "2026-03-04", "+5", "-0",
	} {
		spec := mustLoad(t, fmt.Sprintf("version: 1\nenums:\n  a:\n    - %s\n  b:\n    %[1]s: 77\ntables:\n  t:\n    source: t.csv\n"+
			"    columns:\n      %[1]s:\n        type: string\n        default: %[1]s\n", text))
		column := spec.Tables[0].Columns[0]
		got := [4]string{spec.Enums[0].Values[0].Name, spec.Enums[1].Values[0].Name, column.Name, column.Default.Str()}
		if got != [4]string{text, text, text, text} {
			t.Errorf("%s became %q", text, got)
		}
	}
}

func TestDefaultsAreReadAsCells(t *testing.T) {
	for settings, want := range map[string]string{
		"int, default: 010":                      "10",
		"int, default: 9007199254740993":         "9007199254740993",
		"decimal, default: 0.123456789012345678": "0.123456789012345678",
		"chance, default: 25, scale: 100":        `"1/4"`,
		"bool, default: no":                      "false",
		`string, default: ""`:                    `""`,
		"list<int>, default: 1|2":                "[1,2]",
		"datetime, default: 2026-03-04 09:00":    `"2026-03-04T00:00:00Z"`,
		"outer, default: '7'":                    `{"n":7,"m":3}`,
	} {
		spec := mustLoad(t, "version: 1\ntimezone: UTC+9\nstructs: {outer: {n: int, m: {type: int, default: 3}}}\n"+
			"tables: {t: {source: t.csv, columns: {c: {type: "+settings+"}}}}")
		if c := spec.Tables[0].Columns[0]; string(c.Type.AppendJSON(nil, *c.Default)) != want {
			t.Errorf("%s: got %s", settings, c.Type.AppendJSON(nil, *c.Default))
		}
	}
}

func TestHoweverAnEditorSavesIt(t *testing.T) {
	const text = "# 道具\nversion: 1\n\ntables:\n  t:\n    source: sheets\\t.csv # a comment\n    columns:\n      名称: string?\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{
		text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), utf16,
		strings.TrimSpace(text),
	} {
		table := mustLoad(t, saved).Tables[0]
		if c := table.Columns[0]; c.Name != "名称" || c.Line != 8 || !c.Type.Optional || table.Sources[0].Path != "sheets/t.csv" {
			t.Errorf("%q: got %+v from %v", saved, c, table.Sources)
		}
	}
	mustLoad(t, "%YAML 1.2\n---\n"+text+"...\n")
	mustLoad(t, "{\n\t\"version\": 1,\n\t\"tables\": {\"t\": {\"source\": \"t.csv\", \"columns\": {\"n\": \"int\"}}}\n}")
}
