package main

import (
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
			Run string
			Env map[string]string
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

// job is a CI job in a shallow clone whose one commit breaks a ref, in a folder with an awkward name.
type job struct {
	dir, temp, base string
}

const jobProject = "my $game; x"

func newJob(t *testing.T) *job {
	testenv.Program(t, "git")
	j := &job{temp: t.TempDir()}
	j.dir = testenv.Folder(t, `
-- origin/my $game; x/rulesheet.yaml --
version: 1
tables:
  items: {source: items.csv, key: id, columns: {id: int, next: ref<items>}}
-- origin/my $game; x/items.csv --
id,next
1,1
`)
	base, err := j.shell(t, `cd origin; git init -q; git add .; git commit -qm one; git rev-parse HEAD
		printf 'id,next\n1,2\n' > my*/*.csv; git commit -qam two; git clone -q --no-local --depth 1 . ../clone`)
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

func TestTheGitHubAction(t *testing.T) {
	a, j := readYAML[action](t, "action.yml"), newJob(t)
	// The event's base is stale, so only the merge commit's parent gives the right comparison.
	const stale = "0123456789012345678901234567890123456789"
	given := map[string]string{"project": jobProject, "base": stale, "sarif": "out.sarif", "sha": stale}
	head, _ := j.shell(t, "git rev-parse HEAD")
	var log string
	var err error
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("an expression becomes shell code in\n%s", step.Run)
		}
		if step.Env == nil {
			continue // these install rulesheet, which the test has on its PATH
		}
		env := []string{"RUNNER_TEMP=" + j.temp, "GITHUB_STEP_SUMMARY=summary.md", "GITHUB_OUTPUT=outputs"}
		env = append(env, "GITHUB_REF=refs/pull/1/merge", "GITHUB_SHA="+strings.TrimSpace(head))
		for name, expression := range step.Env {
			input := regexp.MustCompile(`\.([\w-]+) `).FindStringSubmatch(expression)[1]
			value, ok := given[input]
			if !ok {
				value = a.Inputs[input].Default
			}
			env = append(env, name+"="+value)
		}
		if err != nil {
			t.Fatalf("an early step failed: %v\n%s", err, log)
		}
		log, err = j.shell(t, step.Run, env...)
	}
	if err == nil || !strings.Contains(log, "::error file="+jobProject+"/items.csv,line=2,") {
		t.Errorf("the last step gave %v and\n%s", err, log)
	}
	j.wantFiles(t, map[string]string{"summary.md": "| `next` | `1` | `2` |", "outputs": "file=", "out.sarif": `"ruleId": "ref"`})
}

func TestTheGitLabJob(t *testing.T) {
	jobs, j := readYAML[map[string]struct{ Script []string }](t, ".gitlab/rulesheet.gitlab-ci.yml"), newJob(t)
	log, err := j.shell(t, "git fetch -q --unshallow\n"+strings.Join(jobs["rulesheet"].Script, "\n"),
		"RULESHEET_PROJECT="+jobProject, "RULESHEET_STRICT=false", "CI_MERGE_REQUEST_DIFF_BASE_SHA="+j.base)
	if err == nil || !strings.Contains(log, "error[ref]") {
		t.Errorf("the job gave %v and\n%s", err, log)
	}
	j.wantFiles(t, map[string]string{
		"rulesheet-diff.md": "1 row changed", "rulesheet-junit.xml": `failures="1"`, "rulesheet-quality.json": `"check_name": "ref"`,
	})
}

func (j *job) wantFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, want := range files {
		if got := testenv.Read(t, filepath.Join(j.dir, name)); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, got)
		}
	}
}
