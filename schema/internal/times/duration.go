package times

import (
	"strconv"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

var wantedDuration = &numeral.Wanted{Name: ADuration, Hint: message.New("Type such as 90s, 1h30m, 2d or 01:30:00.")}

func unitNamed(name string) time.Duration {
	switch name {
	case "ms", "毫秒":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds", "秒":
		return time.Second
	case "m", "min", "mins", "minute", "minutes", "分", "分钟":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours", "小时":
		return time.Hour
	case "d", "day", "days", "天":
		return day
	}
	return 0
}

var (
	clockLength  = lazy.Regexp(`^(\d+):([0-5]?\d)(?::([0-5]?\d(?:[.,]\d+)?))?$`)
	durationTerm = lazy.Regexp(`^([\d.,]+) ?(\pL+) *`)
)

// Duration reads a length of time. Unit is what a bare 1 means, or 0.
func Duration(cell ingest.Cell, unit time.Duration, numbers *numeral.Reader) (time.Duration, *problem.Problem) {
	if cell.Kind == ingest.Time {
		return timeCellLength(cell)
	}
	text, ok := celltext.Scalar(cell)
	if !ok {
		return 0, badcell.Converted(ADuration, cell)
	}
	unsigned, negative := strings.CutPrefix(strings.ToLower(text), "-")
	if !negative {
		unsigned = strings.TrimPrefix(unsigned, "+")
	}
	var length exact.Rat
	var bad *problem.Problem
	switch {
	case clockLength().MatchString(unsigned):
		length, bad = clockNanoseconds(unsigned)
	case unsigned != "" && !celltext.AllDigits(unsigned[len(unsigned)-1:]):
		length, bad = termNanoseconds(unsigned, numbers)
	default:
		length, bad = bareNanoseconds(cell, unit, numbers)
		negative = false
	}
	if negative {
		length = length.Neg()
	}
	nanoseconds, fits := length.Int64()
	if bad == nil && !fits {
		bad = badcell.New("", message.New("{@cell} is longer than 292 years, or finer than a nanosecond."),
			message.New("Correct it, or round it."))
	}
	if bad != nil {
		bad.Value = celltext.Written(cell)
	}
	return time.Duration(nanoseconds), bad
}

// longestTimeCell is far beyond the 9,999 hours that Excel lets one type, and below the serial number of any recent date.
const longestTimeCell = 10_000 * day

func timeCellLength(cell ingest.Cell) (time.Duration, *problem.Problem) {
	if cell.Elapsed().Abs() > longestTimeCell {
		return 0, badcell.New(celltext.Written(cell),
			message.New("{@cell} holds more than 27 years: it is probably a date, or a plain number, in a cell that is formatted as a time."),
			message.New("Format the cell as Text, then type such as 90s, 1h30m or 2d."))
	}
	return cell.Elapsed(), nil
}

func clockNanoseconds(text string) (total exact.Rat, bad *problem.Problem) {
	parts := clockLength().FindStringSubmatch(text)
	if parts[3] == "" {
		return total, badcell.New(text, message.New("{@cell} could be hours and minutes, or minutes and seconds."),
			message.New("Write {left}h{right}m or {left}m{right}s, or give all three parts, as in 01:30:00.", parts[1], parts[2]))
	}
	for i, unit := range []time.Duration{time.Hour, time.Minute, time.Second} {
		amount, _ := exact.Parse(strings.Replace(parts[i+1], ",", ".", 1))
		total = total.Add(amount.Mul(exact.Int(int64(unit))))
	}
	return total, nil
}

// termNanoseconds reads "1h30m". Units must fall, so that a typo such as "1m30m" is not a sum.
func termNanoseconds(text string, numbers *numeral.Reader) (total exact.Rat, bad *problem.Problem) {
	for previous := 2 * day; text != ""; {
		term := durationTerm().FindStringSubmatch(text)
		if term == nil || unitNamed(term[2]) == 0 || unitNamed(term[2]) >= previous {
			return total, badcell.Mismatch(ADuration, text, wantedDuration.Hint)
		}
		digits, bad := numbers.Digits(term[1], wantedDuration)
		if bad != nil {
			return total, bad
		}
		amount, _ := exact.Parse(digits)
		previous = unitNamed(term[2])
		total = total.Add(amount.Mul(exact.Int(int64(previous))))
		text = text[len(term[0]):]
	}
	return total, nil
}

func bareNanoseconds(cell ingest.Cell, unit time.Duration, numbers *numeral.Reader) (exact.Rat, *problem.Problem) {
	amount, _, bad := numbers.Exact(cell, wantedDuration)
	// Zero is zero in any unit.
	if bad == nil && unit == 0 && amount.Sign() != 0 {
		bad = badcell.New(cell.Text, message.New("{@cell} is a bare number, which could be seconds, minutes or anything else."),
			message.New("Add a unit, as in {number}s, or set `unit` on the column (ms, s, m, h or d).", celltext.Written(cell)))
	}
	return amount.Mul(exact.Int(int64(unit))), bad
}

// DurationText writes a duration as Duration reads it: "1d2h0.5s".
func DurationText(length time.Duration) string {
	text, rest := "", uint64(length)
	if length < 0 {
		text, rest = "-", -rest
	}
	for _, unit := range []string{"d", "h", "m"} {
		if size := uint64(unitNamed(unit)); rest >= size {
			text += strconv.FormatUint(rest/size, 10) + unit
			rest %= size
		}
	}
	if rest > 0 || length == 0 {
		text += exact.New(int64(rest), int64(time.Second)).Text() + "s"
	}
	return text
}

// UnitName returns the `unit` setting that stands for a length.
func UnitName(unit time.Duration) string {
	if unit == time.Millisecond {
		return "ms"
	}
	return strings.TrimPrefix(DurationText(unit), "1")
}
