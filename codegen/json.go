package codegen

import (
	"bytes"
	"io"
	"runtime"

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
		pieces = append(pieces, fixed(label(i, "\n", rows.Table.Name)))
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
	appendRows := rowsAppender(rows)
	pieces := []piece{fixed("[")}
	size := max(1, cellsPerPiece/max(1, len(rows.Table.Columns)))
	for from := 0; from < rows.Len(); from += size {
		pieces = append(pieces, func(out []byte) []byte { return appendRows(out, from, min(from+size, rows.Len())) })
	}
	return append(pieces, fixed("\n]"))
}

// label is all that comes before the value of an object's member, at that position.
func label(position int, space, name string) string {
	if position > 0 {
		space = "," + space
	}
	return string(schema.AppendJSONString([]byte(space), name)) + ":"
}

// rowsAppender prepares once what is the same in every row.
func rowsAppender(rows *schema.Rows) func(out []byte, from, to int) []byte {
	var labels []string
	var values []func(out []byte, row int) []byte
	for i, column := range rows.Table.Columns {
		labels = append(labels, label(i, "", column.Name))
		values = append(values, rows.Column(column).JSONAppender(column.Type))
	}
	return func(out []byte, from, to int) []byte {
		for row := from; row < to; row++ {
			if row > 0 {
				out = append(out, ',')
			}
			out = append(out, '\n', '{')
			for i, value := range values {
				out = value(append(out, labels[i]...), row)
			}
			out = append(out, '}')
		}
		return out
	}
}

// writePieces makes the pieces on all cores, and writes them in order. They
// share a few buffers, so memory does not grow with the document.
func writePieces(w io.Writer, pieces []piece) error {
	// Twice as many as cores, since some are always waiting for their turn.
	buffers := make(chan []byte, 2*runtime.GOMAXPROCS(0))
	for range cap(buffers) {
		buffers <- nil
	}
	written := make(chan error, 1)
	written <- nil
	for _, appendTo := range pieces {
		buffer, previous := <-buffers, written
		written = make(chan error, 1)
		go func(written chan<- error) {
			text := appendTo(buffer[:0])
			err := <-previous
			if err == nil {
				_, err = w.Write(text)
			}
			written <- err
			buffers <- text
		}(written)
	}
	return <-written
}
