package ingest

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// dateSystem says which day a serial number counts from.
type dateSystem uint8

const (
	system1900 dateSystem = iota // counts a 29 February 1900 that never was
	system1904
	systemISO // of dates stored as text: as 1900 from March 1900 on, and true before
)

const (
	millisPerDay = 24 * 60 * 60 * 1000
	phantomDay   = 60   // 29 February 1900
	daysTo1904   = 1462 // from epoch
	maxSerial    = 1e7  // past the year 9999
)

var epoch = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)

func (c Cell) millis() (int64, bool) {
	days, err := strconv.ParseFloat(c.Text, 64)
	if err != nil || !(math.Abs(days) < maxSerial) {
		return 0, false
	}
	return int64(math.Round(days * millisPerDay)), true
}

// Time returns a Date's wall clock as UTC, rounded to the millisecond. It
// reports false for other kinds, and for a serial number that is no real date.
func (c Cell) Time() (time.Time, bool) {
	if c.Kind != Date {
		return time.Time{}, false
	}
	millis, ok := c.millis()
	system := system1900
	if c.format != nil {
		system = c.format.system
	}
	switch day := millis / millisPerDay; {
	case !ok, system == system1904 && millis < 0, system == system1900 && (day < 1 || day == phantomDay):
		return time.Time{}, false
	case system == system1904:
		millis += daysTo1904 * millisPerDay
	case system == system1900 && day < phantomDay:
		millis += millisPerDay
	}
	moment := time.UnixMilli(epoch.UnixMilli() + millis).UTC()
	if moment.Year() < 1 || moment.Year() > 9999 {
		return time.Time{}, false
	}
	return moment, true
}

// Elapsed returns a Time's or Date's serial number as a length of time, rounded
// to the millisecond. Beyond 292 years it is the longest Duration.
func (c Cell) Elapsed() time.Duration {
	if c.Kind != Date && c.Kind != Time {
		return 0
	}
	const longest = math.MaxInt64 / int64(time.Millisecond)
	millis, ok := c.millis()
	switch {
	case ok && -longest <= millis && millis <= longest:
		return time.Duration(millis) * time.Millisecond
	case strings.HasPrefix(c.Text, "-"):
		return math.MinInt64
	}
	return math.MaxInt64
}

func (c Cell) isoDate() string {
	moment, ok := c.Time()
	switch {
	case !ok:
		return plainNumber(c.Text)
	case moment.UnixMilli()%millisPerDay == 0 && !c.HasClock():
		return moment.Format(time.DateOnly)
	}
	return moment.Format("2006-01-02T15:04:05.999")
}

func (c Cell) isoTime() string {
	millis, ok := c.millis()
	if !ok {
		return plainNumber(c.Text)
	}
	sign := ""
	if millis < 0 {
		sign, millis = "-", -millis
	}
	text := fmt.Sprintf("%s%02d:%02d:%02d.%03d", sign, millis/3_600_000, millis/60_000%60, millis/1000%60, millis%1000)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// isoSerial turns a date that a workbook stores as text into a serial number,
// and names the built-in format that shows its parts.
func isoSerial(text string) (days float64, format int, ok bool) {
	text = strings.TrimSuffix(text, "Z")
	for _, form := range []struct {
		layout string
		format int
	}{
		{time.DateOnly, isoDateFormat},
		{"2006-01-02T15:04:05", isoDateTimeFormat},
		{"2006-01-02T15:04", isoDateTimeFormat},
		{time.TimeOnly, isoTimeFormat},
		{"T15:04:05", isoTimeFormat},
		{"15:04", isoTimeFormat},
	} {
		moment, err := time.Parse(form.layout, text)
		if err != nil {
			continue
		}
		start := epoch
		if form.format == isoTimeFormat {
			start = time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC)
		}
		return float64(moment.Round(time.Millisecond).UnixMilli()-start.UnixMilli()) / millisPerDay, form.format, true
	}
	return 0, 0, false
}
