package odds_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

func TestLines(t *testing.T) {
	for _, c := range []struct{ name, settings, sheet, want string }{
		{
			"values with a slash", "columns: {a: string, b: string, w: int}, pool: {weight: w, outcome: [a, b]}",
			"a,b,w\nx/y,z,1\nx,y/z,2\nu/v,w,1\n", `x\/y/z 1/4 1/4` + "\n" + `x/y\/z 1/2 1/2` + "\nu/v/w 1/4 1/4",
		},
		{
			"groups with a slash or a null",
			`columns: {a: string, b: "string?", i: string, w: int}, pool: {group: [a, b], weight: w, outcome: i}`,
			"a,b,i,w\nx/y,z,p,1\nx,y/z,q,1\nx,,r,1\n", `x\/y/z p 1 1` + "\n" + `x/y\/z q 1 1` + "\nx/ r 1 1",
		},
		{
			"what cannot be won", "columns: {i: string, w: int, n: int}, pool: {weight: w, outcome: i, count: n}",
			"i,w,n\nx,1,1\nweightless,0,1\ncountless,1,0\n", "x 1/2 1/2\nweightless 0 0\ncountless 0 0",
		},
		{
			"a nest column of its own",
			`columns: {g: int, i: "string?", sub: "string?", w: int}, pool: {group: g, weight: w, outcome: i, nest: sub}`,
			"g,i,sub,w\n1,2,,1\n1,ignored,2,1\n1,,,2\n2,x,,1\n", "1 2 1/4 1/4\n1 x 1/4 1/4\n2 x 1 1",
		},
		{
			"a lowered total",
			"severity: {pool-total: warning}, columns: {i: string, w: int}, pool: {weight: w, outcome: i, total: 10, remainder: true}",
			"i,w\nx,15\ny,5\n", "x 3/4 3/4\ny 1/4 1/4",
		},
		{
			"a pool and a chain in one table", "key: id, columns: {id: int, p: chance}, pool: {weight: p}, chain: {step: id, chance: p}",
			"id,p\n1,25%\n2,75%\n", "1 1/4 1/4\n2 3/4 3/4\nstep 1 1/4 1\nstep 2 3/16 1/4",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			o, _ := oddsOf(t, t.TempDir(), c.settings, c.sheet)
			if lines, err := o.All(); err != nil || brief(lines...) != c.want {
				t.Errorf("got %v and\n%s\nwant\n%s", err, brief(lines...), c.want)
			}
		})
	}
}

func TestTaggedRefsAreToldApart(t *testing.T) {
	p, err := project.Load(testenv.Folder(t, `-- rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, key: id, columns: {id: int, name: string}}
  heroes: {source: heroes.csv, key: id, columns: {id: int, title: string}}
  t:
    source: t.csv
    columns:
      box: ref<items>
      kind: string
      id: {type: ref, by: kind, to: {item: items, gift: items, hero: heroes, gold: null, box: t.box}}
      w: int
    pool: {group: box, weight: w, outcome: id, nest: id}
-- items.csv --
id,name
1,Chest
2,Pouch
3,Sword
-- heroes.csv --
id,title
2,Joan
-- t.csv --
box,kind,id,w
1,item,2,1
1,gift,2,1
1,hero,2,1
1,gold,2,1
1,box,2,4
2,item,3,1
`), project.Options{})
	if err != nil || p.Errors() > 0 {
		t.Fatal(err, p)
	}
	lines, err := odds.New(p.Build, nil).Group(p.Spec.Table("t"), "1")
	var got []string
	for _, line := range lines {
		text := fmt.Sprintf("%s: %s %s", line.GroupLabel, line.Outcome.Name, line.Chance)
		if line.Outcome.Table != nil {
			text += fmt.Sprintf(" %s, %s[%d]", line.Outcome.Label, line.Outcome.Table.Name, line.Outcome.Row)
		}
		got = append(got, text)
	}
	const want = "Chest: item/2 1/4 Pouch, items[1]\nChest: hero/2 1/8 Joan, heroes[0]\nChest: gold/2 1/8\nChest: 3 1/2 Sword, items[2]"
	if err != nil || strings.Join(got, "\n") != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, strings.Join(got, "\n"), want)
	}
}

func TestFigures(t *testing.T) {
	for chance, want := range map[string]string{
		"1/40":            "2.5% 40 28 182",
		"1/2":             "50% 2 1 7",
		"9/10":            "90% 1.11 1 2",
		"1":               "100% 1 1 1",
		"99999/100000":    "99.999% 1 1 1",
		"0.9999999999999": ">99.99999999% 1 1 1",
		"1/3000000":       "0.00003333% 3,000,000 2079442 13815509",
		"0.99996e-30":     "1e-28% 1e30 0 0",
	} {
		figure, _ := exact.Parse(chance)
		half, _ := odds.Needed(figure, exact.New(1, 2))
		most, _ := odds.Needed(figure, exact.New(99, 100))
		if got := fmt.Sprint(odds.Percent(figure), " ", odds.OneIn(figure), " ", half, " ", most); got != want {
			t.Errorf("%s: got %s, want %s", chance, got, want)
		}
	}
}
