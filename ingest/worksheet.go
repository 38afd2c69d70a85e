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
	sheet  *storedSheet
	// here is the cell being read; a cell that names no place is the next one.
	here address

	cellType, value, inline, formula []byte // reused from cell to cell
	sharedFormulas                   map[string]sharedFormula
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
	sheet := &storedSheet{Sheet: &Sheet{Name: w.tabs[tab].Name, formats: st.formats}, unsaved: map[address]unsavedFormula{}}
	r := &sheetReader{book: w, styles: st, sheet: sheet, sharedFormulas: map[string]sharedFormula{}}
	r.gridBuilder = newGridBuilder(w.size(w.parts[tab]))
	if err := w.scan(w.parts[tab], r.read); err != nil {
		return nil, err
	}
	shared, err := w.strings()
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(r.pool) {
		return nil, invalidText.Err()
	}
	return sheet, r.finish(sheet.Sheet, shared)
}

func (r *sheetReader) read(s *xmlscan.Scanner) {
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
			r.readMerges()
		}
	}
}

func (r *sheetReader) readMerges() {
	for r.Child(inSheetData) {
		area, ok := parseRange(r.Attr("ref"))
		switch {
		case string(r.Name()) != "mergeCell":
		case !ok:
			r.Fail(damaged("The workbook is damaged: a merged range has no proper address.").Err())
		case len(r.sheet.Merges) == maxMerges:
			r.Fail(overLimit(message.New("The sheet has more than the limit of a million merged ranges."), splitHint).Err())
		case area.Top != area.Bottom || area.Left != area.Right:
			r.sheet.Merges = append(r.sheet.Merges, area)
		}
	}
}

func (r *sheetReader) readRow() {
	r.here = address{row: r.here.row + 1}
	if raw := r.RawAttr("r"); len(raw) > 0 {
		r.here.row, _ = parseIndex(raw)
	}
	for {
		size := r.readSimpleCell(r.Window(inRow))
		switch {
		case size > 0:
			r.Advance(size)
		case !r.Child(inRow):
			return
		case string(r.Name()) == "c":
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
	r.cellType = append(r.cellType[:0], r.RawAttr("t")...)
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
	case hasInline && (storesText(r.cellType) || !hasValue):
		r.cellType = append(r.cellType[:0], "str"...)
		value, hasValue = r.inline, true
	case storesText(r.cellType):
		value = unescapeText(value)
	default:
		value = bytes.TrimSpace(value)
		hasValue = len(value) > 0 && (!hasFormula || !r.isPlaceholder(value))
	}
	switch {
	case hasFormula && !hasValue:
		r.addUnsaved(formula, style)
	case hasFormula && len(value) == 0:
		r.sheet.emptyResults = append(r.sheet.emptyResults, r.here)
	default:
		r.addValue(r.cellType, style, value)
	}
}

func (r *sheetReader) isPlaceholder(value []byte) bool {
	return r.book.uncalculated && string(value) == "0" && (len(r.cellType) == 0 || string(r.cellType) == "n")
}

func (r *sheetReader) failHere(p problem.Problem) {
	r.Fail(errorAt(diag.Place{Row: r.here.row, Col: r.here.col}, p))
}
