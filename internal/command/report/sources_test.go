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

func TestWhereFromHasEveryWayAndItsWholeChance(t *testing.T) {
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
	if err := json.Unmarshal([]byte(part(t, load(t, sourcesProject), "sources")), &origins); err != nil {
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
