package exact

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// String returns the reduced fraction: "1/8", "3", "0".
func (r Rat) String() string {
	switch {
	case r.wide != nil:
		return r.wide.RatString()
	case r.den == 0:
		return strconv.FormatInt(r.num, 10)
	}
	return strconv.FormatInt(r.num, 10) + "/" + strconv.FormatInt(r.den+1, 10)
}

// Decimal returns the fraction's decimal digits, unless they never end.
func (r Rat) Decimal() (string, bool) {
	if r.IsInt() {
		return r.String(), true
	}
	if text, ok := r.shortDecimal(); ok {
		return text, true
	}
	wide := r.Big()
	places, ends := wide.FloatPrec()
	if !ends {
		return "", false
	}
	return wide.FloatString(places), true
}

// shortDecimal is Decimal for the usual fraction, without math/big.
func (r Rat) shortDecimal() (string, bool) {
	if r.wide != nil {
		return "", false
	}
	scale := int64(10)
	for places := 1; places < 18; places, scale = places+1, scale*10 {
		if scale%(r.den+1) != 0 {
			continue
		}
		scaled, fits := product(r.num, scale/(r.den+1))
		digits := strconv.FormatUint(magnitude(scaled), 10)
		digits = strings.Repeat("0", max(0, places+1-len(digits))) + digits
		text := digits[:len(digits)-places] + "." + digits[len(digits)-places:]
		if r.num < 0 {
			text = "-" + text
		}
		return text, fits
	}
	return "", false
}

// Text returns the decimal digits where they end, else the fraction.
func (r Rat) Text() string {
	if text, ok := r.Decimal(); ok {
		return text
	}
	return r.String()
}

// maxExponent keeps "1e999999999" from filling the memory.
const maxExponent = 400

// Parse reads "12", "-0.5", "1e3" or "1/8", in base ten whatever zeros lead.
func Parse(text string) (Rat, bool) {
	if top, bottom, isFraction := strings.Cut(text, "/"); isFraction {
		num, numOK := parseDecimal(top)
		den, denOK := parseDecimal(bottom)
		if !numOK || !denOK || den.Sign() <= 0 {
			return Rat{}, false
		}
		return num.Quo(den), true
	}
	return parseDecimal(text)
}

func parseDecimal(text string) (Rat, bool) {
	exponent := 0
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		var err error
		exponent, err = strconv.Atoi(text[at+1:])
		if err != nil || exponent > maxExponent || exponent < -maxExponent {
			return Rat{}, false
		}
		text = text[:at]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	if strings.ContainsAny(fraction, "+-") {
		return Rat{}, false
	}
	digits, ok := parseInteger(whole + fraction)
	if !ok {
		return Rat{}, false
	}
	exponent -= len(fraction)
	if exponent < 0 {
		return digits.Quo(powerOfTen(-exponent)), true
	}
	return digits.Mul(powerOfTen(exponent)), true
}

func parseInteger(text string) (Rat, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(n), true
	}
	n, ok := new(big.Int).SetString(text, 10)
	if !ok {
		return Rat{}, false
	}
	return FromBig(new(big.Rat).SetInt(n)), true
}

func powerOfTen(exponent int) Rat {
	if exponent > 18 {
		power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
		return FromBig(new(big.Rat).SetInt(power))
	}
	return Int(int64(math.Pow10(exponent))) // a float holds these powers exactly
}
