package codegen

import (
	"bytes"
	"io"
	"runtime"
	"sync"

	"github.com/rulesheet/rulesheet/schema"
)

// piece appends one stretch of a document. Pieces can be made side by side.
type piece func(out []byte) []byte

// cellsPerPiece keeps a piece's text in the processor's cache.
const cellsPerPiece = 16 << 10

// WriteJSON writes all the tables as one document, with a row on each line.
// The tables' digest, which traces hold, is that of these bytes: they must never change.
func WriteJSON(w io.Writer, b *schema.Build) error {
	pieces := []piece{fixed(`{"tables":{`)}
	for i, rows := range b.Tables {
		name := []byte("\n")
		if i > 0 {
			name = []byte(",\n")
		}
		pieces = append(pieces, fixed(string(schema.AppendJSONString(name, rows.Table.Name))+":"))
		pieces = append(pieces, tablePieces(rows)...)
	}
	return writePieces(w, append(pieces, fixed("\n}}\n")))
}

// JSONFiles returns a file for each table, which holds what WriteJSON has under its name.
func JSONFiles(b *schema.Build) []File {
	files := tableFiles(b, ".json")
	for i, rows := range b.Tables {
		var text bytes.Buffer
		_ = writePieces(&text, append(tablePieces(rows), fixed("\n"))) // a buffer takes every write
		files[i].Data = text.Bytes()
	}
	return files
}

func fixed(text string) piece { return func(out []byte) []byte { return append(out, text...) } }

func tablePieces(rows *schema.Rows) []piece {
	if rows.Table.Constants {
		return []piece{func(out []byte) []byte { return rows.AppendJSON(out, 0) }}
	}
	if rows.Len() == 0 {
		return []piece{fixed("[]")}
	}
	w := newRowWriter(rows)
	pieces := []piece{fixed("[")}
	size := max(1, cellsPerPiece/max(1, len(w)))
	for from := 0; from < rows.Len(); from += size {
		pieces = append(pieces, func(out []byte) []byte { return w.appendRows(out, from, min(from+size, rows.Len())) })
	}
	return append(pieces, fixed("\n]"))
}

// rowWriter has what is the same in every row ready for each column.
type rowWriter []columnWriter

type columnWriter struct {
	// label is all that comes between the value before and this one.
	label string
	value func(out []byte, row int) []byte
}

func newRowWriter(rows *schema.Rows) (w rowWriter) {
	for i, column := range rows.Table.Columns {
		var label []byte
		if i > 0 {
			label = []byte(",")
		}
		label = schema.AppendJSONString(label, column.Name)
		w = append(w, columnWriter{string(label) + ":", rows.Column(column).JSONAppender(column.Type)})
	}
	return w
}

func (w rowWriter) appendRows(out []byte, from, to int) []byte {
	for row := from; row < to; row++ {
		if row > 0 {
			out = append(out, ',')
		}
		out = append(out, '\n', '{')
		for _, c := range w {
			out = c.value(append(out, c.label...), row)
		}
		out = append(out, '}')
	}
	return out
}

// writePieces makes the pieces on all cores, and writes them in order. Each
// worker holds one piece at a time, so memory does not grow with the document.
func writePieces(w io.Writer, pieces []piece) (err error) {
	turns := make([]chan struct{}, len(pieces)+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	due := make(chan int, len(pieces))
	for i := range pieces {
		due <- i
	}
	close(due)
	var workers sync.WaitGroup
	// Twice as many as cores, since some are always waiting for their turn.
	for range min(2*runtime.GOMAXPROCS(0), len(pieces)) {
		workers.Go(func() {
			var text []byte
			for i := range due {
				text = pieces[i](text[:0])
				<-turns[i]
				if err == nil {
					_, err = w.Write(text)
				}
				close(turns[i+1])
			}
		})
	}
	workers.Wait()
	return err
}
