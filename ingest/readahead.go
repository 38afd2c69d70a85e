package ingest

import (
	"bytes"
	"io"
)

const (
	chunkSize   = 128 << 10
	chunksAhead = 4
	// worthReadingAhead is the size of a part below which the chunks cost more than a second core gains.
	worthReadingAhead = 2 * chunksAhead * chunkSize
)

// aheadReader reads its source in another goroutine, so that a part is inflated on one core while it is parsed
// on another. An io.Pipe is slower: it holds nothing, so each side waits for the other.
type aheadReader struct {
	full, free chan *bytes.Buffer
	chunk      *bytes.Buffer
	err        error // set before full is closed
}

// readAhead also returns a function that waits until the source is no longer in use.
func readAhead(source io.Reader) (ahead io.Reader, stop func()) {
	r := &aheadReader{chunk: &bytes.Buffer{}}
	r.full, r.free = make(chan *bytes.Buffer, chunksAhead), make(chan *bytes.Buffer, chunksAhead)
	for range chunksAhead - 1 {
		r.free <- &bytes.Buffer{}
	}
	go r.fill(source)
	return r, func() {
		close(r.free)
		for open := true; open; {
			_, open = <-r.full
		}
	}
}

func (r *aheadReader) fill(source io.Reader) {
	defer close(r.full)
	for chunk := range r.free {
		chunk.Grow(chunkSize + bytes.MinRead)
		_, r.err = io.CopyN(chunk, source, chunkSize)
		r.full <- chunk
		if r.err != nil {
			return
		}
	}
}

func (r *aheadReader) Read(to []byte) (int, error) {
	for r.chunk.Len() == 0 {
		next, open := <-r.full
		if !open {
			return 0, r.err
		}
		r.free <- r.chunk
		r.chunk = next
	}
	return r.chunk.Read(to)
}
