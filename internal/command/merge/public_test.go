package merge_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// TestPublicWorkbooks merges an edit that another library saved into each workbook as its own program wrote it, and back.
func TestPublicWorkbooks(t *testing.T) {
	merged := 0
	testenv.Check(t, filepath.WalkDir(testenv.Shared(t, "data"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".xlsx" {
			return err
		}
		base := testenv.Read(t, path)
		first, ok := firstTab(base)
		// The library saves a strict workbook as one that is not, and the two are not merged.
		if !ok || len(base) > 50<<10 || strings.Contains(path, "strict") {
			return nil
		}
		merged++
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			changed := edited(t, base, set(first+"!B2", "edited"), addTab("Added"), set("Added!A1", "new"))
			// A byte after the archive's end makes it another file, with the same contents.
			for _, sides := range [][2]string{{base + " ", changed}, {changed, base + " "}} {
				o := run(t, "t.xlsx", "", base, sides[0], sides[1])
				if o.refusal != "" || len(o.Conflicts) > 0 {
					t.Fatal(o.refusal, o.Result)
				}
				got, want := valuesOf(t, testenv.Read(t, o.path)), valuesOf(t, changed)
				if got != want {
					t.Errorf("the first line that differs is %s", firstDifference(got, want))
				}
			}
		})
		return nil
	}))
	if merged < 50 {
		t.Errorf("only %d workbooks were merged", merged)
	}
}

// firstTab reports false unless all of a workbook's sheets can be read.
func firstTab(data string) (string, bool) {
	book, err := ingest.Parse("t.xlsx", []byte(data), ingest.Options{})
	if err != nil || book.IsText() {
		return "", false
	}
	for _, name := range book.Names() {
		if _, err := book.Sheet(name); err != nil {
			return "", false
		}
	}
	return book.Names()[0], true
}

func firstDifference(got, want string) string {
	wanted := strings.Split(want+"\n", "\n")
	for i, line := range strings.Split(got, "\n") {
		if line != wanted[i] {
			return line + ", for " + wanted[i]
		}
	}
	return "the last"
}
