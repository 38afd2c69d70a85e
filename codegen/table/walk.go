package table

import "encoding/binary"

// walker reads tables in format 2 without generated code, and writes them in format 1.
type walker struct {
	values, texts []byte
	// scalar, if set, is given each single value that is not null, as format 1 has it.
	scalar func(d *Decoder, value string)
}

// flatten gives a snapshot in format 2 to a program that knows only the order of its own values.
func flatten(snapshot *directory) (*Decoder, error) {
	var w walker
	for _, t := range snapshot.tables {
		shared := new(reading)
		if err := w.table(binding{shared, len(t.data), nil, &shared.decoders}.table(t, t)); err != nil {
			return nil, err
		}
	}
	return newDecoder(w.values, w.texts, snapshot.digest), nil
}

// walk reads all that the program would, and returns what stops it in each table.
func (m *matching) walk() (errs []error) {
	var w walker
	refs, seen := m.watchDefaults()
	if len(refs) > 0 {
		w.scalar = seen.add
	}
	for i := range m.program.tables {
		w.values, w.texts = w.values[:0], w.texts[:0]
		if err := w.table(m.decoder(i, new(reading))); err != nil {
			errs = append(errs, err)
		}
	}
	if len(errs) > 0 {
		return errs
	}
	for _, want := range refs {
		if seen.dangles(m.program, want) {
			errs = append(errs, mismatch("%s: the snapshot lacks it, and the row that the program's default refers to", want.path()))
		}
	}
	return errs
}

func (w *walker) table(d *Decoder) error {
	rows := uint64(1)
	if d.want.kind != "constants" {
		rows = w.copy(d)
	}
	for ; rows > 0 && d.err == nil; rows-- {
		w.record(d)
	}
	// What is left is the pools, which both formats write alike.
	w.values, d.at = append(w.values, d.values[d.at:]...), len(d.values)
	_, err := d.Finish()
	return err
}

func (w *walker) put(n uint64) uint64 {
	w.values = binary.AppendUvarint(w.values, n)
	return n
}

func (w *walker) copy(d *Decoder) uint64 { return w.put(d.Uint()) }

func (w *walker) record(d *Decoder) {
	if len(d.parts) == 0 {
		w.put(0)
	}
	for _, field := range d.Fields(len(d.parts)) {
		w.value(field)
	}
}

func (w *walker) value(d *Decoder) {
	switch {
	case d.want.kind == "union":
		if at, chosen := d.Case(len(d.parts)); w.put(uint64(at)) > 0 {
			w.record(chosen)
		}
	case d.want.nullable && w.copy(d) == 0:
	case d.want.kind == "struct":
		w.record(d)
	case d.holds:
		for n := w.copy(d); n > 0 && d.err == nil; n-- {
			for _, inner := range d.parts {
				w.value(inner)
			}
		}
	default:
		at, textAt := len(w.values), len(w.texts)
		w.single(d)
		if w.scalar != nil {
			w.scalar(d, string(w.values[at:])+string(w.texts[textAt:]))
		}
	}
}

func (w *walker) single(d *Decoder) {
	switch d.want.kind {
	case "int", "int32", "uint32", "uint64", "bool", "duration":
		w.copy(d)
	case "decimal", "chance", "date", "datetime":
		w.copy(d)
		w.copy(d)
	case "float":
		w.values, _ = binary.Append(w.values, binary.LittleEndian, d.Float()) // a float has a fixed size
	case "string", "path":
		text := d.Text()
		w.put(uint64(len(text)))
		w.texts = append(w.texts, text...)
	case "enum":
		// Where no match has set a limit, the reader of format 1 will.
		w.put(uint64(d.position(maxBody)))
	default:
		d.fail("it has a type that is not known")
	}
}
