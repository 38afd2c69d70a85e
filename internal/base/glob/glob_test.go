package glob

import (
	"io/fs"
	"math/rand/v2"
	"path"
	"strings"
	"testing"
	"testing/fstest"
)

// Projects are written in the syntax of path.Match.
func TestAWellFormedPatternMeansWhatItDoesToPathMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(choices string, most int) string {
		letters := strings.Fields(choices)
		picked := make([]string, 1+random.IntN(most))
		for i := range picked {
			picked[i] = letters[random.IntN(len(letters))]
		}
		return strings.Join(picked, "")
	}
	matched := 0
	for range 300_000 {
		pattern, name := text(`a b * * * ? [ [ ] ] { } , ! ^ \ a-c !-a a-}`, 7), text(`a a b * [ ] { } , ! ^ - \`, 3)
		if _, malformed := path.Match(pattern, ""); malformed != nil {
			continue
		}
		want, _ := path.Match(pattern, name)
		if match(pattern, name) != want {
			t.Fatalf("%q on %q: want %v", pattern, name, want)
		}
		if want {
			matched++
		}
	}
	if matched < 1000 {
		t.Errorf("only %d patterns matched", matched)
	}
}

func TestSheets(t *testing.T) {
	files := fstest.MapFS{"link": {Mode: fs.ModeSymlink, Data: []byte("d/e")}}
	for name := range strings.FieldsSeq("a.csv B.CSV ~$a.csv .a.csv notes.md {a,b}1.csv [x].csv d/c.csv d/e/f.xlsx d/.git/g.csv") {
		files[name] = &fstest.MapFile{}
	}
	for pattern, want := range map[string]string{
		"./missing.csv":   "missing.csv",
		"*.csv":           "B.CSV [x].csv a.csv {a,b}1.csv",
		"b*.csv":          "",
		"*.md":            "notes.md",
		"n*":              "",
		"{a,b}*.csv":      "{a,b}1.csv",
		"[x].csv":         "[x].csv",
		Escape("[x].csv"): "[x].csv",
		"[!a].csv":        "a.csv",
		"[^a].csv":        "B.CSV",
		"[a.csv":          "",
		"d/**":            "d/c.csv d/e/f.xlsx",
		"d/.git/*":        "d/.git/g.csv",
		"*/*.xlsx":        "link/f.xlsx",
		"**/*.xlsx":       "d/e/f.xlsx",
	} {
		if got := strings.Join(Sheets(pattern, files.ReadDir), " "); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}
