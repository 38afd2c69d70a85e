package diff

import (
	"github.com/rulesheet/rulesheet/schema/odds"
)

// A moved figure gets the fewest digits, in this range, that show the move.
const (
	leastDigits = 4
	mostDigits  = 24
)

// Chances writes the two chances for reading, with enough digits to tell them
// apart. A side with no line is "none", and a chance with no exact figure "unknown".
func (m Move) Chances() (old, new string) {
	differ := m.Old != nil && m.New != nil && !sameChance(m.Old.Chance, m.New.Chance)
	return m.figures(differ, func(line *odds.Line, digits int) string {
		if line.Chance == nil {
			return "unknown"
		}
		return odds.PercentTo(*line.Chance, digits)
	})
}

// Means is Chances for the expected amounts, tries or pulls.
func (m Move) Means() (old, new string) {
	differ := m.Old != nil && m.New != nil && m.Old.Expected.Cmp(m.New.Expected) != 0
	return m.figures(differ, func(line *odds.Line, digits int) string { return odds.RoundedTo(line.Expected, digits) })
}

// MeanIsChance reports whether the means say no more than the chances, as when one at most is won.
func (m Move) MeanIsChance() bool {
	repeats := func(line *odds.Line) bool {
		return line == nil || line.Meaning == odds.OfPool && sameChance(line.Chance, &line.Expected)
	}
	return repeats(m.Old) && repeats(m.New)
}

func (m Move) figures(differ bool, write func(*odds.Line, int) string) (old, new string) {
	old, new = "none", "none"
	for digits := leastDigits; ; digits++ {
		if m.Old != nil {
			old = write(m.Old, digits)
		}
		if m.New != nil {
			new = write(m.New, digits)
		}
		if !differ || old != new || digits == mostDigits {
			return old, new
		}
	}
}
