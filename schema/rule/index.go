package rule

import (
	"errors"
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

// plan finds the rows of a table, or the entries of a list, that pass some tests of equality, without looking at the others.
type plan struct {
	// slot is where the tests expect the row.
	slot  int
	tests []keyTest
	// key is set where the one test is on the table's key.
	key *schema.Column
}

// keyTest is `indexed == probe`, or `probe in indexed`. Indexed depends on nothing but
// the table's row, and probe on anything but that.
type keyTest struct {
	indexed, probe *expr
	isList         bool
}

// index holds a table's rows by what a plan's tests find in them.
type index struct {
	// version is that of the list. Rows is nil for one that has been gone through only once.
	version
	rows map[string][]int32
	// incomplete says that some row was left out for an unsound cell.
	incomplete bool
	// unusable says that a test failed on some row, where the rule may have guarded it.
	unusable bool
}

// collect gathers the tests that a row must pass for a condition to have that outcome.
func (p *plan) collect(x *expr, outcome bool) {
	splits := func(indexed, probe *expr) bool {
		return indexed.slots == 1<<p.slot && indexed.columns == nil && probe.slots&(1<<p.slot) == 0
	}
	switch {
	case x.operator == "!":
		p.collect(x.operands[0], !outcome)
	case x.operator == "&&" && outcome, x.operator == "||" && !outcome:
		p.collect(x.operands[0], outcome)
		p.collect(x.operands[1], outcome)
	case x.operator == "==" && outcome, x.operator == "!=" && !outcome:
		if left, right := x.operands[0], x.operands[1]; splits(left, right) {
			p.tests = append(p.tests, keyTest{indexed: left, probe: right})
		} else if splits(right, left) {
			p.tests = append(p.tests, keyTest{indexed: right, probe: left})
		}
	case x.operator == "in" && outcome && x.operands[1].sort == sortList && splits(x.operands[1], x.operands[0]):
		// Two lists would index a row under every pair of their entries.
		if !slices.ContainsFunc(p.tests, func(test keyTest) bool { return test.isList }) {
			p.tests = append(p.tests, keyTest{indexed: x.operands[1], probe: x.operands[0], isList: true})
		}
	}
}

func (p *plan) index(e *env, list value) *index {
	x := e.indexes[p]
	if x == nil {
		x = &index{}
		e.indexes[p] = x
	}
	if x.rows != nil {
		return x
	}
	x.rows = make(map[string][]int32, list.size())
	stop, explaining, facts := e.stop, e.explaining, e.facts
	for row := 0; row < list.size() && !x.unusable; row++ {
		e.set(p.slot, list.at(row))
		e.stop, e.explaining = nil, false
		keys := p.keysOfRow(e)
		if e.stop != nil {
			x.incomplete, x.unusable = true, !errors.Is(e.stop, errUnsound)
			continue
		}
		for _, key := range keys {
			if indexed := x.rows[string(key)]; indexed == nil || indexed[len(indexed)-1] != int32(row) {
				x.rows[string(key)] = append(indexed, int32(row))
			}
		}
	}
	e.stop, e.explaining, e.facts = stop, explaining, facts
	return x
}

func (p *plan) keysOfRow(e *env) [][]byte {
	keys := [][]byte{nil}
	for _, test := range p.tests {
		v := test.indexed.eval(e)
		if !test.isList {
			for i := range keys {
				keys[i] = test.indexed.appendKey(keys[i], v)
			}
			continue
		}
		start := slices.Clip(keys[0])
		keys = make([][]byte, v.size())
		for i := range keys {
			keys[i] = test.indexed.elem.appendKey(start, v.at(i))
		}
	}
	return keys
}

// candidates returns the rows that pass the tests, and whether an unsound cell may hide others.
func (p *plan) candidates(e *env, list value) (found []int32, incomplete bool) {
	var buffer [64]byte
	key := buffer[:0]
	for _, test := range p.tests {
		key = test.probe.appendKey(key, test.probe.eval(e))
	}
	x := p.index(e, list)
	return x.rows[string(key)], x.incomplete
}

// narrow is candidates for a loop, which can still go through every row if ok is false.
func (p *plan) narrow(e *env, x *expr, list value) (found []int32, incomplete, ok bool) {
	if p.tests == nil || e.stop != nil || x.whole == nil && !p.isWorthIndexing(e, x, list) || p.index(e, list).unusable {
		return nil, false, false
	}
	found, incomplete = p.candidates(e, list)
	if e.stop != nil && !errors.Is(e.stop, errUnsound) {
		e.stop = nil
		return nil, false, false
	}
	return found, incomplete, true
}

// isWorthIndexing reports whether a list is long, and has been gone through before.
func (p *plan) isWorthIndexing(e *env, x *expr, list value) bool {
	if list.size() <= shortList {
		return false
	}
	now, known := e.versionOf(x), e.indexes[p]
	if known == nil || known.version != now {
		e.indexes[p] = &index{version: now}
		return false
	}
	return true
}
