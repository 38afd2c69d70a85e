package rule

import (
	"time"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// A date is held as a clock's reading, as if in UTC, so that its days all have 24 hours.
// It becomes an instant only where it meets a datetime.

// in returns the shape for values whose dates and times are typed in a zone.
func (s *shape) in(zone *time.Location) *shape {
	if s == nil || zone == nil {
		return s
	}
	changed := *s
	changed.zone, changed.key, changed.elem = zone, s.key.in(zone), s.elem.in(zone)
	return &changed
}

// onClockOf returns a date as an instant if it meets a datetime, and likewise a list of dates. It leaves all else as it is.
func onClockOf(x *expr, meets *shape) *expr {
	switch {
	case x.is(schema.KindDate) && meets.is(schema.KindDateTime) && x.zone != nil:
		return converted(x, instantShape(x.shape), func(v value) value { return value{num: instantAt(v.num, x.zone)} })
	case x.sort == sortList && meets.sort == sortList && x.elem.is(schema.KindDate) && meets.elem.is(schema.KindDateTime) &&
		x.elem.zone != nil:
		return converted(x, listOf(instantShape(x.elem)).orNull(x.nullable), func(dates value) value {
			items := make([]value, dates.size())
			for i := range items {
				items[i] = dates.at(i)
				items[i].num = instantAt(items[i].num, x.elem.zone)
			}
			return value{items: items}
		})
	}
	return x
}

// asDateOf returns a datetime as a clock's reading, if it is to be looked for among dates.
func asDateOf(x *expr, among *shape) *expr {
	if !x.is(schema.KindDateTime) || !among.is(schema.KindDate) || among.zone == nil {
		return x
	}
	return converted(x, among.asComputed().orNull(x.nullable), func(v value) value {
		_, offset := timeOf(v.num).In(among.zone).Zone()
		return value{num: v.num.Add(exact.Int(int64(offset)))}
	})
}

func instantShape(date *shape) *shape {
	s := date.asComputed().orNull(date.nullable)
	s.origin = &schema.Type{Kind: schema.KindDateTime}
	return s
}

func converted(x *expr, s *shape, convert func(value) value) *expr {
	y := apply(x.node, s, x, func(_ *env, v value) value {
		if v.null {
			return v
		}
		return convert(v)
	})
	y.absent = x.absent
	return y
}

func timeOf(seconds exact.Rat) time.Time {
	whole, _ := floor(seconds).Int64()
	return time.Unix(whole, 0).UTC()
}

// instantAt returns when a zone's clocks show a reading; where they skip it, when they have passed it.
func instantAt(reading exact.Rat, zone *time.Location) exact.Rat {
	wall := timeOf(reading)
	at := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), 0, zone)
	if _, offset := at.Zone(); at.Unix()+int64(offset) < wall.Unix() {
		_, at = at.ZoneBounds()
	}
	return reading.Add(exact.Int(at.Unix() - wall.Unix()))
}
