package ingest

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest/internal/xmlscan"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// trust says what the results that a workbook has saved are worth.
type trust uint8

const (
	calculated trust = iota
	// recalculable results are computed anew where that can be done. The rest are taken
	// as they are, since Excel keeps some flags that ask for it beside good results.
	recalculable
	// doubtful results may be old, or hold a place. One that cannot be computed is stale.
	doubtful
	// uncalculated results were left by a program that computed nothing: a 0 holds a place, and any other is doubtful.
	uncalculated
)

// trustOf reads the flags of a calcPr element. Excel signs its results with a calcId, and lists its formulas in a chain.
func trustOf(s *xmlscan.Scanner, hasChain bool) trust {
	skipsOnSave, id := isFalse(s.Attr("calcOnSave")), s.Attr("calcId")
	switch {
	case isTrue(s.Attr("fullCalcOnLoad")), isFalse(s.Attr("calcCompleted")), skipsOnSave && s.Attr("calcMode") == "manual":
		return uncalculated
	case !isTrue(s.Attr("forceFullCalc")) && !skipsOnSave && id != "0":
		return calculated
	case id != "" && id != "0":
		return recalculable
	case hasChain:
		return doubtful
	}
	return uncalculated
}

// javaZero is what Apache POI's streaming writer saves for every formula, with no flag. Spreadsheets write "0".
const javaZero = "0.0"

// trustIn says what the saved result of the formula being read is worth.
func (r *sheetReader) trustIn(saved []byte, hasSaved bool) trust {
	switch {
	case !hasSaved:
		return uncalculated
	case string(saved) == javaZero && !storesText(r.cellType):
		return max(r.trust, doubtful)
	}
	return r.trust
}

// pendingFormula is a formula that is to be computed, as the workbook holds no result for it that can be trusted.
type pendingFormula struct {
	style int
	// saved is the result to fall back on, if hasSaved. An empty text is Blank.
	saved    storedCell
	hasSaved bool
	trust    trust
	// array marks a cell of an array formula, whose rules of evaluation differ.
	array bool
}

// spill is a cell that takes its value from an array formula in another.
type spill struct {
	formula string
	trust   trust
}

// sharedFormula is a formula that was filled over a range, and is stored only at its origin.
type sharedFormula struct {
	text   string
	origin address
}

// formulaElement is a cell's formula; its text is in sheetReader.formula.
type formulaElement struct {
	array bool
	// area is the range that an array formula fills.
	area Merge
	// group names the shared formula that the cell follows.
	group string
}

func (r *sheetReader) readFormula() (element formulaElement) {
	switch string(r.RawAttr("t")) {
	case "shared":
		element.group = string(r.RawAttr("si"))
	case "array", "dataTable":
		element.array = true
		element.area, _ = parseRange(r.Attr("ref"))
	}
	r.formula = unescapeText(r.AppendText(r.formula[:0]))
	if element.group != "" && len(r.formula) > 0 {
		r.sharedFormulas[element.group] = sharedFormula{string(r.formula), r.here}
	}
	return element
}

// addFormula adds the cell being read as a pending formula, and expects the rest of its range.
func (r *sheetReader) addFormula(element formulaElement, style int, saved []byte, hasSaved bool) {
	text := string(r.formula)
	if shared, ok := r.sharedFormulas[element.group]; ok && text == "" {
		text = shiftFormula(shared.text, r.here.row-shared.origin.row, r.here.col-shared.origin.col)
	}
	text = "=" + strings.TrimPrefix(text, "=")
	how := pendingFormula{style: style, array: element.array, trust: r.trustIn(saved, hasSaved)}
	r.addPending(text, how, saved, hasSaved)
	if area := element.area; r.here == (address{area.Top, area.Left}) {
		for row := area.Top; row <= area.Bottom; row++ {
			for col := area.Left; col <= area.Right && r.hasRoomForFormula(); col++ {
				r.spilled[address{row, col}] = spill{text, how.trust}
			}
		}
		delete(r.spilled, r.here)
	}
}

func (r *sheetReader) hasRoomForFormula() bool {
	if r.Err() == nil && len(r.sheet.pending)+len(r.spilled) >= maxPending {
		r.failHere(overLimit(message.New("The sheet has more than the limit of a million formulas that wait to be calculated."),
			message.New("Recalculate the workbook, then save it: Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice.")))
	}
	return r.Err() == nil
}

// addPending adds a Formula cell, and sets its saved result aside.
func (r *sheetReader) addPending(formula string, how pendingFormula, saved []byte, hasSaved bool) {
	// Some programs write their 0 as a text.
	isZero := string(saved) == "0" && string(r.cellType) != "s" || string(saved) == javaZero && !storesText(r.cellType)
	isPlaceholder := how.trust == uncalculated && isZero
	how.hasSaved = hasSaved && !isPlaceholder
	if how.hasSaved && len(saved) > 0 {
		r.addValue(r.cellType, how.style, saved)
		if r.Err() != nil {
			return
		}
		how.saved = r.takeLast()
	}
	if r.hasRoomForFormula() {
		r.sheet.pending[r.here] = how
		r.addText([]byte(formula), traits(Formula))
	}
}

// addUnwrittenSpills adds the cells of array formulas that the file leaves out, which are no blanks.
func (r *sheetReader) addUnwrittenSpills() {
	for place, spill := range r.spilled {
		delete(r.spilled, place)
		r.here = place
		r.addPending(spill.formula, pendingFormula{array: true}, nil, false)
	}
}

// findSavedTexts points the saved results that are shared strings at them.
func (s *storedSheet) findSavedTexts(shared *sharedStrings) error {
	for place, how := range s.pending {
		if how.saved.traits&isShared == 0 {
			continue
		}
		if int(how.saved.offset) >= len(shared.offsets) {
			return missingText.Err()
		}
		how.saved.offset = shared.offsets[how.saved.offset]
		s.pending[place] = how
	}
	return nil
}

// formulaWord matches a quoted text, a quoted or bare tab name, a function's
// name, or a word or range that may be a reference.
var formulaWord = lazy.Regexp(`"[^"]*"|'[^']*'|\[[^\]]*\]|[\pL\pN_.$]+[(!]|[\pL\pN_.$]+(?::[A-Za-z0-9$]+\b[(!]?)?`)

var referencePart = lazy.Regexp(`(\$?)([A-Za-z]+|[0-9]+)`)

// shiftFormula moves a formula's relative references, as filling it down or across does.
func shiftFormula(text string, rows, cols int) string {
	return formulaWord().ReplaceAllStringFunc(text, func(word string) string {
		if _, ok := parseRange(word); !ok {
			return word
		}
		moved := referencePart().ReplaceAllStringFunc(word, func(part string) string {
			switch found, _ := cutAddress(part); {
			case part[0] == '$':
				return part
			case found.col > 0:
				return diag.ColumnName(found.col + cols)
			default:
				return strconv.Itoa(found.row + rows)
			}
		})
		if _, ok := parseRange(moved); !ok {
			return "#REF!"
		}
		return moved
	})
}
