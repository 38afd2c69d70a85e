package schema

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// maxNumeral is the longest number read, in characters. Exact odds may be that long.
const maxNumeral = 20_100

// numeral is a cell's number as Go writes one: no grouping, and a point for a decimal mark.
type numeral struct {
	digits string
	// per is 100 after a percent sign, 1000 after a per-mille sign, else 1.
	per int64
}

func (n numeral) exact() (exact.Rat, bool) {
	value, ok := exact.Parse(n.digits)
	if n.per != 1 {
		value = value.Quo(exact.Int(n.per))
	}
	return value, ok
}

// number reads the number in a cell; hint goes with a cell that has none.
func (p *parser) number(t *Type, cell ingest.Cell, hint string) (numeral, *fault) {
	text, f := scalarText(t, cell)
	if f != nil || cell.Kind == ingest.Number {
		return numeral{text, 1}, f
	}
	per := int64(1)
	if bare, found := strings.CutSuffix(text, "%"); found {
		text, per = trim(bare), 100
	} else if bare, found := strings.CutSuffix(text, "‰"); found {
		text, per = trim(bare), 1000
	}
	digits, f := p.digits(t, text, hint)
	if f != nil {
		f.found = cell.Text
	}
	return numeral{digits, per}, f
}

// digits reads a number's text under the sheet's decimal mark.
func (p *parser) digits(t *Type, text, hint string) (string, *fault) {
	if p.decimal != 0 {
		if digits, ok := canonical(text, p.decimal); ok {
			return digits, nil
		}
	}
	withPoint, pointOK := canonical(text, '.')
	withComma, commaOK := canonical(text, ',')
	if p.votes != nil && pointOK != commaOK && (!t.IsInteger() || isWhole(withPoint+withComma)) {
		p.votes.decimal.add(pointOK)
	}
	switch {
	case !pointOK && !commaOK:
		return "", mismatch(t, text, hint)
	case p.decimal != 0:
		return "", wrongMark(t, text, p.decimal)
	case !commaOK, withPoint == withComma, pointOK && t.IsInteger() && !isWhole(withComma):
		return withPoint, nil
	case !pointOK, t.IsInteger() && !isWhole(withPoint):
		return withComma, nil
	}
	return "", typeFault(text, "could be "+withPoint+" or "+withComma+", and nothing in the sheet shows which decimal mark it uses",
		"Set `decimal: \".\"` or `decimal: \",\"` in the project file, or write the number without a thousands separator.")
}

func wrongMark(t *Type, text string, mark byte) *fault {
	quoted := words.Quote(string(mark))
	return typeFault(text, "is not "+t.Wants()+" in this sheet, whose decimal mark is "+quoted,
		"Use "+quoted+" before decimals, and the other mark only between groups of three digits; or change `decimal` in the project file.")
}

func isWhole(digits string) bool {
	value, ok := exact.Parse(digits)
	return ok && value.IsInt()
}

// canonical rewrites a number that uses the given decimal mark as Go writes it.
func canonical(text string, mark byte) (string, bool) {
	if len(text) > maxNumeral {
		return "", false
	}
	if mark == '.' && isSimpleNumeral(text) {
		return text, true
	}
	sign, exponent := "", ""
	if text != "" && (text[0] == '-' || text[0] == '+') {
		sign, text = strings.TrimPrefix(text[:1], "+"), text[1:]
	}
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		if _, err := strconv.Atoi(text[at+1:]); err != nil {
			return "", false
		}
		text, exponent = text[:at], text[at:]
	}
	whole, fraction, _ := strings.Cut(text, string(mark))
	if exponent == "" {
		whole = ungrouped(whole)
	}
	if !allDigits(whole + fraction) {
		return "", false
	}
	if fraction != "" {
		whole += "."
	}
	return sign + whole + fraction + exponent, true
}

// isSimpleNumeral reports whether the text is digits, with perhaps a minus and one point among them.
func isSimpleNumeral(text string) bool {
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	return allDigits(whole) && (!hasPoint || allDigits(fraction))
}

// ungrouped drops thousands separators, if they part the digits in threes.
func ungrouped(whole string) string {
	at := strings.IndexFunc(whole, func(r rune) bool { return r < '0' || r > '9' })
	if at < 1 || at > 3 || whole[0] == '0' {
		return whole
	}
	for _, separator := range []string{",", ".", " ", "'", "’"} {
		if !strings.HasPrefix(whole[at:], separator) {
			continue
		}
		groups := strings.Split(whole, separator)
		for _, group := range groups[1:] {
			if len(group) != 3 {
				return whole
			}
		}
		return strings.Join(groups, "")
	}
	return whole
}

// hasLostDigits reports whether Excel has cut a long integer short: in a number
// cell to 15 digits, or in a text to the six of "1.23457E+11".
func hasLostDigits(cell ingest.Cell) bool {
	if cell.Kind == ingest.Number {
		return cell.Digits() > excelDigits
	}
	const firstShortened = 11
	text, end := cell.Text, len(cell.Text)
	if end < len("1E+11") || text[end-3] != '+' && text[end-4] != '+' {
		return false
	}
	mantissa, power, _ := strings.Cut(strings.ToUpper(text), "E+")
	exponent, err := strconv.Atoi(power)
	return err == nil && exponent >= firstShortened && isSimpleNumeral(strings.Replace(mantissa, ",", ".", 1))
}
