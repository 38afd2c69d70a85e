package times

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
)

var (
	// Each gives hour, minute, second, fraction, half of the day, and zone.
	clockAtEnd      = lazy.Regexp(`(?:t|,? +(?:at +)?|日)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? *([ap]m)?` + zoneAtEnd)
	basicClockAtEnd = lazy.Regexp(`t(\d\d)(?:(\d\d)(?:(\d\d)(?:[.,](\d{1,9}))?)?)?()` + zoneAtEnd)
	hourAtEnd       = lazy.Regexp(`,? +(?:at +)?(\d\d?)()()() *([ap]m)` + zoneAtEnd)

	dateWords  = lazy.Regexp(`(\d+)(?:st|nd|rd|th)?|[a-z]+`)
	dateFiller = lazy.Regexp(`^[-/., 年月日년월일]*$`)
)

const zoneAtEnd = ` *(z|utc|gmt|(?:utc|gmt)?[-+]\d\d?(?::?[0-5]\d)?)?$`

// spelledTime reads a date, with perhaps a time and a zone, from a text.
func (r *Reader) spelledTime(wanted message.Text, text string) (wallTime, *problem.Problem) {
	if date, err := time.Parse(time.DateOnly, text); err == nil && date.Year() > 0 {
		return wallTime{Time: date}, nil
	}
	dateText := strings.ToLower(text)
	var clock []string
	for _, pattern := range []func() *regexp.Regexp{clockAtEnd, basicClockAtEnd, hourAtEnd} {
		clock = pattern().FindStringSubmatch(dateText)
		if clock != nil {
			dateText = strings.TrimSuffix(dateText, clock[0])
			break
		}
	}
	date, bad := r.spelledDate(wanted, dateText)
	if bad != nil {
		bad.Value = text
		return wallTime{}, bad
	}
	if clock == nil {
		return wallTime{Time: date}, nil
	}
	sinceMidnight, clockOK := clockReading(clock)
	zone, zoneOK := namedZone(clock[6])
	if !clockOK || !zoneOK {
		return wallTime{}, badcell.New(text, message.New("{@cell} has a time that is not on the clock."), dateHint)
	}
	return wallTime{date.Add(sinceMidnight), zone}, nil
}

func clockReading(clock []string) (time.Duration, bool) {
	hour, minute, second := atoi(clock[1]), atoi(clock[2]), atoi(clock[3])
	nanosecond := atoi((clock[4] + "000000000")[:9])
	if half := clock[5]; half != "" {
		if hour < 1 || hour > 12 {
			return 0, false
		}
		hour %= 12
		if half == "pm" {
			hour += 12
		}
	}
	reading := time.Duration((hour*60+minute)*60+second)*time.Second + time.Duration(nanosecond)
	return reading, reading <= day && minute < 60 && second < 60
}

func namedZone(name string) (*time.Location, bool) {
	if name == "" {
		return nil, true
	}
	name = strings.TrimLeft(name, "zutcgm")
	if name == "" {
		return time.UTC, true
	}
	digits := strings.Replace(name[1:], ":", "", 1)
	if len(digits) <= 2 {
		digits += "00"
	}
	offset := atoi(digits)/100*3600 + atoi(digits)%100*60
	if name[0] == '-' {
		offset = -offset
	}
	return time.FixedZone(name, offset), atoi(digits) <= 1400
}

func (r *Reader) spelledDate(wanted message.Text, text string) (time.Time, *problem.Problem) {
	numbers, month, weekday, ok := dateParts(strings.Replace(text, " of ", " ", 1))
	if month == 0 && len(numbers) == 1 && len(numbers[0]) == len("20260304") {
		numbers = []string{numbers[0][:4], numbers[0][4:6], numbers[0][6:]}
	}
	if month != 0 {
		numbers = slices.Insert(numbers, min(1, len(numbers)), strconv.Itoa(month))
	}
	if !ok || len(numbers) != 3 {
		return time.Time{}, badcell.IsNot(wanted, text, dateHint)
	}
	first, second, third := atoi(numbers[0]), atoi(numbers[1]), atoi(numbers[2])
	var date time.Time
	switch {
	case len(numbers[0]) == 4:
		date, ok = calendarDay(first, second, third)
	case len(numbers[2]) != 4:
		return date, badcell.New(text, message.New("{@cell} does not say its year in four digits."), dateHint)
	case month != 0:
		date, ok = calendarDay(third, second, first)
	default:
		var bad *problem.Problem
		date, bad = r.orderedDate(first, second, third)
		if bad != nil {
			return date, bad
		}
	}
	if !ok || weekday != "" && !strings.HasPrefix(strings.ToLower(date.Weekday().String()), weekday) {
		return date, noSuchDay()
	}
	return date, nil
}

// dateParts splits a date into its numbers, and the month and weekday that it names in English.
func dateParts(text string) (numbers []string, month int, weekday string, ok bool) {
	ok = dateFiller().MatchString(dateWords().ReplaceAllString(text, "")) && !strings.HasPrefix(text, "-")
	for _, word := range dateWords().FindAllStringSubmatch(text, -1) {
		named := abbreviated(word[0], time.January, time.December, time.Month.String)
		switch {
		case word[1] != "":
			numbers = append(numbers, word[1])
		case named > 0 && month == 0:
			month = named
		case weekday == "" && abbreviated(word[0], time.Sunday, time.Saturday, time.Weekday.String) >= 0:
			weekday = word[0]
		default:
			ok = false
		}
	}
	return numbers, month, weekday, ok
}

// abbreviated returns the month or weekday whose English name starts with a word of three letters or more, or -1.
func abbreviated[T ~int](word string, first, last T, name func(T) string) int {
	for named := first; named <= last && len(word) >= 3; named++ {
		if strings.HasPrefix(strings.ToLower(name(named)), word) {
			return int(named)
		}
	}
	return -1
}

// orderedDate reads a date such as 03/04/2026, whose day and month may come in either order.
func (r *Reader) orderedDate(first, second, year int) (time.Time, *problem.Problem) {
	dayFirst, dayFirstOK := calendarDay(year, second, first)
	monthFirst, monthFirstOK := calendarDay(year, first, second)
	if r.Vote != nil && dayFirstOK != monthFirstOK {
		r.Vote(dayFirstOK)
	}
	switch {
	case !dayFirstOK && !monthFirstOK:
		return dayFirst, noSuchDay()
	case dayFirstOK && (r.Order == "dmy" || first == second):
		return dayFirst, nil
	case monthFirstOK && r.Order == "mdy":
		return monthFirst, nil
	case r.Order != "":
		return dayFirst, badcell.New("", message.New("{@cell} is not in this column's order, which is {order}.", r.Order),
			message.New("Write it with the year first, as in 2026-03-04, or change `dateOrder` in the project file."))
	case !monthFirstOK:
		return dayFirst, nil
	case !dayFirstOK:
		return monthFirst, nil
	}
	return dayFirst, badcell.New("",
		message.New("{@cell} could be {dayFirst} or {monthFirst}.", inWords(dayFirst), inWords(monthFirst)),
		message.New("Write it with the year first, as in 2026-03-04, or set `dateOrder: dmy` or `dateOrder: mdy` in the project file."))
}

// inWords writes a day that cannot be misread. Its template is a layout of package time.
func inWords(day time.Time) message.Text {
	layout := message.New("2 January 2006")
	return message.Worded(day.Format(layout.String()), day.Format(layout.Stored()))
}

func noSuchDay() *problem.Problem {
	return badcell.New("", message.New("{@cell} is not a day in the calendar."), message.New("Correct the day or the month."))
}

func calendarDay(year, month, dayOfMonth int) (time.Time, bool) {
	date := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	return date, year >= 1 && date.Year() == year && int(date.Month()) == month && date.Day() == dayOfMonth
}

// atoi reads digits that a pattern has matched. None is 0, and too many are the largest int.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
