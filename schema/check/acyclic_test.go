package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema/project"
)

// questChain has each quest wait for the next, and the last for the one named.
func questChain(tb testing.TB, rows int, setting, last string) string {
	var sheet strings.Builder
	for id := 1; id < rows; id++ {
		fmt.Fprintf(&sheet, "%d,%d\n", id, id+1)
	}
	return testenv.Folder(tb, fmt.Sprintf(`-- rulesheet.yaml --
version: 1
tables:
  quests: {source: q.csv, key: id, columns: {id: int, after: "ref<quests>?"}%s}
-- q.csv --
id,after
%s%d,%s
`, setting, &sheet, rows, last))
}

func TestALongCycleIsOneShortError(t *testing.T) {
	p, err := project.Load(questChain(t, 100_000, ", acyclic: after", "2"), project.Options{})
	if err != nil || len(p.Diagnostics) != 1 {
		t.Fatal(err, p)
	}
	if d := p.Diagnostics[0]; d.Cell() != "B3" || !strings.Contains(d.Message, "99,999 steps: 2 → 3 → ") || len(d.Message) > 500 {
		t.Error(&d)
	}
}

func BenchmarkAcyclic(b *testing.B) {
	for _, rows := range []int{100_000, 1_000_000} {
		for _, c := range [][2]string{{"plain", ""}, {"acyclic", ", acyclic: after"}} {
			b.Run(fmt.Sprint(rows, "/", c[0]), func(b *testing.B) {
				dir := questChain(b, rows, c[1], "")
				for b.Loop() {
					if p, err := project.Load(dir, project.Options{}); err != nil || p.Diagnostics != nil {
						b.Fatal(err, p)
					}
				}
			})
		}
	}
}
