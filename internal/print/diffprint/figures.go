package diffprint

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/print/oddsprint"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// A moved figure gets the fewest digits, in this range, that show the move.
const (
	leastDigits = 4
	mostDigits  = 24
)

// Figures is one figure of a move, written for reading.
type Figures struct {
	// Texts holds the old and the new, with enough digits to tell them apart.
	Texts [2]string
	Same  bool
}

// Chances writes a move's two chances. A mean worth has none.
func Chances(m diff.Move) Figures {
	if m.Line().Worth {
		return Figures{Same: true}
	}
	return writeFigures(m, func(line *odds.Line) *exact.Rat { return line.Chance }, odds.PercentTo)
}

// Means writes a move's expected amounts, tries or pulls. They are not wanted if they say no more than the chances.
func Means(m diff.Move) (means Figures, wanted bool) {
	repeats := func(line *odds.Line) bool { return line == nil || !line.Worth && oddsprint.MeanIsChance(line) }
	if repeats(m.Old) && repeats(m.New) {
		return means, false
	}
	return writeFigures(m, func(line *odds.Line) *exact.Rat { return &line.Expected }, odds.RoundedTo), true
}

func writeFigures(m diff.Move, figure func(*odds.Line) *exact.Rat, write func(exact.Rat, int) string) (f Figures) {
	digits := leastDigits
	if m.Old != nil && m.New != nil {
		old, new := figure(m.Old), figure(m.New)
		f.Same = old == nil && new == nil
		if old != nil && new != nil {
			for old.Cmp(*new) != 0 && digits < mostDigits && write(*old, digits) == write(*new, digits) {
				digits++
			}
			f.Same = write(*old, digits) == write(*new, digits)
		}
	}
	for i, line := range []*odds.Line{m.Old, m.New} {
		switch {
		case line == nil:
			f.Texts[i] = message.String("none")
		case figure(line) == nil:
			f.Texts[i] = message.String("unknown")
		default:
			f.Texts[i] = write(*figure(line), digits)
		}
	}
	return f
}

func (f Figures) String() string {
	if f.Same {
		return message.String("still {figure}", f.Texts[1])
	}
	return message.String("{old} to {new}", f.Texts[0], f.Texts[1])
}
