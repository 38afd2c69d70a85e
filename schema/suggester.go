package schema

import "github.com/rulesheet/rulesheet/internal/base/words"

// suggester looks for near matches until it has done a fair share of work, so that a flood of faults stays quick.
type suggester struct{ compared int }

const maxCompared = 100_000

func (s *suggester) affords(candidates int) bool {
	if s.compared > maxCompared {
		return false
	}
	s.compared += candidates
	return true
}

func (s *suggester) didYouMean(word string, candidates []string) string {
	if !s.affords(len(candidates)) {
		return ""
	}
	return words.DidYouMean(word, candidates)
}
