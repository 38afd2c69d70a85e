package merge_test

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/rulesheet/rulesheet/internal/command/merge"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// outcome is what a merge left in a folder.
type outcome struct {
	*merge.Result
	dir, path, refusal string
}

// run merges three files as the sheet of a project with one table. With no settings, there is no project.
func run(t testing.TB, name, settings string, base, ours, theirs string) outcome {
	t.Helper()
	o := outcome{dir: t.TempDir()}
	o.path = filepath.Join(o.dir, name)
	if settings != "" {
		testenv.Write(t, filepath.Join(o.dir, "rulesheet.yaml"), "version: 1\ntables:\n  t: {"+settings+"}\n")
	}
	request := merge.Request{Base: filepath.Join(o.dir, "base"), Ours: o.path, Theirs: filepath.Join(o.dir, "theirs")}
	testenv.Write(t, request.Base, base)
	testenv.Write(t, request.Ours, ours)
	testenv.Write(t, request.Theirs, theirs)
	result, err := merge.Run(request)
	if refusal, ok := errors.AsType[*merge.Refusal](err); ok {
		o.refusal, err = refusal.Error(), nil
		if testenv.Read(t, o.path) != ours {
			t.Error("a refusal changed our file")
		}
	}
	testenv.Check(t, err)
	o.Result = result
	return o
}

const (
	keyed     = "source: t.csv, key: id, columns: {id: int, name: string, price: int}"
	recorded  = "source: t.csv, key: id, columns: {id: int, loot: {type: list<string>, down: true}}"
	filled    = "source: t.csv, columns: {box: {type: string, fill: true}, item: string}"
	sideways  = keyed + ", transpose: true"
	matrix    = "source: t.csv, layout: matrix, columns: {a: string, b: string, v: 'int?'}"
	tall      = "source: t.csv, headerRows: 2, key: id, columns: {id: int, n: {type: int, from: cost.n}}"
	constants = "source: t.csv, layout: constants, columns: {hp: int, mp: int}"
	loot      = "source: t.csv, key: id, columns: {id: int, l: {type: 'map<string,int>', down: true}}"
	spread    = "source: t.csv, key: id, columns: {id: int, l: {type: 'map<string,int>', spread: true}}"
	numbered  = "source: t.csv, key: id, columns: {id: int, l: {type: list<int>, from: 'l{n}'}}"
	chest     = "id,l.key,l.value/1,axe,1/,bow,1/,cap,2"
	items     = "id,name,price/1,Axe,5/2,Bow,7/3,Cap,9"
)

// In these sheets a slash ends a line, and [a|b|c] is a conflict between ours, the base and theirs.
var textCases = []struct{ name, settings, base, ours, theirs, want string }{
	{"cells of one row", keyed, items, "id,name,price/1,Adze,5/2,Bow,7/3,Cap,9", "id,name,price/1,Axe,6/2,Bow,7/3,Cap,9",
		"id,name,price/1,Adze,6/2,Bow,7/3,Cap,9"},
	{"one cell", keyed, "id,price/1,5", "id,price/1,6", "id,price/1,7", "id,price/1,[6|5|7]"},
	{"the same edit", keyed, items, "id,name,price/1,Axe,6/2,Bow,7", "id,name,price/1,Axe,6/2,Bow,8",
		"id,name,price/1,Axe,6/2,Bow,8"},
	{"both append", keyed, items, items + "/4,Dart,1", items + "/5,Egg,2", items + "/4,Dart,1/5,Egg,2"},
	{"below the last row", keyed, items, items + "///## End", items + "/4,Dart,", items + "/4,Dart,//## End"},
	{"one new key", keyed, items, items + "/4,Dart,1", "id,name,price/4,Dart,/1,Axe,5/2,Bow,7/3,Cap,9", items + "/4,Dart,[1||]"},
	{"removed and edited", keyed, items, "id,name,price/1,Axe,5/3,Cap,9", "id,name,price/1,Axe,5/2,Bow,8/3,Cap,9",
		"id,name,price/1,Axe,5/2,Bow,[|7|8]/3,Cap,9"},
	{"removed and remarked on", keyed, items, "id,name,price/1,Axe,5/3,Cap,9", "id,name,price,/1,Axe,5,/2,Bow,7,keep/3,Cap,9,",
		"id,name,price,/1,Axe,5,/2,Bow,7,[||keep]/3,Cap,9,"},
	{"sorted and edited", keyed, items, "id,name,price/3,Cap,9/2,Bow,7/1,Axe,5", "id,name,price/1,Axe,6/2,Bow,7/3,Cap,9/4,Dart,1",
		"id,name,price/3,Cap,9/2,Bow,7/1,Axe,6/4,Dart,1"},
	{"sorted alike", keyed, items, "id,name,price/3,Cap,9/2,Bow,7/1,Axe,5", "id,name,price/3,Cap,1/1,Axe,5",
		"id,name,price/3,Cap,1/1,Axe,5"},
	{"moved apart", keyed, items + "/4,Dart,1/5,Egg,2", "id,name,price/2,Bow,7/3,Cap,9/1,Axe,5/4,Dart,1/5,Egg,2",
		"id,name,price/2,Bow,7/3,Cap,9/4,Dart,1/5,Egg,2/1,Axe,5", "refused: moved the same rows"},
	{"a changed key", keyed, items, "id,name,price/1,Axe,5/20,Bow,7/3,Cap,9", "id,name,price/1,Axe,5/2,Bow,8/3,Cap,9",
		"id,name,price/1,Axe,5/20,Bow,8/3,Cap,9"},
	{"a replaced row", keyed, items, "id,name,price/1,Axe,5/20,Orb,7/3,Cap,9", "id,name,price/1,Axe,5/2,Bow,8/3,Cap,9",
		"id,name,price/1,Axe,5/20,Orb,7/2,Bow,[|7|8]/3,Cap,9"},
	{"columns", keyed, items, "id,price,name/1,5,Axe/2,7,Bow/3,9,Cap", "id,tag,name,price/1,a,Axe,5/2,b,Bow,8/3,,Cap,9",
		"id,price,tag,name/1,5,a,Axe/2,8,b,Bow/3,9,,Cap"},
	{"a renamed column", keyed, items, "id,name,cost/1,Axe,5/2,Bow,7/3,Cap,9", "id,name,price/1,Axe,6/2,Bow,7/3,Cap,9/4,Dart,1",
		"id,name,cost/1,Axe,6/2,Bow,7/3,Cap,9/4,Dart,1"},
	{"a replaced column", keyed, items, "id,name,mass/1,Axe,1/2,Bow,2/3,Cap,3", items + "/4,Dart,8",
		"id,name,mass/1,Axe,1/2,Bow,2/3,Cap,3/4,Dart,"},
	{"an edited column removed", keyed, items, "id,name/1,Axe/2,Bow/3,Cap", "id,name,price/1,Axe,6/2,Bow,7/3,Cap,9",
		"id,name,price/1,Axe,[|5|6]/2,Bow,7/3,Cap,9"},
	{"one new column", keyed, "id/1/2/3", "id,tag/1,a/2,/3,c", "id,tag/1,/2,b/3,d", "id,tag/1,a/2,b/3,[c||d]"},
	{"added by both", keyed, "", "id,name/1,Axe/2,Bow", "id,name/1,Adze/3,Cap", "id,name/1,[Axe||Adze]/2,Bow/3,Cap"},
	{"no key", "", "box,item,w/a,axe,1/a,bow,1/b,axe,1", "box,item,w/a,orb,3/a,axe,1/a,bow,2/b,axe,1",
		"box,item,w/a,axe,1/c,bow,1/b,axe,5",
		"box,item,w/a,orb,3/a,axe,1/c,bow,2/b,axe,5"},
	{"repeated rows", "", "1,1/2,2/1,1/2,2/1,1", "1,1/2,9/1,1/2,2/1,1", "1,1/2,2/1,1/8,2/1,1/1,1", "1,1/2,9/1,1/8,2/1,1/1,1"},
	{"one column", "", "name/axe/bow", "name/adze/bow", "name/pick/bow", "name/[adze|axe|pick]/bow"},
	{"rewritten", "", "a,b/1,2/3,4", "a,b/5,6/7,8/3,4", "a,b/9,0/10,11/3,4", "refused: no key"},
	{"a record grows", recorded, "id,loot/1,axe/,bow", "id,loot/1,axe/,bow/2,cap", "id,loot/1,axe/,bow/,orb",
		"id,loot/1,axe/,bow/,orb/2,cap"},
	{"a record moves", recorded, "id,loot/1,axe/,bow/2,cap/,bow/,egg", "id,loot/2,cap/,bow/,egg/1,axe/,bow",
		"id,loot/1,axe/,bolt/,orb/2,cap/,bow/,egg", "id,loot/2,cap/,bow/,egg/1,axe/,bolt/,orb"},
	{"an edited record removed", recorded, "id,loot/1,axe/2,cap/,bow", "id,loot/1,axe", "id,loot/1,axe/2,cap/,bolt",
		"id,loot/1,axe/2,cap/,[|bow|bolt]"},
	{"a grown record removed", recorded, "id,loot/1,axe/2,cap", "id,loot/1,axe", "id,loot/1,axe/2,cap/,bolt",
		"id,loot/1,axe/2,cap/,[||bolt]"},
	{"one new record", recorded, "id,loot/1,axe", "id,loot/1,axe/2,cap/,bow", "id,loot/1,axe/2,cap/,orb",
		"id,loot/1,axe/2,cap/,[bow||orb]"},
	{"one new record, longer on one side", recorded, "id,loot/1,axe", "id,loot/1,axe/2,cap", "id,loot/1,axe/2,cap/,orb",
		"id,loot/1,axe/2,cap/,[||orb]"},
	{"an edited first entry removed", loot, chest, "id,l.key,l.value/1,bow,1/,cap,2", "id,l.key,l.value/1,axe,5/,bow,1/,cap,2",
		"id,l.key,l.value/1,bow,[1|1|5]/,cap,2"},
	{"an entry put above an edited one", loot, chest, "id,l.key,l.value/1,axe,5/,bow,1/,cap,2",
		"id,l.key,l.value/1,orb,1/,axe,1/,bow,1/,cap,2", "id,l.key,l.value/1,orb,[5|1|1]/,axe,1/,bow,1/,cap,2"},
	{"swapped entries", loot, chest, "id,l.key,l.value/1,bow,1/,axe,1/,cap,2", "id,l.key,l.value/1,axe,1/,bow,5/,cap,2",
		"id,l.key,l.value/1,bow,1/,axe,[1|1|5]/,cap,2"},
	{"two entries removed", loot, chest, "id,l.key,l.value/1,bow,1/,cap,2", "id,l.key,l.value/1,axe,1/,cap,2",
		"id,l.key,l.value/1,[bow|axe|axe],1/,cap,2"},
	{"one entry removed by both", loot, chest, "id,l.key,l.value/1,bow,1/,cap,2", "id,l.key,l.value/1,bow,5/,cap,2",
		"id,l.key,l.value/1,bow,5/,cap,2"},
	{"an entry moved beside an edit", loot, chest, "id,l.key,l.value/1,bow,1/,cap,2", "id,l.key,l.value/1,axe,1/,bow,1/,cap,5",
		"id,l.key,l.value/1,bow,1/,cap,5"},
	{"cells of one entry", loot, chest, "id,l.key,l.value/1,orb,1/,bow,1/,cap,2", "id,l.key,l.value/1,axe,5/,bow,1/,cap,2",
		"id,l.key,l.value/1,orb,5/,bow,1/,cap,2"},
	{"entries moved left", spread, "id,l,l,l,l/1,axe,1,bow,1/2,a,1,b,1/3,c,1,d,1", "id,l,l,l,l/1,bow,1,,/2,a,1,b,1/3,c,1,d,1",
		"id,l,l,l,l/1,axe,5,bow,1/2,a,5,b,1/3,c,1,d,1", "id,l,l,l,l/1,bow,[1|1|5],,/2,a,5,b,1/3,c,1,d,1"},
	{"counts that look swapped", spread, "id,l,l,l,l/1,a,2,b,1/2,c,1,d,1", "id,l,l,l,l/1,b,1,a,2/2,c,1,d,1",
		"id,l,l,l,l/1,a,2,b,1/2,c,5,d,1", "id,l,l,l,l/1,b,1,a,2/2,c,5,d,1"},
	{"a list grows in one row", spread, "id,l,l/1,a,2/2,b,1/3,c,1", "id,l,l,l,l/1,x,1,a,2/2,b,1,y,1/3,c,1,z,1",
		"id,l,l/1,a,2/2,b,5/3,c,1", "id,l,l,l,l/1,x,1,a,2/2,b,5,y,1/3,c,1,z,1"},
	{"an entry's columns inserted", spread, "id,l,l/1,a,1/2,b,1", "id,l,l,l,l/1,x,1,a,1/2,y,1,b,1", "id,l,l/1,a,5/2,b,1",
		"id,l,l,l,l/1,x,1,a,5/2,y,1,b,1"},
	{"a list shortened under a new row", spread, "id,l,l,l,l/1,a,1,,", "id,l,l/1,a,1", "id,l,l,l,l/1,a,1,,/2,b,1,c,2",
		"id,l,l,l,l/1,a,1,,/2,b,1,[||c],[||2]"},
	{"equal headers", "", "id,n,n/a,2,1/b,1,1/c,3,3", "id,n,n/a,1,2/b,1,1/c,3,3", "id,n,n/a,2,1/b,5,1/c,3,3",
		"id,n,n/a,1,2/b,5,1/c,3,3"},
	{"two numbered entries removed", numbered, "id,l1,l2,l3/1,7,8,9", "id,l1,l2,l3/1,8,9,", "id,l1,l2,l3/1,7,8,",
		"id,l1,l2,l3/1,8,[9|8|8],"},
	{"a column like a removed one", matrix, ",x,y,z/x,1,1,1/y,1,1,1", ",x,z,w/x,1,1,1/y,1,1,1", ",x,y,z/x,1,5,1/y,1,1,1",
		",x,y,z,w/x,1,[|1|5],1,1/y,1,1,1,1"},
	{"a column renamed and moved", keyed, items, "id,cost,name/1,5,Axe/2,7,Bow/3,9,Cap", "id,name,price/1,Axe,6/2,Bow,7/3,Cap,9",
		"id,cost,name/1,6,Axe/2,7,Bow/3,9,Cap"},
	{"filled from above", filled, "box,item/a,axe", "box,item/a,axe/b,cap", "box,item/a,axe/,bow", "box,item/a,axe/,bow/b,cap"},
	{"filled from a removed row", filled, "box,item/a,axe/b,cap", "box,item/a,axe", "box,item/a,axe/b,cap/,bow",
		"box,item/a,axe/[||b],bow"},
	{"transposed", sideways, "id,1/name,Axe/price,5", "id,1,2/name,Axe,Bow/price,6,7", "id,2,1,3/name,Bow,Adze,Cap/price,,5,9",
		"id,1,2,3/name,Adze,Bow,Cap/price,6,[7||],9"},
	{"a matrix", matrix, ",x,y/x,1,1/y,1,1", ",y,x,z/x,2,1,3/y,1,1,3", ",x,y/y,4,1/x,1,1/z,5,6", ",y,x,z/y,1,4,3/x,2,1,3/z,6,5,"},
	{"a tall header", tall, "id,cost/,n/1,5", "id,cost,gain/,n,n/1,5,2", "id,cost,/,n,item/1,6,gem",
		"id,cost,,gain/,n,item,n/1,6,gem,2"},
	{"constants", constants, "name,value/hp,1", "name,value/mp,2/hp,1", "name,value/hp,4/mp,3", "name,value/mp,[2||3]/hp,4"},
	{"spelling", keyed, "sep=;/## Items/id;name//1;\"Axe\"/2; \"a;\"\"b\"", "sep=;/## Items/id;name//1;\"Axe\"/2; \"a;\"\"b\"/3;c",
		"sep=;/## Items/id;name;n//1;\"Axe\";\"x/y\"/2; \"a;\"\"b\";",
		"sep=;/## Items/id;name;n//1;\"Axe\";\"x/y\"/2; \"a;\"\"b\";/3;c;"},
	{"their delimiter", keyed, "id,name/1,Axe", "id,name/1,Axe/2,a;b", "id;name/1;Adze", "id;name/1;Adze/2;\"a;b\""},
	{"our quotes", keyed, `"id","name"/"1","Axe"`, `"id","name"/"1","Adze"`, "id,name/1,Axe/2,Bow",
		`"id","name"/"1","Adze"/"2","Bow"`},
	{"damaged", keyed, items, items + "/4,Dart,1", items + `/5,"Egg,2`, "refused: Their version cannot be read"},
}

func spelledOut(sheet string) string {
	for {
		before, rest, found := strings.Cut(sheet, "[")
		if !found {
			break
		}
		inside, after, _ := strings.Cut(rest, "]")
		v := strings.Split(inside, "|")
		sheet = before + `"<<<<<<< ` + v[0] + " ||||||| " + v[1] + " ======= " + v[2] + ` >>>>>>>"` + after
	}
	if sheet == "" {
		return ""
	}
	return strings.ReplaceAll(sheet, "/", "\r\n") + "\r\n"
}

func TestText(t *testing.T) {
	for _, c := range textCases {
		t.Run(c.name, func(t *testing.T) {
			o := run(t, "t.csv", c.settings, spelledOut(c.base), spelledOut(c.ours), spelledOut(c.theirs))
			if reason, isRefused := strings.CutPrefix(c.want, "refused: "); isRefused || o.refusal != "" {
				if !isRefused || !strings.Contains(o.refusal, reason) {
					t.Fatalf("refusal: %q\n%s", o.refusal, testenv.Read(t, o.path))
				}
				return
			}
			if got := testenv.Read(t, o.path); got != spelledOut(c.want) || len(o.Conflicts) != strings.Count(c.want, "[") {
				t.Errorf("got %d conflicts in\n%s\nwant\n%s", len(o.Conflicts), got, spelledOut(c.want))
			}
		})
	}
}

func TestEncodings(t *testing.T) {
	for setting, code := range map[string]encoding.Encoding{
		", encoding: gbk":  simplifiedchinese.GBK,
		"":                 unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		", encoding: big5": unicode.UTF8BOM,
	} {
		coded := func(text string) string {
			data, err := code.NewEncoder().String(text)
			testenv.Check(t, err)
			return data
		}
		o := run(t, "t.csv", keyed+setting, coded("id\tname\n1\t斧"), coded("id\tname\n1\t战斧"), coded("id\tname\n1\t斧\n2\t弓"))
		if got := testenv.Read(t, o.path); got != coded("id\tname\n1\t战斧\n2\t弓") {
			t.Errorf("%v: got %q %s", code, got, o.refusal)
		}
	}
}

func TestCheckReportsEachConflictOnce(t *testing.T) {
	const settings = "source: t.csv, key: id, columns: {id: int, s: string, o: 'string?', l: list<string>, f: float}"
	row := func(v string) string { return "id,s,o,l,f,#note\n1" + strings.Repeat(","+v, 5) + "\n## " + v + "\n" }
	o := run(t, "t.csv", settings, row("1"), row("2"), row("3"))
	p, err := project.Load(o.dir, project.Options{})
	testenv.Check(t, err)
	if len(p.Diagnostics) != 6 || len(o.Conflicts) != 6 {
		t.Fatalf("got %v for %v", p.Diagnostics, o.Conflicts)
	}
	for i, d := range p.Diagnostics {
		if at := o.Conflicts[i].Place; d.Code != diag.Read || !d.Essential || d.Row != at.Row || d.Col != at.Col {
			t.Errorf("got %v for %v", d, at)
		}
	}
}

// FuzzText holds that a merge keeps each word that a side brought in, unless it says otherwise.
func FuzzText(f *testing.F) {
	layouts := []string{"", keyed, recorded, filled, sideways, matrix, tall, constants}
	for _, c := range textCases {
		f.Add(uint8(slices.Index(layouts, c.settings)), spelledOut(c.base), spelledOut(c.ours), spelledOut(c.theirs))
	}
	f.Fuzz(func(t *testing.T, layout uint8, base, ours, theirs string) {
		o := run(t, "t.csv", layouts[int(layout)%len(layouts)], base, ours, theirs)
		if o.refusal != "" || len(o.Notes) > 0 {
			return
		}
		merged := testenv.Read(t, o.path)
		for _, word := range regexp.MustCompile("[A-Za-z]+").FindAllString(ours+" "+theirs, -1) {
			if !strings.Contains(base+"sep", word) && !strings.Contains(merged, word) && !strings.Contains(base+ours+theirs, "\x00") {
				t.Errorf("%q is lost from %q", word, merged)
			}
		}
	})
}
