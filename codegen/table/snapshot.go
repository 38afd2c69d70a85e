package table

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
)

// The errors of a generated Load wrap one of these, or the reader's own.
var (
	// ErrDamaged means that the input is not a whole and sound snapshot.
	ErrDamaged = errors.New("damaged snapshot")
	// ErrMismatch means that the snapshot is sound, but was made for other
	// tables, for another target, or in a later format.
	ErrMismatch = errors.New("the snapshot does not fit this program")
)

const (
	magic   = "\x89RULES\r\n"
	version = 1
	// maxBody is the most bytes that a snapshot may hold between its header and its checksum.
	maxBody = 1 << 30
)

// header starts a snapshot. The values follow it, then the texts, then the
// CRC-32 of all that came before.
type header struct {
	Magic          [len(magic)]byte
	Version        uint32
	Schema, Digest [32]byte
	Values, Texts  uint32
}

// NewDecoder reads a whole snapshot, and verifies its checksum and that it has
// the schema whose SHA-256 is given in hex.
func NewDecoder(r io.Reader, schema string) (*Decoder, error) {
	sum := crc32.NewIEEE()
	h, err := readHeader(io.TeeReader(r, sum))
	if err != nil {
		return nil, err
	}
	size := int(h.Values) + int(h.Texts)
	body, err := readBody(r, size+crc32.Size)
	if err != nil {
		return nil, err
	}
	if crc32.Update(sum.Sum32(), crc32.IEEETable, body[:size]) != binary.LittleEndian.Uint32(body[size:]) {
		return nil, damaged("its checksum is wrong")
	}
	if has := hex.EncodeToString(h.Schema[:]); has != schema {
		return nil, fmt.Errorf("%w: it has schema %.12s and the program has %.12s; "+
			"export it from the project file and target that the program was generated from", ErrMismatch, has, schema)
	}
	return &Decoder{
		values: body[:h.Values], texts: string(body[h.Values:size]), digest: hex.EncodeToString(h.Digest[:]),
	}, nil
}

func readHeader(r io.Reader) (h header, err error) {
	raw := make([]byte, binary.Size(h))
	n, err := io.ReadFull(r, raw)
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return h, fmt.Errorf("reading a snapshot: %w", err)
	case !bytes.HasPrefix(raw[:n], []byte(magic)):
		return h, damaged("it does not start as a file from `rulesheet export --format snapshot` does")
	case err != nil:
		return h, damaged("it is cut short")
	}
	_, _ = binary.Decode(raw, binary.LittleEndian, &h) // raw has the size of a header
	if h.Version != version {
		return h, fmt.Errorf("%w: it has format %d and the program reads format %d; "+
			"generate and export with one release of rulesheet", ErrMismatch, h.Version, version)
	}
	if uint64(h.Values)+uint64(h.Texts) > maxBody {
		return h, damaged("it claims to be larger than 1 GiB")
	}
	return h, nil
}

// readBody reads exactly size bytes. It makes room as they arrive, since the
// size may be a lie.
func readBody(r io.Reader, size int) ([]byte, error) {
	var body bytes.Buffer
	body.Grow(int(min(int64(size), available(r))) + bytes.MinRead)
	switch _, err := body.ReadFrom(io.LimitReader(r, int64(size)+1)); {
	case err != nil:
		return nil, fmt.Errorf("reading a snapshot: %w", err)
	case body.Len() < size:
		return nil, damaged("it is cut short")
	case body.Len() > size:
		return nil, damaged("there is more after its end")
	}
	return body.Bytes(), nil
}

// available returns the most bytes that a reader holds, or 0 if it does not tell.
func available(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(max(r.Len(), 0))
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return max(info.Size(), 0)
		}
	}
	return 0
}

func damaged(why string) error { return fmt.Errorf("%w: %s", ErrDamaged, why) }

// Invalid returns the error for a snapshot in which a table breaks its rules.
func Invalid(table string, cause error) error {
	return fmt.Errorf("%w: in the table %s, %w", ErrDamaged, table, cause)
}

// CheckRefs returns the error for the first row of which dangling names a
// column, as one whose ref leads nowhere in the tables.
func CheckRefs[R, T any](tables *T, name string, rows []R, dangling func(*R, *T) string) error {
	for i := range rows {
		if column := dangling(&rows[i], tables); column != "" {
			return Invalid(name, fmt.Errorf("the %s of row %d refers to nothing", column, i+1))
		}
	}
	return nil
}
