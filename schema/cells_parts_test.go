package schema_test

import (
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

const shapes = "to: {pay: cost, fine: {type: cost, aliases: [罚]}, say: label, stop: null}"

func TestWhatIsInsideACell(t *testing.T) {
	for column, cells := range map[string][]string{
		"{type: list<list<int>>, format: json}": {
			` [ [1, 2] , [], [9007199254740993] ]`, `[[1,2],[],[9007199254740993]]`, ``, `[]`,
			`[[1.5]]`, `!type entry 1 of entry 1`, `[1]`, `!type is not a JSON array`, `[[null]]`, `!type "null"`,
			`[[1],]`, `!type character 6`, `[[1]`, `!type ends too soon`, `[[1]] x`, `!type "x"`, `[[1，2]]`, `!type "，"`,
			strings.Repeat("[", 30_000), `!limit more than 100 deep`,
		},
		"{type: list<string>, format: json}": {
			`["a|b"," c ","","\u4e00\n","#REF!",7]`, `["a|b"," c ","","一\n","#REF!","7"]`,
			`["\ud800"]`, `!type half of a character`, `[true]`, `!type double quotes`, `["[,\"]:"]`, `["[,\"]:"]`,
		},
		"{type: list<decimal>, format: json}":  {`[1.125,0.1,1e-2,"5%"]`, `[1.125,0.1,0.01,0.05]`},
		"{type: list<int?>, format: json}":     {`[1,null]`, `[1,null]`},
		"{type: flags<element>, format: json}": {`["ice","fire"]`, `["fire","ice"]`, `["ice","ice"]`, `!type twice`},
		"{type: 'map<int,duration>', format: json, unit: ms}": {
			`{"2":500,"1":"1m"}`, `{"2":0.5,"1":60}`, `{"1":1,"01":2}`, `!type repeats the key 1`, `{"x":1}`, `!type a key`,
		},
		"{type: 'label?', format: json}": {
			`{"size":3,"text":"a"}`, `{"text":"a","size":3}`, `["a"]`, `{"text":"a","size":12}`, `null`, `null`,
			`{"size":3}`, `!type lacks the field text`, `{"text":"a","sise":1}`, `!type Did you mean "size"`,
			`{"text":"a","text":"b"}`, `!type repeats the key text`, `["a",1,2]`, `!type more entries`,
			`{"$type":"x","text":"a"}`, `!type no field`,
		},
		"list<int>": {`[1,2]`, "!type `format: json`"},
		"cost":      {`{"item":1,"count":2}`, "!type `format: json`"},

		"{type: int, none: -1, minimum: 0}": {`-1`, `null`, `-1.0`, `null`, `0`, `0`, ``, `!required blank`},
		"{type: int, none: 0, minimum: 0}":  {`0`, `null`, `-1`, `!constraint -1`},
		"{type: string, none: nothing}":     {` nothing `, `null`, `Nothing`, `"Nothing"`},
		"{type: element, none: '-'}":        {`-`, `null`, `ice`, `"ice"`},
		"{type: date, none: never}":         {`NEVER`, `null`},

		"{type: string, escapes: true}": {
			`a\nb\t\\n\n`, `"a\nb\t\\n\n"`, `C:\Users`, `!type \U`, `a\`, `!type no escape`,
		},
		"{type: list<string>, escapes: true}": {`a\n|b`, `["a\n","b"]`},

		"{type: list<union>, " + shapes + "}": {
			`pay:1:2|罚：3：4|SAY:hi|stop`,
			`[{"$type":"pay","item":1,"count":2},{"$type":"fine","item":3,"count":4},{"$type":"say","text":"hi","size":12},{"$type":"stop"}]`,
			`pai:1:2`, `!type Did you mean "pay"`, `1:1:2`, `!type names no case`, `pay:1`, `!type "pay:item:count"`,
			`pay:1:2:3`, `!type number of parts`, `stop:1`, `!type number of parts`, `pay:1:x`, `!type the count of entry 1`,
		},
		"{type: list<union>, uniqueItems: true, " + shapes + "}": {
			`pay:1:2|fine:1:2`, `[{"$type":"pay","item":1,"count":2},{"$type":"fine","item":1,"count":2}]`,
			`pay:1:2|pay:1:2`, `!constraint repeated`,
		},
		"{type: union, fieldSep: ',', default: stop, " + shapes + "}": {
			`say,a:b`, `{"$type":"say","text":"a:b","size":12}`, ``, `{"$type":"stop"}`,
		},
		"{type: list<union>, format: json, " + shapes + "}": {
			`[{"item":1,"$type":"pay","count":2},["say","hi"],"stop"]`,
			`[{"$type":"pay","item":1,"count":2},{"$type":"say","text":"hi","size":12},{"$type":"stop"}]`,
			`[{"item":1}]`, `!type does not name its case`, `[{"$type":"stop","$type":"pay"}]`, `!type repeats`, `[[]]`, `!type its case`,
		},
	} {
		for i := 0; i < len(cells); i += 2 {
			t.Run(column+" "+cells[i][:min(40, len(cells[i]))], func(t *testing.T) {
				p := oneColumn(t, column, cells[i])
				wantCell(t, p, cells[i+1])
				if c := p.Spec.Tables[0].Columns[0]; len(p.Diagnostics) == 0 && !c.Type.IsScalar() && !strings.Contains(column, "escapes") {
					value := p.Build.Tables[0].At(0, c)
					if again, err := c.Type.ParseText(c.Type.Text(value), schema.Reading{}); err != nil || !again.Equal(value) {
						t.Errorf("%s does not read back: %v", c.Type.Text(value), err)
					}
				}
			})
		}
	}
}

func TestSettingsOfACellThatCannotApply(t *testing.T) {
	for table, want := range map[string]string{
		"columns: {x: {type: int, format: json}}":                                  "single value",
		"columns: {x: {type: list<int>, format: json, sep: ';'}}":                  "`sep` has no effect",
		"columns: {x: {type: list<int>, none: 0}}":                                 "`none` has no effect",
		"columns: {x: {type: int, escapes: true}}":                                 "`escapes` has no effect",
		"columns: {x: union}":                                                      "needs `to`",
		"columns: {x: {type: union, to: {'a:b': cost}}}":                           "cut it in two",
		"columns: {x: {type: list<union>, sep: ':', to: {a: null}}}":               "cannot be split",
		"columns: {x: {type: union, to: {a: cost, b: {type: cost, aliases: a}}}}":  "twice",
		"columns: {x: string}, names: x":                                           "needs a key",
		"columns: {x: int}, key: x, names: x":                                      "strings or enums",
		"columns: {x: {type: int, none: 0}}, key: x":                               "can be null",
		"columns: {x: {type: string, none: a}}, assert: ['x != \"a\"']":            "makes `x` nil",
		"columns: {x: {type: union, to: {a: cost}}}, assert: ['x.$type == \"b\"']": `"b"`,
	} {
		dir := testenv.Folder(t, "-- rulesheet.yaml --\n"+declarations+"tables:\n  t: {source: t.csv, "+table+"}\n-- t.csv --\nx\n")
		p, err := project.Load(dir, project.Options{})
		if err == nil {
			t.Errorf("%s gave %v", table, p.Diagnostics)
		} else if !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", table, err, want)
		}
	}
}

func TestChecksReachInsideACell(t *testing.T) {
	p := load(t, testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
structs:
  give: {item: ref<items>, count: {type: int, minimum: 1}}
  step: {after: int, act: {type: union, fieldSep: "/", to: {give: give, wait: null}}}
tables:
  items: {source: items.csv, key: id, names: code, columns: {id: int, code: string?}}
  quests:
    source: quests.csv
    columns: {gifts: {type: list<give>, format: json}, steps: list<step>}
    assert: ['all(steps, #.act.$type != "wait" || #.after > 0)']
-- items.csv --
id,code
1,fire_ball
2,
3,
4,FireBall
5,fire_ball
6,?
-- quests.csv --
gifts,steps
"[[1,1]]",0:give/1/1|1:wait
"[[9,1]]",
"[[1,0]]",
,0:give/9/1
,0:give/1/0
,0:wait
`))
	want := `unique items.csv!B5
unique items.csv!B6
unique items.csv!B7
ref quests.csv!A3
constraint quests.csv!A4
ref quests.csv!B5
constraint quests.csv!B6
assert quests.csv!7`
	if got := brief(p.Diagnostics); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
