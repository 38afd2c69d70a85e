package codegen

import (
	"bytes"
	"io"
	"runtime"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/parallel"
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
		pieces = append(pieces, tablePieces(label(i, "\n", rows.Table.Name), rows, "")...)
	}
	return writePieces(w, append(pieces, fixed("\n}}\n")))
}

// JSONFiles returns a file for each table, which holds what WriteJSON has under its name.
func JSONFiles(b *schema.Build) []File {
	files := tableFiles(b, ".json")
	for i, text := range parallel.Map(b.Tables, tableJSON) {
		files[i].Data = text
	}
	return files
}

func tableJSON(rows *schema.Rows) []byte {
	var text bytes.Buffer
	_ = writePieces(&text, tablePieces("", rows, "\n")) // a buffer takes every write
	return text.Bytes()
}

func fixed(text string) piece { return func(out []byte) []byte { return append(out, text...) } }

// tablePieces joins the texts around a table to its rows: as pieces of their own they would keep the cores idle.
func tablePieces(before string, rows *schema.Rows, after string) (pieces []piece) {
	if rows.Table.Constants {
		return []piece{func(out []byte) []byte { return append(rows.AppendJSON(append(out, before...), 0), after...) }}
	}
	if rows.Len() == 0 {
		return []piece{fixed(before + "[]" + after)}
	}
	appendRows := rowsAppender(rows)
	size := max(1, cellsPerPiece/max(1, len(rows.Table.Columns)))
	for from := 0; from < rows.Len(); from += size {
		to := min(from+size, rows.Len())
		pieces = append(pieces, func(out []byte) []byte {
			if from == 0 {
				out = append(out, before+"["...)
			}
			out = appendRows(out, from, to)
			if to == rows.Len() {
				out = append(out, "\n]"+after...)
			}
			return out
		})
	}
	return pieces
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

var pieceBuffers = sync.Pool{New: func() any { return new([]byte) }}

// writePieces makes the pieces on all cores, and writes them in order. Only a
// few are under way at once, so memory does not grow with the document.
func writePieces(w io.Writer, pieces []piece) error {
	// Twice as many as cores, since some are always waiting for their turn.
	underWay := make(chan struct{}, 2*runtime.GOMAXPROCS(0))
	written := make(chan error, 1)
	written <- nil
	for _, appendTo := range pieces {
		underWay <- struct{}{}
		previous := written
		written = make(chan error, 1)
		go func(written chan<- error) {
			text := pieceBuffers.Get().(*[]byte)
			*text = appendTo((*text)[:0])
			err := <-previous
			if err == nil {
				_, err = w.Write(*text)
			}
			pieceBuffers.Put(text)
			written <- err
			<-underWay
		}(written)
	}
	return <-written
}
