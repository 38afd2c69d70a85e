// Package gitrepo reads a git repository. Only Configure and Clean change anything.
package gitrepo

import (
	"bytes"
	"errors"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
)

// Root returns the top of the working tree that holds an absolute folder.
// Outside any, it returns the current folder if that holds dir, else dir.
func Root(dir string) (root string, inRepository bool) {
	for root = dir; ; root = filepath.Dir(root) {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err == nil {
			return root, true
		}
		if root == filepath.Dir(root) {
			break
		}
	}
	if here, err := os.Getwd(); err == nil && Within(realpath.Of(here), dir) {
		return realpath.Of(here), false
	}
	return dir, false
}

// Within reports whether an absolute path is the folder, or is somewhere under it.
func Within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}

// FilesNamed lists the files of that name under a working tree's root, save those that git ignores.
func FilesNamed(root, name string) ([]string, error) {
	out, err := git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ":(glob)**/"+name)
	var files []string
	for file := range records(out) {
		files = append(files, filepath.Join(root, filepath.FromSlash(file)))
	}
	return files, err
}

// EverHeld reports whether some commit up to HEAD has a file at the absolute path.
func EverHeld(path string) bool {
	root, ok := Root(filepath.Dir(path))
	relative, err := filepath.Rel(root, path)
	if !ok || err != nil {
		return false
	}
	out, err := git(root, "rev-list", "-1", "HEAD", "--", ":(literal)"+filepath.ToSlash(relative))
	return err == nil && len(out) > 0
}

// Configure sets one of a repository's own settings.
func Configure(root, name, value string) error {
	_, err := git(root, "config", "--local", "--replace-all", name, value)
	return err
}

// gitError is what git itself printed. It is empty where git only answers "no".
type gitError string

func (e gitError) Error() string { return "git: " + string(e) }

func command(root string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = root
	// In a hook these name the hook's repository, perhaps by a relative path.
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); name != "GIT_DIR" && name != "GIT_WORK_TREE" && name != "GIT_INDEX_FILE" {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	return cmd
}

func git(root string, args ...string) ([]byte, error) { return pipe(root, nil, args...) }

func pipe(root string, input []byte, args ...string) ([]byte, error) {
	cmd := command(root, args...)
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.Output()
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case exited:
		return nil, gitError(bytes.TrimSpace(exit.Stderr))
	case errors.Is(err, exec.ErrNotFound):
		return nil, message.Error("git is not on PATH; install it, or compare two folders instead")
	case err != nil:
		return nil, message.Error("cannot run git: {cause}", err)
	}
	return out, nil
}

func gitLine(root string, args ...string) (string, error) {
	out, err := git(root, args...)
	return strings.TrimSpace(string(out)), err
}

// records splits what git prints under -z.
func records(out []byte) iter.Seq[string] {
	return strings.FieldsFuncSeq(string(out), func(r rune) bool { return r == 0 })
}

// Commit returns the id of the commit that a revision names.
func Commit(root, revision string) (string, error) {
	id, err := gitLine(root, "rev-parse", "--quiet", "--verify", "--end-of-options", revision)
	if err == nil {
		id, err = gitLine(root, "rev-parse", "--quiet", "--verify", "--end-of-options", id+"^{commit}")
	}
	if !errors.Is(err, gitError("")) {
		return id, err
	}
	names, _ := gitLine(root, "for-each-ref", "--format=%(refname:short)")
	refs := append(strings.Fields(names), "HEAD")
	advice := message.Join(message.DidYouMean(revision, refs),
		message.New("Check its spelling, or run `git fetch` if it is a remote branch"))
	if remote := "origin/" + revision; slices.Contains(refs, remote) {
		advice = message.New("Try {revision:quoted}", remote)
	}
	return "", message.Error("{revision:quoted} is neither a project nor a revision that git knows. {advice}",
		revision, unlessShallow(root, advice))
}

// MergeBase returns the commit where two revisions parted.
func MergeBase(root, one, other string) (string, error) {
	a, err := Commit(root, one)
	if err != nil {
		return "", err
	}
	b, err := Commit(root, other)
	if err != nil {
		return "", err
	}
	id, err := gitLine(root, "merge-base", a, b)
	if !errors.Is(err, gitError("")) {
		return id, err
	}
	advice := unlessShallow(root, message.New("Name the two revisions apart, without the dots"))
	return "", message.Error("{one:quoted} and {other:quoted} share no commit here. {advice}", one, other, advice)
}

// unlessShallow returns the usual advice, unless the clone lacks history, which is then the likelier cause.
func unlessShallow(root string, usual message.Text) message.Text {
	if answer, _ := gitLine(root, "rev-parse", "--is-shallow-repository"); answer != "true" {
		return usual
	}
	return message.New(
		"This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0` in GitHub Actions or `GIT_DEPTH: 0` in GitLab")
}
