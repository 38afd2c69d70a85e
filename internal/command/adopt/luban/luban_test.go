package luban_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/command/adopt"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/internal/command/template"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

func migrate(t *testing.T, dir string) *adopt.Result {
	t.Helper()
	result, err := adopt.Init(nil, adopt.Options{Project: dir})
	testenv.Check(t, err)
	return result
}

func load(t *testing.T, dir, edition string) *project.Project {
	t.Helper()
	p, err := project.Load(dir, project.Options{Edition: edition})
	testenv.Check(t, err)
	return p
}

func decode[T any](t *testing.T, data []byte) (decoded T) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	testenv.Check(t, decoder.Decode(&decoded))
	return decoded
}

// values holds each single value of a table by its path, such as ".0.cost.item".
type values map[string]string

// addLubans adds Luban's JSON.
func (v values) addLubans(path string, given any) {
	switch given := given.(type) {
	case []any:
		v[path+".length"] = strconv.Itoa(len(given))
		for i, part := range given {
			v.addLubans(path+"."+strconv.Itoa(i), part)
		}
	case map[string]any:
		for name, part := range given {
			v.addLubans(path+"."+name, part)
		}
	default:
		v[path] = single(given)
	}
}

// single tells a text from a number or a boolean that is spelt alike.
func single(given any) string {
	if text, isText := given.(string); isText {
		return strconv.Quote(text)
	}
	return fmt.Sprint(given)
}

// addExported adds an exported value as Luban would write it.
func (v values) addExported(path string, t *schema.Type, given any) {
	if given == nil {
		// Luban keeps the zero that stands for no ref, and the empty text that stands for no path.
		if t.Kind == schema.KindPath || t.Kind == schema.KindRef && t.Ref.None != "" {
			v[path] = map[schema.Kind]string{schema.KindRef: "0", schema.KindPath: `""`}[t.Kind]
		}
		return
	}
	t = t.Plain()
	switch t.Kind {
	case schema.KindList:
		v[path+".length"] = strconv.Itoa(len(given.([]any)))
		for i, part := range given.([]any) {
			v.addExported(path+"."+strconv.Itoa(i), t.Elem, part)
		}
	case schema.KindMap:
		pairs := given.(map[string]any)
		v[path+".length"] = strconv.Itoa(len(pairs))
		// The maps of both projects have their keys in rising order.
		keys := slices.SortedFunc(maps.Keys(pairs), func(a, b string) int { return compareKeys(t.Key, a, b) })
		for i, key := range keys {
			pair := path + "." + strconv.Itoa(i)
			v[pair+".length"] = "2"
			v.addExported(pair+".0", t.Key, key)
			if t.Key.Plain().IsInteger() {
				v[pair+".0"] = key
			}
			v.addExported(pair+".1", t.Elem, pairs[key])
		}
	case schema.KindStruct:
		v.addFields(path, t.Struct.Fields, given)
	case schema.KindUnion:
		name := given.(map[string]any)["$type"].(string)
		v[path+".$type"] = single(name)
		v.addFields(path, t.Union.Cases[slices.Index(t.Union.Names.Names(), name)].Type.Struct.Fields, given)
	case schema.KindFlags:
		v[path] = bitsOf(t.Elem.Enum, given.([]any))
	case schema.KindEnum:
		v[path] = strconv.FormatInt(numberOf(t.Enum, given), 10)
	case schema.KindDateTime:
		moment, _ := time.Parse(time.RFC3339, given.(string))
		v[path] = strconv.FormatInt(moment.Unix(), 10)
	default:
		v[path] = single(given)
	}
}

func compareKeys(t *schema.Type, a, b string) int {
	first, _ := t.Plain().ParseText(a, schema.Reading{})
	second, _ := t.Plain().ParseText(b, schema.Reading{})
	return t.Compare(first, second)
}

func numberOf(enum *schema.Enum, name any) int64 {
	return enum.Values[slices.Index(enum.Names(), name.(string))].Number
}

// bitsOf takes only single bits, since Has would not find one inside a member that is several.
func bitsOf(enum *schema.Enum, names []any) string {
	var sum int64
	for _, name := range names {
		if bits.OnesCount64(uint64(numberOf(enum, name))) != 1 {
			return fmt.Sprint(names)
		}
		sum += numberOf(enum, name)
	}
	return strconv.FormatInt(sum, 10)
}

func (v values) addFields(path string, fields []*schema.Column, given any) {
	for _, field := range fields {
		own := path + "." + field.Name
		if field.From == "{field}" {
			own = path
		}
		v.addExported(own, field.Type, given.(map[string]any)[field.Name])
	}
}

// compare returns, for each table under expected, the columns in which the export lacks values. Any other difference fails.
func compare(t *testing.T, dir, edition string, except ...string) (lacking map[string][]string) {
	t.Helper()
	p := load(t, dir, edition)
	if p.Errors() > 0 {
		t.Fatal(p.Diagnostics)
	}
	var out bytes.Buffer
	testenv.Check(t, codegen.WriteJSON(&out, p.Build))
	exported := decode[struct{ Tables map[string]any }](t, out.Bytes()).Tables
	files, err := os.ReadDir(filepath.Join(dir, "expected"))
	testenv.Check(t, err)
	lacking = map[string][]string{}
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".json")
		if slices.Contains(except, name) {
			continue
		}
		want, got := values{}, values{}
		want.addLubans("", decode[any](t, []byte(testenv.Read(t, filepath.Join(dir, "expected", file.Name())))))
		rows, isList := exported[name].([]any)
		if !isList {
			rows = []any{exported[name]}
		}
		for i, row := range rows {
			got.addFields("."+strconv.Itoa(i), p.Build.Spec.Table(name).Columns, row)
		}
		for path, value := range got {
			if wanted, has := want[path]; !has || value != wanted {
				t.Errorf("%s%s is %q, want %q", name, path, value, wanted)
			}
		}
		delete(want, ".length")
		lacking[name] = nil
		for path := range want {
			if _, has := got[path]; !has {
				lacking[name] = append(lacking[name], strings.Split(path, ".")[2])
			}
		}
	}
	return lacking
}

func isListed(result *adopt.Result, words string) bool {
	return slices.ContainsFunc(result.LeftOut, func(l plan.LeftOut) bool { return strings.Contains(l.Reason.String(), words) })
}

// wantListed holds that just these tables lack values, and that init has named each such column.
func wantListed(t *testing.T, result *adopt.Result, lacking map[string][]string, tables ...string) {
	t.Helper()
	for name, columns := range lacking {
		if (len(columns) > 0) != slices.Contains(tables, name) {
			t.Errorf("%s lacks values in %q", name, columns)
		}
		for _, column := range columns {
			if !isListed(result, "The column "+column+" of "+name+" is not carried over") {
				t.Errorf("%s lacks values in %s, which is not listed", name, column)
			}
		}
	}
}

func TestLubansOwnExamples(t *testing.T) {
	dir := testenv.Copy(t, testenv.Shared(t, "data", "luban"))
	result := migrate(t, dir)
	// All the tagged rows are in the edition, and none in the plain build.
	plain, whole := compare(t, dir, "", "item_tbitem"), compare(t, dir, "all")
	if len(plain) != 38 || len(whole) != 39 || !isListed(result, "build of item_tbitem lacks") {
		t.Fatalf("%d and %d tables; left out: %v", len(plain), len(whole), result.LeftOut)
	}
	// These have cells in the formats lua and lite.
	wantListed(t, result, plain, "test_tbtestformat", "test_tbteststring")
	wantListed(t, result, whole, "test_tbtestformat", "test_tbteststring")
	wantTemplate(t, dir)
}

// wantTemplate relies on the template's reading back what it has written.
func wantTemplate(t *testing.T, dir string) {
	t.Helper()
	_, err := template.Write(load(t, dir, ""), template.Options{Out: filepath.Join(dir, "copy.xlsx"), WithData: true})
	testenv.Check(t, err)
}

func game(t *testing.T) string { return testenv.Folder(t, testenv.Read(t, "testdata/game.txtar")) }

func TestProjectOfTextFiles(t *testing.T) {
	dir := game(t)
	result := migrate(t, dir)
	wantListed(t, result, compare(t, dir, "all"))
	wantTemplate(t, dir)
	var got []string
	for _, left := range result.LeftOut {
		got = append(got, left.File+" "+left.Range())
	}
	if want := []string{"Datas/more/item.csv A3", "Datas/notes/1.json ", "Datas/notes/2.csv C1:C2"}; !slices.Equal(got, want) {
		t.Errorf("left out %q, want %q", got, want)
	}
	for edition, want := range map[string]int{"": 3, "dev": 4, "test": 4} {
		build := load(t, dir, edition).Build
		if got := build.Tables[build.Spec.Table("items").Index].Len(); got != want {
			t.Errorf("edition %q has %d items, want %d", edition, got, want)
		}
	}
	spec := load(t, dir, "").Build.Spec
	items := spec.Table("items")
	only := fmt.Sprint(spec.Table("game_tbstage").Only, items.Column("price").Only, items.Column("icon").Only)
	if only != "[all] [all] []" {
		t.Errorf("the groups became %s", only)
	}
}

// Each of these mistakes is one that Luban refuses too, but for the last, which it passes over.
func TestChecksAreCarriedOver(t *testing.T) {
	for _, c := range []struct{ file, old, mistake, want string }{
		{"item.csv", ",1,Stick ,", ",1,,", "required C5"},
		{"item.csv", "0x20", "100", "constraint F6"},
		{"item.csv", ",axe,", ",bow,", "path G6"},
		{"item.csv", ",2,ab,", ",9,ab,", "ref H5"},
		{"item.csv", ",2,ab,", ",2,AB,", "constraint I5"},
		{"item.csv", "1:2||", "1|", "type J6"},
		{"item.csv", "WEAR|EAT", "8", "type E6"},
		{"more/item.csv", ",4,Bow", ",2,Bow", "duplicate-key B2"},
		{"rules.csv", "1;2", "1", "constraint D4"},
		{"shop/#Offer-on sale.csv", ",a,2", "beta,a,2", "type A3"},
		{"stage.csv", "Point,3,", "Point,10,", "constraint S5"},
		{"stage.csv", ",up,Point,", ",up,Dot,", "type R5"},
		{"stage.csv", "2;2:6", "1;2:6", "type Z6"},
		{"stage.csv", "2;2:6", "2;7:6", "ref Z6"},
		{"stage.csv", ",10,1:1,", ",10,1:1:1,", "read E5"},
	} {
		dir := game(t)
		migrate(t, dir)
		file := filepath.Join(dir, "Datas", c.file)
		testenv.Write(t, file, strings.Replace(testenv.Read(t, file), c.old, c.mistake, 1))
		var got []string
		for _, d := range load(t, dir, "").Diagnostics {
			got = append(got, string(d.Code)+" "+d.Cell())
		}
		if !slices.Equal(got, []string{c.want}) {
			t.Errorf("with %q in %s: got %q, want %s", c.mistake, c.file, got, c.want)
		}
	}
}

func TestSheetsWithNoConf(t *testing.T) {
	dir := testenv.Folder(t, `-- chests.csv --
##var,id,*loot,cost
##type,int,"list,string",int
##group,,,s
,1,coin,5
,,gem,
test,2,ore,
`)
	migrate(t, dir)
	for edition, want := range map[string]string{
		"":     `{"id":1,"loot":["coin","gem"],"cost":5}]`,
		"test": `{"id":1,"loot":["coin","gem"],"cost":5},{"id":2,"loot":["ore"],"cost":0}]`,
	} {
		var out bytes.Buffer
		build := load(t, dir, edition).Build
		testenv.Check(t, codegen.WriteJSON(&out, build))
		if got := strings.ReplaceAll(out.String(), "\n", ""); got != `{"tables":{"chests":[`+want+"}}" {
			t.Errorf("edition %q: got %s", edition, got)
		}
		if only := build.Spec.Table("chests").Column("cost").Only; !slices.Equal(only, []string{"server"}) {
			t.Errorf("cost is for %q", only)
		}
	}
}

// FuzzDefinitions holds that no type or header makes init panic or give up. One that Luban refuses may need a correction.
func FuzzDefinitions(f *testing.F) {
	for _, kind := range []string{
		"", "()", "list,", "map,int", "(list#sep=)),A", "A?#sep", "B", "C", "E", "int#range=(,]", "int#ref=@", "map,A,A",
		"list,int", "map,int,A", "set,A", "int#range=[1.2.3,]", "byte#set=1,x", "bool!", "list,list,int", "datetime#range=1",
	} {
		f.Add(kind, "x", "")
		f.Add(kind, "*x#sep=", "$type")
	}
	f.Fuzz(func(t *testing.T, kind, name, under string) {
		dir := testenv.Folder(t, `-- luban.conf --
{"schemaFiles": [{"fileName": "a.xml"}, {"fileName": "gone.xml"}, {"fileName": "gone.csv", "type": "bean"}], "dataDir": "."}
-- a.xml --
<module><bean name="A"><var name="n" type="int"/></bean><bean name="B" parent="B"/><bean name="C" parent="Z"/><enum name="E"/>
<table name="Lost" value="A" input="lost.csv"/></module>
`)
		testenv.Write(t, filepath.Join(dir, "#t.csv"), fmt.Sprintf("##var,id,%q\n##type,int,%q\n##var,,%q\n,1,2\n", name, kind, under))
		if result, err := adopt.Init(nil, adopt.Options{Project: dir}); result == nil {
			t.Error(err)
		}
	})
}
