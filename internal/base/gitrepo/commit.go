package gitrepo

import (
	"errors"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

var shallowAdvice = message.New(
	"This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0` in GitHub Actions or `GIT_DEPTH: 0` in GitLab")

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
	if isShallow(root) {
		advice = shallowAdvice
	} else if remote := "origin/" + revision; slices.Contains(refs, remote) {
		advice = message.New("Try {revision:quoted}", remote)
	}
	return "", message.Error("{revision:quoted} is neither a project nor a revision that git knows. {advice}", revision, advice)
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
	advice := message.New("Name the two revisions apart, without the dots")
	if isShallow(root) {
		advice = shallowAdvice
	}
	return "", message.Error("{one:quoted} and {other:quoted} share no commit here. {advice}", one, other, advice)
}

func isShallow(root string) bool {
	answer, _ := gitLine(root, "rev-parse", "--is-shallow-repository")
	return answer == "true"
}
