package template

import (
	"fmt"
	"math"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema"
)

// Excel's limits on a validation's texts.
const maxTitle, maxMessage, maxFormula = 32, 255, 255

// strictness is what Excel does with a value that fails a validation.
type strictness string

const (
	allow strictness = ""
	// warn is for a value that may be right although the workbook cannot tell.
	warn   strictness = "warning"
	refuse strictness = "stop"
)

func (w *writer) validate(t *tab, s *slot) {
	formula, how := w.dropdown(t, s)
	rule := workbook.Validation{Type: "list", Formula1: formula}
	if formula == "" {
		rule, how = rangeRule(t, s), refuse
	}
	if s.field.Type.None != "" {
		how = allow
	}
	if rule.Type == "" || how == allow && formula == "" {
		return
	}
	if how != allow {
		rules := message.Paragraph(columndoc.Rules(t.table, s.field))
		rule.Alert, rule.Title, rule.Message = string(how), workbook.Cut(s.header, maxTitle), workbook.Cut(rules, maxMessage)
	}
	t.Validate(s.col, s.row, s.right, s.bottom, rule)
}

// rangeRule limits a number, a date or a text's length. Its Type is empty if there is nothing to limit.
func rangeRule(t *tab, s *slot) workbook.Validation {
	low, high := bounds(s.field)
	switch kind := s.field.Type; {
	case kind.Kind == schema.KindRef:
	case s.form == asNumber:
		return numberRule(t, s, low, high)
	case kind.IsInteger():
		formula := fmt.Sprintf("AND(%s+0=INT(%[1]s+0),%[1]s+0>=%s,%[1]s+0<=%[3]s)",
			t.Address(s.col, s.row), low.digits(), high.digits())
		return workbook.Validation{Type: "custom", Formula1: formula}
	case s.form == asDate:
		day := func(b bound) string { return strconv.Itoa(int(min(max(daysOf(int64(b.value)), 1), lastDay))) }
		return workbook.Validation{Type: "date", Operator: "between", Formula1: day(low), Formula2: day(high)}
	case kind.Kind == schema.KindString:
		least, hasLeast := columndoc.Bound(s.field, "minLength")
		most, hasMost := columndoc.Bound(s.field, "maxLength")
		if !hasMost {
			most = exact.Int(excelize.TotalCellChars)
		}
		if hasLeast || hasMost {
			return workbook.Validation{Type: "textLength", Operator: "between", Formula1: least.Text(), Formula2: most.Text()}
		}
	}
	return workbook.Validation{}
}

// lastDay is the serial number of 9999-12-31.
const lastDay = 2958465

func numberRule(t *tab, s *slot, low, high bound) workbook.Validation {
	if low.isOpen || high.isOpen {
		formula := fmt.Sprintf("AND(ISNUMBER(%s),%[1]s>%s,%[1]s<%[3]s)", t.Address(s.col, s.row), low.operand(), high.operand())
		return workbook.Validation{Type: "custom", Formula1: formula}
	}
	rule := workbook.Validation{Type: "decimal", Operator: "between", Formula1: low.digits(), Formula2: high.digits()}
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
