package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

func TestWonFromOnFieldsAndItsMistakes(t *testing.T) {
	for _, c := range []struct{ field, column, want string }{
		{", wonFrom: drops", "", `recipes.csv, A2: "2" (Rope) in column costs can never be won from drops`},
		{", wonFrom: {table: drops, group: chets}", "", `rulesheet.yaml:2: "chets" is not a group of drops`},
		{", wonFrom: {table: drops, when: n > 0}", "", "has no row to look at"},
		{"", ", wonFrom: {table: drops, when: 1 / n > 0}", "recipes.csv, row 2: The `when` of the `wonFrom`"},
		{"", ", wonFrom: {table: drops, when: m > 0}", `no column "m"`},
		{"", ", wonFrom: {table: drops, groupIn: costs}", "needs the names of groups"},
		{"", ", wonFrom: {table: drops, group: a, groupIn: n}", "both say"},
		{"", ", wonFrom: {table: drops, message: Sell it instead.}", "from drops. Sell it instead."},
		{"", ", wonFrom: [drops, items]", "has no `pool`"},
	} {
		p, err := project.Load(testenv.Folder(t, fmt.Sprintf(`-- rulesheet.yaml --
version: 1
structs: {cost: {item: {type: ref<items>%s}, count: int}}
tables:
  items: {source: items.csv, key: id, columns: {id: int, name: string}}
  drops: {source: drops.csv, columns: {box: string, item: ref<items>, w: int}, pool: {group: box, weight: w, outcome: item}}
  recipes: {source: recipes.csv, columns: {costs: list<cost>, n: {type: int%s}}}
  spares: {source: spares.csv, columns: {cost: cost}}
-- items.csv --
id,name
1,Wood
2,Rope
-- drops.csv --
box,item,w
chest,1,1
-- recipes.csv --
costs,n
1:5|2:1,0
-- spares.csv --
cost
1:1
`, c.field, c.column)), project.Options{})
		if err == nil && len(p.Diagnostics) == 1 {
			err = &p.Diagnostics[0]
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s%s: got %v, want one error with %q", c.field, c.column, err, c.want)
		}
	}
}

func TestWonFromLooksInsideAStructOutcome(t *testing.T) {
	p, err := project.Load(testenv.Folder(t, `-- rulesheet.yaml --
version: 1
structs: {stack: {item: ref<items>, count: int}}
tables:
  items: {source: items.csv, key: id, columns: {id: {type: int, wonFrom: bundles}}}
  bundles: {source: bundles.csv, columns: {prize: stack, w: int}, pool: {weight: w, outcome: prize}}
-- items.csv --
id
3
10
-- bundles.csv --
prize,w
3:10,1
`), project.Options{})
	if err != nil || len(p.Diagnostics) != 1 || p.Diagnostics[0].Value != "10" {
		t.Errorf("got %v and %v, want only 10 to be out of reach, as it is a count", err, p.Diagnostics)
	}
}
