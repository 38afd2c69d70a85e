package schema

import (
	"time"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
)

func init() {
	behaviours[KindDate] = moment("date", "a date", "date", time.DateOnly, parseDate)
	behaviours[KindDateTime] = moment("datetime", "a date and time", "date-time", time.RFC3339Nano, parseDateTime)
}

func moment(word, wants, format, layout string, parse func(*parser, *Type, ingest.Cell, *Vector) (Value, *fault)) behaviour {
	return behaviour{
		word:       word,
		wants:      always(wants),
		parse:      parse,
		text:       func(_ *Type, v Value) string { return v.Time().Format(layout) },
		appendJSON: textAsJSONString,
		jsonSchema: describedAs(JSONSchema{Type: "string", Format: format}),
		compare:    compareNumbers,
		exact:      func(v Value) exact.Rat { return exact.Int(v.num).Add(exact.New(v.den, int64(time.Second))) },
	}
}

// wallTime is a date and a clock's reading, held as if in UTC, and the zone that it names.
type wallTime struct {
	time.Time
	zone *time.Location
}

func (p *parser) wallTime(t *Type, cell ingest.Cell) (wallTime, *fault) {
	switch cell.Kind {
	case ingest.Date:
		at, ok := cell.Time()
		if !ok {
			return wallTime{}, typeFault(written(cell), "is not a day in the calendar", dateHint)
		}
		return wallTime{Time: at}, nil
	case ingest.Time:
		return wallTime{}, typeFault(written(cell), "is a time with no date", dateHint)
	case ingest.Number:
		if len(cell.Plain()) != len("20260304") {
			return wallTime{}, typeFault(written(cell), "is a plain number, not "+t.Wants(), "Format the cell as a date, and see that it shows the right day. "+dateHint)
		}
		return p.spelledTime(t, cell.Plain())
	default:
		return p.spelledTime(t, narrow(cell.Text))
	}
}

func parseDate(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	wall, f := p.wallTime(t, cell)
	if f == nil && !wall.Equal(wall.Truncate(day)) {
		f = typeFault(cell.Plain(), "has a time of day, which a date cannot keep", "Take the time out, or change the type to `datetime`.")
	}
	return Value{num: wall.Unix()}, f
}

func parseDateTime(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	wall, f := p.wallTime(t, cell)
	if f != nil {
		return Value{}, f
	}
	if wall.zone == nil {
		wall.zone = p.zone
	}
	const offsetHint = "Choose another time, or write it as text with its offset from UTC, as in 2026-03-04T05:06:00+01:00."
	instants := wall.instants()
	switch {
	case len(instants) == 0:
		return Value{}, typeFault(cell.Plain(), "does not exist in "+wall.zone.String()+", where the clocks skip it", offsetHint)
	case len(instants) > 1:
		return Value{}, typeFault(cell.Plain(), "happens twice in "+wall.zone.String()+", where the clocks go back", offsetHint)
	case instants[0].Year() < 1 || instants[0].Year() > 9999:
		return Value{}, typeFault(cell.Plain(), "is outside the years 1 to 9999 in UTC", "Move it by a day.")
	}
	return Value{num: instants[0].Unix(), den: int64(instants[0].Nanosecond())}, nil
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
