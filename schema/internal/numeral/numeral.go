// Package numeral reads numbers as designers write them: with either decimal mark, grouped, or as percentages and fractions.
package numeral

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// Reader holds the conventions of one sheet.
type Reader struct {
	// Mark is the decimal mark, or 0 where neither a setting nor the sheet settles it.
	Mark byte
	// Vote is nil, or is told of each number that can be read with one mark only.
	Vote func(isPoint bool)
}

// Wanted describes a type to a reader.
type Wanted struct {
	// Name is such as "a whole number", and Hint goes with a cell that holds no number.
	Name, Hint message.Text
	IsInteger  bool
}

// Numeral is a cell's number as Go writes one: no grouping, and a point for a decimal mark.
type Numeral struct {
	Digits string
	// Per is 100 after a percent sign, 1000 after a per-mille sign, else 1.
	Per int64
}

// Exact returns the number's value, unless it is too long to work with.
func (n Numeral) Exact() (exact.Rat, bool) {
	value, ok := exact.Parse(n.Digits)
	if n.Per != 1 {
		value = value.Quo(exact.Int(n.Per))
	}
	return value, ok
}

// Read reads the number in a cell.
func (r *Reader) Read(cell ingest.Cell, wanted *Wanted) (Numeral, *problem.Problem) {
	text, ok := celltext.Scalar(cell)
	if !ok {
		return Numeral{}, badcell.Converted(wanted.Name, cell)
	}
	if cell.Kind == ingest.Number {
		return Numeral{text, 1}, nil
	}
	per := int64(1)
	if bare, found := strings.CutSuffix(text, "%"); found {
		text, per = celltext.Trim(bare), 100
	} else if bare, found := strings.CutSuffix(text, "‰"); found {
		text, per = celltext.Trim(bare), 1000
	}
	digits, bad := r.Digits(text, wanted)
	if bad != nil {
		bad.Value = cell.Text
	}
	return Numeral{digits, per}, bad
}

// Digits reads a number's text under the sheet's decimal mark.
func (r *Reader) Digits(text string, wanted *Wanted) (string, *problem.Problem) {
	if r.Mark != 0 {
		if digits, ok := Canonical(text, r.Mark); ok {
			return digits, nil
		}
	}
	withPoint, pointOK := Canonical(text, '.')
	withComma, commaOK := Canonical(text, ',')
	if r.Vote != nil && pointOK != commaOK && (!wanted.IsInteger || isWhole(withPoint+withComma)) {
		r.Vote(pointOK)
	}
	switch {
	case !pointOK && !commaOK:
		return "", badcell.Mismatch(wanted.Name, text, wanted.Hint)
	case r.Mark != 0:
		return "", badcell.New(text,
			message.New("{@cell} is not {wanted} in this sheet, whose decimal mark is {mark:quoted}.", wanted.Name, string(r.Mark)),
			message.New("Use {mark:quoted} before decimals, and the other mark only between groups of three digits; or change `decimal` in the project file.",
				string(r.Mark)))
	case !commaOK, withPoint == withComma, pointOK && wanted.IsInteger && !isWhole(withComma):
		return withPoint, nil
	case !pointOK, wanted.IsInteger && !isWhole(withPoint):
		return withComma, nil
	}
	return "", badcell.New(text,
		message.New("{@cell} could be {withPoint} or {withComma}, and nothing in the sheet shows which decimal mark it uses.",
			withPoint, withComma),
		message.New("Set `decimal: \".\"` or `decimal: \",\"` in the project file, or write the number without a thousands separator."))
}

// Exact reads a number or a percentage; bare says that it was not the latter.
func (r *Reader) Exact(cell ingest.Cell, wanted *Wanted) (value exact.Rat, bare bool, bad *problem.Problem) {
	number, bad := r.Read(cell, wanted)
	if bad != nil {
		return value, false, bad
	}
	value, ok := number.Exact()
	if !ok {
		return value, false, TooManyDigits(cell)
	}
	return value, number.Per == 1 && (cell.Kind != ingest.Number || !cell.Percent()), nil
}

// TooManyDigits is the problem of a number that no Value can hold exactly.
func TooManyDigits(cell ingest.Cell) *problem.Problem {
	return badcell.Coded(diag.Precision, celltext.Written(cell),
		message.New("{@cell} has more than the 18 digits that can be kept exactly."),
		message.New("Round it to 18 digits or fewer, counting the zeros after the decimal mark."))
}

// Ratio reads what Exact does, or a fraction such as 1/8.
func (r *Reader) Ratio(cell ingest.Cell, wanted *Wanted) (value exact.Rat, bare bool, bad *problem.Problem) {
	if share, ok := shownFraction(cell); ok {
		return share, false, nil
	}
	top, bottom, isFraction := strings.Cut(celltext.Narrow(cell.Text), "/")
	if !isFraction || cell.Kind != ingest.Text || strings.Contains(bottom, "/") {
		return r.Exact(cell, wanted)
	}
	num, badNum := r.Digits(celltext.Trim(top), wanted)
	den, badDen := r.Digits(celltext.Trim(bottom), wanted)
	if bad := cmp.Or(badNum, badDen); bad != nil {
		bad.Value = cell.Text
		return value, false, bad
	}
	value, ok := exact.Parse(num + "/" + den)
	if !ok {
		return value, false, badcell.Mismatch(wanted.Name, cell.Text, message.New("The number under the line must be above zero."))
	}
	return value, false, nil
}

// shownFraction reads a number cell that Excel shows as a fraction below one. Excel
// cannot store 1/3, so what it shows counts if the two agree in all the digits that it keeps.
func shownFraction(cell ingest.Cell) (exact.Rat, bool) {
	if cell.Kind != ingest.Number || !cell.Fraction() {
		return exact.Rat{}, false
	}
	stored, ok := exact.Parse(cell.Plain())
	if !ok || stored.Sign() <= 0 || stored.Cmp(exact.Int(1)) >= 0 {
		return stored, false
	}
	shown, ok := exact.Parse(strings.ReplaceAll(cell.Shown(), " ", ""))
	if ok && (ingest.Cell{Kind: ingest.Number, Text: strconv.FormatFloat(shown.Float(), 'f', -1, 64)}).Plain() == cell.Plain() {
		return shown, true
	}
	return stored, true
}
