// Package cat prints a sheet file as stable text or as JSON.
package cat

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// File is a sheet file, read whole so that an error in it leaves nothing half printed.
type File struct {
	tabs   []tab
	isText bool
}

type tab struct {
	ingest.Tab
	sheet *ingest.Sheet
}

// Read reads every tab of a file. Its error is a *diag.Diagnostic.
func Read(path string, opts ingest.Options) (*File, error) {
	file, err := read(path, opts)
	if found, ok := errors.AsType[*diag.Diagnostic](err); ok {
		found.File = filepath.ToSlash(path)
	}
	return file, err
}

func read(path string, opts ingest.Options) (*File, error) {
	book, err := ingest.Open(path, opts)
	if err != nil {
		return nil, err
	}
	file := &File{isText: book.IsText()}
	for _, found := range book.Tabs() {
		sheet := &ingest.Sheet{}
		if !found.Chart {
			sheet, err = book.Sheet(found.Name)
			if err != nil {
				return nil, err
			}
		}
		file.tabs = append(file.tabs, tab{found, sheet})
	}
	return file, nil
}

// WriteText writes a line for each row, with tabs between cells. It has no row
// numbers, so adding a row changes one line. Rows are indented under their
// sheet's name, which git then shows at the head of each hunk.
func (f *File) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, t := range f.tabs {
		indent := ""
		if !f.isText {
			indent = "  "
			_, _ = out.WriteString(t.heading())
		}
		merges := map[[2]int]ingest.Merge{}
		for _, merge := range t.sheet.Merges {
			merges[[2]int{merge.Top, merge.Left}] = merge
		}
		var line []byte
		for i := range t.sheet.Len() {
			line = appendRow(append(line[:0], indent...), t.sheet.Row(i), merges)
			_, _ = out.Write(line)
		}
	}
	return out.Flush() // reports the first failed write
}

// WriteUnreadable writes a line in place of a file's text. It has a hash, so that git shows that two such files differ.
func WriteUnreadable(w io.Writer, data []byte, why *diag.Diagnostic) error {
	hash := sha256.Sum256(data)
	_, err := fmt.Fprintf(w, "{unreadable %x} %s\n", hash[:6], escape(why.Message))
	return err
}

// heading is part of a format that git compares, so it is not translated.
func (t tab) heading() string {
	note := ""
	switch {
	case t.Chart:
		note = " (chart)"
	case t.Hidden:
		note = " (hidden)"
	}
	return "sheet " + escape(t.Name) + note + "\n"
}

// longGap is the number of blank cells past which a cell is given its column's name instead.
const longGap = 32

func appendRow(line []byte, row ingest.Row, merges map[[2]int]ingest.Merge) []byte {
	last := 1
	for col, cell := range row.Cells() {
		if col-last > longGap {
			line = append(line, "\t{"+diag.ColumnName(col)+"} "...)
		} else {
			line = append(line, strings.Repeat("\t", col-last)...)
		}
		line = append(line, escape(cell.Plain())...)
		last = col
		if merge, ok := merges[[2]int{row.Number(), col}]; ok {
			line = fmt.Appendf(line, " {merged %dx%d}", merge.Bottom-merge.Top+1, merge.Right-merge.Left+1)
		}
	}
	return append(line, '\n')
}

func escape(text string) string { return termtext.Safe(strings.ReplaceAll(text, `\`, `\\`)) }

// WriteJSON writes each sheet's cells by address, a row to a line.
func (f *File) WriteJSON(w io.Writer) error {
	out := bufio.NewWriter(w)
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	quote := func(text string) string {
		quoted.Reset()
		_ = encoder.Encode(text) // a string always encodes
		return strings.TrimSuffix(quoted.String(), "\n")
	}
	_, _ = out.WriteString(`{"sheets": [`)
	for n, t := range f.tabs {
		if n > 0 {
			_ = out.WriteByte(',')
		}
		_, _ = out.WriteString("\n  {\"name\": " + quote(t.Name) + `, "cells": {`)
		separator := "\n    "
		for i := range t.sheet.Len() {
			row := t.sheet.Row(i)
			for col, cell := range row.Cells() {
				address := diag.ColumnName(col) + strconv.Itoa(row.Number())
				_, _ = out.WriteString(separator + `"` + address + `": ` + quote(cell.Plain()))
				separator = ", "
			}
			separator = ",\n    "
		}
		_, _ = out.WriteString("}}")
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}

// ParseOptions reads the values of --encoding and --delimiter. Empty means detect.
func ParseOptions(encoding, delimiter string) (ingest.Options, error) {
	opts := ingest.Options{Encoding: encoding}
	if encoding != "" && !ingest.KnownEncoding(encoding) {
		return opts, message.Error("--encoding takes a name such as gb18030, shift_jis, euc-kr or windows-1252, not {name:quoted}",
			encoding)
	}
	switch characters := []rune(delimiter); {
	case delimiter == "tab" || delimiter == `\t`:
		opts.Delimiter = '\t'
	case len(characters) > 1 || strings.ContainsAny(delimiter, "\"\r\n"):
		return opts, message.Error(`--delimiter takes one character other than a quote, or "tab", not {text:quoted}`, delimiter)
	case len(characters) == 1:
		opts.Delimiter = characters[0]
	}
	return opts, nil
}
