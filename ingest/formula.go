package ingest

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// unsavedFormula is a formula whose result the workbook does not hold.
type unsavedFormula struct {
	// number gives the traits of a result that is a number.
	number traits
	// array marks an array formula, whose rules of evaluation differ.
	array bool
}

// sharedFormula is a formula that was filled over a range, and is stored only at its origin.
type sharedFormula struct {
	text   string
	origin address
}

// formulaElement is a cell's formula; its text is in sheetReader.formula.
type formulaElement struct {
	array bool
	// group names the shared formula that the cell follows.
	group string
}

func (r *sheetReader) readFormula() (element formulaElement) {
	switch string(r.RawAttr("t")) {
	case "shared":
		element.group = string(r.RawAttr("si"))
	case "array", "dataTable":
		element.array = true
	}
	r.formula = r.AppendText(r.formula[:0])
	if element.group != "" && len(r.formula) > 0 {
		r.sharedFormulas[element.group] = sharedFormula{string(r.formula), r.here}
	}
	return element
}

func (r *sheetReader) addUnsaved(element formulaElement, style int) {
	text := string(r.formula)
	if shared, ok := r.sharedFormulas[element.group]; ok && text == "" {
		text = shiftFormula(shared.text, r.here.row-shared.origin.row, r.here.col-shared.origin.col)
	}
	if len(r.sheet.unsaved) == maxUnsaved {
		r.failHere(overLimit(message.New("The sheet has more than the limit of a million formulas with no saved result."),
			message.New("Open the workbook in Excel and save it, which stores the results.")))
	}
	r.sheet.unsaved[r.here] = unsavedFormula{r.styles.number(style), element.array}
	r.addText([]byte("="+strings.TrimPrefix(text, "=")), traits(Formula))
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
