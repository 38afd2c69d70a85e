package codegen

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

const (
	// mostLiterals is how many values a package may hold as Go source and still
	// compile quickly. One table may take a quarter of them.
	mostLiterals = 40_000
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
		sizes[t] = literalCount(t.rows, most)
	}
	bySize := slices.Clone(m.tables)
	slices.SortStableFunc(bySize, func(a, b *tableView) int { return cmp.Compare(sizes[a], sizes[b]) })
	left := most
	for len(bySize) > 0 && sizes[bySize[0]] <= min(left, most/4) {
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

// literalCount returns how many values a table holds, or any count above most if it holds more.
func literalCount(rows *schema.Rows, most int) (count int) {
	for row := 0; row < rows.Len() && count <= most; row++ {
		count++
		for _, column := range rows.Table.Columns {
			count += valueCount(rows.At(row, column))
		}
	}
	if rows.Table.Pool != nil {
		count *= 2
	}
	return count
}

func valueCount(v schema.Value) int {
	count := 1
	for i := range v.Len() {
		count += valueCount(v.Part(i))
	}
	return count
}

func (e *embedding) has(t *tableView) bool { return e != nil && slices.Contains(e.tables, t) }
