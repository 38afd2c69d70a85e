package align

// Axis is the rows, or the columns, of a merged sheet.
type Axis struct {
	// Lines ends with the last that holds anything. The blank ones beyond keep their numbers in every version.
	Lines []Line
	// Dropped lists the lines that a side removed.
	Dropped []Line
	to      [3][]int
	// inOrder and unchanged say that a version's lines keep their order, and their numbers.
	inOrder, unchanged [3]bool
}

func newAxis(lines []Line, set *lineSet) *Axis {
	a := &Axis{Lines: lines}
	for id, line := range set.lines {
		if line.IsRemoved() && !set.kept[id] {
			a.Dropped = append(a.Dropped, line)
		}
	}
	for side := range a.to {
		a.to[side] = unpaired(len(set.of[side]))
		a.inOrder[side], a.unchanged[side] = true, len(lines) == len(a.to[side])
		last := None
		for i, line := range lines {
			a.unchanged[side] = a.unchanged[side] && line[side] == i
			if line[side] != None {
				a.to[side][line[side]] = i
				a.inOrder[side] = a.inOrder[side] && line[side] > last
				last = line[side]
			}
		}
	}
	return a
}

// Unchanged reports whether the merged lines are just a version's.
func (a *Axis) Unchanged(side Side) bool { return a.unchanged[side] }

// At returns a merged line, which may be one of the blank ones beyond Lines.
func (a *Axis) At(index int) Line {
	if index < len(a.Lines) {
		return a.Lines[index]
	}
	line := Line{index, index, index}
	for side := range line {
		if index < len(a.to[side]) {
			line[side] = None
		}
	}
	return line
}

// To returns where a version's line is in the merged sheet, or None.
func (a *Axis) To(side Side, index int) int {
	if index < len(a.to[side]) {
		return a.to[side][index]
	}
	return index
}

// place returns where a line is in the merged sheet, or None.
func (a *Axis) place(line Line) int { return a.To(line.Holder(), line[line.Holder()]) }

// Near is To, save that a dropped line gives way to the next.
func (a *Axis) Near(side Side, index int) int {
	for ; index < len(a.to[side]); index++ {
		if a.to[side][index] != None {
			return a.to[side][index]
		}
	}
	return max(index, len(a.Lines))
}

// Span is where a run of a version's lines is in the merged sheet.
type Span struct {
	// First and Last are None if all the lines were dropped.
	First, Last int
	// Reshaped says that lines came, went or changed places within it.
	Reshaped bool
	// Torn says that others of the version's lines now lie within it.
	Torn bool
}

// Span maps a run of lines as a spreadsheet does a range: it grows and shrinks with the lines inside it.
func (a *Axis) Span(side Side, first, last int) Span {
	to := a.to[side]
	if a.unchanged[side] || first >= len(to) {
		return Span{First: first, Last: last, Reshaped: !a.unchanged[side] && first < len(a.Lines)}
	}
	s := Span{First: None, Last: None}
	take := func(index int) {
		if s.First == None || index < s.First {
			s.First = index
		}
		s.Last = max(s.Last, index)
	}
	low, high := first, min(last, len(to)-1)
	for low <= high && to[low] == None {
		low++
	}
	for low <= high && to[high] == None {
		high--
	}
	if low <= high {
		take(to[low])
		take(to[high])
	}
	for i := low; !a.inOrder[side] && i <= high; i++ {
		s.Reshaped = s.Reshaped || to[i]-to[low] != i-low
		if to[i] != None {
			take(to[i])
		}
	}
	if last >= len(to) {
		s.Reshaped = true
		take(max(last, len(a.Lines)-1))
	}
	for i := s.First; !a.inOrder[side] && i != None && i <= min(s.Last, len(a.Lines)-1); i++ {
		index := a.Lines[i][side]
		s.Torn = s.Torn || index != None && (index < first || index > last)
	}
	s.Reshaped = s.Reshaped || s.Last-s.First != last-first || a.hasDropped(side, first, last)
	return s
}

func (a *Axis) hasDropped(side Side, first, last int) bool {
	for _, line := range a.Dropped {
		if first <= line[side] && line[side] <= last {
			return true
		}
	}
	return false
}
