package table

import (
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"strings"
)

// directory describes a snapshot in format 2, or a program's schema, which is written the same way.
type directory struct {
	schema, digest string
	enums          [][]member
	tables         []*part
	// parts lists them all, by number.
	parts []*part
}

type member struct {
	name   string
	number int64
}

// part is a table, a column, a field, a union's case, or what a list or a map holds.
type part struct {
	number int
	parent *part
	// name is empty for what a list or a map holds. Was lists earlier names.
	name string
	was  []string
	// kind is the type's word, without the mark that nullable stands for.
	kind     string
	nullable bool
	// enum is a position in the directory's enums, or -1.
	enum  int
	rules []rule
	parts []*part
	// blank is in a program's schema only. It holds the one value to read if a snapshot lacks the part.
	blank *part

	values, texts []byte
	// data is that of a whole table, and sum its checksum.
	data []byte
	sum  uint32
}

// rule is something that generated code relies on, such as a key, and the numbers of the parts that it names.
type rule struct {
	name string
	// lenient says that the other side need not have the rule.
	lenient bool
	parts   []uint32
}

// deepest keeps a false directory from using up the stack.
const deepest = 200

// readDirectory reads what follows a header, and shares the tables' data out among the parts.
func readDirectory(h header, rest []byte) (*directory, error) {
	d, rest, err := h.body(rest)
	if err != nil {
		return nil, err
	}
	r := &directoryReader{directory{schema: hex.EncodeToString(h.Schema[:]), digest: d.digest}, rest}
	r.enums = ReadList(d, func(d *Decoder) []member {
		return ReadList(d, func(d *Decoder) member { return member{d.Text(), d.Int()} })
	})
	r.tables = ReadList(d, r.table)
	for _, p := range r.parts {
		for _, rule := range p.rules {
			for _, number := range rule.parts {
				d.require(uint64(number) < uint64(len(r.parts)))
			}
		}
	}
	if len(r.rest) > 0 {
		d.fail("there is more after its end")
	}
	_, err = d.Finish()
	return &r.directory, err
}

type directoryReader struct {
	directory
	// rest is the data that no part has taken yet.
	rest []byte
}

func (r *directoryReader) table(d *Decoder) *part {
	start := r.rest
	t := r.part(d, nil, 0)
	t.data, t.sum = start[:len(start)-len(r.rest)], d.Uint32()
	return t
}

func (r *directoryReader) part(d *Decoder, parent *part, depth int) *part {
	p := &part{number: len(r.parts), parent: parent, name: d.Text(), was: ReadList(d, (*Decoder).Text)}
	r.parts = append(r.parts, p)
	p.kind, p.nullable = strings.CutSuffix(d.Text(), "?")
	p.enum = d.Choice(len(r.enums)+1) - 1
	p.rules = ReadList(d, func(d *Decoder) rule { return rule{d.Text(), d.Bool(), ReadList(d, (*Decoder).Uint32)} })
	p.values, p.texts = r.take(d), r.take(d)
	if !d.require(depth < deepest) {
		return p
	}
	if d.Bool() {
		p.blank = r.part(d, parent, depth+1)
	}
	p.parts = ReadList(d, func(d *Decoder) *part { return r.part(d, p, depth+1) })
	d.require((p.kind == "enum") == (p.enum >= 0) && (p.holds() == 0 || p.holds() == len(p.parts)))
	return p
}

func (r *directoryReader) take(d *Decoder) (taken []byte) {
	if size := d.Uint(); size <= uint64(len(r.rest)) {
		taken, r.rest = r.rest[:size], r.rest[size:]
	} else {
		d.fail("it is cut short")
	}
	return taken
}

// holds returns how many parts a list, flags or a map has, and 0 for anything else.
func (p *part) holds() int {
	switch p.kind {
	case "list", "flags":
		return 1
	case "map":
		return 2
	}
	return 0
}

// verify tests a table's checksum.
func (p *part) verify() error {
	if crc32.ChecksumIEEE(p.data) != p.sum {
		return damaged("the checksum of the table " + p.name + " is wrong")
	}
	return nil
}

// named returns the part, or the column or field that it is the inside of.
func (p *part) named() *part {
	for p.name == "" && p.parent != nil {
		p = p.parent
	}
	return p
}

// path returns the like of "items.price.count".
func (p *part) path() string {
	p = p.named()
	if p.parent == nil {
		return p.name
	}
	return p.parent.path() + "." + p.name
}

// spelled returns the like of "list<int>?".
func (p *part) spelled() string {
	text := p.kind
	switch p.holds() {
	case 1:
		text += "<" + p.parts[0].spelled() + ">"
	case 2:
		text += "<" + p.parts[0].spelled() + "," + p.parts[1].spelled() + ">"
	}
	if p.nullable {
		text += "?"
	}
	return text
}

// openDirectory reads a file that must be in format 2.
func openDirectory(data []byte) (*directory, error) {
	h, err := parseHeader(data)
	if err != nil {
		return nil, err
	}
	if h.Version != described {
		return nil, mismatch("it has format %d, which can only be loaded whole; export it with `snapshot: 2`", h.Version)
	}
	return readDirectory(h, data[binary.Size(h):])
}
