package wire

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// encodeFunc appends a value of one type. Every value takes a byte or more.
type encodeFunc func(*Body, ir.Value)

// scalars has the format's name for each kind without parts, and its encoding.
// Kinds that are stored alike share a name.
var scalars = map[ir.Kind]struct {
	name   string
	encode encodeFunc
}{
	ir.KindInt:      {"Int", encodeInt},
	ir.KindInt32:    {"Int32", encodeInt},
	ir.KindUint32:   {"Uint32", encodeUint},
	ir.KindUint64:   {"Uint", encodeUint},
	ir.KindFloat:    {"Float", encodeFloat},
	ir.KindBool:     {"Bool", encodeUint},
	ir.KindString:   {"Text", encodeText},
	ir.KindPath:     {"Text", encodeText},
	ir.KindDecimal:  {"Decimal", encodeFraction},
	ir.KindChance:   {"Chance", encodeFraction},
	ir.KindDuration: {"Duration", encodeInt},
	ir.KindDate:     {"Time", encodeTime},
	ir.KindDateTime: {"Time", encodeTime},
}

func (b *Body) int(n int64) { b.values = binary.AppendVarint(b.values, n) }

func (b *Body) count(n int) { b.values = binary.AppendUvarint(b.values, uint64(n)) }

func encodeInt(b *Body, v ir.Value) { b.int(v.Int()) }

func encodeUint(b *Body, v ir.Value) { b.values = binary.AppendUvarint(b.values, v.Uint()) }

func encodeFloat(b *Body, v ir.Value) {
	b.values = binary.LittleEndian.AppendUint64(b.values, math.Float64bits(v.Float()))
}

func encodeText(b *Body, v ir.Value) {
	b.count(len(v.Str()))
	b.texts = append(b.texts, v.Str()...)
}

func encodeFraction(b *Body, v ir.Value) {
	num, den := v.Fraction()
	b.int(num)
	b.int(den)
}

func encodeTime(b *Body, v ir.Value) {
	b.int(v.Time().Unix())
	b.count(v.Time().Nanosecond())
}

// encodeFor starts a nullable value with 0 for null, or else 1. A union needs no such mark.
func encodeFor(t *ir.Type) encodeFunc {
	present := encodePresent(t)
	if !t.Nullable || t.Union != nil {
		return present
	}
	return func(b *Body, v ir.Value) {
		if v.IsNull() {
			b.count(0)
			return
		}
		b.count(1)
		present(b, v)
	}
}

func encodePresent(t *ir.Type) encodeFunc {
	switch t.Kind {
	case ir.KindEnum:
		positions := map[int64]int{}
		for i, member := range t.Enum.Members {
			positions[member.Number] = i
		}
		return func(b *Body, v ir.Value) { b.count(positions[v.Int()]) }
	case ir.KindList, ir.KindFlags:
		return encodeRepeated(encodeFor(t.Elem))
	case ir.KindMap:
		return encodeRepeated(encodeFor(t.Key), encodeFor(t.Elem))
	case ir.KindStruct:
		fields := encodeFields(t.Struct)
		return func(b *Body, v ir.Value) { b.record(fields, v.Part) }
	case ir.KindUnion:
		return encodeUnion(t.Union)
	default:
		return scalars[t.Kind].encode
	}
}

// encodeRepeated writes how many times the parts repeat, and then each.
func encodeRepeated(parts ...encodeFunc) encodeFunc {
	return func(b *Body, v ir.Value) {
		b.count(v.Len() / len(parts))
		for i := range v.Len() {
			parts[i%len(parts)](b, v.Part(i))
		}
	}
}

// encodeUnion writes 0 for null, or the struct's number from 1 and then its fields.
func encodeUnion(u *ir.Union) encodeFunc {
	var fields [][]encodeFunc
	for _, s := range u.Structs {
		fields = append(fields, encodeFields(s))
	}
	return func(b *Body, v ir.Value) {
		if v.IsNull() {
			b.count(0)
			return
		}
		at := slices.Index(u.Structs, u.Cases[v.Case()])
		b.count(at + 1)
		b.record(fields[at], v.Part)
	}
}

func encodeFields(r *ir.Record) (fields []encodeFunc) {
	for _, f := range r.Fields {
		fields = append(fields, encodeFor(f.Type))
	}
	return fields
}

func (b *Body) record(fields []encodeFunc, value func(field int) ir.Value) {
	if len(fields) == 0 {
		b.count(0)
	}
	for i, encode := range fields {
		encode(b, value(i))
	}
}

func (b *Body) table(t *ir.Table) {
	if !t.Constants {
		b.count(t.Len)
	}
	fields := encodeFields(&t.Record)
	for row := range t.Len {
		b.record(fields, func(i int) ir.Value { return t.At(row, i) })
	}
	if t.Pool() != nil {
		b.plans(t.Plans)
	}
}

func (b *Body) plans(plans []ir.Plan) {
	b.count(len(plans))
	for _, plan := range plans {
		b.count(len(plan))
		for _, draw := range plan {
			b.int(draw.Rolls)
			b.int(draw.Miss)
			b.count(len(draw.Prizes))
			for _, p := range draw.Prizes {
				for _, n := range []int64{p.Row, p.Entry, p.Weight, p.Min, p.Max, p.Opens} {
					b.int(n)
				}
			}
		}
	}
}
