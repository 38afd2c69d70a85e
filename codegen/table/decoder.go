package table

import (
	"encoding/binary"
	"math"
	"reflect"
	"time"
)

// Decoder reads a snapshot's values, in the order that generated code knows.
// After an error it gives zero values, and Finish reports the error.
type Decoder struct {
	values []byte
	texts  string
	// at and textAt say how much of each has been read.
	at, textAt int
	digest     string
	err        error
}

// Finish returns the digest of the values, or an error unless all of the
// snapshot was read and was sound.
func (d *Decoder) Finish() (digest string, err error) {
	if d.at < len(d.values) || d.textAt < len(d.texts) {
		d.fail("it holds more than its tables")
	}
	return d.digest, d.err
}

func (d *Decoder) fail(why string) {
	if d.err == nil {
		d.err = damaged(why)
	}
	d.at = len(d.values)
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

// Text reads a string. All of a snapshot's strings share one allocation.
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
	// Each value takes a byte or more, and few take more than this in memory for
	// each byte. That bounds the room that a false length can claim.
	const roomPerByte = 32
	n := d.Uint()
	left := uint64(len(d.values) - d.at)
	if n == 0 || !d.require(n <= left) {
		return nil
	}
	list := make([]T, 0, min(n, left*roomPerByte/uint64(max(reflect.TypeFor[T]().Size(), 1))))
	for ; n > 0 && d.err == nil; n-- {
		list = append(list, read(d))
	}
	// An append by the caller must not write to memory that others share.
	return list[:len(list):len(list)]
}

// ReadMap reads a map.
func ReadMap[K comparable, V any](d *Decoder, key func(*Decoder) K, value func(*Decoder) V) Map[K, V] {
	return NewMap(ReadList(d, func(d *Decoder) Pair[K, V] { return Pair[K, V]{key(d), value(d)} }))
}
