package report

import (
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

const minute, hour, day = 60, 60 * 60, 24 * 60 * 60

// scale writes measures (see [schema.Type.Exact]) in a type's own terms, and lays them along an axis.
type scale struct {
	kind schema.Kind
	// whole says that no tick may fall between two whole units.
	whole bool
	zone  *time.Location
}

func scaleOf(table *schema.Table, t *schema.Type) scale {
	s := scale{kind: t.Plain().Kind, whole: t.IsInteger(), zone: zoneOf(table, t)}
	if s.kind == schema.KindDate {
		s.zone = time.UTC
	}
	return s
}

func (s scale) ofMoments() bool { return s.kind == schema.KindDate || s.kind == schema.KindDateTime }

// differences returns the scale of how far apart two measures are.
func (s scale) differences() scale {
	if s.ofMoments() {
		return scale{kind: schema.KindDuration, whole: s.kind == schema.KindDate}
	}
	return s
}

func (s scale) text(measure exact.Rat) string {
	switch s.kind {
	case schema.KindChance:
		if percent := measure.Mul(exact.Int(100)); isShortDecimal(percent) {
			return percent.Text() + "%"
		}
		return odds.Percent(measure)
	case schema.KindDuration:
		return durationText(measure)
	case schema.KindDate:
		return s.moment(measure).Format(time.DateOnly)
	case schema.KindDateTime:
		if at := s.moment(measure); at.Second() == 0 {
			return at.Format("2006-01-02 15:04")
		}
		return s.moment(measure).Format(time.DateTime)
	}
	if isShortDecimal(measure) {
		return words.Grouped(measure.Text())
	}
	return odds.RoundedTo(measure, 17)
}

// isShortDecimal reports whether a number is short enough to write in full.
func isShortDecimal(number exact.Rat) bool {
	digits, ends := number.Decimal()
	return ends && len(digits) <= 21
}

func (s scale) moment(seconds exact.Rat) time.Time {
	whole, _ := floor(seconds).Int64()
	return time.Unix(whole, 0).In(s.zone)
}

func durationText(seconds exact.Rat) string {
	if seconds.Sign() < 0 {
		return "-" + durationText(seconds.Neg())
	}
	// The days are taken out first, since two dates can be further apart than a time.Duration holds.
	days := floor(seconds.Quo(exact.Int(day)))
	rest, _ := floor(seconds.Sub(days.Mul(exact.Int(day))).Mul(exact.Int(int64(time.Second)))).Int64()
	switch {
	case days.Sign() == 0:
		return words.Duration(time.Duration(rest))
	case rest == 0:
		return days.Text() + "d"
	}
	return days.Text() + "d" + words.Duration(time.Duration(rest))
}

func floor(r exact.Rat) exact.Rat {
	if r.IsInt() {
		return r
	}
	return exact.FromBig(new(big.Rat).SetInt(new(big.Int).Div(r.Big().Num(), r.Big().Denom())))
}

var clockSteps = []int64{
	1, 2, 5, 10, 15, 30, minute, 2 * minute, 5 * minute, 10 * minute, 15 * minute, 30 * minute,
	hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour,
}

// step returns the least round distance between two ticks that is no less than a rough one, which is positive.
func (s scale) step(rough exact.Rat) exact.Rat {
	if s.kind != schema.KindDuration && !s.ofMoments() {
		return roundUp(rough, s.whole)
	}
	if s.kind != schema.KindDate && !s.whole {
		if s.kind == schema.KindDuration && rough.Cmp(exact.Int(1)) < 0 {
			const second = int64(time.Second)
			return roundUp(rough.Mul(exact.Int(second)), true).Quo(exact.Int(second))
		}
		if at := slices.IndexFunc(clockSteps, func(step int64) bool { return exact.Int(step).Cmp(rough) >= 0 }); at >= 0 {
			return exact.Int(clockSteps[at])
		}
	}
	return roundUp(rough.Quo(exact.Int(day)), true).Mul(exact.Int(day))
}

// roundUp returns 1, 2, 2.5 or 5 times a power of ten.
func roundUp(rough exact.Rat, whole bool) exact.Rat {
	power, ten := exact.Int(1), exact.Int(10)
	for !whole && power.Cmp(rough) > 0 {
		power = power.Quo(ten)
	}
	for ; ; power = power.Mul(ten) {
		for _, tenths := range []int64{10, 20, 25, 50} {
			if round := power.Mul(exact.New(tenths, 10)); round.Cmp(rough) >= 0 && (!whole || round.IsInt()) {
				return round
			}
		}
	}
}

// plot is some measures against an axis. A height runs from 0 at the first tick to 1 at the last.
type plot struct {
	Ticks []tick `json:"ticks"`
	// Base is the height that bars start from.
	Base    float64   `json:"base"`
	Heights []float64 `json:"heights"`
	Texts   []string  `json:"texts"`
}

type tick struct {
	Height float64 `json:"height"`
	Text   string  `json:"text"`
}

// plot lays out some measures, each with its text. The axis has 0 on it, unless it is a calendar.
func (s scale) plot(measures []exact.Rat, texts []string) *plot {
	low, high := slices.MinFunc(measures, exact.Rat.Cmp), slices.MaxFunc(measures, exact.Rat.Cmp)
	var origin exact.Rat
	switch {
	case s.ofMoments():
		year, month, date := s.moment(low).Date()
		origin = exact.Int(time.Date(year, month, date, 0, 0, 0, 0, s.zone).Unix())
	case low.Sign() > 0:
		low = origin
	case high.Sign() < 0:
		high = origin
	}
	step := s.step(exact.Int(1))
	if low.Cmp(high) < 0 {
		step = s.step(high.Sub(low).Quo(exact.Int(4)))
	}
	ticks := []exact.Rat{origin.Add(floor(low.Sub(origin).Quo(step)).Mul(step))}
	for len(ticks) < 2 || ticks[len(ticks)-1].Cmp(high) < 0 {
		ticks = append(ticks, ticks[len(ticks)-1].Add(step))
	}
	// Exact fractions would take far longer to place, and a float64 cannot hold every measure.
	first, span := floatOf(ticks[0], placeBits), floatOf(ticks[len(ticks)-1].Sub(ticks[0]), placeBits)
	height := func(measure exact.Rat) float64 {
		at := floatOf(measure, placeBits)
		share, _ := at.Quo(at.Sub(at, first), span).Float64()
		return position(share)
	}
	p := &plot{Base: max(height(origin), 0), Texts: texts}
	for _, at := range ticks {
		p.Ticks = append(p.Ticks, tick{height(at), s.text(at)})
	}
	for _, measure := range measures {
		p.Heights = append(p.Heights, height(measure))
	}
	return p
}

// position rounds a share of a chart's size to less than a pixel, which keeps the JSON short.
func position(share float64) float64 { return math.Round(share*1e4) / 1e4 }

// placeBits is the precision of a place on an axis.
const placeBits = 64

func floatOf(r exact.Rat, bits uint) *big.Float {
	if whole, isWhole := r.Int64(); isWhole {
		return new(big.Float).SetPrec(bits).SetInt64(whole)
	}
	return new(big.Float).SetPrec(bits).SetRat(r.Big())
}

// bounded keeps a running sum or product from growing. It returns a fraction as it is while that fits so many bits.
func bounded(r exact.Rat, bits int) (near exact.Rat, isExact bool) {
	if _, _, small := r.Parts(); small || r.Big().Num().BitLen() <= bits && r.Big().Denom().BitLen() <= bits {
		return r, true
	}
	rounded, _ := floatOf(r, uint(bits)).Rat(nil)
	return exact.FromBig(rounded), false
}
