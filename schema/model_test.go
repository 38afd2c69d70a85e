package schema_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
	"github.com/rulesheet/rulesheet/schema/project"
)

// One glob fits the table's two sheets, both patches and the claims.
const modelProject = `-- rulesheet.yaml --
version: 1
claims: d/claims.csv
editions:
  dev: {tags: [test]}
  korea: {tags: [kr], patch: {t: d/korea.csv}}
  both: {tags: [test, kr], patch: {t: "d/[k]*.csv"}}
  japan: {patch: {t: d/japan.csv}}
tables:
  t:
    source: "d/*.csv"
    key: id
    tags: "#tags"
    columns: {box: {type: string, fill: true}, id: int, item: string, w: {type: int, default: 1}}
    pool: {group: box, weight: w, outcome: item, nest: item}
-- d/claims.csv --
table,outcome
`

var modelEditions = []struct {
	name, patch string
	tags        []string
}{
	{"", "", nil}, {"dev", "", []string{"test"}}, {"korea", "korea", []string{"kr"}},
	{"both", "korea", []string{"test", "kr"}}, {"japan", "japan", nil},
}

// modelRow is a line of a sheet. An empty text is a blank cell.
type modelRow struct {
	box, item, w, tags string
	id                 int
	isComment          bool
	place              string
}

// A box holds only boxes that come after it, so that nothing loops. Its own name is then never its item.
var modelBoxes = []string{"chest", "bag", "purse"}

func drawRow(r *rapid.T, id int) modelRow {
	return modelRow{
		id: id, box: rapid.SampledFrom([]string{"", "chest", "chest", "bag"}).Draw(r, "box"),
		item:      rapid.SampledFrom([]string{"gold", "ruby", "purse"}).Draw(r, "item"),
		w:         rapid.SampledFrom([]string{"", "2", "5"}).Draw(r, "w"),
		tags:      rapid.SampledFrom([]string{"", "", "", "", "test", "kr", "test|kr"}).Draw(r, "tags"),
		isComment: rapid.IntRange(0, 5).Draw(r, "comment") == 5,
	}
}

func drawSheets(r *rapid.T) map[string][]modelRow {
	sheets, id := map[string][]modelRow{}, 0
	for _, name := range []string{"a", "b"} {
		for i := range rapid.IntRange(1, 5).Draw(r, "rows") {
			id++
			row := drawRow(r, id)
			if i == 0 {
				row.box, row.isComment = cmp.Or(row.box, "chest"), false
			}
			sheets[name] = append(sheets[name], row)
		}
	}
	// Purses come last, so that no blank is filled with one.
	for range rapid.IntRange(0, 2).Draw(r, "purses") {
		id++
		row := drawRow(r, id)
		row.box, row.item = "purse", "coin"
		sheets["b"] = append(sheets["b"], row)
	}
	for _, name := range []string{"korea", "japan"} {
		sheets[name] = nil
		for _, key := range rapid.SliceOfNDistinct(rapid.IntRange(1, id+2), 0, 3, rapid.ID).Draw(r, "keys") {
			row := drawRow(r, key)
			row.box, row.item = "", rapid.SampledFrom([]string{"", "fan"}).Draw(r, "patched item")
			if row.item != "" && rapid.Bool().Draw(r, "moved") {
				row.box = "chest"
			}
			if key > id {
				row.box, row.item = rapid.SampledFrom(modelBoxes).Draw(r, "new box"), "koi"
			}
			sheets[name] = append(sheets[name], row)
		}
	}
	return sheets
}

// writeSheets also gives each row its place.
func writeSheets(sheets map[string][]modelRow) string {
	var text strings.Builder
	for name, rows := range sheets {
		fmt.Fprintf(&text, "-- d/%s.csv --\nbox,id,item,w,#tags\n", name)
		for i, row := range rows {
			rows[i].place = fmt.Sprintf("d/%s.csv:%d", name, i+2)
			if row.isComment {
				text.WriteString("##")
			}
			fmt.Fprintf(&text, "%s,%d,%s,%s,%s\n", row.box, row.id, row.item, row.w, row.tags)
		}
	}
	return text.String()
}

// everyRow fills the sheets down, and lists the blanks whose value a comment has changed.
func everyRow(sheets map[string][]modelRow) (rows []modelRow, moved []string) {
	for _, name := range []string{"a", "b"} {
		above, commented := "", ""
		for _, row := range sheets[name] {
			if row.isComment {
				commented = cmp.Or(row.box, commented)
				continue
			}
			if row.box == "" && commented != "" && commented != above {
				moved = append(moved, row.place)
			}
			above, commented = cmp.Or(row.box, above), ""
			row.box = above
			rows = append(rows, row)
		}
	}
	return rows, moved
}

// modelBuild returns an edition's rows, and the places of its errors.
func modelBuild(all, patch []modelRow, tags []string) (rows []modelRow, faults []string) {
	admits := func(row modelRow) bool {
		isListed := func(tag string) bool { return slices.Contains(tags, tag) }
		return !row.isComment && (row.tags == "" || slices.ContainsFunc(strings.Split(row.tags, "|"), isListed))
	}
	rows = lists.Filter(all, admits)
	for _, change := range lists.Filter(patch, admits) {
		hasKey := func(row modelRow) bool { return row.id == change.id }
		switch at := slices.IndexFunc(rows, hasKey); {
		case at >= 0:
			rows[at].box = cmp.Or(change.box, rows[at].box)
			rows[at].item, rows[at].w = cmp.Or(change.item, rows[at].item), cmp.Or(change.w, rows[at].w)
		case slices.ContainsFunc(all, hasKey), change.box == "":
			faults = append(faults, change.place)
		default:
			rows = append(rows, change)
		}
	}
	if faults != nil {
		return rows, faults
	}
	for _, row := range rows {
		if isNamed := func(other modelRow) bool { return other.box == row.item }; slices.ContainsFunc(all, isNamed) &&
			!slices.ContainsFunc(rows, isNamed) {
			faults = append(faults, row.place)
		}
	}
	return rows, faults
}

// modelOdds returns the chance of each prize from a box.
func modelOdds(rows []modelRow, box string) map[string]*big.Rat {
	weight := func(row modelRow) *big.Rat {
		w, _ := new(big.Rat).SetString(cmp.Or(row.w, "1"))
		return w
	}
	entries, total := lists.Filter(rows, func(row modelRow) bool { return row.box == box }), new(big.Rat)
	for _, row := range entries {
		total.Add(total, weight(row))
	}
	chances := map[string]*big.Rat{}
	for _, row := range entries {
		inner := modelOdds(rows, row.item)
		if len(inner) == 0 {
			inner[row.item] = big.NewRat(1, 1)
		}
		for prize, chance := range inner {
			chance.Mul(chance, weight(row)).Quo(chance, total)
			chances[prize] = chance.Add(chance, cmp.Or(chances[prize], new(big.Rat)))
		}
	}
	return chances
}

func placesOf(list []diag.Diagnostic, wanted func(diag.Diagnostic) bool) []string {
	place := func(d diag.Diagnostic) string { return fmt.Sprintf("%s:%d", d.File, d.Row) }
	return lists.Distinct(lists.Map(lists.Filter(list, wanted), place))
}

func TestEachBuildHoldsWhatAPlainModelSays(t *testing.T) {
	testenv.Seeded(t, 150)
	rapid.Check(t, func(r *rapid.T) {
		sheets := drawSheets(r)
		text := writeSheets(sheets)
		dir := testenv.Folder(t, modelProject+text)
		all, moved := everyRow(sheets)
		for _, edition := range modelEditions {
			p, err := project.Load(dir, project.Options{Edition: edition.name})
			if err != nil {
				r.Fatal(err)
			}
			expect := func(what string, got, want []string) {
				if !slices.Equal(got, want) {
					r.Fatalf("edition %q, %s: got %q, want %q\n%s%v", edition.name, what, got, want, text, p.Diagnostics)
				}
			}
			rows, faults := modelBuild(all, sheets[edition.patch], edition.tags)
			expect("rows moved by a comment", placesOf(p.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.Read }), moved)
			expect("errors", placesOf(p.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }), faults)
			if faults != nil {
				continue
			}
			expect("rows", strings.Fields(jsonOf(p.Build.Tables[0])), lists.Map(rows, func(row modelRow) string {
				return fmt.Sprintf(`{"box":%q,"id":%d,"item":%q,"w":%s}`, row.box, row.id, row.item, cmp.Or(row.w, "1"))
			}))
			for _, box := range modelBoxes {
				chances := modelOdds(rows, box)
				for _, prize := range slices.Sorted(maps.Keys(chances)) {
					line, err := odds.New(p.Build, nil).Line(p.Spec.Tables[0], box, prize)
					if err != nil {
						r.Fatal(err)
					}
					expect(prize+" from "+box, []string{line.Chance.Big().String()}, []string{chances[prize].String()})
				}
			}
		}
	})
}
