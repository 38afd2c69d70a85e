package ingest

import (
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// inflaters holds idle decompressors. Each has 40 KiB of tables, which is more than most parts of a workbook.
var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

type decompressor interface {
	io.Reader
	flate.Resetter
}

// inflater unpacks one part, and must be closed once.
type inflater struct{ decompressor }

func newInflater(packed io.Reader) io.ReadCloser {
	idle := inflaters.Get().(decompressor)
	_ = idle.Reset(packed, nil) // it cannot fail
	return inflater{idle}
}

func (i inflater) Close() error {
	inflaters.Put(i.decompressor)
	return nil
}
