package schema

import (
	"strconv"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
)

const day = 24 * time.Hour

const durationHint = "Type such as 90s, 1h30m, 2d or 01:30:00."

func init() {
	behaviours[KindDuration] = behaviour{
		word:       "duration",
		wants:      always("a duration"),
		parse:      parseDuration,
		text:       durationText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return append(out, seconds(v).Text()...) },
		jsonSchema: describedAs(JSONSchema{Type: "number", Description: "Seconds."}),
		compare:    compareNumbers,
		exact:      seconds,
	}
}

func seconds(v Value) exact.Rat { return exact.New(v.num, int64(time.Second)) }

var durationUnits = map[string]time.Duration{
	"ms": time.Millisecond, "毫秒": time.Millisecond,
	"s": time.Second, "sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second, "秒": time.Second,
	"m": time.Minute, "min": time.Minute, "mins": time.Minute, "minute": time.Minute, "minutes": time.Minute, "分": time.Minute, "分钟": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hrs": time.Hour, "hour": time.Hour, "hours": time.Hour, "小时": time.Hour,
	"d": day, "day": day, "days": day, "天": day,
}

var (
	clockLength  = lazy.Regexp(`^(\d+):([0-5]?\d)(?::([0-5]?\d(?:[.,]\d+)?))?$`)
	durationTerm = lazy.Regexp(`^([\d.,]+) ?(\pL+) *`)
)

func parseDuration(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	if cell.Kind == ingest.Time {
		return timeCellLength(cell)
	}
	text, f := scalarText(t, cell)
	if f != nil {
		return Value{}, f
	}
	var length exact.Rat
	unsigned, negative := strings.CutPrefix(strings.ToLower(text), "-")
	if !negative {
		unsigned = strings.TrimPrefix(unsigned, "+")
	}
	switch {
	case clockLength().MatchString(unsigned):
		length, f = clockNanoseconds(unsigned)
	case unsigned != "" && !allDigits(unsigned[len(unsigned)-1:]):
		length, f = p.termNanoseconds(t, unsigned)
	default:
		length, f = p.bareNanoseconds(t, cell)
		negative = false
	}
	if negative {
		length = length.Neg()
	}
	nanoseconds, fits := length.Int64()
	if f == nil && !fits {
		f = typeFault("", "is longer than 292 years, or finer than a nanosecond", "Correct it, or round it.")
	}
	if f != nil {
		f.found = written(cell)
	}
	return Value{num: nanoseconds}, f
}

// longestTimeCell is far beyond the 9,999 hours that Excel lets one type, and below the serial number of any recent date.
const longestTimeCell = 10_000 * day

func timeCellLength(cell ingest.Cell) (Value, *fault) {
	if cell.Elapsed().Abs() > longestTimeCell {
		return Value{}, typeFault(written(cell), "holds more than 27 years: it is probably a date, or a plain number, in a cell that is formatted as a time",
			"Format the cell as Text, then type such as 90s, 1h30m or 2d.")
	}
	return Value{num: int64(cell.Elapsed())}, nil
}

func clockNanoseconds(text string) (exact.Rat, *fault) {
	parts := clockLength().FindStringSubmatch(text)
	if parts[3] == "" {
		return exact.Rat{}, typeFault(text, "could be hours and minutes, or minutes and seconds",
			"Write "+parts[1]+"h"+parts[2]+"m or "+parts[1]+"m"+parts[2]+"s, or give all three parts, as in 01:30:00.")
	}
	var total exact.Rat
	for i, unit := range []time.Duration{time.Hour, time.Minute, time.Second} {
		amount, _ := exact.Parse(strings.Replace(parts[i+1], ",", ".", 1))
		total = total.Add(amount.Mul(exact.Int(int64(unit))))
	}
	return total, nil
}

// termNanoseconds reads "1h30m". Units must fall, so that a slip such as "1m30m" is not a sum.
func (p *parser) termNanoseconds(t *Type, text string) (exact.Rat, *fault) {
	var total exact.Rat
	for previous := 2 * day; text != ""; {
		term := durationTerm().FindStringSubmatch(text)
		if term == nil || durationUnits[term[2]] == 0 || durationUnits[term[2]] >= previous {
			return total, mismatch(t, text, durationHint)
		}
		digits, f := p.digits(t, term[1], durationHint)
		if f != nil {
			return total, f
		}
		amount, _ := exact.Parse(digits)
		previous, text = durationUnits[term[2]], text[len(term[0]):]
		total = total.Add(amount.Mul(exact.Int(int64(previous))))
	}
	return total, nil
}

func (p *parser) bareNanoseconds(t *Type, cell ingest.Cell) (exact.Rat, *fault) {
	amount, _, f := p.exactNumber(t, cell, durationHint)
	// Zero is zero in any unit.
	if f == nil && t.Unit == 0 && amount.Sign() != 0 {
		f = typeFault(cell.Text, "is a bare number, which could be seconds, minutes or anything else",
			"Add a unit, as in "+written(cell)+"s, or set `unit` on the column (ms, s, m, h or d).")
	}
	return amount.Mul(exact.Int(int64(t.Unit))), f
}

func durationText(_ *Type, v Value) string {
	text, rest := "", v.Uint()
	if v.num < 0 {
		text, rest = "-", -rest
	}
	for _, unit := range []string{"d", "h", "m"} {
		if size := uint64(durationUnits[unit]); rest >= size {
			text += strconv.FormatUint(rest/size, 10) + unit
			rest %= size
		}
	}
	if rest > 0 || v.num == 0 {
		text += seconds(Value{num: int64(rest)}).Text() + "s"
	}
	return text
}
