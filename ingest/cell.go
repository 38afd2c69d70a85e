package ingest

import "strings"

// Kind says what a cell stores.
type Kind uint8

// The kinds of cell. A text file has only Blank and Text.
const (
	Blank Kind = iota
	Text
	Number
	Bool
	// Date is a number that is formatted as a date, with or without a time.
	Date
	// Time is a number that is formatted as a time of day or an elapsed time.
	Time
	// Error is #REF! or another of Excel's errors.
	Error
	// Formula has no saved result, and could not be computed.
	Formula
)

// Cell is one cell of a sheet.
type Cell struct {
	// Text is what is stored: a text as typed, a number's digits, a date's
	// serial number, TRUE or FALSE, an error's name, or a formula with its "=".
	Text   string
	Kind   Kind
	format *numberFormat // nil is General
}

// Plain returns the value whatever its display format: a number at Excel's 15
// digits with no exponent, a date or time in ISO form, anything else as stored.
func (c Cell) Plain() string {
	switch c.Kind {
	case Number:
		return plainNumber(c.Text)
	case Date:
		return c.isoDate()
	case Time:
		return c.isoTime()
	default:
		return c.Text
	}
}

// Shown returns the value in its number format, such as "007". General keeps
// every digit, and a date whose format depends on the viewer's region is in ISO form.
func (c Cell) Shown() string {
	if c.Kind == Text && c.format == nil {
		return c.Text
	}
	shown, _ := c.show()
	return shown
}

// ShownIsSure reports whether [Cell.Shown] is what any spreadsheet shows. It is
// not where the format leaves that to the program, the region or the column's width.
func (c Cell) ShownIsSure() bool {
	_, sure := c.show()
	return sure
}

// IsPicture reports whether an Error stands for a picture, or another object, that is placed in the cell.
func (c Cell) IsPicture() bool { return c.format != nil && c.format.picture }

func (c Cell) meaning() meaning {
	if c.Kind == Text {
		return meaning{}
	}
	return c.format.meaningOf(c.Text)
}

// Digits returns how many digits a Number has before its decimal point.
func (c Cell) Digits() int {
	if c.Kind != Number {
		return 0
	}
	whole, _, _ := strings.Cut(strings.TrimPrefix(plainNumber(c.Text), "-"), ".")
	if len(whole) > excelDigits && isCanonicalInteger(c.Text) {
		return len(strings.TrimPrefix(c.Text, "-"))
	}
	return len(whole)
}

// Percent reports whether the cell is a number shown as a percentage.
func (c Cell) Percent() bool { return c.meaning().percent }

// Fraction reports whether the cell is a number shown as a fraction, such as 1/8.
func (c Cell) Fraction() bool { return c.meaning().fraction }

// Grouped reports whether the cell is a number shown with a thousands separator.
func (c Cell) Grouped() bool { return c.meaning().grouped }

// HasDate reports whether the cell's format shows a year, a month or a day.
func (c Cell) HasDate() bool { return c.meaning().date }

// HasClock reports whether the cell's format shows hours, minutes or seconds.
func (c Cell) HasClock() bool { return c.meaning().clock }
