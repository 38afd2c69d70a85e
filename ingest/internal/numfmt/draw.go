package numfmt

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// drawing is a value being written out in a section.
type drawing struct {
	text string
	// filledAt lists where spaces are repeated to the cell's width.
	filledAt []int
	// nonZero says that a digit other than 0 is left after rounding.
	nonZero, unsure bool
}

func (d *drawing) write(text string) { d.text += text }

func (d *drawing) doubt(unsure bool) { d.unsure = d.unsure || unsure }

func (d *drawing) finish() (shown string, sure bool) {
	for _, at := range d.filledAt {
		d.doubt(strings.TrimSpace(d.text[:at]) != "" && strings.TrimSpace(d.text[at:]) != "")
	}
	return d.text, !d.unsure
}

// other writes a token that takes no part of the value.
func (d *drawing) other(t token) {
	switch t.role {
	case literal, percent:
		d.write(t.text)
	case filler:
		d.filledAt = append(d.filledAt, len(d.text))
		d.doubt(t.text != " ")
	default:
		d.write(t.text)
		d.unsure = true
	}
}

func count(tokens []token, r role) int {
	return lists.Count(tokens, func(t token) bool { return t.role == r })
}

// number writes a number that has no sign. It is rounded as the decimal that was typed, not as a binary fraction.
func (d *drawing) number(s *Section, number string) {
	x, ok := new(big.Rat).SetString(number)
	switch {
	case !ok:
		d.write(number)
		d.unsure = true
		return
	case s.has(general) || !s.has(digit):
		d.nonZero = x.Sign() != 0 && s.has(general)
		d.doubt(s.Percent)
		for _, t := range s.tokens {
			if t.role == general {
				d.write(number)
			} else {
				d.other(t)
			}
		}
		return
	}
	tokens, thousands := d.withoutCommas(s.tokens)
	percents := count(tokens, percent)
	d.doubt(percents > 1)
	stored, _ := x.Float64()
	x.Mul(x, powerOfTen(2*percents-3*thousands))
	if scaled, _ := x.Float64(); percents > 0 && count(tokens[indexOf(tokens, point):], digit) == 0 {
		// LibreOffice multiplies in binary, and then may round a half down.
		d.doubt(math.Round(stored*100) != math.Round(scaled))
	}
	switch {
	case s.Fraction:
		d.doubt(s.Grouped || s.Percent || thousands > 0)
		d.fraction(tokens, x)
	case s.has(exponent):
		d.doubt(s.Grouped || s.Percent || thousands > 0)
		d.scientific(tokens, x)
	default:
		d.decimal(tokens, x, s.Grouped)
	}
}

func powerOfTen(n int) *big.Rat {
	power, _ := new(big.Rat).SetString("1e" + strconv.Itoa(n))
	return power
}

// withoutCommas drops the commas, and counts those after the last digit, each of which divides by a thousand.
func (d *drawing) withoutCommas(tokens []token) (kept []token, thousands int) {
	for i, t := range tokens {
		if t.role != comma {
			kept = append(kept, t)
			continue
		}
		afterDigit := len(kept) > 0 && kept[len(kept)-1].role == digit
		switch rest := tokens[i+1:]; {
		case afterDigit && count(rest, digit) == 0:
			thousands++
		case !afterDigit || rest[0].role != digit || count(kept, point) > 0:
			d.unsure = true
		}
	}
	return kept, thousands
}

func (d *drawing) decimal(tokens []token, x *big.Rat, grouped bool) {
	at := indexOf(tokens, point)
	whole, decimals, _ := strings.Cut(x.FloatString(count(tokens[at:], digit)), ".")
	d.nonZero = strings.Trim(whole+decimals, "0") != ""
	d.whole(tokens[:at], strings.TrimLeft(whole, "0"), grouped)
	if at == len(tokens) {
		return
	}
	needed, place := len(strings.TrimRight(decimals, "0")), 0
	for _, t := range tokens[at+1:] {
		if t.role == digit {
			place++
			if t.text == "0" {
				needed = max(needed, place)
			}
		}
	}
	// Excel shows a point with nothing after it, and LibreOffice does not.
	d.doubt(needed == 0)
	d.write(".")
	place = 0
	for _, t := range tokens[at+1:] {
		switch {
		case t.role != digit:
			d.other(t)
			continue
		case place < needed:
			d.write(decimals[place : place+1])
		case t.text == "?":
			d.write(" ")
		}
		place++
	}
}

// whole writes digits into their places from the right. The first place takes all that are left over.
func (d *drawing) whole(tokens []token, digits string, grouped bool) {
	places, padded, isFirst := count(tokens, digit), false, true
	// put writes the digit that has so many more to its right.
	put := func(figure byte, more int) {
		d.write(string(figure))
		if grouped && more > 0 && more%3 == 0 {
			d.write(",")
		}
	}
	for _, t := range tokens {
		if t.role != digit {
			d.doubt(grouped && !isFirst && places > 0)
			d.other(t)
			continue
		}
		places--
		isFirst = false
		switch {
		case len(digits) > places:
			for ; len(digits) > places; digits = digits[1:] {
				put(digits[0], len(digits)-1)
			}
		case t.text == "0":
			put('0', places)
			padded = true
		case t.text == "?":
			d.write(" ")
			d.doubt(padded || grouped)
		default:
			d.doubt(padded)
		}
	}
	d.write(digits) // where there is no place, as in .00
}

func (d *drawing) scientific(tokens []token, x *big.Rat) {
	at := indexOf(tokens, exponent)
	mantissa, mark := tokens[:at], tokens[at].text
	wholePart := mantissa[:indexOf(mantissa, point)]
	step := max(1, count(wholePart, digit))
	isEngineering := step == 3 && wholePart[indexOf(wholePart, digit)].text == "#"
	d.doubt(count(wholePart, digit) != 1 && !isEngineering || x.Sign() == 0 && step > 1 || mark[0] == 'e')

	power := 0
	if x.Sign() != 0 {
		approximate, _ := x.Float64()
		_, written, _ := strings.Cut(strconv.FormatFloat(approximate, 'e', -1, 64), "e")
		power, _ = strconv.Atoi(written)
		power -= (power%step + step) % step
	}
	scaled := func() *big.Rat { return new(big.Rat).Mul(x, powerOfTen(-power)) }
	decimals := count(mantissa[len(wholePart):], digit)
	if whole, _, _ := strings.Cut(scaled().FloatString(decimals), "."); len(whole) > step {
		power += step
		d.doubt(step > 1)
	}
	d.decimal(mantissa, scaled(), false)
	d.write(mark[:1])
	if power < 0 {
		d.write("-")
	} else if mark[1] == '+' {
		d.write("+")
	}
	d.whole(tokens[at+1:], strings.TrimPrefix(strconv.Itoa(power), "-"), false)
}

func (d *drawing) fraction(tokens []token, x *big.Rat) {
	line := indexOf(tokens, slash)
	top, end := line, line+1
	for top > 0 && tokens[top-1].role == digit {
		top--
	}
	below := ""
	for ; end < len(tokens) && (tokens[end].role == digit || isNumeral(tokens[end])); end++ {
		below += tokens[end].text
	}
	value, _ := x.Float64()
	whole, isMixed := 0.0, count(tokens[:top], digit) > 0
	if isMixed {
		whole = math.Floor(value)
	}
	den, _ := strconv.ParseFloat(below, 64)
	if !(den > 0) {
		den = denominator(value-whole, math.Pow10(min(len(below), 7))-1)
	}
	num := math.Round((value - whole) * den)
	// Programs find different fractions for a number that is not exactly one.
	d.doubt(math.Abs(whole+num/den-value) > value*1e-14 || value > math.MaxInt32 || count(tokens, point) > 0)
	if isMixed && num == den {
		whole, num = whole+1, 0
	}
	d.nonZero = whole+num > 0
	figures := func(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) }
	if isMixed && num == 0 {
		d.whole(tokens[:top], figures(whole), false)
		d.doubt(end < len(tokens) || strings.ContainsAny(tokens[line-1].text, "0"))
	} else {
		d.whole(tokens[:top], strings.TrimLeft(figures(whole), "0"), false)
		d.whole(tokens[top:line], figures(num), false)
		d.write("/" + figures(den))
		d.doubt(len(figures(den)) < len(below) && (end < len(tokens) || below[0] == '0'))
	}
	for _, t := range tokens[end:] {
		d.other(t)
	}
}

// denominator returns that of the last convergent of x's continued fraction that is within a limit.
func denominator(x, limit float64) float64 {
	before, den := 0.0, 1.0
	for rest := x - math.Floor(x); rest > 0; {
		term := math.Floor(1/rest + 1e-7)
		if term*den+before > limit {
			break
		}
		before, den, rest = den, term*den+before, 1/rest-term
	}
	return den
}
