package diff_test

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/diffprint"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

const nested = `version: 1
tables:
  t:
    source: t.csv
    columns: {box: string, item: string, w: int}
    pool: {group: box, weight: w, outcome: item, nest: item}
`

func build(t *testing.T, dir string, rows []string) *schema.Build {
	testenv.Write(t, filepath.Join(dir, "t.csv"), "box,item,w\n"+strings.Join(rows, "\n"))
	p, err := project.Load(dir, project.Options{})
	if err != nil || p.Errors() > 0 {
		t.Fatal(rows, err, p)
	}
	return p.Build
}

// row nests only in later boxes, so there is no cycle. A box that has no rows is a plain prize.
var row = rapid.Custom(func(t *rapid.T) string {
	box := rapid.IntRange(0, 5).Draw(t, "box")
	return fmt.Sprintf("b%d,b%d,%d", box, rapid.IntRange(box+1, 8).Draw(t, "item"), rapid.IntRange(1, 3).Draw(t, "w"))
})

func figures(line *odds.Line) string {
	if line == nil {
		return ""
	}
	return line.Chance.String() + " " + line.Expected.String()
}

func allOdds(t *testing.T, b *schema.Build) map[string]string {
	lines, err := odds.New(b, nil).All()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for _, line := range lines {
		all[line.Group+"/"+line.Outcome.Name] = figures(&line)
	}
	return all
}

// Applying the changes to the old rows and odds must give the new ones, with nothing said twice or in vain.
func TestChangesLeadFromOldToNew(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	dir := testenv.Folder(t, "-- rulesheet.yaml --\n"+nested)
	rapid.Check(t, func(r *rapid.T) {
		old := rapid.SliceOfN(row, 1, 14).Draw(r, "old")
		new := slices.Concat(old[rapid.IntRange(0, min(2, len(old)-1)).Draw(r, "dropped"):], rapid.SliceOfN(row, 0, 2).Draw(r, "added"))
		if rapid.Bool().Draw(r, "sorted") {
			new = rapid.Permutation(new).Draw(r, "order")
		}
		oldBuild, newBuild := build(t, dir, old), build(t, dir, new)
		changes := diff.Compare(oldBuild, newBuild)
		applyRows(r, changes, old, new)
		applyOdds(r, changes, allOdds(t, oldBuild), allOdds(t, newBuild))
	})
}

func applyRows(r *rapid.T, changes *diff.Changes, old, new []string) {
	rows, gone := slices.Clone(old), map[string]bool{}
	for _, table := range changes.Tables {
		for _, changed := range table.Rows {
			if changed.Old >= 0 {
				rows[changed.Old], gone[old[changed.Old]] = "", true
			}
		}
		for _, changed := range table.Rows {
			if changed.New >= 0 {
				rows = append(rows, new[changed.New])
				if gone[new[changed.New]] {
					r.Fatalf("%s both goes and comes", new[changed.New])
				}
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(row string) bool { return row == "" })
	if !slices.Equal(slices.Sorted(slices.Values(rows)), slices.Sorted(slices.Values(new))) {
		r.Fatalf("the changes lead to the rows %v", rows)
	}
}

func applyOdds(r *rapid.T, changes *diff.Changes, lines, want map[string]string) {
	for _, move := range changes.Odds {
		name := move.Line().Group + "/" + move.Line().Outcome.Name
		if lines[name] != figures(move.Old) || lines[name] == figures(move.New) {
			r.Fatalf("%s did not move from %q to %q", name, figures(move.Old), figures(move.New))
		}
		lines[name] = figures(move.New)
		if move.New == nil {
			delete(lines, name)
		}
	}
	if !maps.Equal(lines, want) {
		r.Fatalf("the moves lead to %v, not %v", lines, want)
	}
}

func TestASmallMoveShowsEnoughDigits(t *testing.T) {
	dir := testenv.Folder(t, "-- rulesheet.yaml --\n"+nested)
	old := build(t, dir, []string{"a,x,1000000", "a,y,2000000"})
	changes := diff.Compare(old, build(t, dir, []string{"a,x,1000001", "a,y,2000000"}))
	if got := diffprint.Chances(changes.Odds[0]).Texts; got != [2]string{"33.3333%", "33.3334%"} {
		t.Errorf("%s to %s", got[0], got[1])
	}
}

func TestAHashCollisionHidesNoChange(t *testing.T) {
	load := func(key, rows string) *schema.Build {
		p, err := project.Load(testenv.Folder(t, "-- rulesheet.yaml --\nversion: 1\ntables:\n"+
			"  t: {source: t.csv, "+key+"columns: {a: uint64, b: uint64}}\n-- t.csv --\na,b\n"+rows), project.Options{})
		if err != nil || p.Errors() > 0 {
			t.Fatal(err, p)
		}
		return p.Build
	}
	hashes := func(rows string, columns int) []uint64 {
		table := load("", rows).Tables[0]
		hashes := make([]uint64, table.Len())
		for _, c := range table.Table.Columns[:columns] {
			table.Column(c).MixInto(hashes)
		}
		return hashes
	}
	// A value is mixed in by exclusive or, so the second column can undo a difference in the first.
	partial := hashes("1,0\n2,0\n", 1)
	one, other := fmt.Sprintf("1,%d\n", partial[0]), fmt.Sprintf("2,%d\n", partial[1])
	if whole := hashes(one+other, 2); whole[0] != whole[1] {
		t.Fatal("the rows no longer collide, so this tests nothing")
	}
	for _, key := range []string{"", "key: [a, b], "} {
		for old, want := range map[string]string{one: "[{added -1 0} {removed 0 -1}]", one + other: "[{removed 0 -1}]"} {
			changes := diff.Compare(load(key, old), load(key, other))
			if len(changes.Tables) != 1 || fmt.Sprint(changes.Tables[0].Rows) != want {
				t.Errorf("from %q with %q: the changes are not %s", old, key, want)
			}
		}
	}
}

func TestEntriesAndTaggedRefsNest(t *testing.T) {
	for name, test := range map[string]struct{ files, old, new, want string }{
		"entries": {`structs:
  entry: {item: string, w: int}
tables:
  t: {source: t.csv, key: id, columns: {id: string, all: list<entry>}, pool: {entries: all, weight: w, outcome: item, nest: item}}
-- t.csv --
id,all
other,gem:1
chest,pouch:1|bag:1
bag,coin:1
pouch,gem:1|coin:1
`, "gem:1|coin:1", "gem:3|coin:1", "chest gem 3/8, chest coin 5/8, pouch gem 3/4, pouch coin 1/4"},
		"a tagged ref": {`tables:
  items: {source: ids.csv, key: id, columns: {id: int}}
  pets: {source: ids.csv, key: id, columns: {id: int}}
  t:
    source: t.csv
    columns: {box: int, kind: string, id: {type: ref, by: kind, to: {item: items, pet: pets, box: t.box}}, w: int}
    pool: {group: box, weight: w, outcome: id, nest: id}
-- ids.csv --
id
1
2
-- t.csv --
box,kind,id,w
1,box,3,1
2,pet,1,1
3,item,1,1
3,item,2,1
`, "3,item,2,1", "3,item,2,3", "1 item/1 1/4, 1 2 3/4, 3 item/1 1/4, 3 2 3/4"},
	} {
		files := "-- rulesheet.yaml --\nversion: 1\n" + test.files
		edited := strings.Replace(files, test.old, test.new, 1)
		result, err := diff.Run(diff.Request{Old: testenv.Folder(t, files), New: testenv.Folder(t, edited)})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, move := range result.Changes[0].Odds {
			got = append(got, fmt.Sprint(move.New.Group, " ", move.New.Outcome.Name, " ", move.New.Chance))
		}
		if got := strings.Join(got, ", "); got != test.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestEqualAtAgreesWithTheValues(t *testing.T) {
	p, err := project.Load(testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
structs:
  cost: {item: string, count: int?}
tables:
  t: {source: t.csv, columns: {n: int, maybe: int?, part: decimal, text: string, list: list<int>, costs: list<cost>}}
-- t.csv --
n,maybe,part,text,list,costs
1,0,0.5,a,1|2,a:1|b:2
2,,0.25,b,1|3,a:1|b
1,x,y,a,1|2,a:1|b:2
3,0,0.5,c,,a:1|b:0
3,z,1,c,1|x,
`), project.Options{})
	testenv.Check(t, err)
	rows := p.Build.Tables[0]
	for _, c := range rows.Table.Columns {
		v := rows.Column(c)
		for a := range v.Len() {
			for b := range v.Len() {
				// The pair comes last, and then before enough rows to need several batches.
				want, more := v.At(a).Equal(v.At(b)), make([]int, 2000)
				if v.EqualAt([]int{0, a}, v, []int{0, b}) != want ||
					v.EqualAt(append([]int{a}, more...), v, append([]int{b}, more...)) != want {
					t.Errorf("%s, rows %d and %d: want %t", c.Name, a, b, want)
				}
			}
		}
	}
}
