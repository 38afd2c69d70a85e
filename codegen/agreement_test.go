package codegen_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/internal/golden/sample"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// The library verifies pools, ladders, bands and chains for itself. Were it
// stricter than the checks, a project without errors would give a package that panics.
func TestWhatPassesTheChecksLoads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	one := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for file, sheet := range map[string]func() string{
		"drops.csv": func() string {
			text := "box,slot,prize,weight,min,max\nchest,1,gem,1,1,1\npouch,1,gem,1,1,1\n"
			for range 4 {
				text += fmt.Sprintf("%s,%s,%s,%s,%s\n", one("chest", "pouch"), one("1", "1", "2"),
					one("chest", "pouch", "gem", ""), one("0", "1", "1", "2.5"), one("0,0", "0,1", "1,1", "1,3"))
			}
			return text
		},
		"forge.csv": func() string {
			text := "step,chance,back\n"
			for step := range 3 {
				text += fmt.Sprintf("%d,%s,%s\n", step+1, one("0%", "50%", "100%"), one("", "1", "2", "3"))
			}
			return text
		},
		"levels.csv": func() string {
			return fmt.Sprintf("curve,level,xp\nrare,%s,%s\nrare,2,5\nrare,3,%s\n", one("1", "4"), one("0", "5", "9"), one("5", "9"))
		},
		"ranks.csv": func() string {
			return fmt.Sprintf("name,from,to\na,%s,%s\nb,1,%s\n", one("", "0", "2"), one("1", "1", ""), one("", "2"))
		},
	} {
		dir, passed := copySample(t), 0
		for range 30 {
			text := sheet()
			testenv.Write(t, filepath.Join(dir, file), text)
			p, err := project.Load(dir, project.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if len(p.Blockers()) > 0 {
				continue
			}
			if _, err := sample.Load(bytes.NewReader(snapshot(t, p.Build))); err != nil {
				t.Errorf("%v, for\n%s", err, text)
			}
			passed++
		}
		if passed < 5 {
			t.Errorf("only %d of the random %s passed the checks", passed, file)
		}
	}
}
