package projectfile_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

// checkOutcome demands a project whose every type can be used, or else mistakes that say something.
func checkOutcome(t rapid.TB, text string) *schema.Spec {
	t.Helper()
	spec, mistakes := memory{"rulesheet.yaml": text, "row.schema.json": "{}"}.load()
	if (spec == nil) == (len(mistakes) == 0) {
		t.Fatalf("got the project %v and the mistakes %v", spec, mistakes)
	}
	for _, d := range mistakes {
		if d.Line < 1 || d.Message == "" || strings.Contains(d.Error(), "%!") && !strings.Contains(text, "%") {
			t.Fatalf("a useless mistake: %+v", d)
		}
	}
	if spec == nil {
		return nil
	}
	for _, table := range spec.Tables {
		for _, c := range table.Columns {
			c.Type.JSONSchema()
			value, _ := c.Type.ParseText("1", table.Reading)
			for _, constraint := range c.Constraints {
				constraint.Keyword()
				if value.IsSet() {
					constraint.Test(value)
				}
			}
		}
	}
	return spec
}

func FuzzProjectFile(f *testing.F) {
	f.Add(testenv.Read(f, fixture))
	for _, file := range mistakeFiles(f) {
		f.Add(string(file.Data))
	}
	f.Fuzz(func(t *testing.T, text string) { checkOutcome(t, text) })
}

// Changed bytes seldom get past the YAML, so this swaps whole words of a project that uses every setting.
func TestSwappedWords(t *testing.T) {
	testenv.Seeded(t, 60)
	text := testenv.Read(t, fixture)
	word := regexp.MustCompile(`\[[^\[\]{}\n]*\]|\{[^{}\n]*\}|[\w$<>.?]+`)
	swaps := [][]string{
		word.FindAllString(text, -1), regexp.MustCompile(`\w+`).FindAllString(text, -1),
		{"", "[]", "{}", "null", "-1", "[[]]", "true"},
	}
	places := append(word.FindAllStringIndex(text, -1), regexp.MustCompile(`\w+`).FindAllStringIndex(text, -1)...)
	rapid.Check(t, func(r *rapid.T) {
		// rapid favours small numbers, which would leave most of the file alone.
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0))
		at, from := places[random.IntN(len(places))], swaps[random.IntN(len(swaps))]
		checkOutcome(r, text[:at[0]]+from[random.IntN(len(from))]+text[at[1]:])
	})
}

func FuzzType(f *testing.F) {
	for _, seed := range []string{"int?", "map<e, list<s>>", "ref<u|u.n>?", "flags<e>", "list<ref<t.c>>", "list<int", "s"} {
		f.Add(seed)
	}
	project := func(typed string) string {
		return "version: 1\nenums: {e: [a]}\nstructs: {s: {n: int}}\ntables:\n" +
			"  u: {source: u.csv, key: id, columns: {id: int, n: int}}\n" +
			"  t: {source: t.csv, columns: {c: " + strconv.QuoteToASCII(typed) + "}}"
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if spec := checkOutcome(t, project(typed)); spec != nil {
			written := spec.Table("t").Columns[0].Type.String()
			if again := mustLoad(t, project(written)).Table("t").Columns[0].Type.String(); again != written {
				t.Fatalf("%q is written %q, which reads as %q", typed, written, again)
			}
		}
	})
}

// BenchmarkLoad reads the project file of 200 tables with 12 columns each.
func BenchmarkLoad(b *testing.B) {
	var text strings.Builder
	text.WriteString("version: 1\ntables:\n")
	for table := range 200 {
		fmt.Fprintf(&text, "  t%d:\n    source: t%[1]d.csv\n    key: id\n    columns:\n      id: int\n      other: ref<t0>\n", table)
		for column := range 5 {
			fmt.Fprintf(&text, "      name%d: string\n      count%[1]d: {type: int, minimum: 0}\n", column)
		}
	}
	for b.Loop() {
		mustLoad(b, text.String())
	}
}
