package pagetest_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// randomGame is a project with pools of every shape that give one another's groups, a chain and a pity.
type randomGame struct {
	random *rand.Rand
	// pools has each pool's settings, but for `through`; and groups the names of its groups.
	pools  map[string]string
	groups map[string][]string
	sheets strings.Builder
}

const randomItems = 6

// randomTables declares the pools' tables, each of which can give the groups of those before it.
var randomTables = []struct{ name, settings string }{
	{"packs", `columns: {group: string, slot: int, item: "ref<items>?", sub: "string?", least: int, most: int, w: int}`},
	{"boxes", "key: group, columns: {group: string, rolls: int, loot: list<loot>}"},
	{"stages", "columns: {group: string, box: ref<boxes>, n: int, w: int}"},
	{"chests", "columns: {group: string, kind: kind, prize: {type: ref, by: kind, to: " +
		"{item: items, pack: packs.group, stage: stages.group}}, n: int, w: int}"},
	{"pairs", "columns: {group: string, a: ref<items>, b: ref<items>, w: int}"},
	{"stacks", "columns: {group: string, prize: stack, w: int}"},
}

func newRandomGame(seed uint64) *randomGame {
	g := &randomGame{random: rand.New(rand.NewPCG(seed, 22)), groups: map[string][]string{}}
	g.pools = map[string]string{
		"packs":  "group: group, slot: slot, outcome: item, nest: sub, count: [least, most], worth: 'item == nil ? 0 : item.sells'",
		"boxes":  "entries: loot, outcome: item, rolls: rolls" + g.pick("", ", distinct: true", ", independent: true, total: 100"),
		"stages": "group: group, outcome: box, count: n",
		"chests": "group: group, outcome: [kind, prize], count: n" + g.pick("", ", rolls: 2"),
		"pairs":  "group: group, outcome: [a, b]" + g.pick("", ", total: 100, remainder: true"),
		"stacks": "group: group, outcome: prize",
	}
	g.sheets.WriteString("-- items.csv --\nid,name,sells\n")
	for id := 1; id <= randomItems; id++ {
		fmt.Fprintf(&g.sheets, "%d,Item %c,%d\n", id, 'A'+id-1, g.between(0, 99))
	}
	g.sheet("packs", "group,slot,item,sub,least,most,w", 4, func(earlier []string, _ int) string {
		prize, least := fmt.Sprint(g.item(), ","), g.between(0, 2)
		if len(earlier) > 0 && g.between(0, 2) == 0 {
			prize = "," + g.pick(earlier...)
		}
		return fmt.Sprintf("%d,%s,%d,%d,%d", g.between(1, 2), prize, least, max(1, least+g.between(0, 1)), g.weight())
	})
	g.sheet("boxes", "group,rolls,loot", 1, func([]string, int) string {
		return fmt.Sprintf("%d,%d:%d|%d:%d|%d:%d",
			g.between(1, 2), g.item(), g.weight(), g.item(), g.weight(), g.item(), g.between(0, 1))
	})
	g.sheet("stages", "group,box,n,w", 2, func([]string, int) string {
		return fmt.Sprintf("%s,%d,%d", g.pick(g.groups["boxes"]...), g.between(1, 3), g.weight())
	})
	g.sheet("chests", "group,kind,prize,n,w", 3, func([]string, int) string {
		prize := g.pick(fmt.Sprint("item,", g.item()), "pack,"+g.pick(g.groups["packs"]...), "stage,"+g.pick(g.groups["stages"]...))
		return fmt.Sprintf("%s,%d,%d", prize, g.between(1, 2), g.weight())
	})
	g.sheet("pairs", "group,a,b,w", 2, func([]string, int) string { return fmt.Sprintf("%d,%d,%d", g.item(), g.item(), g.weight()) })
	g.sheet("stacks", "group,prize,w", 2, func([]string, int) string {
		return fmt.Sprintf("%d:%d,%d", g.item(), g.between(1, 3), g.weight())
	})
	g.sheet("forge", "group,step,chance,back", 4, func(_ []string, row int) string {
		return fmt.Sprintf("%d,%d%%,%s", row+1, g.between(5, 100), g.pick("", fmt.Sprint(g.between(1, row+1))))
	})
	g.sheet("banners", "group,base,from,step,hard,featured,guarantee", 1, func([]string, int) string {
		return fmt.Sprintf("%d.%d%%,%d,%d%%,%d,%d%%,%d",
			g.between(0, 5), g.between(1, 9), g.between(5, 20), g.between(1, 9), g.between(20, 60), g.between(10, 90), g.between(1, 3))
	})
	return g
}

func (g *randomGame) between(low, high int) int     { return low + g.random.IntN(high-low+1) }
func (g *randomGame) pick(choices ...string) string { return choices[g.random.IntN(len(choices))] }
func (g *randomGame) tossCoin() bool                { return g.between(0, 1) == 0 }
func (g *randomGame) item() int                     { return g.between(1, randomItems) }
func (g *randomGame) weight() int                   { return g.between(1, 40) }

// sheet writes a few groups, each of so many rows. A row's cells are those after its group's name.
func (g *randomGame) sheet(table, header string, rows int, cells func(earlier []string, row int) string) {
	fmt.Fprintf(&g.sheets, "-- %s.csv --\n%s\n", table, header)
	for i := range g.between(2, 3) {
		name := fmt.Sprint(table, i)
		for row := range rows {
			fmt.Fprintf(&g.sheets, "%s,%s\n", name, cells(g.groups[table], row))
		}
		g.groups[table] = append(g.groups[table], name)
	}
}

// archive writes the project, with `through` on the pools that are chosen. With probes, it also has
// a table for each pool, whose rows demand each item of each group.
func (g *randomGame) archive(through func() bool, probes bool) string {
	var file, probeSheets strings.Builder
	file.WriteString(`-- rulesheet.yaml --
version: 1
severity: {pool-zero: "off"}
enums: {kind: [item, pack, stage]}
structs:
  loot: {item: ref<items>, w: int}
  stack: {item: ref<items>, count: int}
tables:
  items: {source: items.csv, key: id, columns: {id: string, name: string, sells: int}}
  forge:
    source: forge.csv
    columns: {group: string, step: int, chance: chance, back: int?}
    chain: {group: group, step: step, chance: chance, fallback: back}
  banners:
    source: banners.csv
    key: group
    columns: {group: string, base: chance, from: int, step: chance, hard: int, featured: chance, guarantee: int}
    pity: {base: base, softFrom: from, softStep: step, hard: hard, featured: featured, guarantee: guarantee}
`)
	for _, t := range randomTables {
		fmt.Fprintf(&file, "  %s: {source: %[1]s.csv, %s, pool: {weight: w, %s, through: %t}}\n",
			t.name, t.settings, g.pools[t.name], through())
		if !probes {
			continue
		}
		fmt.Fprintf(&file, "  probe_%s: {source: probe_%[1]s.csv, columns: {group: string, item: "+
			"{type: ref<items>, wonFrom: {table: %[1]s, groupIn: group}}}}\n", t.name)
		fmt.Fprintf(&probeSheets, "-- probe_%s.csv --\ngroup,item\n", t.name)
		for _, group := range g.groups[t.name] {
			for item := 1; item <= randomItems; item++ {
				fmt.Fprintf(&probeSheets, "%s,%d\n", group, item)
			}
		}
	}
	return file.String() + g.sheets.String() + probeSheets.String()
}
