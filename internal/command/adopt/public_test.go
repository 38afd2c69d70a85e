package adopt_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/adopt"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

func TestPokeAPI(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(testenv.Shared(t, "data", "pokeapi"))))
	result, _ := draft(t, dir)
	spec, problems := projectfile.Load(filepath.Join(dir, "rulesheet.yaml"), schema.Disk{})
	if result.Tables != 180 || result.Errors > 0 || len(problems) > 0 {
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

func TestOtherToolsWorkbooks(t *testing.T) {
	refused := map[string]string{
		"luban_globals.xlsx": "vertical layout", "luban_multi_rows.xlsx": "several rows",
		"luban_multi_level_title.xlsx": "several rows",
	}
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "data", "workbooks"), "*.xlsx"))
	if len(paths) == 0 {
		t.Fatal("no workbooks")
	}
	for _, path := range paths {
		dir, name := t.TempDir(), filepath.Base(path)
		testenv.Write(t, filepath.Join(dir, name), testenv.Read(t, path))
		result, err := adopt.Init(dir, nil)
		must(t, err)
		why := refused[name]
		if result.Errors > 0 || (result.Tables == 0) != (why != "") || !strings.Contains(result.String(), why) {
			t.Errorf("%s:\n%s", name, result)
		}
	}
}
