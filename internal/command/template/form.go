package template

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/schema"
)

// form is how a slot's cells are stored. Text is the one that Excel leaves alone.
type form uint8

const (
	asText form = iota
	asNumber
	asBool
	asDate
	asDateTime
)

// storage is how a workbook holds a kind of value.
type storage struct {
	form form
	// hasDecimalMark says that its text may hold one.
	hasDecimalMark bool
	// low and high bound its values, in a cell's terms, if they differ.
	low, high float64
}

// storages lists the kinds that are more than text. Any other is written by [schema.Type.Text], and Excel takes anything for it.
var storages = map[schema.Kind]storage{
	schema.KindInt:      {form: asNumber, low: -1e19, high: 1e19},
	schema.KindInt32:    {form: asNumber, low: math.MinInt32, high: math.MaxInt32},
	schema.KindUint32:   {form: asNumber, high: math.MaxUint32},
	schema.KindUint64:   {form: asNumber, high: 2e19},
	schema.KindFloat:    {form: asNumber, hasDecimalMark: true},
	schema.KindDecimal:  {form: asNumber, hasDecimalMark: true},
	schema.KindChance:   {hasDecimalMark: true},
	schema.KindDuration: {hasDecimalMark: true},
	schema.KindBool:     {form: asBool},
	schema.KindDate:     {form: asDate, low: -1e12, high: 1e12},
	schema.KindDateTime: {form: asDateTime},
}

// excelDigits is how many digits a number cell keeps.
const excelDigits = 15

func (t *tab) formOf(s *slot) form {
	kind := s.field.Type
	switch {
	case kind.Kind == schema.KindRef:
		// A dropdown matches only cells that are stored as its target's are.
		if kind.IsInteger() && !isID(t.table, s.field) {
			return asNumber
		}
	case kind.IsInteger():
		if isID(t.table, s.field) || !s.every(func(c cell) bool { return fitsCell(kind.Exact(c.value)) }) {
			return asText
		}
	case kind.Scale != 0, kind.Unit != 0:
		isBare := func(c cell) bool { return strings.Trim(t.typed(s, c), "0123456789.,- ") == "" }
		if s.every(isBare) {
			return asNumber
		}
	}
	return storages[kind.Kind].form
}

// every reports whether all of a slot's values in today's sheets pass a test.
func (s *slot) every(test func(cell) bool) bool {
	return lists.All(s.cells, func(c cell) bool { return !c.value.IsSet() || test(c) })
}

// isID reports whether a column of ints names things, and so may outgrow a number cell.
func isID(table *schema.Table, c *schema.Column) bool {
	if c.Type.Kind == schema.KindRef {
		return slices.ContainsFunc(c.Type.Ref.AllTargets(), func(to schema.RefTarget) bool { return isID(to.Table, to.Column) })
	}
	if most, ok := columndoc.Bound(c, "maximum"); ok && fitsCell(most) {
		return false
	}
	isStep := slices.ContainsFunc(table.Meanings(), func(m schema.Meaning) bool {
		return slices.ContainsFunc(m.Roles, func(r schema.Role) bool { return r.Name == "step" && slices.Contains(r.Columns, c) })
	})
	isKey := len(table.Key) == 1 && table.Key[0] == c
	return c.Type.Kind == schema.KindUint64 || c.Type.Kind == schema.KindInt && isKey && !isStep
}

// fitsCell reports whether a number cell holds a number exactly, in every spreadsheet program.
func fitsCell(number exact.Rat) bool {
	text, ends := number.Abs().Decimal()
	return ends && len(strings.Replace(text, ".", "", 1)) <= excelDigits
}

// bare returns the number that stands for a measure of a value (see [schema.Type.Exact]) in a cell.
func bare(t *schema.Type, measure exact.Rat) exact.Rat {
	t = t.Plain()
	switch {
	case t.Scale != 0:
		return measure.Mul(exact.Int(t.Scale))
	case t.Unit != 0:
		return measure.Quo(exact.New(int64(t.Unit), int64(time.Second)))
	}
	return measure
}
