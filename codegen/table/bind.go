package table

import "slices"

// binding makes the decoders of one table.
type binding struct {
	shared *reading
	// size is that of the table's data.
	size int
	// matching is nil where the data already has the shape that is wanted.
	matching *matching
	// made gains each decoder.
	made *[]*Decoder
}

// decoder returns that of the program's table at a position. The match must have no errors.
func (m *matching) decoder(position int, shared *reading) *Decoder {
	want := m.program.tables[position]
	have := m.partners[want.number]
	return binding{shared, len(have.data), m, &shared.decoders}.table(want, have)
}

func (b binding) table(want, have *part) *Decoder {
	d := b.bind(want, have)
	// A table of constants has one row, and its reader does not ask how many.
	if want.kind == "constants" {
		d.require(d.Uint() == 1)
	}
	return d
}

// bind returns the decoder that gives a part's values in the shape that the program wants.
func (b binding) bind(want, have *part) *Decoder {
	d := &Decoder{values: have.values, texts: string(have.texts), reading: b.shared, want: want, spare: b.size}
	d.holds, d.parts = want.holds() > 0, make([]*Decoder, len(want.parts))
	*b.made = append(*b.made, d)
	m := b.matching
	for i, inner := range want.parts {
		switch {
		case m == nil:
			d.parts[i] = b.bind(inner, have.parts[i])
		case m.partners[inner.number] != nil:
			d.parts[i] = b.bind(inner, m.partners[inner.number])
		case inner.blank != nil:
			d.parts[i] = binding{b.shared, b.size, nil, &d.blanks}.bind(inner, inner.blank)
		}
	}
	switch {
	case m == nil:
	case want.kind == "enum":
		members := m.snapshot.enums[have.enum]
		d.positions = m.members[[2]int{want.enum, have.enum}]
		d.nameAt = func(at int) string { return members[at].name }
	case want.kind == "union":
		for _, given := range have.parts {
			d.positions = append(d.positions, slices.IndexFunc(want.parts, func(p *part) bool { return m.partners[p.number] == given }))
		}
		d.nameAt = func(at int) string { return have.parts[at].name }
	}
	return d
}
