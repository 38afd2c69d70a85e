package codegen

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

const (
	// mostLiterals is what a package's literals may cost, by literalCost, if it
	// is to compile quickly. One table may take half of that.
	mostLiterals = 60_000
	// EmbeddedName is the file of the tables that are not literals.
	EmbeddedName = "data.snapshot"
)

// embedding is the snapshot of the tables that are too large to be literals.
type embedding struct {
	tables []*tableView
	data   []byte
	// id stands in the snapshot for its schema. It covers the values too, so Go
	// source and a snapshot from different runs never pass for one package.
	id digest
}

// IsEmbedded reports whether a file is a package's own snapshot. Unlike an
// exported one, that has zeros for the digest of its values.
func IsEmbedded(data []byte) bool {
	const digestAt = len(snapshotMagic) + 4 + sha256.Size
	return bytes.HasPrefix(data, []byte(snapshotMagic)) && len(data) > digestAt+sha256.Size && digest(data[digestAt:]) == digest{}
}

// embed returns nil if every table can be written as literals.
func (m *model) embed(most int) (*embedding, error) {
	sizes := map[*tableView]int{}
	for _, t := range m.tables {
		sizes[t] = tableCost(t.rows, most)
	}
	bySize := slices.Clone(m.tables)
	slices.SortStableFunc(bySize, func(a, b *tableView) int { return cmp.Compare(sizes[a], sizes[b]) })
	left := most
	for len(bySize) > 0 && sizes[bySize[0]] <= min(left, most/2) {
		left, bySize = left-sizes[bySize[0]], bySize[1:]
	}
	if len(bySize) == 0 {
		return nil, nil
	}
	slices.SortFunc(bySize, func(a, b *tableView) int { return cmp.Compare(a.Index, b.Index) })
	var rows []*schema.Rows
	for _, t := range bySize {
		rows = append(rows, t.rows)
	}
	e, shape := encodeTables(rows), schemaDigest(m.build.Spec)
	id := sha256.Sum256(slices.Concat(shape[:], e.values, e.texts))
	data, err := e.seal(id, digest{})
	return &embedding{bySize, data, id}, err
}

// tableCost returns what a table's literals cost, or any figure above most if they cost more.
func tableCost(rows *schema.Rows, most int) (cost int) {
	const prizeCost = 5
	for row := 0; row < rows.Len() && cost <= most; row++ {
		if cost++; rows.Table.Pool != nil {
			cost += prizeCost
		}
		for _, column := range rows.Table.Columns {
			cost += literalCost(column.Type, rows.At(row, column))
		}
	}
	return cost
}

// literalCost is about how long a value takes to compile, where a constant takes
// 1. A value that is made by a call takes far longer.
func literalCost(t *schema.Type, v schema.Value) int {
	if v.IsNull() {
		return 0
	}
	cost := 1
	switch t.Plain().Kind {
	case schema.KindDecimal, schema.KindChance:
		cost = 10
	case schema.KindDate, schema.KindDateTime, schema.KindMap:
		cost = 40
	default:
	}
	if isOptional(t) {
		cost = 2*cost + 4
	}
	for i := range v.Len() {
		cost += literalCost(partType(t, v, i), v.Part(i))
	}
	return cost
}

func partType(t *schema.Type, v schema.Value, part int) *schema.Type {
	switch {
	case t.Kind == schema.KindStruct:
		return t.Struct.Fields[part].Type
	case t.Kind == schema.KindUnion:
		return t.Union.Cases[v.Case()].Type.Struct.Fields[part].Type
	case t.Kind == schema.KindMap && part%2 == 0:
		return t.Key
	}
	return t.Elem
}

func (e *embedding) has(t *tableView) bool { return e != nil && slices.Contains(e.tables, t) }
