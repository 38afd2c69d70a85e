package table

import (
	"slices"
	"strings"
)

// matching pairs the parts of a program's schema with those of a snapshot, by name.
// Throughout, want is a part of the program and have one of the snapshot.
type matching struct {
	program, snapshot *directory
	// partners has the snapshot's part, or nil, for each of the program's by number.
	partners []*part
	// faulted marks the program's parts for which errs already has a cause.
	faulted []bool
	// members has, for an enum of the program and one of the snapshot, the program's position of each of the snapshot's members.
	members map[[2]int][]int
	errs    []error
}

func match(program, snapshot *directory) *matching {
	n := len(program.parts)
	m := &matching{program, snapshot, make([]*part, n), make([]bool, n), map[[2]int][]int{}, nil}
	m.pairByName(program.tables, snapshot.tables)
	for _, want := range program.parts {
		if have := m.partners[want.number]; have != nil && !m.faulted[want.number] {
			m.compareRules(want, have)
		}
	}
	return m
}

func (m *matching) refuse(want *part, format string, args ...any) {
	m.faulted[want.number] = true
	m.errs = append(m.errs, mismatch("%s: "+format, append([]any{want.path()}, args...)...))
}

func (m *matching) pairByName(wanted, given []*part) {
	byName := make(map[string][]*part, len(given))
	for i, have := range given {
		for _, name := range have.names() {
			if others := byName[name]; others != nil {
				byName[name] = append(others, have)
			} else {
				byName[name] = given[i : i+1 : i+1]
			}
		}
	}
	taken := make(map[*part]*part, len(wanted))
	for _, want := range wanted {
		have, rival := find(byName, want)
		switch {
		case rival != nil:
			m.refuse(want, "the program has one where the snapshot has both %s and %s", have.name, rival.name)
		case taken[have] != nil:
			m.refuse(want, "the program has both it and %s where the snapshot has only %s", taken[have].name, have.name)
		case have != nil:
			taken[have] = want
			m.pair(want, have)
		case want.parent == nil:
			m.refuse(want, "the program has this table, and the snapshot lacks it")
		case want.blank == nil && want.parent.kind != "union":
			m.refuse(want, "the program needs its %s, and the snapshot lacks it", want.spelled())
		}
	}
}

func (p *part) names() []string { return append([]string{p.name}, p.was...) }

// find returns the part that shares a name with the wanted one, and another if two do.
func find(byName map[string][]*part, want *part) (found, rival *part) {
	for _, name := range want.names() {
		for _, have := range byName[name] {
			if found != nil && have != found {
				return found, have
			}
			found = have
		}
	}
	return found, nil
}

func (m *matching) pair(want, have *part) {
	m.partners[want.number] = have
	switch {
	case want.kind != have.kind || want.nullable != have.nullable || want.holds() > 0 && want.spelled() != have.spelled():
		m.refuse(want, "the type is %s in the program and %s in the snapshot", want.spelled(), have.spelled())
	case want.kind == "enum":
		m.pairMembers(want, have)
	case want.holds() > 0:
		for i := range want.parts {
			m.pair(want.parts[i], have.parts[i])
		}
	case len(want.parts) > 0:
		m.pairByName(want.parts, have.parts)
	}
}

func (m *matching) pairMembers(want, have *part) {
	enums := [2]int{want.enum, have.enum}
	if _, done := m.members[enums]; done {
		return
	}
	wanted := m.program.enums[want.enum]
	fromOne := make(map[string]int, len(wanted))
	for i, member := range wanted {
		fromOne[member.name] = i + 1
	}
	var positions []int
	for _, member := range m.snapshot.enums[have.enum] {
		at := fromOne[member.name] - 1
		if at >= 0 && wanted[at].number != member.number && !m.faulted[want.number] {
			m.refuse(want, "the member %s is %d in the program and %d in the snapshot", member.name, wanted[at].number, member.number)
		}
		positions = append(positions, at)
	}
	m.members[enums] = positions
}

func (m *matching) compareRules(want, have *part) {
	for _, wanted := range want.rules {
		given := have.rule(wanted.name)
		switch {
		case slices.ContainsFunc(wanted.parts, func(n uint32) bool { return m.faulted[n] }):
		case given == nil && !wanted.lenient:
			m.refuse(want, "the program has %s, and the snapshot does not", m.program.spell(&wanted))
			return
		case given != nil && !slices.EqualFunc(wanted.parts, given.parts, m.paired):
			m.refuse(want, "the program has %s, and the snapshot has %s", m.program.spell(&wanted), m.snapshot.spell(given))
			return
		}
	}
	for _, given := range have.rules {
		if !given.lenient && want.rule(given.name) == nil {
			m.refuse(want, "the snapshot has %s, and the program does not", m.snapshot.spell(&given))
			return
		}
	}
}

func (m *matching) paired(want, have uint32) bool { return m.partners[want] == m.snapshot.parts[have] }

func (p *part) rule(name string) *rule {
	if at := slices.IndexFunc(p.rules, func(r rule) bool { return r.name == name }); at >= 0 {
		return &p.rules[at]
	}
	return nil
}

// spell returns the like of "key [items.id]".
func (d *directory) spell(r *rule) string {
	const most = 8
	if len(r.parts) == 0 && strings.Contains(r.name, ".") {
		return r.name
	}
	var paths []string
	for _, number := range r.parts[:min(len(r.parts), most)] {
		paths = append(paths, d.parts[number].path())
	}
	return r.name + " [" + strings.Join(paths, ", ") + "]"
}
