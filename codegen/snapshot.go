package codegen

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/rulesheet/rulesheet/schema"
)

// These are the snapshot format's, as in the run-time library.
const (
	snapshotMagic   = "\x89RULES\r\n"
	snapshotVersion = 1
	snapshotMaxBody = 1 << 30
)

type digest = [sha256.Size]byte

// Snapshot returns the file that a generated package's Load reads.
func Snapshot(b *schema.Build) ([]byte, error) {
	values := make(chan digest, 1)
	go func() { values <- valuesDigest(b) }()
	e := encodeTables(b.Tables)
	return e.seal(schemaDigest(b.Spec), <-values)
}

func encodeTables(tables []*schema.Rows) *encoder {
	e := &encoder{}
	for _, rows := range tables {
		e.table(rows)
	}
	return e
}

// seal puts the header before what has been encoded, and the checksum after it.
func (e *encoder) seal(schema, values digest) ([]byte, error) {
	if len(e.values)+len(e.texts) > snapshotMaxBody {
		return nil, errors.New("the tables take more than 1 GiB, which is the most that a snapshot holds")
	}
	order := binary.LittleEndian
	header := slices.Concat(order.AppendUint32([]byte(snapshotMagic), snapshotVersion), schema[:], values[:])
	header = order.AppendUint32(order.AppendUint32(header, uint32(len(e.values))), uint32(len(e.texts)))
	out := slices.Concat(header, e.values, e.texts, make([]byte, crc32.Size))
	end := len(out) - crc32.Size
	order.PutUint32(out[end:], crc32.ChecksumIEEE(out[:end]))
	return out, nil
}

// valuesDigest is what a generated Digest method returns: the SHA-256 of the JSON export.
func valuesDigest(b *schema.Build) digest {
	hash := sha256.New()
	_ = WriteJSON(hash, b) // a hash takes every write
	return digest(hash.Sum(nil))
}
