package align

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Line is a row or a column: its index in each version, or None.
type Line [3]int

// IsTwin reports whether both sides added the line.
func (l Line) IsTwin() bool { return l[Base] == None && l[Ours] != None && l[Theirs] != None }

// IsRemoved reports whether a side removed the line.
func (l Line) IsRemoved() bool { return l[Base] != None && (l[Ours] == None || l[Theirs] == None) }

// lineSet is every line of any version. The base's come first, in its order.
type lineSet struct {
	lines []Line
	// of gives, for each version's line, its index in lines.
	of [3][]int
	// kept marks the lines that stay although a side removed them.
	kept map[int]bool
}

// newLineSet takes each side's pairing with the base, and that of the lines which both added.
func newLineSet(ours, theirs, twins pairing) *lineSet {
	s := &lineSet{kept: map[int]bool{}, lines: make([]Line, 0, len(ours.to))}
	for i := range ours.to {
		s.lines = append(s.lines, Line{i, ours.to[i], theirs.to[i]})
	}
	s.of = [3][]int{lists.UpTo(len(ours.to)), slices.Clone(ours.from), slices.Clone(theirs.from)}
	for _, i := range free(ours.from, 0, len(ours.from)) {
		s.of[Ours][i] = len(s.lines)
		if twins.to[i] != None {
			s.of[Theirs][twins.to[i]] = len(s.lines)
		}
		s.lines = append(s.lines, Line{None, i, twins.to[i]})
	}
	for _, i := range free(s.of[Theirs], 0, len(theirs.from)) {
		s.of[Theirs][i] = len(s.lines)
		s.lines = append(s.lines, Line{None, None, i})
	}
	return s
}

// stayed marks a side's lines that are in the base, and that it did not move.
func (s *lineSet) stayed(side Side) []bool {
	// Only the lines that all versions have take part, so that two sides which sorted alike moved the same lines.
	common := unpaired(len(s.of[side]))
	for i, id := range s.of[side] {
		if !slices.Contains(s.lines[id][:], None) {
			common[i] = id
		}
	}
	stayed := rising(common)
	next := len(s.of[Base])
	for i, id := range slices.Backward(s.of[side]) {
		if stayed[i] {
			next = id
		} else if s.lines[id].IsRemoved() && id < next {
			common[i] = id
		}
	}
	last := None
	for i, id := range common {
		stayed[i] = stayed[i] || id > last && s.lines[id].IsRemoved()
		if stayed[i] {
			last = id
		}
	}
	return stayed
}

// order returns the merged lines, or false if the sides' moves contradict each other. A line that a side added or
// moved goes where the line before it was in the base; but one that continues that line goes wherever it goes.
func (s *lineSet) order(continues func(side Side, index int) bool) ([]Line, bool) {
	// after holds the lines placed after each place in the base, and behind those placed behind each line.
	after, behind := map[int][]int{}, map[int][]int{}
	placed := map[int]int{}
	for _, side := range []Side{Ours, Theirs} {
		place, stayed := None, s.stayed(side)
		for i, id := range s.of[side] {
			earlier, again := placed[id]
			switch {
			case stayed[i]:
				place = id
				continue
			case again && id < len(s.of[Base]) && !s.samePlace(earlier, place):
				return nil, false
			case again:
				continue
			case i > 0 && continues(side, i):
				behind[s.of[side][i-1]] = append(behind[s.of[side][i-1]], id)
			default:
				after[place] = append(after[place], id)
			}
			placed[id] = place
		}
	}
	merged, reached := make([]Line, 0, len(s.lines)), 0
	var emit func(id int)
	emit = func(id int) {
		reached++
		if !s.lines[id].IsRemoved() || s.kept[id] {
			merged = append(merged, s.lines[id])
		}
		for _, next := range behind[id] {
			emit(next)
		}
	}
	for place := None; place < len(s.of[Base]); place++ {
		if _, moved := placed[place]; !moved && place != None {
			emit(place)
		}
		for _, id := range after[place] {
			emit(id)
		}
	}
	return merged, reached == len(s.lines) && s.keepsAgreedOrder(merged)
}

// samePlace reports whether only removed lines lie between two places of the base.
func (s *lineSet) samePlace(a, b int) bool {
	return !slices.ContainsFunc(s.lines[min(a, b)+1:max(a, b)+1], func(l Line) bool { return !l.IsRemoved() })
}

// keepsAgreedOrder reports whether no two neighbours are in an order that neither side has.
func (s *lineSet) keepsAgreedOrder(merged []Line) bool {
	previous := Line{None, None, None}
	for _, line := range merged {
		if slices.Contains(line[:], None) {
			continue
		}
		if line[Ours] < previous[Ours] && line[Theirs] < previous[Theirs] {
			return false
		}
		previous = line
	}
	return true
}

// Order merges three lists whose members are named by numbers, in which equal numbers are the same member.
// It reports false if the sides' moves contradict each other.
func Order(lists [3][]uint64) (*Axis, bool) {
	pairs := func(a, b []uint64) pairing {
		p := newPairing(len(a), len(b))
		p.pairRepeats(p.rest(), a, b)
		return p
	}
	ours, theirs := pairs(lists[Base], lists[Ours]), pairs(lists[Base], lists[Theirs])
	twins := newPairing(len(lists[Ours]), len(lists[Theirs]))
	twins.pairRepeats(gap{ours.rest().b, theirs.rest().b}, lists[Ours], lists[Theirs])
	set := newLineSet(ours, theirs, twins)
	lines, ok := set.order(func(Side, int) bool { return false })
	return newAxis(lines, set), ok
}
