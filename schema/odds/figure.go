package odds

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// shownDigits is how many significant digits a rounded figure has.
const shownDigits = 4

// Percent writes a chance for reading: "2.5%", "33.33%". Only 0 and 1 come out as "0%" and "100%".
func Percent(chance exact.Rat) string { return PercentTo(chance, shownDigits) }

// PercentTo is Percent with that many significant digits.
func PercentTo(chance exact.Rat, digits int) string {
	percent := new(arith).mul(chance, exact.Int(100))
	for more := digits; more <= max(digits, 10); more++ {
		if text := RoundedTo(percent, more); text != "100" || chance.Cmp(one) >= 0 {
			return text + "%"
		}
	}
	return ">99.99999999%"
}

// Rounded writes a figure for reading: "15", "0.3333", "1,234,567", "2.5e-12". It never rounds to 0.
func Rounded(figure exact.Rat) string { return RoundedTo(figure, shownDigits) }

// RoundedTo is Rounded with that many significant digits, or as many as the whole part has.
func RoundedTo(figure exact.Rat, digits int) string {
	switch figure.Sign() {
	case 0:
		return "0"
	case -1:
		return "-" + RoundedTo(figure.Neg(), digits)
	}
	num, den := figure.Big().Num(), figure.Big().Denom()
	exponent := magnitude(num, den)
	if exponent < -9 || exponent > max(17, digits) {
		leading := scaled(num, den, digits-1-exponent, true)
		exponent += len(leading) - digits
		return withoutZeros(leading[:1]+"."+leading[1:]) + "e" + strconv.Itoa(exponent)
	}
	if places := digits - 1 - exponent; places > 0 {
		return words.Grouped(withoutZeros(figure.Big().FloatString(places)))
	}
	return words.Grouped(figure.Big().FloatString(0))
}

func withoutZeros(decimal string) string {
	return strings.TrimSuffix(strings.TrimRight(decimal, "0"), ".")
}

// magnitude returns the power of ten of a positive fraction's first digit.
func magnitude(num, den *big.Int) int {
	below := int(math.Floor(float64(num.BitLen()-den.BitLen()-1)*math.Log10(2))) - 1
	return below + len(scaled(num, den, -below, false)) - 1
}

// scaled returns the digits of num/den times a power of ten, rounded half up or cut.
func scaled(num, den *big.Int, exponent int, round bool) string {
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(exponent, -exponent))), nil)
	if exponent < 0 {
		den = power.Mul(power, den)
	} else {
		num = power.Mul(power, num)
	}
	quotient, rest := new(big.Int).QuoRem(num, den, new(big.Int))
	if round && rest.Lsh(rest, 1).Cmp(den) >= 0 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return quotient.String()
}

// Short returns the exact fraction if it is short enough to read, else "".
func Short(figure exact.Rat) string {
	if length(figure) > 30 {
		return ""
	}
	return figure.String()
}

// Distance returns how far apart two figures are.
func Distance(x, y exact.Rat) exact.Rat {
	if x.Cmp(y) < 0 {
		x, y = y, x
	}
	a := &arith{}
	if distance := a.sub(x, y); !a.spent() {
		return distance
	}
	return x.Sub(y)
}

// OneIn writes the N of "1 in N" for a chance above 0: "40", "1.5", "12,345".
func OneIn(chance exact.Rat) string { return RoundedTo(new(arith).quo(one, chance), 3) }
