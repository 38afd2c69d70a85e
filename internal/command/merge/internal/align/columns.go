package align

import "slices"

// sampleRows is how many rows are read to tell columns by their cells.
const sampleRows = 2000

// match pairs two versions' columns and rows. Columns go by their headers, and the rest by their cells.
func match(a, b *table) (rows *rowMatcher, cols pairing) {
	namesA, namesB := a.names(), b.names()
	cols = newPairing(a.width, b.width)
	cols.pairUnique(cols.rest(), namesA, namesB)
	likely := cols.clone()
	if 2*len(cols.pairs().a) < min(a.width, b.width) {
		pairByValues(a, b, likely)
	}
	rows = newRowMatcher(a, b, likely).match()
	pairEntries(rows, cols, namesA)
	pairRepeated(cols, namesA, namesB)
	pairByCells(rows, cols, namesA, namesB)
	for _, g := range cols.gaps() {
		cols.pairInOrder(g, namesA, namesB)
	}
	if !slices.Equal(cols.to, likely.to) {
		rows = newRowMatcher(a, b, cols).match()
	}
	return rows, cols
}

// pairByValues guesses at columns before the rows are known, by the values that they share in any row.
func pairByValues(a, b *table, cols pairing) {
	const common = 50 // a value in more columns than this tells nothing
	rest := cols.rest()
	holdersB := b.holders(rest.b)
	shared := map[[2]int]int{}
	for value, inA := range a.holders(rest.a) {
		for _, x := range inA {
			for i := 0; max(len(inA), len(holdersB[value])) <= common && i < len(holdersB[value]); i++ {
				shared[[2]int{x, holdersB[value][i]}]++
			}
		}
	}
	votes := newBallot()
	for both, count := range shared {
		votes.offer(both[0], both[1], count)
	}
	votes.settle(cols)
	for _, g := range cols.gaps() {
		for i := 0; len(g.a) == len(g.b) && i < len(g.a); i++ {
			cols.pair(g.a[i], g.b[i])
		}
	}
}

// holders lists, for each value in the top rows, which of the columns have it.
func (t *table) holders(cols []int) map[uint64][]int {
	holders := map[uint64][]int{}
	for _, col := range cols {
		for row := range min(len(t.Rows), sampleRows) {
			value := t.at(row, col)
			if known := holders[value]; value != 0 && (known == nil || known[len(known)-1] != col) {
				holders[value] = append(known, col)
			}
		}
	}
	return holders
}

// pairRepeated pairs in order the columns of a header that both versions repeat equally often.
func pairRepeated(cols pairing, namesA, namesB []uint64) {
	rest, surplus := cols.rest(), map[uint64]int{}
	for _, x := range rest.a {
		surplus[namesA[x]]++
	}
	for _, y := range rest.b {
		surplus[namesB[y]]--
	}
	rest.a = slices.DeleteFunc(rest.a, func(x int) bool { return surplus[namesA[x]] != 0 })
	cols.pairRepeats(rest, namesA, namesB)
}

// pairByCells pairs the columns that agree in two rows of three: those that were renamed, or have no header of their own.
// One with another header must also have stayed in its place, unless its values tell it from any other.
func pairByCells(rows *rowMatcher, cols pairing, namesA, namesB []uint64) {
	rest, paired := cols.rest(), rows.pairs()
	if len(rest.a) == 0 || len(rest.b) == 0 || len(rest.a)*len(rest.b) > maxCompared {
		return
	}
	step := 1 + len(paired.a)/min(sampleRows, 100*maxCompared/(len(rest.a)*len(rest.b)))
	votes, inPlace := newBallot(), cols.sharesGap()
	for _, x := range rest.a {
		isVaried := rows.a.isVaried(x)
		for _, y := range rest.b {
			// Columns of a few common values, such as 0 and 1, are alike by chance.
			if !isVaried && namesA[x] != namesB[y] && !inPlace(x, y) {
				continue
			}
			equal, filled := rows.columnAgreement(paired, step, x, y)
			if equal == 0 || 3*equal < 2*filled {
				continue
			}
			score := 2 * equal
			if namesA[x] == namesB[y] {
				score++
			}
			votes.offer(x, y, score)
		}
	}
	votes.settle(cols)
}

// columnAgreement counts the cells that are equal in two columns, and those that either fills, in some of the paired rows.
func (m *rowMatcher) columnAgreement(paired gap, step, x, y int) (equal, filled int) {
	for i := 0; i < len(paired.a); i += step {
		old, now := m.a.at(paired.a[i], x), m.b.at(paired.b[i], y)
		if old == 0 && now == 0 || slices.Contains(m.a.Header, paired.a[i]) {
			continue
		}
		filled++
		if old == now {
			equal++
		}
	}
	return equal, filled
}

// isVaried reports whether most of the values near the top of a column differ from each other.
func (t *table) isVaried(col int) bool {
	values, filled := map[uint64]bool{}, 0
	for row := t.First; row < min(len(t.Rows), sampleRows); row++ {
		if value := t.at(row, col); value != 0 {
			values[value] = true
			filled++
		}
	}
	return len(values) > 1 && 3*len(values) > 2*filled
}

// Alike reports whether two grids have at least half their values in common, as a tab has before and after it is renamed.
func Alike(a, b [][]uint64) bool {
	counts, sizes, shared := map[uint64]int{}, 0, 0
	for _, cell := range slices.Concat(a[:min(len(a), sampleRows)]...) {
		if cell != 0 {
			counts[cell]++
			sizes++
		}
	}
	for _, cell := range slices.Concat(b[:min(len(b), sampleRows)]...) {
		if cell != 0 {
			sizes++
		}
		if counts[cell] > 0 {
			counts[cell]--
			shared++
		}
	}
	return 4*shared >= sizes
}
