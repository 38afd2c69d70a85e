package adopt_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/command/adopt"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

func eachMigration(t *testing.T, test func(t *testing.T, path string, archive *txtar.Archive)) {
	paths, err := filepath.Glob("testdata/migrate/*.txtar")
	must(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, archive) })
	}
}

func layOut(t *testing.T, files []txtar.File) (dir string) {
	dir = t.TempDir()
	for _, file := range files {
		if book, tab, found := strings.Cut(file.Name, ".xlsx#"); found {
			addTab(t, filepath.Join(dir, book+".xlsx"), tab, string(file.Data))
		} else {
			testenv.Write(t, filepath.Join(dir, file.Name), string(file.Data))
		}
	}
	return dir
}

// Each archive has another tool's project, then "want": the project file, and what check finds or else what export prints.
func TestMigrations(t *testing.T) {
	eachMigration(t, func(t *testing.T, path string, archive *txtar.Archive) {
		last := len(archive.Files) - 1
		dir, want := layOut(t, archive.Files[:last]), &archive.Files[last]
		_, text := draft(t, dir)
		p, err := project.Load(dir, project.Options{})
		must(t, err)
		var got strings.Builder
		got.WriteString(text[strings.Index(text, "standalone: true}\n")+len("standalone: true}\n"):])
		for _, d := range p.Diagnostics {
			got.WriteString("check: " + string(d.Code) + " at " + d.String() + "\n")
		}
		if p.Errors() == 0 {
			must(t, codegen.WriteJSON(&got, p.Build))
		}
		if *update {
			want.Data = []byte(got.String())
			must(t, os.WriteFile(path, txtar.Format(archive), 0o600))
		} else if got.String() != string(want.Data) {
			t.Errorf("got\n%s\nwant\n%s", got.String(), want.Data)
		}
	})
}

// However a tool's schema is damaged, init writes a project file that loads.
func TestDamagedMigrations(t *testing.T) {
	eachMigration(t, func(t *testing.T, _ string, archive *txtar.Archive) {
		for seed := range uint64(15) {
			random := rand.New(rand.NewPCG(seed, 17))
			files := slices.Clone(archive.Files[:len(archive.Files)-1])
			for range 6 {
				file := &files[random.IntN(len(files))]
				cells := strings.SplitAfter(strings.ReplaceAll(string(file.Data), "\n", ",\n,"), ",")
				at, other := random.IntN(len(cells)), cells[random.IntN(len(cells))]
				cells[at] = []string{",", other, "-1,"}[random.IntN(3)]
				file.Data = []byte(strings.ReplaceAll(strings.Join(cells, ""), ",\n,", "\n"))
			}
			if _, err := adopt.Init(nil, adopt.Options{Project: layOut(t, files)}); err != nil {
				t.Errorf("seed %d: %v", seed, err)
			}
		}
	})
}

// Both tools read what a cell stores, and a text column now has what it shows.
func TestFormattedTextIsInDoubt(t *testing.T) {
	dir := t.TempDir()
	book := excelize.NewFile()
	_, err := book.NewSheet("@TABLEAU")
	must(t, err)
	rows := [][]any{{"ID", "Share", "Flag", "Count"}, {"[Row]int32", "string", "string", "string"}, {}, {1, 0.5, true, 7}}
	for i, row := range rows {
		must(t, book.SetSheetRow("Sheet1", "A"+strconv.Itoa(i+1), &row))
	}
	percent, err := book.NewStyle(&excelize.Style{NumFmt: 9})
	must(t, err)
	must(t, book.SetCellStyle("Sheet1", "B4", "B4", percent))
	must(t, book.SaveAs(filepath.Join(dir, "Game.xlsx")))
	result, _ := draft(t, dir)
	said := result.String()
	if len(result.Doubts) != 2 || !strings.Contains(said, `B4, Tableau read the text "0.5", and it is now "50%"`) ||
		!strings.Contains(said, `C4, Tableau read the text "1", and it is now "TRUE"`) {
		t.Error(said)
	}
}

func TestTabtoyReadsTextAsGBK(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "Index.csv"),
		"\xc4\xa3\xca\xbd,\xb1\xed\xce\xc4\xbc\xfe\xc3\xfb\nType,Type.csv\nData,Hero.csv\n")
	testenv.Write(t, filepath.Join(dir, "Type.csv"), "种类,对象类型,标识名,字段名,字段类型\n表头,Hero,名称,Name,string\n")
	testenv.Write(t, filepath.Join(dir, "Hero.csv"), "\xc3\xfb\xb3\xc6\n\xb7\xa8\xca\xa6\n")
	result, text := draft(t, dir)
	if !slices.Equal(result.Tables, []string{"Hero"}) || !strings.Contains(text, "encoding: gb18030") || result.Errors > 0 ||
		len(result.LeftOut) > 0 {
		t.Errorf("%s\n%s", result, text)
	}
}
