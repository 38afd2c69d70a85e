package report_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

const sourcesProject = `
-- rulesheet.yaml --
version: 1
structs:
  entry: {item: ref<items>, w: int}
  stack: {item: ref<items>, count: int}
tables:
  items: {source: items.csv, key: id, columns: {id: string}}
  boxes: {source: boxes.csv, key: id, columns: {id: string, loot: list<entry>}, pool: {entries: loot, weight: w, outcome: item}}
  stages:
    source: stages.csv
    columns: {stage: string, box: ref<boxes>, n: int, w: int}
    pool: {group: stage, weight: w, outcome: box, count: n}
  worlds: {source: worlds.csv, columns: {stage: ref<stages.stage>, w: int}, pool: {weight: w, outcome: stage}}
  pairs: {source: pairs.csv, columns: {a: ref<items>, b: ref<items>, w: int}, pool: {weight: w, outcome: [a, b]}}
  stacks: {source: stacks.csv, columns: {box: string, prize: stack, w: int}, pool: {group: box, weight: w, outcome: prize}}
-- items.csv --
id
ruby
rag
-- boxes.csv --
id,loot
crate,ruby:1|rag:1
sack,ruby:0|rag:1
-- stages.csv --
stage,box,n,w
cave,crate,2,1
moor,sack,1,1
-- worlds.csv --
stage,w
cave,1
moor,4
-- pairs.csv --
a,b,w
rag,ruby,1
ruby,ruby,1
rag,rag,3
-- stacks.csv --
box,prize,w
good,ruby:5,1
good,rag:1,9
broken,ruby:1,lots
`

// sourcesIn returns each prize's sources, by its key.
func sourcesIn(t *testing.T, part string) map[string][]string {
	t.Helper()
	type figure struct{ Text string }
	var origins struct {
		Prizes []struct {
			Key     string
			Sources [][2]int
		}
		Groups []struct{ Table, Name string }
		Odds   []struct {
			Chance, Expected figure
			Note             string
		}
	}
	if err := json.Unmarshal([]byte(part), &origins); err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, prize := range origins.Prizes {
		for _, source := range prize.Sources {
			group, odds := origins.Groups[source[0]], origins.Odds[source[1]]
			line := strings.Fields(group.Table + "/" + group.Name + " " + odds.Chance.Text + " " + odds.Expected.Text + " " + odds.Note)
			got[prize.Key] = append(got[prize.Key], strings.Join(line, " "))
		}
	}
	return got
}

func TestWhereFromHasEveryWayAndItsWholeChance(t *testing.T) {
	got := sourcesIn(t, part(t, load(t, sourcesProject), "sources"))
	for key, want := range map[string][]string{
		"0:0": {
			"stages/cave 75% 1", "boxes/crate 50% 0.5", "pairs/ 40% 0.6", "worlds/ 15% 0.2", "stacks/good 10% 0.1",
			"stacks/broken Its odds depend on a cell with an error.",
		},
		// A box that is opened in turn is a prize too.
		"1:0": {"stages/cave 100% 2", "worlds/ 20% 0.4"},
	} {
		if !slices.Equal(got[key], want) {
			t.Errorf("row %s comes from %q, want %q", key, got[key], want)
		}
	}
}

func TestWhereFromHasAllThatWonFromAccepts(t *testing.T) {
	r := load(t, `
-- rulesheet.yaml --
version: 1
structs:
  stack: {item: string, count: int}
tables:
  items: {source: items.csv, key: id, columns: {id: string}}
  weapons: {source: weapons.csv, key: item, columns: {item: ref<items>}}
  relics: {source: relics.csv, key: id, columns: {id: {type: string, wonFrom: either}}}
  either: {source: either.csv, columns: {prize: ref<weapons|items|relics>, w: int}, pool: {weight: w, outcome: prize}}
  bags: {source: bags.csv, columns: {bag: string, prize: string, w: int}, pool: {group: bag, weight: w, outcome: prize}}
  stacks: {source: stacks.csv, columns: {prize: stack, w: int}, pool: {weight: w, outcome: prize}}
  chests: {source: chests.csv, columns: {prize: ref<items|bags.bag>, w: int}, pool: {weight: w, outcome: prize}}
  unsought: {source: bags.csv, columns: {bag: string, prize: string, w: int}, pool: {weight: w, outcome: prize}}
  quests:
    source: quests.csv
    columns: {item: {type: ref<items>, wonFrom: [either, bags, stacks]}, text: {type: string, wonFrom: stacks}}
-- items.csv --
id
axe
rag
-- weapons.csv --
item
axe
-- relics.csv --
id
axe
-- either.csv --
prize,w
axe,1
rag,3
-- bags.csv --
bag,prize,w
sack,axe,1
sack,dust,4
-- stacks.csv --
prize,w
axe:1,1
axe:2,2
ore:1,3
ore:5,4
-- chests.csv --
prize,w
axe,1
sack,1
-- quests.csv --
item,text
axe,ore
`)
	if r.Errors > 0 {
		t.Fatal(r.Project.Diagnostics)
	}
	got := sourcesIn(t, part(t, r, "sources"))
	axe := []string{"chests/ 60% 0.6", "stacks/ 30% 0.3", "either/ 25% 0.25", "bags/sack 20% 0.2"}
	for key, want := range map[string][]string{
		"0:0": axe, "2:0": {"either/ 25% 0.25"}, "name:ore": {"stacks/ 70% 0.7"}, "name:ore:5": {"stacks/ 40% 0.4"},
		// Nothing says that this pool's texts are items.
		"name:axe": {"unsought/ 20% 0.2"},
	} {
		if !slices.Equal(got[key], want) {
			t.Errorf("%s comes from %q, want %q", key, got[key], want)
		}
	}
	// The weapon is the item.
	if got := sourcesIn(t, part(t, r, "sources/1:0")); len(got) != 1 || !slices.Equal(got["0:0"], axe) {
		t.Errorf("one row's sources are %q", got)
	}
}
