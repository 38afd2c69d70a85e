package adopt_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

func TestPokeAPI(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(testenv.Shared(t, "data", "pokeapi"))))
	result, _ := draft(t, dir)
	spec, problems := projectfile.Load(filepath.Join(dir, "rulesheet.yaml"), schema.Disk{})
	if len(result.Tables) != 180 || result.Errors > 0 || len(problems) > 0 {
		t.Fatal(result, problems)
	}
	var plain []string
	for _, table := range spec.Tables {
		for _, column := range table.Columns {
			if isID := strings.HasSuffix(column.Name, "_id"); isID != (column.Type.Kind == schema.KindRef) {
				plain = append(plain, table.Name+"."+column.Name)
			}
		}
	}
	// These two hold ids of contest_types, which nothing in their names says.
	if want := []string{"natures.hates_flavor_id", "natures.likes_flavor_id"}; !slices.Equal(plain, want) {
		t.Errorf("the *_id columns and the refs differ in %q, want %q", plain, want)
	}
	for name, target := range map[string]string{
		"moves.effect_id":                             "move_effects",
		"moves.contest_effect_id":                     "contest_effects",
		"moves.type_id":                               "types",
		"conquest_move_data.effect_id":                "conquest_move_effects",
		"conquest_pokemon_moves.move_id":              "moves",
		"conquest_pokemon_evolution.required_stat_id": "conquest_stats",
		"pal_park.species_id":                         "pokemon_species",
		"pokemon_species.evolves_from_species_id":     "pokemon_species",
		"pokemon_form_conditions.base_form_id":        "pokemon_forms",
		"pokemon_evolution.base_form_id":              "pokemon",
		"pokemon_evolution.evolved_form_id":           "pokemon",
	} {
		table, column, _ := strings.Cut(name, ".")
		if got := spec.Table(table).Column(column).Type.Ref.Targets[0].Table.Name; got != target {
			t.Errorf("%s points at %s, want %s", name, got, target)
		}
	}
}

// TestEveryCellIsAccountedFor takes each public workbook by itself.
func TestEveryCellIsAccountedFor(t *testing.T) {
	var books []string
	must(t, filepath.WalkDir(testenv.Shared(t, "data"), func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".xlsx") || strings.HasSuffix(path, ".xlsm") {
			books = append(books, path)
		}
		return err
	}))
	if len(books) < 80 {
		t.Fatalf("only %d workbooks", len(books))
	}
	for _, path := range books {
		dir := t.TempDir()
		testenv.Write(t, filepath.Join(dir, filepath.Base(path)), testenv.Read(t, path))
		wantAccounted(t, dir, filepath.Base(path))
	}
}

// wantAccounted goes by where the values say that they were typed, and not by the account that init itself draws up.
func wantAccounted(t *testing.T, dir string, files ...string) {
	t.Helper()
	result, err := adopt.Init(nil, adopt.Options{Project: dir})
	must(t, err)
	read, data := map[diag.Place]bool{}, map[[2]string]*schema.Grid{}
	if result.Written != nil {
		p, err := project.Load(dir, project.Options{})
		must(t, err)
		for _, rows := range p.Build.Tables {
			markRead(rows, read)
			for _, g := range rows.Grids() {
				data[[2]string{g.File, g.Sheet.Name}] = g
			}
		}
	}
	for _, file := range files {
		listed := lists.Filter(result.LeftOut, func(l plan.LeftOut) bool { return l.File == file })
		book, err := ingest.Open(filepath.Join(dir, file), ingest.Options{})
		if slices.ContainsFunc(listed, func(l plan.LeftOut) bool { return l.IsWhole && l.Sheet == "" }) {
			continue
		}
		must(t, err)
		for _, tab := range book.Names() {
			listed := lists.Filter(listed, func(l plan.LeftOut) bool { return l.Sheet == tab })
			if tab == "@Types" { // tabtoy's definitions are no data
				continue
			}
			if sheet, err := book.Sheet(tab); err == nil {
				wantSheetAccounted(t, file, sheet, data[[2]string{file, tab}], read, listed)
			} else if len(listed) == 0 {
				t.Errorf("%s#%s cannot be read, and is not listed", file, tab)
			}
		}
	}
}

func markRead(rows *schema.Rows, read map[diag.Place]bool) {
	rows, _ = rows.EveryEdition()
	for row := range rows.Len() {
		for _, c := range rows.Table.Columns {
			var mark func(schema.Value)
			mark = func(value schema.Value) {
				place := rows.PartPlace(row, c, value)
				place.Line = 0
				read[place] = true
				// A bad value has no parts to say where they are.
				for place.Col++; value.IsBad() && rows.Grids()[0].Reads(place.Col); place.Col++ {
					read[place] = true
				}
				for i := range value.Len() {
					mark(value.Part(i))
				}
			}
			mark(rows.At(row, c))
		}
	}
}

func wantSheetAccounted(t *testing.T, file string, sheet *ingest.Sheet, g *schema.Grid,
	read map[diag.Place]bool, listed []plan.LeftOut,
) {
	t.Helper()
	for i := range sheet.Len() {
		row := sheet.Row(i)
		for col, cell := range row.Cells() {
			place := diag.Place{File: file, Sheet: sheet.Name, Row: row.Number(), Col: col}
			isListed := slices.ContainsFunc(listed, func(l plan.LeftOut) bool { return l.Holds(place.Row, col) })
			if !read[place] && !isListed && strings.TrimSpace(cell.Text) != "" && (g == nil || !isHeaderOrComment(g, place)) {
				t.Errorf("%s, %q, is neither read nor listed", place, cell.Text)
				return
			}
		}
	}
}

func isHeaderOrComment(g *schema.Grid, place diag.Place) bool {
	sheet, number, col := g.Sheet, place.Row, place.Col
	if g.Table.Transpose {
		sheet, number, col = sheet.Transposed(), col, number
	}
	headerEnd := max(slices.Max(g.HeaderRows()), g.Table.FirstRow-1)
	for i := range sheet.Len() {
		row := sheet.Row(i)
		isNote := row.Number() <= headerEnd && strings.HasPrefix(row.Cell(col).Text, "#")
		if isNote || row.Number() == number && header.IsComment(row, "#") {
			return true
		}
	}
	names, _ := g.RowAt(g.HeaderRow)
	isName := names.Cell(col).Text == g.Table.NameHeader
	return number <= headerEnd || g.Table.Constants && (!g.Reads(col) || isName)
}
