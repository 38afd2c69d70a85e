package codegen_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

var evolutionSeed = flag.Uint64("evolution.seed", 1, "the seed of TestSchemasEvolve")

// evolutionMain prints a line for each snapshot: the rows that a program loads from it, or why it does not.
const evolutionMain = `
func try[T any](path string, load func(io.Reader) (*T, error), rows func(*T) []any) {
	file, _ := os.Open(path)
	defer file.Close()
	switch tables, err := load(file); {
	case errors.Is(err, table.ErrMismatch):
		fmt.Println("mismatch:", err)
	case err != nil:
		fmt.Println(err)
	default:
		_ = json.NewEncoder(os.Stdout).Encode(rows(tables))
	}
}
`

// revision is one changed project, for the program that was generated before the change.
type revision struct {
	old, new string
	fits     bool
	printed  string
}

// Programs are generated from random projects, and each is given the snapshots of random changes to its own.
func TestSchemasEvolve(t *testing.T) {
	const programs, changes = 8, 50
	r, dir := rand.New(rand.NewPCG(*evolutionSeed, 0)), t.TempDir()
	var revisions []revision
	imports, calls := `"encoding/json"; "errors"; "fmt"; "io"; "os"; "slices"; "game/table"`, ""
	for i := range programs {
		name, d := fmt.Sprint("p", i), newDesign(r, min(1+i, 2))
		old := filepath.Join(dir, name)
		(&evolution{program: d, data: d, r: r}).write(t, old)
		// The programs share one copy of the library, to compile quickly.
		for _, file := range generate(t, load(t, old, ""), codegen.GoOptions{Package: name, Standalone: "game"}) {
			if !strings.HasPrefix(file.Name, codegen.LibraryFolder+"/") {
				file.Name = name + "/" + file.Name
			}
			writeFiles(t, dir, []codegen.File{file})
		}
		for j := range changes {
			revisions = append(revisions, newRevision(t, r, d, old, filepath.Join(old, fmt.Sprint(j))))
		}
		rows := lists.Map(d.Tables, func(s *sheet) string { return "slices.Collect(t." + strings.ToUpper(s.Name) + ".All())" })
		imports += fmt.Sprintf(`; "game/%s"`, name)
		calls += fmt.Sprintf(`for i := range %d { try(fmt.Sprint("%s/", i, "/data"), %[2]s.Load, `+
			"func(t *%[2]s.Tables) []any { return []any{%s} }) }\n", changes, name, strings.Join(rows, ", "))
	}
	testenv.Write(t, filepath.Join(dir, "go.mod"), "module game\ngo 1.23\n")
	testenv.Write(t, filepath.Join(dir, "main.go"), "package main\nimport ("+imports+")\nfunc main() {\n"+calls+"}\n"+evolutionMain)
	lines := strings.Split(goCommand(t, dir, "run", "."), "\n")
	for i, v := range revisions {
		v.judge(t, lines[i])
	}
	fitting := len(lists.Filter(revisions, func(v revision) bool { return v.fits }))
	if fitting < len(revisions)/4 || fitting > len(revisions)*3/4 {
		t.Errorf("%d of %d changes fit, which tests one side too little", fitting, len(revisions))
	}
}

func newRevision(t *testing.T, r *rand.Rand, program *design, old, new string) revision {
	e := &evolution{program: program, data: &design{}, r: r}
	text, _ := json.Marshal(program)
	testenv.Check(t, json.Unmarshal(text, e.data))
	e.data.Format = min(1+r.IntN(10), 2)
	for range r.IntN(3 * program.Format) {
		e.data.change(r)
	}
	printed := e.write(t, new)
	testenv.Write(t, filepath.Join(new, "data"), string(snapshot(t, load(t, new, ""))))
	return revision{old, new, e.fits(), printed}
}

func (v revision) judge(t *testing.T, got string) {
	result, err := diff.Run(diff.Request{Old: v.old, New: v.new, Breaking: true})
	testenv.Check(t, err)
	warned := slices.ContainsFunc(result.Changes[0].Breaks, func(b diff.Break) bool { return b.Code == diff.Schema })
	refused := strings.HasPrefix(got, "mismatch:")
	if warned != refused || refused == v.fits || !refused && got != v.printed {
		t.Fatalf("should fit: %t; diff says %v; the program printed\n%s\nand not\n%s\nThe program:\n%s\nThe data:\n%s",
			v.fits, result.Changes[0].Breaks, got, v.printed,
			testenv.Read(t, v.old+"/rulesheet.yaml"), testenv.Read(t, v.new+"/rulesheet.yaml"))
	}
}
