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
	styles  *styles
	pending map[address]pendingFormula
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
	trust  trust
	// asksToRecalculate is the sheet's own flag, which is stored after its cells.
	asksToRecalculate bool
	// here is the cell being read; a cell that names no place is the next one.
	here address

	cellType, value, inline, formula []byte // reused from cell to cell
	sharedFormulas                   map[string]sharedFormula
	// spilled holds the cells still to come in the ranges of pending array formulas, with their formulas.
	spilled map[address]spill
}

func (w *workbook) readWorksheet(tab int, trusted trust) (*storedSheet, error) {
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
	sheet := &storedSheet{Sheet: &Sheet{Name: w.tabs[tab].Name, formats: st.formats}, styles: st}
	sheet.asksToRecalculate = trusted >= doubtful
	sheet.pending = map[address]pendingFormula{}
	r := &sheetReader{book: w, styles: st, sheet: sheet, trust: trusted}
	r.sharedFormulas, r.spilled = map[string]sharedFormula{}, map[address]spill{}
	r.gridBuilder = newGridBuilder(w.size(w.parts[tab]))
	if err := w.scan(w.parts[tab], r.read); err != nil {
		return nil, err
	}
	if r.asksToRecalculate && trusted != uncalculated {
		return w.readWorksheet(tab, uncalculated)
	}
	shared, err := w.strings()
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(r.pool) {
		return nil, invalidText.Err()
	}
	if err := sheet.findSavedTexts(shared); err != nil {
		return nil, err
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
			r.addUnwrittenSpills()
		case "sheetCalcPr":
			r.asksToRecalculate = isTrue(r.Attr("fullCalcOnLoad"))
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
		size := 0
		if len(r.spilled) == 0 {
			size = r.readSimpleCell(r.Window(inRow))
		}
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
	isRich := len(r.RawAttr("vm")) > 0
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
		hasValue = len(value) > 0
	}
	spill, isSpilled := r.spilled[r.here]
	delete(r.spilled, r.here)
	switch {
	case r.isPicture(isRich, hasFormula, value):
		r.addText([]byte("#VALUE!"), pictureFormat<<formatShift|traits(Error))
	case isSpilled:
		r.addPending(spill.formula, pendingFormula{style: style, array: true, trust: spill.trust}, value, hasValue)
	case hasFormula && r.trustIn(value, hasValue) != calculated:
		r.addFormula(formula, style, value, hasValue)
	case hasFormula && len(value) == 0:
		r.sheet.emptyResults = append(r.sheet.emptyResults, r.here)
	default:
		r.addValue(r.cellType, style, value)
	}
}

// isPicture knows Excel's pictures, which are errors that point to a rich value, and those of WPS, which are formulas.
// Excel's newer errors, such as #SPILL!, are rich values too, but come of other formulas.
func (r *sheetReader) isPicture(isRich, hasFormula bool, value []byte) bool {
	calls := func(function string) bool {
		return hasFormula && hasPrefix(bytes.TrimPrefix(r.formula, []byte("_xlfn.")), function)
	}
	return calls("DISPIMG(") || isRich && string(value) == "#VALUE!" && (!hasFormula || calls("IMAGE("))
}

func (r *sheetReader) failHere(p problem.Problem) {
	r.Fail(errorAt(diag.Place{Row: r.here.row, Col: r.here.col}, p))
}
