package check

import "github.com/rulesheet/rulesheet/internal/base/message"

const (
	// maxSuggestions is how many of a column's dangling refs or paths get a search for a near match, which reads the whole target.
	maxSuggestions = 20
	// maxCompared bounds the names that one suggester compares.
	maxCompared = 2_000_000
)

// suggester offers the nearest name, until there have been so many faults that searching is too slow.
type suggester struct{ compared int }

func (s *suggester) didYouMean(word string, candidates func() []string) message.Text {
	if s.compared > maxCompared {
		return message.Text{}
	}
	names := candidates()
	s.compared += len(names)
	return message.DidYouMean(word, names)
}
