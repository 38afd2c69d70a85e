package template

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema"
)

// Excel's limits on a validation's texts.
const maxTitle, maxMessage, maxFormula = 32, 255, 255

// strictness is what Excel does with a value that fails a validation.
type strictness = excelize.DataValidationErrorStyle

const (
	allow strictness = 0
	// warn is for a value that may be right although the workbook cannot tell.
	warn   = excelize.DataValidationErrorStyleWarning
	refuse = excelize.DataValidationErrorStyleStop
)

func (w *writer) validate(t *tab, s *slot) {
	formula, how := w.dropdown(t, s)
	rule := excelize.DataValidation{Type: "list", Formula1: formula}
	if formula == "" {
		rule, how = rangeRule(s), refuse
	}
	if rule.Type == "" {
		return
	}
	if how != allow {
		rules := strings.Join(columndoc.Rules(t.table, s.field), " ")
		rule.SetError(how, workbook.Cut(s.header, maxTitle), workbook.Cut(rules, maxMessage))
	}
	cells := columnRange(s.col, s.row)
	if t.table.Constants {
		cells = workbook.Address(s.col, s.row)
	}
	w.add(t.name, cells, rule)
}

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (w *writer) add(tab, cells string, rule excelize.DataValidation) {
	// excelize writes a formula into the file as it is.
	rule.Formula1 = xmlEscaper.Replace(rule.Formula1)
	rule.Sqref = cells
	rule.AllowBlank = true
	w.Check(w.AddDataValidation(tab, &rule))
}

func columnRange(col, first int) string {
	return workbook.Address(col, first) + ":" + workbook.Address(col, excelize.TotalRows)
}

// rangeRule limits a number, a date or a text's length. Its Type is empty if there is nothing to limit.
func rangeRule(s *slot) excelize.DataValidation {
	low, high := bounds(s.field)
	switch kind := s.field.Type; {
	case kind.Kind == schema.KindRef:
	case s.form == asNumber:
		return numberRule(s, low, high)
	case kind.IsInteger():
		formula := fmt.Sprintf("AND(%s+0=INT(%[1]s+0),%[1]s+0>=%s,%[1]s+0<=%[3]s)",
			workbook.Address(s.col, s.row), low.digits(), high.digits())
		return excelize.DataValidation{Type: "custom", Formula1: formula}
	case s.form == asDate:
		day := func(b bound) string { return strconv.Itoa(int(min(max(daysOf(int64(b.value)), 1), lastDay))) }
		return excelize.DataValidation{Type: "date", Operator: "between", Formula1: day(low), Formula2: day(high)}
	case kind.Kind == schema.KindString:
		least, hasLeast := columndoc.Bound(s.field, "minLength")
		most, hasMost := columndoc.Bound(s.field, "maxLength")
		if !hasMost {
			most = exact.Int(excelize.TotalCellChars)
		}
		if hasLeast || hasMost {
			return excelize.DataValidation{Type: "textLength", Operator: "between", Formula1: least.Text(), Formula2: most.Text()}
		}
	}
	return excelize.DataValidation{}
}

// lastDay is the serial number of 9999-12-31.
const lastDay = 2958465

func numberRule(s *slot, low, high bound) excelize.DataValidation {
	if low.isOpen || high.isOpen {
		formula := fmt.Sprintf("AND(ISNUMBER(%s),%[1]s>%s,%[1]s<%[3]s)", workbook.Address(s.col, s.row), low.operand(), high.operand())
		return excelize.DataValidation{Type: "custom", Formula1: formula}
	}
	rule := excelize.DataValidation{Type: "decimal", Operator: "between", Formula1: low.digits(), Formula2: high.digits()}
	if s.field.Type.IsInteger() {
		// A longer number would lose digits in such a cell.
		const longest = 999_999_999_999_999
		low.value, high.value = max(low.value, -longest), min(high.value, longest)
		rule.Type, rule.Formula1, rule.Formula2 = "whole", low.digits(), high.digits()
	}
	return rule
}

// bound is one end of a range, as a bare number.
type bound struct {
	value float64
	// isOpen leaves the value itself out.
	isOpen bool
}

func (b bound) digits() string { return strconv.FormatFloat(b.value, 'G', excelDigits, 64) }

// operand is what follows < or > in a formula that tests the bound.
func (b bound) operand() string {
	if b.isOpen {
		return b.digits()
	}
	return "=" + b.digits()
}

func bounds(c *schema.Column) (low, high bound) {
	low, high = bound{value: -1e300}, bound{value: 1e300}
	if kind := storages[c.Type.Kind]; kind.low != kind.high {
		low.value, high.value = kind.low, kind.high
	} else if c.Type.Kind == schema.KindChance {
		low.value, high.value = 0, float64(c.Type.Scale)
	}
	tighten := func(b *bound, closed, open string, inward float64) {
		for _, keyword := range []string{closed, open} {
			measure, ok := columndoc.Bound(c, keyword)
			if value := bare(c.Type, measure).Float(); ok && (value-b.value)*inward >= 0 {
				*b = bound{value, keyword == open}
			}
		}
		if b.isOpen && c.Type.IsInteger() {
			*b = bound{value: inward * (math.Floor(b.value*inward) + 1)}
		}
	}
	tighten(&low, "minimum", "exclusiveMinimum", 1)
	tighten(&high, "maximum", "exclusiveMaximum", -1)
	return low, high
}
