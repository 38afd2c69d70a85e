package codegen_test

// The conformance suite generates every project in every language, and builds one driver for each language.
// A driver reads commands from its input, one on a line, and prints one line for each:
//
//	load P PATH    Loads the file with the code of project number P. It prints "ok DIGEST", "damaged CAUSE" or
//	               "mismatch CAUSE". PATH is absolute, or else is "pP/tables.bytes", the project's own data.
//	N ARGUMENT…    Makes call number N of that project. After a load that failed, it prints "-".
//
// Arguments and results are written alike, with no spaces in them:
//
//	null  true  false
//	-12            an int of any size, or a duration in nanoseconds
//	3ff8000000000000   a float, as its bits in 16 hex digits
//	1/8            a decimal or a chance, in lowest terms; always with the slash
//	-1:500         a date or a time: Unix seconds, and nanoseconds to add
//	"a%20b"        a string, or an enum's name. Each byte of its UTF-8 is %XX unless it is an ASCII letter or digit.
//	[A,B]          a list or flags
//	[K=V,K=V]      a map
//	{A,B,F}        a row or a struct: its fields, and then what each of its followers gives
//	0{A,B}         a union: the position in Union.Structs, and the struct
//
// A row that a lookup finds is written as its position in the table, or null; several are a list of those.
// The calls are in conformance_calls_test.go. To add a language, write a file like conformance_go_test.go.

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
)

var (
	conformanceSeed = flag.Uint64("conformance.seed", 1, "the seed of the random projects and changes")
	conformanceOnly = flag.String("conformance.only", "", "a regular expression for the projects to try, such as sample|random")
	conformanceFull = flag.Bool("conformance.full", false, "make all the draws in tables that have very many pools too")
	conformanceKeep = flag.String("conformance.keep", "", "a folder in which to leave each language's code, driver and commands")
)

// languages starts with Go, whose answers are the reference where the suite has none of its own.
var languages = []language{
	goLanguage,
	luaLanguage,
	typeScriptLanguage,
	csharpLanguage,
}

type language struct {
	name string
	// generate returns a project's folder.
	generate func(*testing.T, *subject) []codegen.File
	// build compiles a driver, given the folder that holds each subject's files in p0, p1 and so on.
	// It returns the command that runs it, or one for each version of the language. They run in that folder.
	build func(t *testing.T, dir string, subjects []*subject) []*exec.Cmd
}

// subject is one project of the suite.
type subject struct {
	name   string
	number int
	build  *schema.Build
	*ir.Program
	calls []call
	// files is set while a language builds its driver.
	files []codegen.File
	steps []step
}

func (s *subject) folder() string { return fmt.Sprint("p", s.number) }

// step is a command and its answer.
type step struct {
	command, about string
	// want is empty if the answer is to be Go's. For a load that fails it is a regular expression.
	want string
	// tampered allows a refusal where Go loads, since a language may verify more.
	tampered bool
	// onlyGo and notGo are for format 1, which only Go reads.
	onlyGo, notGo bool
}

func TestConformance(t *testing.T) {
	only := regexp.MustCompile(*conformanceOnly)
	subjects := lists.Filter(conformanceSubjects(t), func(s *subject) bool { return only.MatchString(s.name) })
	for i, s := range subjects {
		s.number = i
	}
	var reference map[*step]string
	var once sync.Once
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			once.Do(func() { reference = goLanguage.run(t, subjects)[0] })
			switch {
			case reference == nil:
				t.Skip("Go gave no answers to compare with")
			case l.name == goLanguage.name:
				judge(t, subjects, reference, reference)
			default:
				for _, answers := range l.run(t, subjects) {
					judge(t, subjects, answers, reference)
				}
			}
		})
	}
	t.Run("the public cases are there", func(t *testing.T) { testenv.Cases(t) })
}

// run returns the answers of each of the language's drivers.
func (l language) run(t *testing.T, subjects []*subject) (answers []map[*step]string) {
	dir := t.TempDir()
	if *conformanceKeep != "" {
		dir = filepath.Join(*conformanceKeep, l.name)
	}
	var script strings.Builder
	var asked []*step
	for _, s := range subjects {
		s.files = l.generate(t, s)
		writeFiles(t, filepath.Join(dir, s.folder()), s.files)
		for i := range s.steps {
			if step, isGo := &s.steps[i], l.name == "go"; isGo && !step.notGo || !isGo && !step.onlyGo {
				asked = append(asked, step)
				script.WriteString(s.spell(step.command) + "\n")
			}
		}
	}
	testenv.Write(t, filepath.Join(dir, "commands"), script.String())
	for _, driver := range l.build(t, dir, subjects) {
		var complaints bytes.Buffer
		driver.Dir, driver.Stdin, driver.Stderr = dir, strings.NewReader(script.String()), &complaints
		out, err := driver.Output()
		lines := strings.Split(strings.ReplaceAll(string(out), "\r\n", "\n"), "\n")
		if err != nil || len(lines) != len(asked)+1 {
			at := asked[min(len(lines), len(asked))-1]
			t.Fatalf("%s gave %d answers of %d, and may have stopped at %s (%.200s): %v\n%s",
				driver.Path, len(lines)-1, len(asked), at.about, at.command, err, &complaints)
		}
		given := map[*step]string{}
		for i, step := range asked {
			given[step] = lines[i]
		}
		answers = append(answers, given)
	}
	return answers
}

// spell gives a load the subject's number, and its own data if it names no file.
func (s *subject) spell(command string) string {
	switch path, isLoad := strings.CutPrefix(command, "load "); {
	case !isLoad:
		return command
	case path == "":
		return fmt.Sprintf("load %d %s/tables.bytes", s.number, s.folder())
	default:
		return fmt.Sprintf("load %d %s", s.number, path)
	}
}

func judge(t *testing.T, subjects []*subject, answers, reference map[*step]string) {
	const mostReports = 5
	for _, s := range subjects {
		faults := 0
		for i := 0; i < len(s.steps) && faults < mostReports; i++ {
			step := &s.steps[i]
			got, asked := answers[step]
			if want, right := step.accepts(got, reference[step]); asked && !right {
				faults++
				t.Errorf("%s (%s), %s: %.200s\n%s", s.name, s.folder(), step.about, step.command, difference(got, want))
			}
		}
	}
}

func isRefusal(answer string) bool {
	return strings.HasPrefix(answer, "damaged ") || strings.HasPrefix(answer, "mismatch ") || answer == "-"
}

func (s *step) accepts(got, ofGo string) (want string, right bool) {
	switch {
	case s.tampered:
		return ofGo, isRefusal(got) || got == ofGo
	case s.want == "":
		return ofGo, got == ofGo && !isRefusal(got)
	case strings.HasPrefix(s.want, "^"):
		return s.want, regexp.MustCompile(s.want).MatchString(got)
	}
	return s.want, got == s.want
}

// difference shows two answers from a little before where they part.
func difference(got, want string) string {
	at := 0
	for at < len(got) && at < len(want) && got[at] == want[at] {
		at++
	}
	from := max(at-80, 0)
	return fmt.Sprintf("from byte %d\ngot  %.240s\nwant %.240s", from, got[from:], want[from:])
}

func TestATargetsSecretsAreInNoFileOfAnother(t *testing.T) {
	archive := testenv.Read(t, "testdata/targets.txtar")
	changed := strings.NewReplacer("7654321", "1", "secret", "hidden").Replace(archive)
	for _, l := range languages {
		output := func(archive, target string) (all string) {
			for _, file := range l.generate(t, newSubject(t, target, forTarget(load(t, testenv.Folder(t, archive), ""), target))) {
				all += file.Name + string(file.Data)
			}
			return strings.ToLower(all)
		}
		client := output(archive, "client")
		if strings.Contains(client, "secret") || !strings.Contains(output(archive, "server"), "secret") {
			t.Errorf("%s: a secret is in the client's files, or not in the server's", l.name)
		}
		if client != output(changed, "client") {
			t.Errorf("%s: the client's files depend on the server's tables", l.name)
		}
	}
}
