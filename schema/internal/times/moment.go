// Package times reads dates, instants and durations as designers write them.
package times

import (
	"cmp"
	"time"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

const day = 24 * time.Hour

// What messages call the types.
var (
	ADate     = message.New("a date")
	ADateTime = message.New("a date and time")
	ADuration = message.New("a duration")
)

var dateHint = message.New("Type such as 2026-03-04, or 2026-03-04 18:30.")

// Reader holds the conventions of one column.
type Reader struct {
	// Order is such as "dmy", or empty where neither a setting nor the sheet settles it.
	Order string
	// Zone is that of a time which names none.
	Zone *time.Location
	// Vote is nil, or is told of each date that can be read in one order only.
	Vote func(isDayFirst bool)
}

// Date reads a date as its midnight in UTC.
func (r *Reader) Date(cell ingest.Cell) (time.Time, *problem.Problem) {
	wall, bad := r.wallTime(ADate, cell)
	if bad == nil && !wall.Equal(wall.Truncate(day)) {
		bad = badcell.New(cell.Plain(), message.New("{@cell} has a time of day, which a date cannot keep."),
			message.New("Take the time out, or change the type to `datetime`."))
	}
	return wall.Time, bad
}

// Instant reads a date and a time.
func (r *Reader) Instant(cell ingest.Cell) (time.Time, *problem.Problem) {
	wall, bad := r.wallTime(ADateTime, cell)
	if bad != nil {
		return time.Time{}, bad
	}
	wall.zone = cmp.Or(wall.zone, r.Zone, time.UTC)
	var text message.Text
	hint := message.New("Choose another time, or write it as text with its offset from UTC, as in 2026-03-04T05:06:00+01:00.")
	switch instants := wall.instants(); {
	case len(instants) == 0:
		text = message.New("{@cell} does not exist in {zone}, where the clocks skip it.", wall.zone)
	case len(instants) > 1:
		text = message.New("{@cell} happens twice in {zone}, where the clocks go back.", wall.zone)
	case instants[0].Year() < 1 || instants[0].Year() > 9999:
		text, hint = message.New("{@cell} is outside the years 1 to 9999 in UTC."), message.New("Move it by a day.")
	default:
		return instants[0], nil
	}
	return time.Time{}, badcell.New(cell.Plain(), text, hint)
}

// wallTime is a date and a clock's reading, held as if in UTC, and the zone that it names.
type wallTime struct {
	time.Time
	zone *time.Location
}

func (r *Reader) wallTime(wanted message.Text, cell ingest.Cell) (wallTime, *problem.Problem) {
	switch cell.Kind {
	case ingest.Date:
		at, ok := cell.Time()
		if !ok {
			return wallTime{}, badcell.New(celltext.Written(cell), noSuchDay().Message, dateHint)
		}
		return wallTime{Time: at}, nil
	case ingest.Time:
		return wallTime{}, badcell.New(celltext.Written(cell), message.New("{@cell} is a time with no date."), dateHint)
	case ingest.Number:
		if len(cell.Plain()) != len("20260304") {
			return wallTime{}, badcell.New(celltext.Written(cell), message.New("{@cell} is a plain number, not {wanted}.", wanted),
				message.Join(message.New("Format the cell as a date, and see that it shows the right day."), dateHint))
		}
		return r.spelledTime(wanted, cell.Plain())
	default:
		return r.spelledTime(wanted, celltext.Narrow(cell.Text))
	}
}

// instants lists the times at which the zone's clocks show this: one, except where they are changed.
func (w wallTime) instants() []time.Time {
	var found []time.Time
	for _, near := range []time.Duration{-day, day} {
		_, offset := w.Add(near).In(w.zone).Zone()
		instant := w.Add(-time.Duration(offset) * time.Second)
		if _, actual := instant.In(w.zone).Zone(); actual == offset && (found == nil || !found[0].Equal(instant)) {
			found = append(found, instant)
		}
	}
	return found
}

// LocalText writes an instant as it is typed in a zone. It gives the offset only where the clocks show that time twice.
func LocalText(instant time.Time, zone *time.Location) string {
	local := instant.In(zone)
	layout := "2006-01-02 15:04"
	if local.Second() != 0 || local.Nanosecond() != 0 {
		layout += ":05.999999999"
	}
	_, offset := local.Zone()
	if wall := (wallTime{instant.UTC().Add(time.Duration(offset) * time.Second), zone}); len(wall.instants()) > 1 {
		layout += "-07:00"
	}
	return local.Format(layout)
}
