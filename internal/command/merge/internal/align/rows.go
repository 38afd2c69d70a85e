package align

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// rowMatcher pairs the rows of two versions, by the columns that both have.
type rowMatcher struct {
	pairing
	a, b *table
	// cols and key list columns, partners at one index.
	cols, key    gap
	keyA, keyB   []uint64
	hashA, hashB []uint64
}

func newRowMatcher(a, b *table, cols pairing) *rowMatcher {
	m := &rowMatcher{pairing: newPairing(len(a.Rows), len(b.Rows)), a: a, b: b, cols: cols.pairs()}
	// The project file may name the key's headers as only one of the versions spells them.
	if key := partners(a.Key, cols.to); key != nil {
		m.key = gap{a.Key, key}
	} else if key := partners(b.Key, cols.from); key != nil {
		m.key = gap{key, b.Key}
	}
	m.keyA, m.keyB = a.keys(m.key.a), b.keys(m.key.b)
	m.hashA, m.hashB = a.hashes(m.cols.a, m.keyA), b.hashes(m.cols.b, m.keyB)
	return m
}

// partners returns the lines' partners, or nil unless all have one.
func partners(lines, partner []int) (found []int) {
	for _, line := range lines {
		if line >= len(partner) || partner[line] == None {
			return nil
		}
		found = append(found, partner[line])
	}
	return found
}

// hashes returns each row's hash, which takes in its key if keys is not nil.
func (t *table) hashes(cols []int, keys []uint64) []uint64 {
	hashes := make([]uint64, len(t.Rows))
	for row := range hashes {
		hashes[row] = t.hash(row, cols)
		if keys != nil {
			hashes[row] = mix(hashes[row], len(cols), keys[row])
		}
	}
	return hashes
}

// match goes from the surest evidence to the weakest. A row that it leaves alone counts as removed or added,
// so that the other side's edit to it conflicts.
func (m *rowMatcher) match() *rowMatcher {
	m.pairUnique(m.rest(), m.a.heads(m.keyA), m.b.heads(m.keyB))
	m.pairUnique(m.rest(), m.hashA, m.hashB)
	for _, g := range m.gaps() {
		m.pairInOrder(g, m.hashA, m.hashB)
	}
	m.pairRepeats(m.rest(), m.hashA, m.hashB)
	m.pairSimilar()
	m.pairRenamed()
	for _, g := range m.gaps() {
		g = m.filled(g)
		for i := 0; len(g.a) == len(g.b) && i < len(g.a); i++ {
			if m.keyA[g.a[i]] == m.keyB[g.b[i]] {
				m.pair(g.a[i], g.b[i])
			}
		}
	}
	return m
}

// filled leaves out a gap's blank rows: typing into one adds a row, and clearing one removes it.
func (m *rowMatcher) filled(g gap) gap {
	return gap{
		lists.Filter(g.a, func(row int) bool { return m.hashA[row] != 0 }),
		lists.Filter(g.b, func(row int) bool { return m.hashB[row] != 0 }),
	}
}

// agreement counts the cells that are equal in two rows, and those that either fills.
func (m *rowMatcher) agreement(a, b int) (equal, filled int) {
	for i, col := range m.cols.a {
		x, y := m.a.at(a, col), m.b.at(b, m.cols.b[i])
		if x != 0 || y != 0 {
			filled++
			if x == y {
				equal++
			}
		}
	}
	return equal, filled
}

// maxCompared is the size of a gap up to which each of its rows is compared with each.
const maxCompared = 250_000

// pairSimilar pairs edited rows that still agree in half their cells. Nearness decides between equals.
func (m *rowMatcher) pairSimilar() {
	const moved, inGap, inPlace, grades = 0, 1, 2, 3
	votes := newBallot()
	offer := func(a, b, nearness int) {
		if m.keyA[a] != m.keyB[b] {
			return
		}
		if equal, filled := m.agreement(a, b); equal > 0 && 2*equal >= filled && (nearness != moved || 2*equal > filled) {
			votes.offer(a, b, equal*grades+nearness)
		}
	}
	for _, g := range m.gaps() {
		g = m.filled(g)
		for i, a := range g.a {
			if len(g.a) == len(g.b) {
				offer(a, g.b[i], inPlace)
			}
			for j := 0; len(g.a)*len(g.b) <= maxCompared && j < len(g.b); j++ {
				offer(a, g.b[j], inGap)
			}
		}
	}
	// Far from its place, a row is known only by a value that no other row has in that column.
	rest := m.filled(m.rest())
	for i := 0; len(rest.a) > 0 && len(rest.b) > 0 && i < len(m.cols.a); i++ {
		inB := m.b.rareValues(rest.b, m.cols.b[i])
		for value, a := range m.a.rareValues(rest.a, m.cols.a[i]) {
			if b, ok := inB[value]; ok {
				offer(a, b, moved)
			}
		}
	}
	votes.settle(m.pairing)
}

// rareValues returns the values that those rows have in a column and no other row has, each with its row.
func (t *table) rareValues(rows []int, col int) map[uint64]int {
	rare := make(map[uint64]int, len(rows))
	for _, row := range rows {
		rare[t.at(row, col)] = row
	}
	delete(rare, 0)
	for row := 0; row < len(t.Rows) && len(rare) > 0; row++ {
		if holder, ok := rare[t.at(row, col)]; ok && holder != row {
			delete(rare, t.at(row, col))
		}
	}
	return rare
}

// pairRenamed pairs rows that stayed in their place, and changed in nothing but their key.
func (m *rowMatcher) pairRenamed() {
	gaps := m.gaps()
	if len(m.key.a) == 0 || len(gaps) == 0 {
		return
	}
	var others gap
	for i, col := range m.cols.a {
		if !slices.Contains(m.key.a, col) {
			others.a, others.b = append(others.a, col), append(others.b, m.cols.b[i])
		}
	}
	hashA, hashB := m.a.hashes(others.a, nil), m.b.hashes(others.b, nil)
	for _, g := range gaps {
		if g := m.filled(g); len(g.a) == 1 && len(g.b) == 1 && hashA[g.a[0]] == hashB[g.b[0]] {
			m.pair(g.a[0], g.b[0])
		} else {
			m.pairUnique(g, hashA, hashB)
		}
	}
}

// rewritten marks the rows of a that have no key and no partner, and in whose place b has other rows.
func (m *rowMatcher) rewritten() map[int][]int {
	found := map[int][]int{}
	for _, g := range m.gaps() {
		g = m.filled(g)
		for _, a := range g.a {
			if len(g.b) > 0 && m.keyA[a] == 0 {
				found[a] = g.b
			}
		}
	}
	return found
}
