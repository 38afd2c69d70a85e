package table

import (
	"fmt"
	"io"
	"strings"
	"sync"
)

// Schema is what a generated package expects of a snapshot, in a project that has `snapshot: 2`.
type Schema struct {
	directory func() (*directory, error)
}

// NewSchema takes the generator's description of a program, in any number of pieces. It is read when it is first used.
func NewSchema(description ...string) *Schema {
	return &Schema{sync.OnceValues(func() (*directory, error) { return openDirectory([]byte(strings.Join(description, ""))) })}
}

// NewDecoder reads a whole snapshot in either format, and verifies its checksums and that it fits.
func (s *Schema) NewDecoder(r io.Reader) (*Decoder, error) {
	program, err := s.directory()
	if err != nil {
		return nil, err
	}
	d, snapshot, err := readSnapshot(r, program.schema)
	if snapshot == nil {
		return d, err
	}
	m := match(program, snapshot)
	if err := m.err(); err != nil {
		return nil, err
	}
	d = &Decoder{reading: &reading{digest: snapshot.digest}}
	for i := range program.tables {
		d.parts = append(d.parts, m.decoder(i, d.reading))
	}
	return d, nil
}

// err returns the first reason why the snapshot does not fit, or nil.
func (m *matching) err() error {
	switch len(m.errs) {
	case 0:
		return nil
	case 1:
		return m.errs[0]
	}
	return fmt.Errorf("%w (and %d more)", m.errs[0], len(m.errs)-1)
}

// Check returns the reasons why the program would refuse a sound snapshot in format 2.
// It is for `rulesheet diff --breaking`, which has the schema and not the program.
func (s *Schema) Check(data []byte) []error {
	m, err := s.match(data)
	if err != nil {
		return []error{err}
	}
	if len(m.errs) > 0 {
		return m.errs
	}
	return m.walk()
}

func (s *Schema) match(data []byte) (*matching, error) {
	program, err := s.directory()
	if err != nil {
		return nil, err
	}
	snapshot, err := openDirectory(data)
	if err != nil {
		return nil, err
	}
	return match(program, snapshot), nil
}

// Lazy is a snapshot whose tables are decoded one at a time, by [Decode]. It is safe for concurrent use.
type Lazy struct {
	matching *matching
	tables   []lazyTable
}

type lazyTable struct {
	once sync.Once
	// value points to a generated table.
	value any
	err   error
}

// Open verifies a snapshot's directory and that it fits, and decodes nothing. It keeps the data.
func (s *Schema) Open(data []byte) (*Lazy, error) {
	m, err := s.match(data)
	if err == nil {
		err = m.err()
	}
	if err != nil {
		return nil, err
	}
	return &Lazy{m, make([]lazyTable, len(m.program.tables))}, nil
}

// Digest returns the digest of the snapshot's values.
func (l *Lazy) Digest() string { return l.matching.snapshot.digest }

// Decode returns the program's table at a position, which the first call reads and links. Link may be nil.
func Decode[T any](l *Lazy, position int, read func(*T, *Decoder), link func(*T) error) (*T, error) {
	slot := &l.tables[position]
	slot.once.Do(func() { slot.value, slot.err = decode(l.matching, position, read, link) })
	return slot.value.(*T), slot.err
}

func decode[T any](m *matching, position int, read func(*T, *Decoder), link func(*T) error) (*T, error) {
	want := m.program.tables[position]
	if err := m.partners[want.number].verify(); err != nil {
		return nil, err
	}
	t, d := new(T), m.decoder(position, new(reading))
	read(t, d)
	if _, err := d.Finish(); err != nil {
		return nil, err
	}
	if link != nil {
		if err := link(t); err != nil {
			return nil, Invalid(want.name, err)
		}
	}
	return t, nil
}
