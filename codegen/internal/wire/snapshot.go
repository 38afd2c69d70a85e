// Package wire writes snapshots, and the fingerprint of the schema that they are for.
package wire

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// These are as in the run-time library.
const (
	magic = "\x89RULES\r\n"
	// The two formats.
	flat, described = 1, 2
	maxBody         = 1 << 30
)

// Digest is a SHA-256.
type Digest = [sha256.Size]byte

// Body is a snapshot in format 1, without its header and checksum. Format 2 has one for its directory, and for each part.
type Body struct {
	// Schema is the fingerprint of the whole program.
	Schema        Digest
	values, texts []byte
}

// Encode writes some or all of a program's tables in format 1.
func Encode(p *ir.Program, tables []*ir.Table) (*Body, error) {
	d := describe(p)
	if d.err != nil {
		return nil, d.err
	}
	b := &Body{Schema: sha256.Sum256(d.text)}
	for _, t := range tables {
		b.table(t)
	}
	if len(b.values)+len(b.texts) > maxBody {
		return nil, tooLarge()
	}
	return b, nil
}

func tooLarge() error {
	return message.Error("the tables take more than 1 GiB, which is the most that a snapshot holds")
}

// Snapshot returns the file that is exported, given the digest of the program's values.
func (b *Body) Snapshot(values Digest) []byte { return b.seal(flat, b.Schema, values) }

// Embedded returns the file that a generated package holds, and the id that stands in it for
// the schema. That covers the values too, so code and data from different runs never pass for one package.
func (b *Body) Embedded() (data []byte, id Digest) {
	id = sha256.Sum256(slices.Concat(b.Schema[:], b.values, b.texts))
	return b.seal(flat, id, Digest{}), id
}

// IsEmbedded reports whether Embedded made the file: it has zeros for the digest of its values.
func IsEmbedded(data []byte) bool {
	const digestAt = len(magic) + 4 + sha256.Size
	return bytes.HasPrefix(data, []byte(magic)) && len(data) > digestAt+sha256.Size && Digest(data[digestAt:]) == Digest{}
}

func (b *Body) seal(version uint32, schema, values Digest) []byte {
	order := binary.LittleEndian
	header := slices.Concat(order.AppendUint32([]byte(magic), version), schema[:], values[:])
	header = order.AppendUint32(order.AppendUint32(header, uint32(len(b.values))), uint32(len(b.texts)))
	out := slices.Concat(header, b.values, b.texts, make([]byte, crc32.Size))
	end := len(out) - crc32.Size
	order.PutUint32(out[end:], crc32.ChecksumIEEE(out[:end]))
	return out
}
