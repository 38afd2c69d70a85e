package template

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema"
)

// cellStyle is a cell's style: that of a form, unless it has a number format of its own.
type cellStyle struct {
	form   form
	format string
}

var formats = map[form]string{asDate: "yyyy-mm-dd", asDateTime: "yyyy-mm-dd hh:mm:ss"}

func (w *writer) style(s cellStyle) int {
	if _, known := w.styles[s]; !known {
		// This also keeps a constant's style from being the default one, which would give way to its column's.
		style := excelize.Style{Alignment: &excelize.Alignment{Horizontal: "left"}}
		if format := cmp.Or(s.format, formats[s.form]); format != "" {
			style.CustomNumFmt = &format
		} else if s.form == asText {
			style.NumFmt = workbook.TextFormat
		}
		w.styles[s] = w.Style(style)
	}
	return w.styles[s]
}

func (w *writer) headerStyle(color string) int {
	if _, known := w.headerStyles[color]; !known {
		w.headerStyles[color] = w.HeaderStyle(color)
	}
	return w.headerStyles[color]
}

// writeValue stores one value in its slot's form if that holds it, else as text. It returns about what the cell shows.
func (w *writer) writeValue(t *tab, s *slot, c cell) string {
	kind, value, col, row := c.kind, c.value, s.col+c.across, s.row+c.line
	switch {
	case kind == nil:
		t.SetText(col, row, c.text)
		return c.text
	case t.leftToDefault(s, c):
		return ""
	case !value.IsSet():
	case s.form == asBool:
		t.SetBool(col, row, value.Bool())
		return "FALSE"
	case s.form == asNumber && fitsCell(bare(kind, kind.Exact(value))):
		number := bare(kind, kind.Exact(value))
		if !kind.IsInteger() && strings.HasSuffix(t.typed(s, c), "%") && kind.Scale == 0 {
			t.SetStyle(col, row, w.style(cellStyle{asNumber, percentFormat(number)}))
		}
		t.SetNumber(col, row, number.Text())
		return number.Text()
	case s.form == asDate, s.form == asDateTime:
		if serial, ok := serialOf(kind, value, t.table.Reading); ok {
			t.SetNumber(col, row, strconv.FormatFloat(serial, 'f', -1, 64))
			return ""
		}
	}
	text := t.text(s, c)
	if number, err := strconv.ParseInt(text, 10, 32); s.form == asNumber && err == nil && value.IsNull() {
		t.SetNumber(col, row, strconv.FormatInt(number, 10))
		return text
	}
	if s.form != asText && text != "" {
		t.SetStyle(col, row, w.style(cellStyle{form: asText}))
	}
	t.SetText(col, row, text)
	return text
}

// leftToDefault reports whether a cell is blank today, so that it goes on following its default.
func (t *tab) leftToDefault(s *slot, c cell) bool {
	return s.isWhole() && s.column.Default != nil && !s.column.Fill && c.value.Equal(*s.column.Default) && t.typed(s, c) == ""
}

func percentFormat(number exact.Rat) string {
	_, decimals, _ := strings.Cut(number.Mul(exact.Int(100)).Text(), ".")
	return strings.TrimSuffix("0."+strings.Repeat("0", len(decimals)), ".") + "%"
}

var (
	excelEpoch = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	// Spreadsheet programs disagree about the days before this one.
	firstSafeDay = time.Date(1900, time.March, 1, 0, 0, 0, 0, time.UTC)
)

// serialOf returns a date cell's number, if the wall clock in the table's zone says all there is to say.
func serialOf(t *schema.Type, value schema.Value, reading schema.Reading) (serial float64, ok bool) {
	wall := value.Time()
	if t.Kind == schema.KindDateTime {
		shown := wall.In(cmp.Or(reading.Zone, time.UTC)).Format(time.DateTime)
		if !readsAs(t, shown, reading, value) {
			return 0, false
		}
		wall, _ = time.Parse(time.DateTime, shown)
	}
	return daysOf(wall.Unix()), !wall.Before(firstSafeDay)
}

func daysOf(unixSeconds int64) float64 {
	return float64(unixSeconds-excelEpoch.Unix()) / (24 * 60 * 60)
}
