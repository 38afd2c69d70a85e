package rule

import (
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

const (
	// shortList is the size up to which going through a list costs less than indexing it.
	shortList = 12
	// maxIndexed bounds the entries that one search keeps indexed.
	maxIndexed = 2_000_000
)

// search finds values among a list's entries or a map's keys. It indexes a long one that is searched twice.
type search struct {
	among *expr
	// each is the shape of the entries, and wanted that of what is looked for.
	each, wanted *shape
	// isShared says that rows with the same cells have the same list, and that those cells are quick to compare.
	isShared bool
}

// searched holds a search's indexes, by the cells that tell one list from another, or else just the latest.
type searched struct {
	version
	lists map[string]*indexedList
	size  int
}

type indexedList struct {
	list value
	// positions is nil until the second search.
	positions map[string]int
}

func newSearch(among *expr, each, wanted *shape) *search {
	hasParts := func(c *schema.Column) bool { return !c.Type.IsScalar() }
	return &search{among, each, wanted, among.slots == 0 && !slices.ContainsFunc(among.columns, hasParts)}
}

// find returns the list, and where it first has the value, or -1.
func (s *search) find(e *env, table *schema.Table, wanted value) (list value, position int) {
	if !s.isShared {
		// A list that is costly to work out has been hoisted.
		list = s.list(e)
		if list.size() <= shortList {
			return list, s.scan(e, list, wanted)
		}
	}
	var buffer [64]byte
	state, key := s.state(e, table, buffer[:0])
	known := state.lists[string(key)]
	if known == nil {
		if s.isShared {
			list = s.list(e)
		}
		if isConstant := s.among.slots == 0 && s.among.columns == nil; e.stop == nil && (isConstant || list.size() > shortList) {
			state.lists[string(key)] = &indexedList{list: list}
			state.size += list.size()
		}
		return list, s.scan(e, list, wanted)
	}
	if known.positions == nil {
		e.spend(known.list.size())
		known.positions = make(map[string]int, known.list.size())
		for i := known.list.size() - 1; i >= 0; i-- {
			known.positions[string(s.each.appendKey(nil, known.list.at(i)))] = i + 1
		}
	}
	e.key = s.wanted.appendKey(e.key[:0], wanted)
	return known.list, known.positions[string(e.key)] - 1
}

// list leaves the facts alone: which entries there are is no part of what a rule finds.
func (s *search) list(e *env) value {
	facts := e.facts
	list := s.among.eval(e)
	e.facts = facts
	return list
}

// state returns what is known of the search's lists, and the key of the present one.
func (s *search) state(e *env, table *schema.Table, key []byte) (*searched, []byte) {
	state := e.searches[s]
	if state == nil {
		state = &searched{lists: map[string]*indexedList{}}
		e.searches[s] = state
	}
	var now version
	isShared := s.isShared && (s.among.columns == nil || !e.explaining)
	if isShared {
		key, isShared = e.appendCells(key, table, s.among.columns)
	}
	if !isShared {
		now = e.versionOf(s.among)
	}
	if now != state.version || state.size > maxIndexed && len(state.lists) > 1 {
		clear(state.lists)
		state.version, state.size = now, 0
	}
	return state, key
}

func (s *search) scan(e *env, list, wanted value) int {
	for i := 0; i < list.size() && e.spend(1); i++ {
		if equal(s.wanted, s.each, wanted, list.at(i)) {
			return i
		}
	}
	return -1
}
