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
	magic = "\x89RULES\r\n"
	// The two formats.
	flat, described = 1, 2
	// maxBody is the most bytes that a snapshot may hold, beside its header and the checksum that covers it.
	maxBody = 1 << 30
)

// header starts a snapshot. The values follow it, then the texts, then the CRC-32 of all that
// came before. In format 2 those hold the directory, and the tables' data comes next.
type header struct {
	Magic          [len(magic)]byte
	Version        uint32
	Schema, Digest [32]byte
	Values, Texts  uint32
}

// NewDecoder reads a whole snapshot in either format, and verifies its checksums and that it has
// the schema whose SHA-256 is given in hex.
func NewDecoder(r io.Reader, schema string) (*Decoder, error) {
	d, snapshot, err := readSnapshot(r, schema)
	switch {
	case snapshot == nil:
		return d, err
	case snapshot.schema != schema:
		return nil, otherSchema(snapshot.schema, schema)
	}
	return flatten(snapshot)
}

// readSnapshot returns a decoder for format 1, which must have that schema, or else the directory of format 2.
func readSnapshot(r io.Reader, schema string) (*Decoder, *directory, error) {
	raw, err := readUpTo(r, binary.Size(header{}))
	if err != nil {
		return nil, nil, err
	}
	h, err := parseHeader(raw)
	if err != nil {
		return nil, nil, err
	}
	if h.Version == flat {
		d, err := h.readFlat(r, schema)
		return d, nil, err
	}
	snapshot, err := h.readDescribed(r)
	return nil, snapshot, err
}

func (h header) readFlat(r io.Reader, schema string) (*Decoder, error) {
	rest, err := readUpTo(r, int(h.Values)+int(h.Texts)+crc32.Size+1)
	if err != nil {
		return nil, err
	}
	d, rest, err := h.body(rest)
	switch has := hex.EncodeToString(h.Schema[:]); {
	case err != nil:
		return nil, err
	case len(rest) > 0:
		return nil, damaged("there is more after its end")
	case has != schema:
		return nil, otherSchema(has, schema)
	}
	return d, nil
}

func (h header) readDescribed(r io.Reader) (*directory, error) {
	rest, err := readUpTo(r, maxBody+crc32.Size+1)
	if err != nil {
		return nil, err
	}
	snapshot, err := readDirectory(h, rest)
	if err != nil {
		return nil, err
	}
	for _, t := range snapshot.tables {
		if err := t.verify(); err != nil {
			return nil, err
		}
	}
	return snapshot, nil
}

func otherSchema(has, wanted string) error {
	return mismatch("it has schema %.12s and the program has %.12s; "+
		"export it from the project file and target that the program was generated from", has, wanted)
}

func parseHeader(data []byte) (h header, err error) {
	_, err = binary.Decode(data, binary.LittleEndian, &h)
	switch {
	case !bytes.HasPrefix(data, []byte(magic)):
		return h, damaged("it does not start as a file from `rulesheet export --format snapshot` does")
	case err != nil:
		return h, damaged("it is cut short")
	case h.Version != flat && h.Version != described:
		return h, mismatch("it has format %d and the program reads formats 1 and 2; "+
			"generate and export with one release of rulesheet", h.Version)
	case uint64(h.Values)+uint64(h.Texts) > maxBody:
		return h, damaged("it claims to be larger than 1 GiB")
	}
	return h, nil
}

// body takes what follows the header. It returns the decoder of the values and texts, and what follows their checksum.
func (h header) body(data []byte) (*Decoder, []byte, error) {
	size := int(h.Values) + int(h.Texts)
	if len(data) < size+crc32.Size {
		return nil, nil, damaged("it is cut short")
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, h) // a header has a fixed size
	if crc32.Update(crc32.ChecksumIEEE(raw), crc32.IEEETable, data[:size]) != binary.LittleEndian.Uint32(data[size:]) {
		return nil, nil, damaged("its checksum is wrong")
	}
	return newDecoder(data[:h.Values], data[h.Values:size], hex.EncodeToString(h.Digest[:])), data[size+crc32.Size:], nil
}

// readUpTo makes room as bytes arrive, since a size from a file may be a lie.
func readUpTo(r io.Reader, most int) ([]byte, error) {
	var data bytes.Buffer
	data.Grow(int(min(int64(most), available(r))) + bytes.MinRead)
	if _, err := data.ReadFrom(io.LimitReader(r, int64(most))); err != nil {
		return nil, fmt.Errorf("reading a snapshot: %w", err)
	}
	return data.Bytes(), nil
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

func mismatch(format string, args ...any) error { return &mismatchError{format, args} }

type mismatchError struct {
	format string
	args   []any
}

func (e *mismatchError) Error() string {
	return ErrMismatch.Error() + ": " + fmt.Sprintf(e.format, e.args...)
}

func (e *mismatchError) Unwrap() error { return ErrMismatch }

// Reason lets `diff --breaking` word the cause in a designer's language.
func (e *mismatchError) Reason() (format string, args []any) { return e.format, e.args }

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
