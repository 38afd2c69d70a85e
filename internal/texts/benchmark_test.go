package texts_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var (
	languages = strings.Fields("de fr es it pl ru ja ko zh tr")
	phrases   = []string{
		"A sturdy blade of the north", "Eine kräftige Klinge des Nordens", "Une solide lame du nord", "Una hoja robusta del norte",
		"Una robusta lama del nord", "Solidne ostrze z północy", "Крепкий клинок севера", "北方の頑丈な刃", "북방의 튼튼한 칼날",
		"来自北方的坚固刀刃", "Kuzeyin sağlam bıçağı",
	}
	// One text in four has placeholders.
	endings = []string{"", "", "", " {0} <b>{name}</b>", "", "", "", " %s (%d)"}
)

// BenchmarkCheck checks 100,000 texts in 10 languages: as plain strings, as a table with `translations`, in PO files,
// and in those once a source text has changed. Each text has a maxLength.
func BenchmarkCheck(b *testing.B) {
	const rows = 100_000
	dir := b.TempDir()
	text := func(row, language int) string {
		return fmt.Sprint(phrases[language], " ", row, endings[row%len(endings)])
	}
	wide, narrow, files := []byte("id,en,"+strings.Join(languages, ",")+"\n"), []byte("id,en\n"), make([][]byte, len(languages))
	for row := range rows {
		wide, narrow = fmt.Appendf(wide, "%d,%s", row, text(row, 0)), fmt.Appendf(narrow, "%d,%s\n", row, text(row, 0))
		for i := range languages {
			wide = fmt.Appendf(wide, ",%s", text(row, i+1))
			files[i] = fmt.Appendf(files[i], "\n#. maxLength: 80\nmsgctxt \"t/%d/en\"\nmsgid %q\nmsgstr %q\n",
				row, text(row, 0), text(row, i+1))
		}
		wide = append(wide, '\n')
	}
	testenv.Write(b, filepath.Join(dir, "wide.csv"), string(wide))
	testenv.Write(b, filepath.Join(dir, "narrow.csv"), string(narrow))
	testenv.Write(b, filepath.Join(dir, "edited.csv"), strings.Replace(string(narrow), "north 504", "south 504", 1))
	for i, name := range languages {
		testenv.Write(b, filepath.Join(dir, "texts", name+".po"), string(files[i]))
	}
	all := "[" + strings.Join(languages, ", ") + "]"
	columns := "source: wide.csv, columns: {id: int, en: {type: string, maxLength: 80}, " +
		strings.Join(languages, ": string?, ") + ": string?}"
	const translated = "columns: {id: int, en: {type: string, translate: true, maxLength: 80}}"
	for _, way := range []struct{ name, top, table string }{
		{"plain", "", columns},
		{"columns", "", columns + ", translations: {source: en, into: " + all + "}"},
		{"files", "languages: {source: en, others: " + all + "}", "source: narrow.csv, " + translated},
		{"edited", "languages: {source: en, others: " + all + "}", "source: edited.csv, " + translated},
	} {
		file := filepath.Join(dir, way.name+".yaml")
		testenv.Write(b, file, "version: 1\n"+way.top+"\ntables: {t: {key: id, "+way.table+"}}\n")
		b.Run(way.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if p := load(b, file); len(p.Diagnostics) != map[string]int{"edited": len(languages)}[way.name] {
					b.Fatal(p.Diagnostics)
				}
			}
		})
	}
}
