package codegen

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/table"
	"github.com/rulesheet/rulesheet/schema"
)

// encoder writes what a table.Decoder reads. Every value takes a byte or more.
type encoder struct{ values, texts []byte }

type encodeFunc func(*encoder, schema.Value)

func (e *encoder) int(n int64) { e.values = binary.AppendVarint(e.values, n) }

func (e *encoder) count(n int) { e.values = binary.AppendUvarint(e.values, uint64(n)) }

func encodeInt(e *encoder, v schema.Value) { e.int(v.Int()) }

func encodeUint(e *encoder, v schema.Value) { e.values = binary.AppendUvarint(e.values, v.Uint()) }

func encodeFloat(e *encoder, v schema.Value) {
	e.values = binary.LittleEndian.AppendUint64(e.values, math.Float64bits(v.Float()))
}

func encodeText(e *encoder, v schema.Value) {
	e.count(len(v.Str()))
	e.texts = append(e.texts, v.Str()...)
}

func encodeFraction(e *encoder, v schema.Value) {
	num, den := v.Fraction()
	e.int(num)
	e.int(den)
}

func encodeTime(e *encoder, v schema.Value) {
	e.int(v.Time().Unix())
	e.count(v.Time().Nanosecond())
}

func encodeFor(t *schema.Type, optional bool) encodeFunc {
	present := encodePresent(t.Plain())
	if !optional {
		return present
	}
	return func(e *encoder, v schema.Value) {
		if v.IsNull() {
			e.count(0)
			return
		}
		e.count(1)
		present(e, v)
	}
}

func encodePresent(t *schema.Type) encodeFunc {
	switch t.Kind {
	case schema.KindEnum:
		positions := map[int64]int{}
		for i, member := range t.Enum.Values {
			positions[member.Number] = i
		}
		return func(e *encoder, v schema.Value) { e.count(positions[v.Int()]) }
	case schema.KindList, schema.KindFlags:
		return encodeRepeated(encodeFor(t.Elem, t.HoldsNulls()))
	case schema.KindMap:
		return encodeRepeated(encodeFor(t.Key, false), encodeFor(t.Elem, t.HoldsNulls()))
	case schema.KindStruct:
		fields := encodeColumns(t.Struct.Fields)
		return func(e *encoder, v schema.Value) { e.record(fields, v.Part) }
	case schema.KindUnion:
		return encodeUnion(t.Union)
	default:
		return scalarKinds[t.Kind].encode
	}
}

// encodeRepeated writes how many times the parts repeat, and then each.
func encodeRepeated(parts ...encodeFunc) encodeFunc {
	return func(e *encoder, v schema.Value) {
		e.count(v.Len() / len(parts))
		for i := range v.Len() {
			parts[i%len(parts)](e, v.Part(i))
		}
	}
}

// encodeUnion writes 0 for null, or the struct's number from 1 and then its fields.
func encodeUnion(u *schema.Union) encodeFunc {
	structs := unionStructs(u)
	var fields [][]encodeFunc
	for _, s := range structs {
		fields = append(fields, encodeColumns(s.Fields))
	}
	return func(e *encoder, v schema.Value) {
		if v.IsNull() {
			e.count(0)
			return
		}
		at := slices.Index(structs, u.Cases[v.Case()].Type.Struct)
		e.count(at + 1)
		e.record(fields[at], v.Part)
	}
}

// unionStructs lists the structs that a union can hold, each once.
func unionStructs(u *schema.Union) []*schema.Struct {
	var structs []*schema.Struct
	for _, c := range u.Cases {
		if c.Type != nil && !slices.Contains(structs, c.Type.Struct) {
			structs = append(structs, c.Type.Struct)
		}
	}
	return structs
}

func encodeColumns(columns []*schema.Column) []encodeFunc {
	fields := make([]encodeFunc, len(columns))
	for i, column := range columns {
		fields[i] = encodeFor(column.Type, isOptional(column.Type))
	}
	return fields
}

func (e *encoder) record(fields []encodeFunc, value func(field int) schema.Value) {
	if len(fields) == 0 {
		e.count(0)
	}
	for i, encode := range fields {
		encode(e, value(i))
	}
}

func (e *encoder) table(rows *schema.Rows) {
	t := rows.Table
	if !t.Constants {
		e.count(rows.Len())
	}
	fields := encodeColumns(t.Columns)
	for row := range rows.Len() {
		e.record(fields, func(i int) schema.Value { return rows.At(row, t.Columns[i]) })
	}
	if t.Pool != nil && !t.Constants {
		e.plans(poolPlans(rows))
	}
}

func (e *encoder) plans(plans []table.Plan) {
	e.count(len(plans))
	for _, plan := range plans {
		e.count(len(plan))
		for _, draw := range plan {
			e.int(draw.Rolls)
			e.int(draw.Miss)
			e.count(len(draw.Prizes))
			for _, p := range draw.Prizes {
				for _, n := range []int64{int64(p.Row), int64(p.Entry), p.Weight, p.Min, p.Max, int64(p.Opens)} {
					e.int(n)
				}
			}
		}
	}
}
