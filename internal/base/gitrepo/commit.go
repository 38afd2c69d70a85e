package gitrepo

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/words"
)

const deepen = "This clone is shallow: run `git fetch --unshallow`, or check out with " +
	"`fetch-depth: 0` in GitHub Actions or `GIT_DEPTH: 0` in GitLab"

// Commit returns the id of the commit that a revision names.
func Commit(root, revision string) (string, error) {
	id, err := gitLine(root, "rev-parse", "--quiet", "--verify", "--end-of-options", revision)
	if err == nil {
		id, err = gitLine(root, "rev-parse", "--quiet", "--verify", "--end-of-options", id+"^{commit}")
	}
	if !errors.Is(err, refusal("")) {
		return id, err
	}
	advice := "Check its spelling, or run `git fetch` if it is a remote branch"
	refs, _ := gitLine(root, "for-each-ref", "--format=%(refname:short)")
	if isShallow(root) {
		advice = deepen
	} else if remote := "origin/" + revision; strings.Contains("\n"+refs+"\n", "\n"+remote+"\n") {
		advice = "Try " + words.Quote(remote)
	} else {
		advice = words.DidYouMean(revision, append(strings.Fields(refs), "HEAD")) + advice
	}
	return "", fmt.Errorf("%s is neither a project nor a revision that git knows. %s", words.Quote(revision), advice)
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
	if !errors.Is(err, refusal("")) {
		return id, err
	}
	advice := "Name the two revisions apart, without the dots"
	if isShallow(root) {
		advice = deepen
	}
	return "", fmt.Errorf("%s and %s share no commit here. %s", words.Quote(one), words.Quote(other), advice)
}

func isShallow(root string) bool {
	answer, _ := gitLine(root, "rev-parse", "--is-shallow-repository")
	return answer == "true"
}
