package main

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Name, Run string
			Env       map[string]string
		}
	}
}

func readYAML[T any](t *testing.T, name string) (document T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(testenv.Read(t, filepath.Join(testenv.Root(t), name))), &document); err != nil {
		t.Fatal(err)
	}
	return document
}

// job is a CI job in a shallow clone whose one commit replaces a table's row, in a folder with an awkward name.
type job struct {
	dir, temp, base string
}

const jobProject = "my $game; x"

func newJob(t *testing.T, row string) *job {
	testenv.Program(t, "git")
	j := &job{temp: t.TempDir()}
	j.dir = testenv.Folder(t, `
-- origin/my $game; x/rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, key: id, permanent: true, columns: {id: int, next: ref<items>}}
-- origin/my $game; x/items.csv --
id,next
1,1
`)
	base, err := j.shell(t, `cd origin; git init -q; git add .; git commit -qm one; git rev-parse HEAD
		printf 'id,next\n%s\n' $ROW > my*/*.csv; git commit -qam two; git clone -q --no-local --depth 1 . ../clone`, "ROW="+row)
	if err != nil {
		t.Fatal(base, err)
	}
	j.dir, j.base = filepath.Join(j.dir, "clone"), strings.TrimSpace(base)
	return j
}

func (j *job) shell(t *testing.T, script string, env ...string) (string, error) {
	cmd := exec.Command(testenv.Program(t, "bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = j.dir, slices.Concat(os.Environ(), gitEnvironment, env)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// runAction runs the action's steps until one fails, and returns that one's name and log.
func (j *job) runAction(t *testing.T, given map[string]string) (failed, log string) {
	a := readYAML[action](t, "action.yml")
	head, _ := j.shell(t, ": > outputs; git rev-parse HEAD")
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("an expression becomes shell code in\n%s", step.Run)
		}
		if step.Env == nil {
			continue // these install rulesheet, which the test has on its PATH
		}
		values := maps.Clone(given)
		for line := range strings.Lines(testenv.Read(t, filepath.Join(j.dir, "outputs"))) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			values[name] = value
		}
		env := []string{"RUNNER_TEMP=" + j.temp, "GITHUB_STEP_SUMMARY=summary.md", "GITHUB_OUTPUT=outputs"}
		env = append(env, "GITHUB_REF=refs/pull/1/merge", "GITHUB_SHA="+strings.TrimSpace(head))
		for name, expression := range step.Env {
			input := regexp.MustCompile(`\.([\w-]+) `).FindStringSubmatch(expression)[1]
			env = append(env, name+"="+cmp.Or(values[input], a.Inputs[input].Default))
		}
		if log, err := j.shell(t, step.Run, env...); err != nil {
			return step.Name, log
		}
	}
	return "", ""
}

func (j *job) runGitLab(t *testing.T, breaking string) (string, error) {
	jobs := readYAML[map[string]struct{ Script []string }](t, ".gitlab/rulesheet.gitlab-ci.yml")
	return j.shell(t, "git fetch -q --depth 9\n"+strings.Join(jobs["rulesheet"].Script, "\n"), "RULESHEET_PROJECT="+jobProject,
		"RULESHEET_STRICT=false", "RULESHEET_BREAKING="+breaking, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+j.base)
}

// noCommit names none that a job's repository has.
const noCommit = "0123456789012345678901234567890123456789"

func TestTheGitHubAction(t *testing.T) {
	j := newJob(t, "1,2")
	// The event's base is stale, so only the merge commit's parent gives the right comparison.
	failed, log := j.runAction(t, map[string]string{"project": jobProject, "base": noCommit, "sarif": "out.sarif", "sha": noCommit})
	if failed != "Check the sheets" || !strings.Contains(log, "::error file="+jobProject+"/items.csv,line=2,") {
		t.Errorf("the step %q failed with\n%s", failed, log)
	}
	j.wantFiles(t, map[string]string{"summary.md": "| `next` | `1` | `2` |", "outputs": "file=", "out.sarif": `"ruleId": "ref"`})

	// An error that the action's own baseline excuses is not a breaking change.
	if log, err := j.shell(t, "rulesheet check -p my* --write-baseline known.json"); err != nil {
		t.Fatal(log, err)
	}
	given := map[string]string{"project": jobProject, "base": j.base, "baseline": "known.json", "breaking": "true"}
	if failed, log := j.runAction(t, given); failed != "" {
		t.Errorf("the step %q failed with\n%s", failed, log)
	}
}

func TestTheGitLabJob(t *testing.T) {
	j := newJob(t, "1,2")
	if log, err := j.runGitLab(t, "false"); err == nil || !strings.Contains(log, "error[ref]") {
		t.Errorf("the job gave %v and\n%s", err, log)
	}
	j.wantFiles(t, map[string]string{
		"rulesheet-diff.md": "1 row changed", "rulesheet-junit.xml": `failures="1"`, "rulesheet-quality.json": `"check_name": "ref"`,
	})
}

func TestJobsBlockBreakingChanges(t *testing.T) {
	j := newJob(t, "2,2")
	for _, test := range []struct{ base, breaking, failed string }{
		{j.base, "false", ""},
		{j.base, "true", "Block breaking changes"},
		{j.base, "yes", "Compare with the base"},
		{noCommit, "false", ""},
		{noCommit, "true", "Block breaking changes"},
	} {
		given := map[string]string{"project": jobProject, "base": test.base, "breaking": test.breaking}
		if failed, log := j.runAction(t, given); failed != test.failed {
			t.Errorf("%v: the step %q failed with\n%s", test, failed, log)
		}
	}
	for _, breaking := range []string{"false", "true"} {
		if log, err := j.runGitLab(t, breaking); (err != nil) != (breaking == "true") {
			t.Errorf("with breaking %s the job gave %v and\n%s", breaking, err, log)
		}
	}
	j.wantFiles(t, map[string]string{"summary.md": "- key-removed: `Key 1 is gone", "rulesheet-diff.md": "**1 breaking change.**"})
}

func (j *job) wantFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, want := range files {
		if got := testenv.Read(t, filepath.Join(j.dir, name)); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, got)
		}
	}
}

// pre-commit runs the hook only for a commit that has a file which its pattern matches.
func TestHookSeesEveryKindOfInput(t *testing.T) {
	hooks := readYAML[[]struct{ Files string }](t, ".pre-commit-hooks.yaml")
	pattern := regexp.MustCompile(hooks[0].Files)
	for _, file := range []string{"items.csv", "Design.XLSX", "rulesheet.yaml", "baseline.json", "texts/de.po"} {
		if !pattern.MatchString(file) {
			t.Errorf("a commit of only %s is not checked", file)
		}
	}
}
