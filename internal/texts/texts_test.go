package texts_test

import (
	"encoding/csv"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/placeholder"
	"github.com/rulesheet/rulesheet/internal/command/translate"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/internal/texts"
	"github.com/rulesheet/rulesheet/schema/project"
)

const game = `
-- rulesheet.yaml --
version: 1
languages: {source: en, others: [de], files: "{language}.po"}
tables:
  items:
    source: items.csv
    key: id
    translations: {source: en, into: [de, ko]}
    columns:
      id: int
      name: {type: string, translate: true, doc: "Two\nlines."}
      en: string?
      de: string?
      ko: string?
-- items.csv --
id,name,en,de,ko
1,"A ""long"" text with a \ in it, which goes on well past the width at which the tools wrap
and has two lines",Yes,Ja,
2,Long Bow,,,
3,Cap,,,
-- de.po --
# Asked about this.
#, no-wrap
msgctxt "items/2/name"
msgid "Bow"
msgstr "Bogen"

msgctxt "items/1/name"
msgid "A \"long\" text with a \\ in it, which goes on well past the width at which the tools wrap\nand has two lines"
msgstr "Ein „langer“ Text, der weit über die Breite hinausgeht, bei der die Werkzeuge umbrechen,\nmit zwei Zeilen"

msgctxt "items/7/name"
msgid "Gone"
msgstr "Ein entfernter Text, der weit über die Breite hinausgeht, bei der die Werkzeuge umbrechen"
`

func load(tb testing.TB, dir string) *project.Project {
	tb.Helper()
	p, err := project.Load(dir, project.Options{AllEditions: true})
	testenv.Check(tb, err)
	if p.Errors() > 0 {
		tb.Fatal(p.Blockers()[0])
	}
	return p
}

func update(t *testing.T, dir string) (changed bool) {
	t.Helper()
	results, err := translate.Write(load(t, dir), false)
	testenv.Check(t, err)
	return results[0].Stale
}

func states(p *project.Project) (text string) {
	for _, set := range texts.Of(p.Build, p.Build.Tables[0]) {
		for _, language := range set.Languages {
			for i := range set.Texts {
				translation, state := set.Translation(i, language)
				text += fmt.Sprintf("%s %q %d;", language.Name, translation, state)
			}
		}
	}
	return text
}

func TestFilesSurviveGettextsTools(t *testing.T) {
	dir := testenv.Folder(t, game)
	run := func(command string) {
		t.Helper()
		args := strings.Fields(command)
		cmd := exec.Command(testenv.Program(t, args[0]), args[1:]...)
		cmd.Dir = dir
		if said, err := cmd.CombinedOutput(); err != nil || len(said) > 0 {
			t.Fatalf("%s: %v\n%s", command, err, said)
		}
	}
	update(t, dir)
	want, written := states(load(t, dir)), testenv.Read(t, filepath.Join(dir, "de.po"))
	testenv.Write(t, filepath.Join(dir, "ours.po"), written)
	for _, command := range []string{
		"msgcat", "msgcat --width=24", "msgcat --no-wrap --sort-output", "msgcat --indent", "msgcat --escape",
		"msgconv --to-code=CP1252", "msgmerge --quiet --previous ours.po",
	} {
		run(command + " ours.po -o de.po")
		if got := states(load(t, dir)); got != want {
			t.Errorf("after %s: got %s, want %s", command, got, want)
		}
		update(t, dir)
		run("msgfmt --check de.po -o de.mo")
		if update(t, dir) || states(load(t, dir)) != want {
			t.Errorf("after %s, an update changes the file again, or its translations", command)
		}
		run("msgcat --no-wrap ours.po -o before.po")
		run("msgcat --no-wrap de.po -o after.po")
		_, before, _ := strings.Cut(testenv.Read(t, filepath.Join(dir, "before.po")), "\n\n")
		if _, after, _ := strings.Cut(testenv.Read(t, filepath.Join(dir, "after.po")), "\n\n"); after != before {
			t.Errorf("after %s, gettext reads\n%s\nnot\n%s", command, after, before)
		}
	}
}

// PokeAPI's texts have per cent signs and braces in many languages, and no placeholders.
func TestProseHasNoPlaceholders(t *testing.T) {
	const english = "9"
	for name, language := range map[string]int{
		"ability_prose": 1, "item_prose": 1, "move_effect_prose": 1, "ability_flavor_text": 2, "item_names": 1,
	} {
		reader := csv.NewReader(strings.NewReader(testenv.Read(t, testenv.Shared(t, "data", "pokeapi", name+".csv"))))
		reader.LazyQuotes = true
		rows, err := reader.ReadAll()
		testenv.Check(t, err)
		sources := map[string][]string{}
		for _, row := range rows {
			if row[language] == english {
				sources[row[0]] = row
			}
		}
		if len(sources) == 0 {
			t.Errorf("%s has no English", name)
		}
		for _, row := range rows {
			for at := language + 1; at < len(sources[row[0]]); at++ {
				if found := placeholder.NewSource(sources[row[0]][at]).Compare(row[at]); found != nil {
					t.Errorf("%s, %s: %s", name, row[0], found.Message.With("language", row[language]))
				}
			}
		}
	}
}
