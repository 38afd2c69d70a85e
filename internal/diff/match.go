package diff

import "slices"

// matchRows pairs equal rows wherever they stand, then the others by key. What is left came or went.
func (t *Table) matchRows() {
	if t.New.Table.Constants && t.Old.Len() == 1 && t.New.Len() == 1 {
		if !t.equal(0, 0) {
			t.Rows = []Row{{Changed, 0, 0}}
		}
		return
	}
	old, new := t.dropEqualInPlace()
	old, new, _ = match(t.shared, old, new)
	var partners map[int]int
	if key := t.sharedKey(); len(key) > 0 {
		old, _, partners = matchKeys(key, old, new)
	}
	for _, row := range new {
		if partner, ok := partners[row]; ok {
			t.Rows = append(t.Rows, Row{Changed, partner, row})
		} else {
			t.Rows = append(t.Rows, Row{Added, -1, row})
		}
	}
	for _, row := range old {
		t.Rows = append(t.Rows, Row{Removed, row, -1})
	}
}

func (t *Table) equal(old, new int) bool {
	for i := range t.shared {
		if !t.shared[i].equal(old, new) {
			return false
		}
	}
	return true
}

// dropEqualInPlace returns the rows that remain once those that kept their
// distance from the top or the bottom are paired, which is most of them.
func (t *Table) dropEqualInPlace() (old, new []int) {
	oldEnd, newEnd := t.Old.Len(), t.New.Len()
	for oldEnd > 0 && newEnd > 0 && t.equal(oldEnd-1, newEnd-1) {
		oldEnd, newEnd = oldEnd-1, newEnd-1
	}
	for row := range max(oldEnd, newEnd) {
		if row < min(oldEnd, newEnd) && t.equal(row, row) {
			continue
		}
		if row < oldEnd {
			old = append(old, row)
		}
		if row < newEnd {
			new = append(new, row)
		}
	}
	return old, new
}

// sharedKey returns the columns that name a row, or none if a side lacks one of them.
func (t *Table) sharedKey() []sharedColumn {
	var key []sharedColumn
	for _, column := range namingColumns(t.New.Table) {
		at := slices.IndexFunc(t.shared, func(c sharedColumn) bool { return c.columns[1] == column })
		if at < 0 {
			return nil
		}
		key = append(key, t.shared[at])
	}
	return key
}

func matchKeys(key []sharedColumn, old, new []int) (oldLeft, newLeft []int, partners map[int]int) {
	oldLeft, newLeft, pairs := match(key, old, new)
	partners = make(map[int]int, len(pairs))
	for _, p := range pairs {
		partners[p[1]] = p[0]
	}
	return oldLeft, newLeft, partners
}

// match pairs rows that agree in the columns. Repeats are paired in sheet order.
func match(columns []sharedColumn, old, new []int) (oldLeft, newLeft []int, pairs [][2]int) {
	var buffer []byte
	keyOf := func(side, row int) []byte {
		buffer = buffer[:0]
		for i := range columns {
			buffer = columns[i].appendKey(buffer, side, row)
		}
		return buffer
	}
	// Old rows with one key form a queue. Its links are positions in old, plus one.
	queues := make(map[string]int, len(old))
	head, next := make([]int, len(old)), make([]int, len(old))
	for i, row := range slices.Backward(old) {
		queue, ok := queues[string(keyOf(0, row))]
		if !ok {
			queue = len(queues)
			queues[string(buffer)] = queue
		}
		head[queue], next[i] = i+1, head[queue]
	}
	taken := make([]bool, len(old))
	for _, row := range new {
		queue, ok := queues[string(keyOf(1, row))]
		if !ok || head[queue] == 0 {
			newLeft = append(newLeft, row)
			continue
		}
		i := head[queue] - 1
		head[queue], taken[i] = next[i], true
		pairs = append(pairs, [2]int{old[i], row})
	}
	for i, row := range old {
		if !taken[i] {
			oldLeft = append(oldLeft, row)
		}
	}
	return oldLeft, newLeft, pairs
}
