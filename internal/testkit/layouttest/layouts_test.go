package layouttest

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/template"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

var samples = flag.Uint64("samples", 100, "how many random tables to try")

var sources = []string{"t.csv", "t.xlsx"}

func eachSample(t *testing.T, test func(t *testing.T, s *sample, dir string)) {
	for seed := range *samples {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := newSample(seed)
			defer func() {
				if t.Failed() {
					t.Logf("\n%s\n%s", s.project("t.csv"), s.text())
				}
			}()
			test(t, s, t.TempDir())
		})
	}
}

func load(t *testing.T, dir string) *project.Project {
	t.Helper()
	p, err := project.Load(dir, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (s *sample) wantItsRows(t *testing.T, p *project.Project, source string) {
	t.Helper()
	var got []string
	for rows, row := p.Build.Tables[0], 0; row < rows.Len(); row++ {
		got = append(got, string(rows.AppendJSON(nil, row)))
	}
	if len(p.Diagnostics) > 0 || !slices.Equal(got, s.want) {
		t.Fatalf("%s gave %v and\n%s\nwant\n%s", source, p.Diagnostics, strings.Join(got, "\n"), strings.Join(s.want, "\n"))
	}
}

func TestEveryLayoutReadsBackAndAMistakeIsFoundAtItsCell(t *testing.T) {
	eachSample(t, func(t *testing.T, s *sample, dir string) {
		for _, source := range sources {
			s.write(t, dir, source)
			s.wantItsRows(t, load(t, dir), source)
		}
		planted := s.plant()
		if planted == "" {
			t.Skip("any text would do in each of its cells")
		}
		for _, source := range sources {
			s.write(t, dir, source)
			found := load(t, dir).Diagnostics
			if len(found) != 1 || found[0].Cell() != planted || found[0].File != source {
				t.Fatalf("a mistake at %s of %s gave %v", planted, source, found)
			}
		}
	})
}

func TestATemplateKeepsEveryLayout(t *testing.T) {
	eachSample(t, func(t *testing.T, s *sample, dir string) {
		s.write(t, dir, pick(s.maker, sources))
		p := load(t, dir)
		if _, err := template.Write(p, template.Options{Out: filepath.Join(dir, "full.xlsx"), WithData: true}); err != nil {
			t.Fatal(err)
		}
		testenv.Write(t, filepath.Join(dir, "rulesheet.yaml"), s.project("full.xlsx#t"))
		s.wantItsRows(t, load(t, dir), "the template")

		// With no sheet to go by, it must still write every header that the table needs.
		testenv.Write(t, filepath.Join(dir, "rulesheet.yaml"), s.project("fresh.xlsx#t"))
		if _, err := template.Write(load(t, dir), template.Options{Out: filepath.Join(dir, "fresh.xlsx")}); err != nil {
			t.Fatal(err)
		}
		for _, d := range load(t, dir).Diagnostics {
			if d.Code != diag.Required && (d.Code != diag.Read || !slices.Contains(s.uses, "layout: record")) {
				t.Errorf("an empty template has %s", d.Error())
			}
		}
	})
}

func TestTheSamplesHaveEveryLayout(t *testing.T) {
	used := map[string]int{}
	for seed := range *samples {
		for _, layout := range newSample(seed).uses {
			used[layout]++
		}
	}
	const settings = 7
	if want := len(oneCellShapes) + len(rowShapes) + len(downShapes) + settings; len(used) != want {
		t.Errorf("they have %d of %d: %v", len(used), want, used)
	}
}
