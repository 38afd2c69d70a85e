package align

import (
	"slices"
	"sort"
)

// pairing matches the lines (rows or columns) of an older version, a, with those of a newer, b.
type pairing struct {
	// to gives each line of a its partner or None, and from does so for b.
	to, from []int
}

func newPairing(a, b int) pairing { return pairing{unpaired(a), unpaired(b)} }

func (p pairing) pair(a, b int) { p.to[a], p.from[b] = b, a }

// repair pairs two lines, and leaves their earlier partners with none.
func (p pairing) repair(a, b int) {
	if p.to[a] != None {
		p.from[p.to[a]] = None
	}
	if p.from[b] != None {
		p.to[p.from[b]] = None
	}
	p.pair(a, b)
}

func (p pairing) clone() pairing { return pairing{slices.Clone(p.to), slices.Clone(p.from)} }

// pairs lists the paired lines of each version, partners at one index.
func (p pairing) pairs() (all gap) {
	for a, b := range p.to {
		if b != None {
			all.a, all.b = append(all.a, a), append(all.b, b)
		}
	}
	return all
}

// gap is some lines of each version.
type gap struct{ a, b []int }

func free(partners []int, from, to int) (lines []int) {
	for i := from; i < to; i++ {
		if partners[i] == None {
			lines = append(lines, i)
		}
	}
	return lines
}

// rest returns all the lines with no partner.
func (p pairing) rest() gap { return gap{free(p.to, 0, len(p.to)), free(p.from, 0, len(p.from))} }

// gaps returns the lines with no partner between each two neighbours that stayed in order, where both versions have some.
func (p pairing) gaps() (gaps []gap) {
	stayed := rising(p.to)
	a, b := 0, 0
	for endA := 0; endA <= len(p.to); endA++ {
		endB := len(p.from)
		if endA < len(p.to) {
			if !stayed[endA] {
				continue
			}
			endB = p.to[endA]
		}
		if g := (gap{free(p.to, a, endA), free(p.from, b, endB)}); len(g.a) > 0 && len(g.b) > 0 {
			gaps = append(gaps, g)
		}
		a, b = endA+1, endB+1
	}
	return gaps
}

// sharesGap returns a test of whether two lines lie in one of the present gaps.
func (p pairing) sharesGap() func(a, b int) bool {
	gapA, gapB := unpaired(len(p.to)), unpaired(len(p.from))
	for i, g := range p.gaps() {
		for _, a := range g.a {
			gapA[a] = i
		}
		for _, b := range g.b {
			gapB[b] = i
		}
	}
	return func(a, b int) bool { return gapA[a] != None && gapA[a] == gapB[b] }
}

// rising marks a longest rising subsequence of the values that are not None.
func rising(values []int) []bool {
	var ends []int // ends[n] is the index at which the best run of n+1 values ends
	before := unpaired(len(values))
	for i, value := range values {
		if value == None {
			continue
		}
		n := len(ends)
		if n > 0 && values[ends[n-1]] > value {
			n = sort.Search(n, func(k int) bool { return values[ends[k]] > value })
		}
		if n > 0 {
			before[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	marks := make([]bool, len(values))
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i != None; i = before[i] {
			marks[i] = true
		}
	}
	return marks
}

// pairUnique pairs the lines of a gap whose hash is not 0, and occurs just once in each version.
func (p pairing) pairUnique(g gap, hashA, hashB []uint64) {
	const many = -2
	seen := make(map[uint64][2]int32, min(len(g.a), len(g.b)))
	for _, a := range g.a {
		if _, again := seen[hashA[a]]; again {
			seen[hashA[a]] = [2]int32{many, many}
		} else if hashA[a] != 0 {
			seen[hashA[a]] = [2]int32{int32(a), None}
		}
	}
	for _, b := range g.b {
		switch found, ok := seen[hashB[b]]; {
		case !ok || found[1] == many:
		case found[1] == None:
			seen[hashB[b]] = [2]int32{found[0], int32(b)}
			p.pair(int(found[0]), b)
		default:
			seen[hashB[b]] = [2]int32{many, many}
			p.to[found[0]], p.from[found[1]] = None, None
		}
	}
}

// pairRepeats pairs the lines of a gap whose hash is not 0, the first of each with the first.
func (p pairing) pairRepeats(g gap, hashA, hashB []uint64) {
	waiting := map[uint64][]int{}
	for _, a := range g.a {
		waiting[hashA[a]] = append(waiting[hashA[a]], a)
	}
	for _, b := range g.b {
		if queue := waiting[hashB[b]]; len(queue) > 0 && hashB[b] != 0 {
			p.pair(queue[0], b)
			waiting[hashB[b]] = queue[1:]
		}
	}
}

// maxEdits bounds the search for a common subsequence, whose memory is its square.
const maxEdits = 2000

// pairInOrder pairs as many equal lines of a gap as keep their order.
func (p pairing) pairInOrder(g gap, hashA, hashB []uint64) {
	equal := func(x, y int) bool { return hashA[g.a[x]] == hashB[g.b[y]] }
	common := commonSubsequence(len(g.a), len(g.b), equal)
	if len(g.a) == len(g.b) {
		// Among repeated lines, edits in place explain the change as well as shifts do, and are likelier.
		var inPlace gap
		for i := range g.a {
			if equal(i, i) {
				inPlace.a, inPlace.b = append(inPlace.a, i), append(inPlace.b, i)
			}
		}
		if len(inPlace.a) >= len(common.a) {
			common = inPlace
		}
	}
	for i, x := range common.a {
		p.pair(g.a[x], g.b[common.b[i]])
	}
}

// commonSubsequence is Myers' algorithm. It finds nothing where that takes more than maxEdits.
func commonSubsequence(n, m int, equal func(x, y int) bool) (common gap) {
	// reach[d][i] is how far d edits get along the first sequence, when i of them are removals.
	var reach [][]int
	start := func(d, i int) (x, previous int) {
		switch {
		case d == 0:
			return 0, 0
		case i == 0 || i < d && reach[d-1][i-1] < reach[d-1][i]:
			return reach[d-1][i], i
		}
		return reach[d-1][i-1] + 1, i - 1
	}
	for d := range maxEdits {
		reach = append(reach, make([]int, d+1))
		for i := range d + 1 {
			x, _ := start(d, i)
			y := x - (2*i - d)
			for x < n && y < m && equal(x, y) {
				x, y = x+1, y+1
			}
			reach[d][i] = x
			if x < n || y < m {
				continue
			}
			for ; d >= 0; d-- {
				from, previous := start(d, i)
				for x := from; x < reach[d][i]; x++ {
					common.a, common.b = append(common.a, x), append(common.b, x-(2*i-d))
				}
				i = previous
			}
			return common
		}
	}
	return gap{}
}

// ballot collects candidate pairs, of which only those that are each other's one best are made.
type ballot struct{ a, b map[int]choice }

type choice struct{ partner, score int }

func newBallot() ballot { return ballot{map[int]choice{}, map[int]choice{}} }

// offer adds a candidate, whose score is above 0.
func (v ballot) offer(a, b, score int) {
	vote := func(best map[int]choice, line, partner int) {
		switch old := best[line]; {
		case score > old.score:
			best[line] = choice{partner, score}
		case score == old.score && partner != old.partner:
			best[line] = choice{None, score}
		}
	}
	vote(v.a, a, b)
	vote(v.b, b, a)
}

func (v ballot) settle(p pairing) {
	for a, best := range v.a {
		if best.partner != None && v.b[best.partner].partner == a {
			p.pair(a, best.partner)
		}
	}
}
