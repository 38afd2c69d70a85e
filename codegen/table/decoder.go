package table

import (
	"encoding/binary"
	"math"
	"reflect"
	"time"
)

// Decoder reads a snapshot's values, in the order that generated code knows.
// After an error it gives zero values, and Finish reports the error.
//
// In format 1, one decoder reads everything. In format 2, each table, column and
// field has its own, and so has what a list or a map holds.
type Decoder struct {
	values []byte
	texts  string
	// at and textAt say how much of each has been read.
	at, textAt int
	*reading

	// parts has the decoders of what is inside. In format 1 each is the decoder itself.
	parts []*Decoder

	// The rest is for format 2. Want is the part of the program's schema that is read.
	want *part
	// holds marks a list, flags or a map.
	holds bool
	// blanks lists the decoders of the fields that the snapshot lacks, and of their insides. They start again for each record.
	blanks []*Decoder
	// positions has the program's position, or -1, of each of the snapshot's members or cases.
	positions []int
	// nameAt names the snapshot's member or case at a position. It is nil if the positions are the program's own.
	nameAt func(int) string
	// spare is the size of the whole table.
	spare int
	// slab points to a slice whose memory the coming lists share out.
	slab any
}

// reading is what the decoders of one load share.
type reading struct {
	digest string
	err    error
	// decoders lists those that must come to their ends.
	decoders []*Decoder
}

func newDecoder(values, texts []byte, digest string) *Decoder {
	d := &Decoder{values: values, texts: string(texts)}
	d.reading = &reading{digest: digest, decoders: []*Decoder{d}}
	return d
}

// Finish returns the digest of the values, or an error unless all of the
// snapshot was read and was sound.
func (d *Decoder) Finish() (digest string, err error) {
	for _, each := range d.decoders {
		if each.at < len(each.values) || each.textAt < len(each.texts) {
			each.fail("it holds more than its tables")
		}
	}
	return d.digest, d.err
}

func (d *Decoder) fail(why string) {
	if d.err == nil && d.want != nil {
		d.err = damaged("in " + d.want.path() + ", " + why)
	} else if d.err == nil {
		d.err = damaged(why)
	}
	d.at = len(d.values)
}

// Table returns the decoder of the program's table at a position.
func (d *Decoder) Table(position int) *Decoder {
	if position < len(d.parts) {
		return d.parts[position]
	}
	return d
}

// Fields starts a row or a struct of n fields, and returns the decoder of each.
func (d *Decoder) Fields(n int) []*Decoder {
	if d.want == nil {
		for len(d.parts) < n {
			d.parts = append(d.parts, d)
		}
		return d.parts
	}
	d.require(d.Uint() == 0)
	for _, blank := range d.blanks {
		blank.at, blank.textAt = 0, 0
	}
	return d.parts
}

// Case reads which of a union's n structs follows, from 1, and returns its decoder. A null is 0.
func (d *Decoder) Case(n int) (int, *Decoder) {
	if d.want == nil {
		return d.Choice(n + 1), d
	}
	if !d.want.nullable || d.Bool() {
		if at := d.position(n); at >= 0 {
			return at + 1, d.parts[at]
		}
	}
	return 0, d
}

// position reads one of the program's n members or cases, or returns -1.
func (d *Decoder) position(n int) int {
	if d.nameAt == nil {
		return d.Choice(n)
	}
	at := d.Choice(len(d.positions))
	if at < 0 {
		return -1
	}
	if d.positions[at] < 0 && d.err == nil {
		d.err = mismatch("%s: the snapshot uses %s, which the program's %s lacks", d.want.path(), d.nameAt(at), d.want.kind)
	}
	return d.positions[at]
}

// part returns the decoder of a list's elements, or of a map's keys or values.
func (d *Decoder) part(i int) *Decoder {
	if d.holds {
		return d.parts[i]
	}
	return d
}

func (d *Decoder) require(inRange bool) bool {
	if !inRange {
		d.fail("a value is out of its type's range")
	}
	return inRange
}

// Uint reads a uint64.
func (d *Decoder) Uint() uint64 {
	var n uint64
	for at, shift := d.at, uint(0); at < len(d.values) && shift < 64; at, shift = at+1, shift+7 {
		b := d.values[at]
		n |= uint64(b&0x7f) << shift
		if b < 0x80 {
			d.at = at + 1
			return n
		}
	}
	d.fail("a number has no end")
	return 0
}

// Int reads an int64.
func (d *Decoder) Int() int64 {
	n := d.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Int32 reads an int32.
func (d *Decoder) Int32() int32 {
	n := d.Int()
	d.require(n == int64(int32(n)))
	return int32(n)
}

// Uint32 reads a uint32.
func (d *Decoder) Uint32() uint32 {
	n := d.Uint()
	d.require(n <= math.MaxUint32)
	return uint32(n)
}

// Choice reads a number below n, or returns -1.
func (d *Decoder) Choice(n int) int {
	if choice := d.Uint(); d.require(choice < uint64(n)) {
		return int(choice)
	}
	return -1
}

// Bool reads a bool.
func (d *Decoder) Bool() bool { return d.Choice(2) == 1 }

// Float reads a finite float.
func (d *Decoder) Float() float64 {
	if !d.require(len(d.values)-d.at >= 8) {
		return 0
	}
	f := math.Float64frombits(binary.LittleEndian.Uint64(d.values[d.at:]))
	d.at += 8
	d.require(math.Abs(f) <= math.MaxFloat64)
	return f
}

// Text reads a string. All of a decoder's strings share one allocation.
func (d *Decoder) Text() string {
	n := d.Uint()
	if !d.require(n <= uint64(len(d.texts)-d.textAt)) {
		return ""
	}
	d.textAt += int(n)
	return d.texts[d.textAt-int(n) : d.textAt]
}

// Decimal reads a decimal.
func (d *Decoder) Decimal() Decimal {
	if num, den := d.Int(), d.Int(); d.require(den > 0) {
		return NewDecimal(num, den)
	}
	return Decimal{}
}

// Chance reads a chance.
func (d *Decoder) Chance() Chance {
	if num, den := d.Int(), d.Int(); d.require(den > 0 && num >= 0 && num <= den) {
		return NewChance(num, den)
	}
	return Chance{}
}

// Duration reads a duration.
func (d *Decoder) Duration() time.Duration { return time.Duration(d.Int()) }

// Time reads a date or a time, in UTC.
func (d *Decoder) Time() time.Time {
	seconds := d.Int()
	return time.Unix(seconds, int64(d.Choice(1e9))).UTC()
}

// ReadOptional reads a value that may be missing.
func ReadOptional[T any](d *Decoder, read func(*Decoder) T) Optional[T] {
	if d.Bool() {
		return Some(read(d))
	}
	return Optional[T]{}
}

// ReadList reads a list, or a table's rows. An empty one is nil.
func ReadList[T any](d *Decoder, read func(*Decoder) T) []T {
	n, elements := d.Uint(), d.part(0)
	// Each value takes a byte or more.
	left := uint64(len(elements.values) - elements.at)
	if n == 0 || !d.require(n <= left) {
		return nil
	}
	list := room[T](d, n, left)
	for ; n > 0 && d.err == nil; n-- {
		list = append(list, read(elements))
	}
	// An append by the caller must not write to memory that others share.
	return list[:len(list):len(list)]
}

// room returns an empty list for n values, out of at most so many that are left to read.
func room[T any](d *Decoder, n, left uint64) []T {
	// Few values take more than this in memory for each byte. That bounds the room that a false length can claim.
	const roomPerByte, slabBytes = 32, 16 << 10
	slab, _ := d.slab.(*[]T)
	if slab == nil || n > uint64(len(*slab)) {
		size := uint64(max(reflect.TypeFor[T]().Size(), 1))
		if !d.holds || n > slabBytes/size/4 {
			return make([]T, 0, min(n, (left+uint64(d.spare))*roomPerByte/size))
		}
		slab = new([]T)
		*slab, d.slab = make([]T, min(left, slabBytes/size)), slab
	}
	list := (*slab)[:0:n]
	*slab = (*slab)[n:]
	return list
}

// ReadMap reads a map.
func ReadMap[K comparable, V any](d *Decoder, key func(*Decoder) K, value func(*Decoder) V) Map[K, V] {
	return NewMap(ReadList(d, func(keys *Decoder) Pair[K, V] { return Pair[K, V]{key(keys), value(d.part(1))} }))
}
