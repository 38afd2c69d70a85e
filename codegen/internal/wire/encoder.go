package wire

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// scalars has the format's name for each kind without parts. Kinds that are stored alike share a name.
var scalars = map[ir.Kind]string{
	ir.KindInt:      "Int",
	ir.KindInt32:    "Int32",
	ir.KindUint32:   "Uint32",
	ir.KindUint64:   "Uint",
	ir.KindFloat:    "Float",
	ir.KindBool:     "Bool",
	ir.KindString:   "Text",
	ir.KindPath:     "Text",
	ir.KindDecimal:  "Decimal",
	ir.KindChance:   "Chance",
	ir.KindDuration: "Duration",
	ir.KindDate:     "Time",
	ir.KindDateTime: "Time",
}

func (b *Body) int(n int64) { b.values = binary.AppendVarint(b.values, n) }

func (b *Body) unsigned(n uint64) { b.values = binary.AppendUvarint(b.values, n) }

func (b *Body) count(n int) { b.unsigned(uint64(n)) }

func (b *Body) text(s string) {
	b.count(len(s))
	b.texts = append(b.texts, s...)
}

// value appends a byte or more. A nullable value is 0 for null, or else starts with 1,
// or for a union with its struct's number from 1.
func (b *Body) value(t *ir.Type, v ir.Value) {
	if (t.Nullable || t.Union != nil) && v.IsNull() {
		b.count(0)
		return
	}
	if t.Nullable && t.Union == nil {
		b.count(1)
	}
	switch t.Kind {
	case ir.KindInt, ir.KindInt32, ir.KindDuration:
		b.int(v.Int())
	case ir.KindUint32, ir.KindUint64, ir.KindBool:
		b.unsigned(v.Uint())
	case ir.KindFloat:
		b.values = binary.LittleEndian.AppendUint64(b.values, math.Float64bits(v.Float()))
	case ir.KindString, ir.KindPath:
		b.text(v.Str())
	case ir.KindDecimal, ir.KindChance:
		num, den := v.Fraction()
		b.int(num)
		b.int(den)
	case ir.KindDate, ir.KindDateTime:
		b.int(v.Time().Unix())
		b.count(v.Time().Nanosecond())
	case ir.KindEnum:
		b.count(t.Enum.Positions[v.Int()])
	case ir.KindList, ir.KindFlags:
		b.repeated(v, t.Elem)
	case ir.KindMap:
		b.repeated(v, t.Key, t.Elem)
	case ir.KindStruct:
		b.record(t.Struct, v.Part)
	case ir.KindUnion:
		chosen := t.Union.Cases[v.Case()]
		b.count(slices.Index(t.Union.Structs, chosen) + 1)
		b.record(chosen, v.Part)
	default:
		panic("wire: no encoding for " + t.Kind)
	}
}

// repeated writes how many times the parts repeat, and then each.
func (b *Body) repeated(v ir.Value, parts ...*ir.Type) {
	b.count(v.Len() / len(parts))
	for i := range v.Len() {
		b.value(parts[i%len(parts)], v.Part(i))
	}
}

func (b *Body) record(r *ir.Record, value func(field int) ir.Value) {
	if len(r.Fields) == 0 {
		b.count(0)
	}
	for i, f := range r.Fields {
		b.value(f.Type, value(i))
	}
}

func (b *Body) table(t *ir.Table) {
	if !t.Constants {
		b.count(t.Len)
	}
	for row := range t.Len {
		b.record(&t.Record, func(i int) ir.Value { return t.At(row, i) })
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
			if draw.Distinct {
				b.int(-draw.Rolls)
			} else {
				b.int(draw.Rolls)
			}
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
