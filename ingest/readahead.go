package ingest

import "io"

const (
	chunkSize   = 128 << 10
	chunksAhead = 4
)

// aheadReader reads its source in another goroutine, so that a part is
// inflated on one core while it is parsed on another.
type aheadReader struct {
	full, free chan []byte
	done       chan struct{}
	err        error // set before full is closed
	chunk      []byte
	pos        int
}

func readAhead(source io.Reader) *aheadReader {
	r := &aheadReader{full: make(chan []byte, chunksAhead), free: make(chan []byte, chunksAhead), done: make(chan struct{})}
	for range chunksAhead {
		r.free <- make([]byte, chunkSize)
	}
	go r.produce(source)
	return r
}

func (r *aheadReader) produce(source io.Reader) {
	defer close(r.full)
	for r.err == nil {
		select {
		case <-r.done:
			return
		case chunk := <-r.free:
			size := 0
			for size < chunkSize && r.err == nil {
				var n int
				n, r.err = source.Read(chunk[size:chunkSize])
				size += n
			}
			r.full <- chunk[:size]
		}
	}
}

func (r *aheadReader) Read(to []byte) (int, error) {
	if r.pos == len(r.chunk) {
		if r.chunk != nil {
			r.free <- r.chunk
		}
		var open bool
		r.pos = 0
		if r.chunk, open = <-r.full; !open {
			return 0, r.err
		}
	}
	n := copy(to, r.chunk[r.pos:])
	r.pos += n
	return n, nil
}

// stop returns once the source is no longer in use.
func (r *aheadReader) stop() {
	close(r.done)
	for open := true; open; {
		_, open = <-r.full
	}
}
