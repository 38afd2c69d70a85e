package schema

import (
	"time"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/times"
)

func init() {
	behaviours[KindDate] = moment("date", times.ADate, "date", dateText, (*times.Reader).Date)
	behaviours[KindDateTime] = moment("datetime", times.ADateTime, "date-time", instantText, (*times.Reader).Instant)
	behaviours[KindDuration] = behaviour{
		word:  "duration",
		wants: always(times.ADuration),
		parse: func(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
			length, bad := times.Duration(cell, t.Unit, &p.numbers)
			return Value{num: int64(length)}, bad
		},
		text:       func(_ *Type, v Value) string { return times.DurationText(v.Duration()) },
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return append(out, seconds(v.num).Text()...) },
		jsonSchema: describedAs(JSONSchema{Type: "number", Description: "Seconds."}),
		compare:    compareNumbers,
		exact:      func(v Value) exact.Rat { return seconds(v.num) },
	}
}

type momentReader func(*times.Reader, ingest.Cell) (time.Time, *problem.Problem)

func moment(word string, wants message.Text, format string, text func(*Type, Value) string, read momentReader) behaviour {
	return behaviour{
		word:  word,
		wants: always(wants),
		parse: func(p *parser, _ *Type, cell ingest.Cell, _ *Vector) (Value, *problem.Problem) {
			at, bad := read(&p.dates, cell)
			return Value{num: at.Unix(), den: int64(at.Nanosecond())}, bad
		},
		text:       text,
		appendJSON: textAsJSONString,
		jsonSchema: describedAs(JSONSchema{Type: "string", Format: format}),
		compare:    compareNumbers,
		exact:      func(v Value) exact.Rat { return exact.Int(v.num).Add(seconds(v.den)) },
		isMoment:   true,
	}
}

func dateText(_ *Type, v Value) string { return v.Time().Format(time.DateOnly) }

func seconds(nanoseconds int64) exact.Rat { return exact.New(nanoseconds, int64(time.Second)) }
