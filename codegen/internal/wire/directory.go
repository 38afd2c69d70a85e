package wire

import (
	"crypto/sha256"
	"hash/crc32"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// Described is a snapshot in format 2, without its header.
type Described struct {
	directory Body
	parts     []*part
	// size is that of all the parts' data.
	size int
}

// EncodeDescribed writes a program's tables in format 2.
func EncodeDescribed(p *ir.Program) (*Described, error) { return encodeDescribed(p, false) }

// Schema returns what a generated program matches snapshots against: a file in format 2 that has
// no rows, and has the blank of each column and field that a snapshot may lack.
func Schema(p *ir.Program) ([]byte, error) {
	d, err := encodeDescribed(p, true)
	if err != nil {
		return nil, err
	}
	return d.Snapshot(Digest{}), nil
}

func encodeDescribed(p *ir.Program, schemaOnly bool) (*Described, error) {
	description := describe(p)
	if description.err != nil {
		return nil, description.err
	}
	d, t := &Described{directory: Body{Schema: sha256.Sum256(description.text)}}, newTree(p, schemaOnly)
	sums := make([]uint32, len(t.tables))
	for i, table := range t.tables {
		if !schemaOnly {
			table.writeTable(p.Tables[i])
		}
		first := len(d.parts)
		d.parts = table.list(d.parts)
		for _, part := range d.parts[first:] {
			sums[i] = crc32.Update(crc32.Update(sums[i], crc32.IEEETable, part.data.values), crc32.IEEETable, part.data.texts)
			d.size += len(part.data.values) + len(part.data.texts)
		}
	}
	enums := d.writeEnums()
	d.directory.count(len(t.tables))
	for i, table := range t.tables {
		d.directory.part(table, enums)
		d.directory.unsigned(uint64(sums[i]))
	}
	if len(d.directory.values)+len(d.directory.texts)+d.size > maxBody {
		return nil, tooLarge()
	}
	return d, nil
}

// Snapshot returns the file, given the digest of the program's values.
func (d *Described) Snapshot(values Digest) []byte {
	out := slices.Grow(d.directory.seal(described, d.directory.Schema, values), d.size)
	for _, p := range d.parts {
		out = append(append(out, p.data.values...), p.data.texts...)
	}
	return out
}

// writeEnums writes those that the parts use, and returns each one's number from 1.
func (d *Described) writeEnums() map[*ir.Enum]int {
	var used []*ir.Enum
	numbers := map[*ir.Enum]int{}
	for _, p := range d.parts {
		if e := p.plain.Enum; e != nil && numbers[e] == 0 {
			used = append(used, e)
			numbers[e] = len(used)
		}
	}
	d.directory.count(len(used))
	for _, e := range used {
		d.directory.count(len(e.Members))
		for _, member := range e.Members {
			d.directory.text(member.Name)
			d.directory.int(member.Number)
		}
	}
	return numbers
}

func (b *Body) part(p *part, enums map[*ir.Enum]int) {
	b.text(p.name)
	b.count(len(p.was))
	for _, name := range p.was {
		b.text(name)
	}
	if p.nullable {
		b.text(p.kind + "?")
	} else {
		b.text(p.kind)
	}
	b.count(enums[p.plain.Enum])
	b.count(len(p.rules))
	for _, r := range p.rules {
		b.text(r.name)
		b.flag(r.lenient)
		b.count(len(r.parts))
		for _, named := range r.parts {
			b.count(named.number)
		}
	}
	b.count(len(p.data.values))
	b.count(len(p.data.texts))
	b.flag(p.blank != nil)
	if p.blank != nil {
		b.part(p.blank, enums)
	}
	b.count(len(p.parts))
	for _, inner := range p.parts {
		b.part(inner, enums)
	}
}

func (b *Body) flag(on bool) {
	if on {
		b.count(1)
	} else {
		b.count(0)
	}
}
