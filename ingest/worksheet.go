package ingest

import (
	"bytes"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest/internal/xmlscan"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// The depths of a worksheet's elements.
const (
	inWorksheet = iota + 1
	inSheetData
	inRow
	inCell
)

// storedSheet is a worksheet as it was saved, before any formula is computed.
type storedSheet struct {
	*Sheet
	formulaNotes
}

// formulaNotes is what computing needs to know besides the cells.
type formulaNotes struct {
	unsaved map[address]unsavedFormula
	// emptyResults lists the formulas whose saved result is "".
	emptyResults []address
}

// sheetReader reads one worksheet part.
type sheetReader struct {
	*xmlscan.Scanner
	gridBuilder
	book   *workbook
	styles *styles
	// here is the cell being read; a cell that names no place is the next one.
	here address

	value, inline, formula []byte // reused from cell to cell
	sharedFormulas         map[string]sharedFormula
	formulaNotes
}

func (w *workbook) readWorksheet(tab int) (*storedSheet, error) {
	if w.tabs[tab].Chart {
		return nil, unreadable(message.New("The tab is a chart, not a sheet of cells."),
			message.New("Name a tab that has cells.")).Err()
	}
	if w.parts[tab] == "" {
		return nil, damaged("The workbook is damaged: the tab's cells are missing.").Err()
	}
	go func() { _, _ = w.strings() }() // needed only at the end, so read meanwhile
	st, err := w.styles()
	if err != nil {
		return nil, err
	}
	r := &sheetReader{book: w, styles: st, gridBuilder: newGridBuilder(w.size(w.parts[tab]))}
	sheet := &Sheet{Name: w.tabs[tab].Name, formats: st.formats}
	if err := w.scan(w.parts[tab], func(s *xmlscan.Scanner) { r.read(s, sheet) }); err != nil {
		return nil, err
	}
	shared, err := w.strings()
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(r.pool) {
		return nil, invalidText().Err()
	}
	if err := r.finish(sheet, shared); err != nil {
		return nil, err
	}
	return &storedSheet{sheet, r.formulaNotes}, nil
}

func (r *sheetReader) read(s *xmlscan.Scanner, sheet *Sheet) {
	r.Scanner = s
	for r.Child(inWorksheet) {
		switch string(r.Name()) {
		case "sheetData":
			for r.Child(inSheetData) {
				if string(r.Name()) == "row" {
					r.readRow()
				}
			}
		case "mergeCells":
			sheet.Merges = r.readMerges(sheet.Merges)
		}
	}
}

func (r *sheetReader) readMerges(merges []Merge) []Merge {
	for r.Child(inSheetData) {
		area, ok := parseRange(r.Attr("ref"))
		switch {
		case string(r.Name()) != "mergeCell":
		case !ok:
			r.Fail(damaged("The workbook is damaged: a merged range has no proper address.").Err())
		case len(merges) == maxMerges:
			r.Fail(overLimit(message.New("The sheet has more than the limit of a million merged ranges."), splitHint).Err())
		case area.Top != area.Bottom || area.Left != area.Right:
			merges = append(merges, area)
		}
	}
	return merges
}

func (r *sheetReader) readRow() {
	r.here = address{row: r.here.row + 1}
	if raw := r.RawAttr("r"); len(raw) > 0 {
		r.here.row, _ = parseIndex(raw)
	}
	for {
		r.readSimpleCells()
		if !r.Child(inRow) {
			return
		}
		if string(r.Name()) == "c" {
			r.readCell()
		}
	}
}

// readCell reads a cell element in any form.
func (r *sheetReader) readCell() {
	r.here.col++
	if raw := r.RawAttr("r"); len(raw) > 0 {
		var size int
		r.here, size = cutAddress(raw)
		if size < len(raw) {
			r.here = address{}
		}
	}
	style, _ := parseIndex(r.RawAttr("s"))
	stores := storageOf(r.RawAttr("t"))
	var hasValue, hasInline, hasFormula bool
	var formula formulaElement
	r.value = r.value[:0]
	for r.Child(inCell) {
		switch string(r.Name()) {
		case "v":
			r.value, hasValue = r.AppendText(r.value[:0]), true
		case "is":
			r.inline, hasInline = appendRichText(r.inline[:0], r.Scanner), true
		case "f":
			formula, hasFormula = r.readFormula(), true
		}
	}
	value := r.value
	switch {
	case hasInline && (stores == storesText || !hasValue):
		value, stores, hasValue = r.inline, storesText, true
	case stores == storesText:
		value = unescapeText(value)
	default:
		value = bytes.TrimSpace(value)
		hasValue = len(value) > 0 && (!hasFormula || !r.isPlaceholder(stores, value))
	}
	switch {
	case hasFormula && !hasValue:
		r.addUnsaved(formula, style)
	case hasFormula && len(value) == 0:
		r.emptyResults = append(r.emptyResults, r.here)
	default:
		r.addValue(stores, style, value)
	}
}

func (r *sheetReader) isPlaceholder(stores storage, value []byte) bool {
	return r.book.uncalculated && stores == storesNumber && string(value) == "0"
}

func (r *sheetReader) failHere(p problem.Problem) {
	r.Fail(errorAt(diag.Place{Row: r.here.row, Col: r.here.col}, p))
}
